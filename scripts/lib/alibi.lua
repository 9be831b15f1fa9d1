-- Where a bot can pass for a visitor, or for one of the staff, and so need not hide. It knows the
-- rules of lib/offences.lua, as a player would.
local errand = require "lib.errand"
local offences = require "lib.offences"
local quest = require "lib.quest"

local alibi = {}

local STOREY = 2 -- metres of height that put somebody on another floor
local STEPS_APART = 3 -- of a way's steps, it tests only every third

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function alibi.params(own)
  own.disguises = { default = { "uniform" }, doc = "The items that it picks up to wear" }
  own.handy = { default = 15, min = 0, max = 200, doc = "Metres that it will go for a disguise" }
  own.shy =
    { default = 4.5, min = 0, max = 50, doc = "Metres within which it fears for a disguise" }
  own.eyeshot = { default = 22, min = 0, max = 200, doc = "Metres within which it fears an enemy" }
  own.amble =
    { default = 12, min = 0, max = 200, doc = "Metres from the way out at which it walks" }
  own.lie_low = { default = 10, min = 0, max = 600, doc = "Seconds that it keeps out, once warned" }
  return own
end

---Whether somebody would mind seeing it anywhere at all.
---@param figure skulk.Figure
---@return boolean
local function minds(figure) return figure.hostile or offences.is_crime(figure.suspects) end

---What it would be taken for at a place, by those who are not too close; or nil for an intruder.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param place skulk.Place
---@return "visitor"|"staff"|nil
function alibi.standing(self, agent, figures, place)
  local task, strangers = self.errand.task, false
  for _, figure in ipairs(figures) do
    if not minds(figure) then
      strangers = true
    elseif skulk.distance(figure, place) < self.params.eyeshot then
      return nil
    end
  end
  if not strangers then return nil end
  local stealing = task and task.verb == "take" and task.what == skulk.objective().take
  if stealing and skulk.distance(task, place) < self.params.foresight then return nil end
  local ground = offences.private_ground(place)
  if not ground then return "visitor" end
  local disguise = not self.unmasked and ground.data.admits
  return disguise and agent:carrying(disguise) > 0 and "staff" or nil
end

---Whether nobody would mind seeing it at a place.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param place skulk.Place
---@return boolean
function alibi.holds(self, agent, figures, place)
  local standing = alibi.standing(self, agent, figures, place)
  for _, figure in ipairs(standing == "staff" and figures or {}) do
    local near = skulk.distance(figure, place) < self.params.shy
    if near and math.abs((figure.z or 0) - (place.z or 0)) < STOREY then return false end
  end
  return standing ~= nil
end

---Whether it holds all along the shortest way to a place.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param goal skulk.Place
---@return boolean
function alibi.holds_to(self, agent, figures, goal)
  local way = agent:path_to(goal, self.params.range)
  local steps = way and errand.steps(self, agent, self.params.range, way) or {}
  for i = #steps, 1, -STEPS_APART do
    if not alibi.holds(self, agent, figures, steps[i]) then return false end
  end
  return way ~= nil
end

---Turns aside for a disguise that is lying nearby, or is on a body.
---@param self skulk.Self
---@param agent skulk.Agent
function alibi.dress_up(self, agent)
  for _, item in ipairs(self.params.disguises) do
    for _, task in ipairs(agent:carrying(item) == 0 and quest.tasks(agent, { take = item }) or {}) do
      local stand = not quest.is_robbery(task) and quest.footing(agent, task)
      if stand and agent:walk_distance(stand, self.params.handy) then
        return errand.turn_aside(self, agent, task, self.params.nerve + self.params.handy)
      end
    end
  end
end

---Goes back to public ground if it is caught trespassing by somebody who is not yet an enemy.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@return boolean leaving
function alibi.heed_warning(self, agent, figures)
  local warned, hunted = false, false
  for _, figure in ipairs(figures) do
    if figure.awareness >= 1 then
      hunted, warned = hunted or minds(figure), warned or figure.suspects ~= nil
    end
  end
  local trespassing, leaving = offences.private_ground(agent:place()), agent:time_left "leaving" > 0
  if trespassing or leaving then
    self.lately = nil
  elseif not self.lately or agent:distance_to(self.lately) > self.params.foresight then
    -- A place that it has walked on from is well outside, and not just a doorway.
    self.outside, self.lately = self.lately or self.outside, agent:place()
  end
  if hunted then
    agent:stop_timer "leaving"
  elseif warned and self.outside then
    self.unmasked = true
    errand.turn_aside(self, agent, quest.task(self.outside), self.params.lie_low)
    agent:start_timer("leaving", self.params.lie_low)
  end
  return agent:time_left "leaving" > 0
end

return alibi
