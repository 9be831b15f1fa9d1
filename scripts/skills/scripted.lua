-- Carries out an order from the host or the level's script, step by step, and reports how it went.
local orders = require "lib.orders"

---@param self skulk.Self
---@param reason string
local function fail(self, reason)
  self.reason = reason
  return "failed"
end

---@param self skulk.Self
---@param event skulk.Event
local function break_off(self, _, event)
  if self.order.break_on[event.kind] then return fail(self, event.kind) end
end

---Begins the newest order, unless that is the one in hand.
---@type skulk.Callback
local function take_up(self, agent)
  local order = agent.memory.order
  if not order then return "done" end
  if order.begun then return end
  order.begun, self.order = true, order
  return "choose"
end

---@param target skulk.Agent|string
---@param agent skulk.Agent
local function is_meant(target, agent) return agent == target or agent.name == target end

---Where to shoot: a place as it was given, or an agent where it is believed to be.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function mark(self, agent)
  local target = self.step.shoot
  if type(target) == "table" then return target end
  for _, belief in ipairs(agent:beliefs()) do
    if is_meant(target, belief.agent) then
      self.victim = belief.agent
      return belief
    end
  end
end

---@type skulk.Callback
local function shoot(self, agent)
  if self.victim and not self.victim:alive() then return "success" end
  if self.shots <= 0 then return "success" end
  if not agent:armed() then return fail(self, "unarmed") end
  local place = mark(self, agent)
  local clear, reason
  if place then
    agent:face(place)
    agent:aim(place)
    clear, reason = agent:has_shot(place)
  end
  if agent:how_long("balked", not clear) > self.params.patience then
    return fail(self, reason or "it knows of no such enemy")
  end
  if agent:weapon().rounds == 0 then agent:reload() end
  if clear and agent:fire() then self.shots = self.shots - 1 end
end

---@type skulk.Skill
return {
  params = {
    patience = { default = 3, min = 0, max = 60, doc = "Seconds it waits for a clear shot" },
    turn_time = { default = 0.6, min = 0, max = 5, doc = "Seconds allowed for turning to face" },
  },
  wake_on = { "order" },
  can_run = function(self, agent) return agent.memory.order ~= nil, "it has no order" end,
  cooldown = 0,

  enter = function(self, agent) take_up(self, agent) end,
  -- An enemy who was already in view when the order came counts too.
  update = function(self, agent)
    if not self.order.break_on.spotted then return end
    for _, belief in ipairs(agent:beliefs()) do
      local expected = false
      for _, step in ipairs(self.order.steps) do
        expected = expected or is_meant(step.shoot, belief.agent)
      end
      if belief.visible and not expected then return fail(self, "spotted") end
    end
  end,
  on = { order = take_up, hurt = break_off, interest = break_off },
  exit = function(self, agent, why)
    local order = agent.memory.order
    if not order or not order.begun then return end
    agent.memory.order = nil
    orders.report(agent, order, why ~= "done" and (self.reason or why) or nil)
  end,

  start = "choose",
  states = {
    choose = {
      enter = function(self, agent)
        self.step = self.order.steps[self.order.step]
        return self.step and self.step.action or "done"
      end,
    },
    advance = {
      enter = function(self)
        self.order.step = self.order.step + 1
        return "choose"
      end,
    },

    go = {
      enter = function(self, agent) agent:face(nil) end,
      behavior = "move_to",
      args = function(self)
        return { to = self.step.go, speed = self.step.speed, within = self.step.within }
      end,
      success = "advance",
      failure = "no_way",
    },
    no_way = { enter = function(self) return fail(self, "no way there") end },
    face = {
      enter = function(self, agent) agent:face(self.step.face) end,
      timeout = "turn_time",
      success = "advance",
    },
    wait = {
      still = true,
      timeout = function(self) return self.step.wait ~= true and self.step.wait or nil end,
      success = "advance",
    },
    crouch = {
      enter = function(self, agent) agent:crouch(self.step.crouch) end,
      timeout = 0,
      success = "advance",
    },
    -- A line that cannot be said is passed over.
    bark = {
      enter = function(self, agent)
        if not agent:bark(self.step.bark) then return "success" end
      end,
      on = {
        bark_ended = function(self, agent, event)
          if event.detail == self.step.bark then return "success" end
        end,
      },
      success = "advance",
    },
    shoot = {
      enter = function(self, agent)
        self.shots, self.victim = self.step.shots or 1, nil
        agent:stop_timer "balked"
      end,
      update = shoot,
      exit = function(self, agent) agent:aim(nil) end,
      success = "advance",
    },
  },
}
