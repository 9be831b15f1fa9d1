-- How a bot gets behind somebody who carries what it needs, and takes that one down.
local errand = require "lib.errand"
local motion = require "lib.motion"
local quest = require "lib.quest"

local stalk = {}

local BEARINGS = { 180, 140, 220, 110, 250 } -- degrees from the victim's facing, the best first
local TAILS = { 1, 0.6 } -- shares of `tail`, for where there is little room
local DOOR_ROOM, DOORS_NEAR = 1.3, 6 -- metres that it keeps from those doors that are this near
local VIEW = 60 -- degrees to each side within which somebody is taken to be looking

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function stalk.params(own)
  own.tail = { default = 2.5, min = 0, max = 20, doc = "Metres behind a victim that it makes for" }
  own.close = { default = 8, min = 0, max = 50, doc = "Metres from which it goes straight at one" }
  own.blind =
    { default = 105, min = 0, max = 180, doc = "Degrees from a victim's facing that are safe" }
  own.earshot = { default = 3.4, min = 0, max = 20, doc = "Metres within which a walk is heard" }
  own.pounce =
    { default = 6, min = 0, max = 600, doc = "Seconds it tails a walker before it rushes in" }
  own.rush = { default = 2.4, min = 0, max = 20, doc = "Metres from which it rushes in" }
  own.witness = { default = 14, min = 0, max = 100, doc = "Metres within which it fears a witness" }
  return own
end

---@param self skulk.Self
---@return skulk.Agent?
function stalk.holder(self) return self.errand.task and self.errand.task.holder end

---Whoever it has to rob, if that one is still standing.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@return skulk.Figure?
function stalk.victim(self, agent, figures)
  if not quest.is_robbery(self.errand.task) or agent:time_left "dawdle" > 0 then return nil end
  for _, figure in ipairs(figures) do
    if figure.agent == stalk.holder(self) then
      local task = self.errand.task
      if task.verb or skulk.distance(figure, task) < self.params.close / 2 then return figure end
      self.errand.aside = nil -- It was only in the way, and has gone.
    end
  end
end

---Whether it might open a door by going there, which the victim would notice.
---@param agent skulk.Agent
---@param place skulk.Place
---@return boolean
local function is_at_a_door(agent, place)
  for _, door in ipairs(agent:doors(DOORS_NEAR)) do
    if not door.open and skulk.distance(door, place) < DOOR_ROOM then return true end
  end
  return false
end

---The place from which to close in. If there is no room behind the victim, it is the victim's own.
---@param self skulk.Self
---@param agent skulk.Agent
---@param victim skulk.Figure
---@return skulk.Place
function stalk.behind(self, agent, victim)
  for _, share in ipairs(TAILS) do
    for _, bearing in ipairs(BEARINGS) do
      local place = skulk.toward(victim, victim.facing + bearing, self.params.tail * share)
      local open = agent:can_reach(place) and agent:can_touch(victim, 2 * self.params.tail, place)
      if open and not is_at_a_door(agent, place) then return place end
    end
  end
  return victim
end

---Turns aside to fell somebody who stands in its way, if there is room behind that one, and
---nobody else is nearby or coming.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param figure skulk.Figure
function stalk.consider(self, agent, figures, figure)
  local params = self.params
  for _, other in ipairs(figures) do
    local soon = motion.ahead(other, 2 * params.anticipate)
    local near = motion.distance_to_line(figure, other, soon) < params.close
    if other ~= figure and near and (other.z or 0) == (figure.z or 0) then return end
  end
  local tried = self.errand.aside or agent:time_left "felling" > 0
  if tried or stalk.behind(self, agent, figure) == figure then return end
  agent:start_timer("felling", 2 * self.params.nerve)
  errand.turn_aside(self, agent, quest.task(figure, nil, nil, figure.agent), self.params.nerve)
  self.waited = 0
end

---Whether somebody else is facing the victim, with no wall between them.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param victim skulk.Figure
---@return boolean
local function has_witness(self, agent, figures, victim)
  for _, other in ipairs(figures) do
    local angle = math.deg(math.atan(victim.y - other.y, victim.x - other.x))
    local facing = other ~= victim and math.abs(skulk.turn(other.facing, angle)) < VIEW
    if facing and agent:can_touch(victim, self.params.witness, other) then return true end
  end
  return false
end

---The input that closes in, if it is near the victim's back and nobody else is looking. It creeps
---up on one who stands. It tails one who walks, and rushes in if that one never stops.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param victim skulk.Figure
---@param openly boolean Whether its footsteps would mean nothing.
---@return skulk.Controls?
function stalk.close_in(self, agent, figures, victim, openly)
  local params, angle, metres = self.params, agent:angle_to(victim), agent:distance_to(victim)
  local is_behind = math.abs(skulk.turn(victim.facing, angle + 180)) >= params.blind
  local way = is_behind and metres < params.close and agent:path_to(victim, params.close * 2)
  local tailed = agent:how_long("tailing", way)
  if not way or not way[1] or agent:link() then return nil end
  if tailed < params.nerve and has_witness(self, agent, figures, victim) then
    return metres < params.earshot and { crouch = not openly } or nil
  end

  local input = errand.toward(agent, way[1])
  local walking = motion.is_moving(victim)
  input.takedown = metres < params.tail
  input.sprint = not openly and walking and tailed > params.pounce and metres < params.rush
  input.crouch = not (openly or input.sprint) and (not walking or metres < params.earshot)
  return input
end

return stalk
