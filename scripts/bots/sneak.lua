-- Plays like somebody careful. It learns where the guards look, creeps by the way that they do not,
-- waits where that runs out, and throws something if the watcher will not move. Once it is found
-- out, it runs for the goal. If somebody has what it needs, it takes that one down from behind.
local decoy = require "lib.decoy"
local errand = require "lib.errand"
local stalk = require "lib.stalk"

---It also keeps away from whoever it has lately seen, since some hear and do not see.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.PathCosts
local function costs(self, agent)
  local params, shapes = self.params, {}
  for _, foe in ipairs(agent:contacts()) do
    local fresh = foe.age < params.recall and foe.agent:alive() and foe.agent ~= stalk.holder(self)
    if fresh and agent:relation(foe.agent) == "hostile" then
      local at = skulk.place(foe)
      table.insert(shapes, { from = at, to = at, radius = params.berth, cost = params.caution })
    end
  end
  return {
    exposed = params.caution,
    was_exposed = params.wariness,
    shapes = shapes,
    detour = params.detour,
    speed = 0, -- so it vaults nothing that it can walk round
  }
end

---The first place on the way, within a few steps, at which it would be seen.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function danger_ahead(self, agent)
  for _, place in ipairs(errand.steps(self, agent, self.params.foresight)) do
    if agent:exposed(place, true) then return place end
  end
end

---The input that keeps still, and throws something once that has gone on for too long.
---@param self skulk.Self
---@param agent skulk.Agent
---@param danger skulk.Place
---@return skulk.Controls
local function bide(self, agent, danger)
  local input, params = { aim_x = danger.x, aim_y = danger.y, aim_z = danger.z }, self.params
  if self.waited < params.patience then return input end
  for _, item in ipairs(params.decoys) do
    local way = agent:carrying(item) > 0 and errand.steps(self, agent, params.range)
    local place = way and decoy.spot(agent, item, way, params.aside, agent:threat() or danger)
    if place then
      input.aim_x, input.aim_y, input.aim_z = place.x, place.y, place.z
      if errand.use_item(agent, input, item) then self.waited = 0 end
      break
    end
  end
  return input
end

---@type skulk.Callback
local function is_found_out(self, agent)
  local watcher = agent:watcher(self.params.range)
  if watcher and watcher.looking and watcher.awareness >= 1 then agent:start_timer "seen" end
  return agent:since "seen" < self.params.flight
end

---@type skulk.Bot
return {
  params = errand.params(stalk.params {
    caution = {
      default = 60,
      min = 0,
      max = 100,
      doc = "Extra metres it will walk to avoid one metre in an enemy's view",
    },
    wariness = {
      default = 20,
      min = 0,
      max = 100,
      doc = "Extra metres it will walk to avoid one metre that has been in view",
    },
    detour = { default = 50, min = 0, max = 200, doc = "Metres longer that its way may be" },
    berth = { default = 4, min = 0, max = 20, doc = "Metres that it keeps from an enemy" },
    recall = {
      default = 5,
      min = 0,
      max = 120,
      doc = "Seconds for which it avoids the place where an enemy was",
    },
    foresight = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Metres short of an enemy's view that it stops",
    },
    patience = { default = 6, min = 0, max = 600, doc = "Seconds it waits before it throws" },
    nerve = { default = 25, min = 0, max = 600, doc = "Seconds it waits before it goes anyway" },
    decoys = { default = { "bottle", "brick" }, doc = "What it throws" },
    aside = { default = 4, min = 0, max = 20, doc = "Metres from its way that a decoy should land" },
    flight = { default = 3, min = 0, max = 60, doc = "Seconds it runs after it was last seen" },
  }),

  enter = function(self, agent)
    errand.begin(self, agent)
    self.waited = 0
  end,
  update = function(self, agent, dt)
    local goal, fleeing = errand.goal(self, agent), is_found_out(self, agent)
    local victim = stalk.victim(self, agent)
    local pounce = victim and not fleeing and stalk.close_in(self, agent, victim)
    if pounce then return errand.press(self, agent, pounce) end
    if victim then goal = stalk.behind(self, agent, victim) end
    if goal then errand.plan(self, agent, goal, costs(self, agent)) end
    local hidden = not fleeing and not agent:exposed(agent:place(), true)
    local danger = hidden and agent:time_left "dawdle" == 0 and danger_ahead(self, agent)
    self.waited = danger and self.waited + dt or math.max(self.waited - dt, 0)

    local input = danger and self.waited < self.params.nerve and bide(self, agent, danger)
      or errand.follow(self, agent)
    input.crouch, input.sprint, input.takedown = not fleeing, fleeing, true
    errand.press(self, agent, input)
  end,
  on = { hurt = function(self, agent) agent:start_timer "seen" end },
}
