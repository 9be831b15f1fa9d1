-- Stops and stares toward a disturbance. The next skill down then goes to look.
---@type skulk.Skill
return {
  params = {
    seconds = { default = 2, min = 0, max = 10, doc = "Seconds that it stares" },
    rest = { default = 20, min = 0, max = 120, doc = "Seconds before it will stare again" },
  },
  needs = "interest",

  start = "stare",
  states = {
    stare = {
      enter = function(self, agent) agent:face(agent:interest()) end,
      timeout = "seconds",
      exit = function(self, agent) agent:cool_down(self.params.rest) end,
      success = "done",
    },
  },
}
