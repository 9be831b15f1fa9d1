-- Runs down an enemy that it has spotted. Out of sight, it knows only where that was last seen.

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Contact?
local function quarry(self, agent)
  local target = agent:target()
  return target and agent:contact(target)
end

---@param self skulk.Self
---@param agent skulk.Agent
local function in_reach(self, agent)
  local seen = quarry(self, agent)
  return seen and seen.visible and agent:distance_to(seen) <= self.params.reach
end

---@type skulk.Skill
return {
  params = {
    speed = { default = 4.3, min = 0.1, max = 12, doc = "Metres a second" },
    reach = { default = 1.5, min = 1.3, max = 5, doc = "Metres from which it strikes" },
    turn_time = { default = 1.2, min = 0, max = 10, doc = "Seconds it faces a new attacker" },
    look_time = { default = 5, min = 0, max = 60, doc = "Seconds it looks where the trail ends" },
    sweep = { default = 140, min = 0, max = 180, doc = "Degrees to each side that it looks" },
  },
  senses = { combat = true, hearing = 1.2 },
  can_run = function(self, agent) return agent:awareness() >= 1, "nobody spotted" end,
  keep_running = function(self, agent)
    local target = agent:target()
    return target ~= nil and target:alive()
  end,

  enter = function(self, agent)
    local threat = assert(agent:threat(), 'the last skill always runs: end the list with "stand"')
    agent:set_target(threat.agent)
    agent:make_sound("shout")
  end,
  -- Whoever is nearest of those in plain view.
  update = function(self, agent)
    if agent:awareness() >= 1 then agent:set_target(assert(agent:threat()).agent) end
  end,
  exit = function(self, agent, why)
    agent:set_target(nil)
    if why == "done" or why == "stopped" then agent:dismiss_interest() end
  end,
  on = {
    hurt = function(self, agent, event)
      if event.other == agent:target() then return end
      self.attack = { x = event.x, y = event.y }
      return "turn"
    end,
  },

  start = "pursue",
  states = {
    pursue = {
      behavior = "run_down",
      args = function(self) return { speed = self.params.speed } end,
      when = { { test = in_reach, go = "strike" } },
      success = "look",
      failure = "look",
    },
    strike = { behavior = "strike", interruptible = false, success = "pursue" },
    turn = {
      enter = function(self, agent) agent:face(self.attack) end,
      exit = function(self, agent) agent:face(nil) end,
      timeout = function(self) return self.params.turn_time end,
      success = "pursue",
    },
    look = {
      behavior = "look_around",
      args = function(self)
        local params = self.params
        return { seconds = params.look_time, sweep = params.sweep }
      end,
      on = { spotted = "pursue", interest = "pursue" },
      success = "done",
    },
  },
}
