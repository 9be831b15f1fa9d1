-- Where a bot can pass for a visitor, or for one of the staff, and so need not hide. It knows the
-- rules of lib/offences.lua, as a player would.
local errand = require "lib.errand"
local offences = require "lib.offences"
local quest = require "lib.quest"

local alibi = {}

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
  own.lie_low = { default = 10, min = 0, max = 600, doc = "Seconds that it keeps out, once warned" }
  return own
end

---Whether somebody would mind seeing it anywhere at all.
---@param figure skulk.Figure
---@return boolean
local function minds(figure) return figure.hostile or offences.is_crime(figure.suspects) end

---Whether nobody would mind seeing it at a place.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param place skulk.Place
---@return boolean
function alibi.holds(self, agent, figures, place)
  local ground, task, strangers = offences.private_ground(place), self.errand.task, false
  local disguise = ground and not self.unmasked and ground.data.admits
  if ground and not (disguise and agent:carrying(disguise) > 0) then return false end
  for _, figure in ipairs(figures) do
    local within = minds(figure) and self.params.eyeshot or ground and self.params.shy or 0
    if skulk.distance(figure, place) < within then return false end
    strangers = strangers or not minds(figure)
  end
  local stealing = task and not task.holder and task.what == skulk.objective().take
  return strangers and not (stealing and skulk.distance(task, place) < self.params.foresight)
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
  if not (trespassing or leaving) and agent:every("note", self.params.replan * 2) then
    -- The place of a moment ago is well outside.
    self.outside, self.lately = self.lately, agent:place()
  end
  if hunted and leaving then
    self.errand.aside = nil
    agent:stop_timer "leaving"
  elseif warned and not hunted and self.outside then
    self.unmasked = true
    errand.turn_aside(self, agent, quest.task(self.outside), self.params.lie_low)
    agent:start_timer("leaving", self.params.lie_low)
  end
  return agent:time_left "leaving" > 0
end

return alibi
