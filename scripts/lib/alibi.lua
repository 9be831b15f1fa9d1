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
    local minds = figure.hostile or offences.is_crime(figure.suspects)
    local within = minds and self.params.eyeshot or ground and self.params.shy or 0
    if skulk.distance(figure, place) < within then return false end
    strangers = strangers or not minds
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
  local trespassing, warned = offences.private_ground(agent:place()) ~= nil, false
  for _, figure in ipairs(figures) do
    if figure.awareness >= 1 and (figure.hostile or offences.is_crime(figure.suspects)) then
      agent:stop_timer "leaving"
    else
      warned = warned or figure.awareness >= 1 and figure.suspects ~= nil
    end
  end
  if agent:how_long("public", not trespassing) > 0 and not self.errand.aside then
    -- A place from a moment ago is well outside, and in view of whoever sees it out.
    if agent:every("note", self.params.replan * 2) then
      self.outside, self.lately = self.lately, agent:place()
    end
  end
  if warned and self.outside then
    self.unmasked = true
    errand.turn_aside(self, agent, skulk.place(self.outside), self.params.lie_low)
    agent:start_timer("leaving", self.params.lie_low)
  elseif self.unmasked and agent:time_left "leaving" == 0 and self.errand.aside then
    if not self.errand.aside.verb then self.errand.aside = nil end
  end
  return agent:time_left "leaving" > 0
end

return alibi
