-- How a bot gets behind somebody who carries what it needs, and takes that one down.
local errand = require "lib.errand"
local quest = require "lib.quest"

local stalk = {}

local BEARINGS = { 180, 140, 220, 110, 250 } -- degrees from the victim's facing, the best first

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
  return own
end

---@param self skulk.Self
---@return skulk.Agent?
function stalk.holder(self) return self.errand.task and self.errand.task.holder end

---Whoever it has to rob, if that one is still standing.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Figure?
function stalk.victim(self, agent)
  if not quest.is_robbery(self.errand.task) or agent:time_left "dawdle" > 0 then return nil end
  for _, figure in ipairs(agent:on_screen(self.params.range)) do
    if figure.agent == stalk.holder(self) then return figure end
  end
end

---The place from which to close in. If there is no room behind the victim, it is the victim's own.
---@param self skulk.Self
---@param agent skulk.Agent
---@param victim skulk.Figure
---@return skulk.Place
function stalk.behind(self, agent, victim)
  for _, bearing in ipairs(BEARINGS) do
    local place = skulk.toward(victim, victim.facing + bearing, self.params.tail)
    if agent:can_reach(place) and agent:can_touch(victim, 2 * self.params.tail, place) then
      return place
    end
  end
  return victim
end

---The input that closes in, if it is near the victim's back and nobody else is looking. It creeps
---up on one who stands. It tails one who walks, and rushes in if that one never stops.
---@param self skulk.Self
---@param agent skulk.Agent
---@param victim skulk.Figure
---@return skulk.Controls?
function stalk.close_in(self, agent, victim)
  local params, angle, metres = self.params, agent:angle_to(victim), agent:distance_to(victim)
  local is_behind = math.abs(skulk.turn(victim.facing, angle + 180)) >= params.blind
  local way = is_behind and metres < params.close and agent:path_to(victim, params.close * 2)
  local spot = skulk.toward(victim, angle + 180, math.min(metres, params.tail))
  local is_clear = way and way[1] and (metres < params.tail or not agent:exposed(spot, true))
  local tailed = agent:how_long("tailing", is_clear and metres < params.close)
  if not (way and is_clear) or agent:link() then return nil end

  local input = errand.toward(agent, way[1])
  local walking = math.abs(victim.velocity_x) + math.abs(victim.velocity_y) > 1
  input.takedown = true
  input.sprint = walking and tailed > params.pounce and metres < params.earshot
  input.crouch = not walking or metres < params.earshot and not input.sprint
  return input
end

return stalk
