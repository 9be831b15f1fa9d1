-- The last of a squad loses its nerve, runs, and cowers until it has found it again.
local fight = require "lib.fight"

---@type skulk.Skill
return {
  params = {
    speed = { default = 4.8, min = 0.1, max = 12, doc = "Metres a second" },
    recovery = { default = 5, min = 0, max = 120, doc = "Seconds that it cowers" },
  },
  needs = "enemy",
  senses = fight.SENSES,
  can_run = function(self, agent)
    local state = fight.of(agent)
    return state ~= nil and state.outmatched == true, "it has kept its nerve"
  end,
  keep_running = fight.goes_on,

  enter = function(self, agent)
    fight.state(agent).outmatched = false
    agent:bark "panic"
  end,

  start = "flee",
  states = {
    flee = {
      behavior = "dash",
      args = fight.to_post "flee",
      success = "cower",
      failure = "cower",
    },
    cower = {
      behavior = "cower",
      timeout = "recovery",
      on = { hurt = "done" },
    },
  },
}
