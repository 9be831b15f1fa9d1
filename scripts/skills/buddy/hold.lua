-- Stays where she was told to, and goes back there after anything that takes her away.
local party = require "lib.party"

---@type skulk.Callback
local function is_told_to(_, agent) return agent.memory.hold_at ~= nil, "she has no order to hold" end

---@type skulk.Callback
local function is_out_of_place(self, agent)
  local place = agent.memory.hold_at
  return agent:distance_to(place) > self.params.slack and agent:can_reach(place)
end

---@type skulk.Skill
return {
  params = {
    slack = { default = 1, min = 0.3, max = 10, doc = "Metres she can be moved and not go back" },
    patience = { default = 2, min = 0.1, max = 60, doc = "Seconds before she goes back" },
    speed = { default = 2.4, min = 0.1, max = 12, doc = "Metres a second" },
  },
  can_run = is_told_to,
  keep_running = is_told_to,
  update = function(_, agent)
    local state = party.of(agent)
    agent:crouch(state and (state.stealth or state.danger))
    agent:look(agent:belief() or state and state.leader:place())
  end,

  start = "wait",
  states = {
    wait = {
      still = true,
      when = { { test = is_out_of_place, after = "patience", go = "go_back" } },
    },
    go_back = {
      behavior = "move_to",
      args = function(self, agent) return { to = agent.memory.hold_at, speed = self.params.speed } end,
      on = { order = "wait" },
      success = "wait",
      failure = "wait",
    },
  },
}
