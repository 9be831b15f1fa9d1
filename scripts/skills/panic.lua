-- The last of a squad loses its nerve, runs, and cowers until it has found it again.
local fight = require "lib.fight"

---@type skulk.Skill
return {
  params = {
    speed = { default = 4.8, min = 0.1, max = 12, doc = "Metres a second" },
    point_blank = { default = 7, min = 0, max = 50, doc = "Metres within which it fights on" },
    recovery = { default = 5, min = 0, max = 120, doc = "Seconds that it cowers" },
  },
  needs = "enemy",
  senses = fight.SENSES,
  can_run = function(self, agent)
    local state = fight.of(agent)
    if not (state and state.outmatched) then return false, "it has kept its nerve" end
    return not fight.is_face_to_face(agent, self.params.point_blank), "it would be shot in the back"
  end,
  keep_running = function(self, agent) -- Cowering in plain view is no use: see `break_out`.
    return fight.goes_on(self, agent) and agent:time_left "rooted" == 0
  end,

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
