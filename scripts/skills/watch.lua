-- Turns to look at a disturbance that somebody else is checking, and then lets it go.
---@type skulk.Skill
return {
  params = {
    watch_time = { default = 4, min = 0, max = 60, doc = "Seconds it watches after the last sign" },
    delay = { default = 0.3, min = 0, max = 10, doc = "Seconds before it turns" },
  },
  needs = "interest",
  confirm = "delay", -- it may yet be the one to go

  enter = function(self, agent) agent:face(agent:interest()) end,
  update = function(self, agent)
    local spot = agent:interest()
    if not spot or spot.age > self.params.watch_time then
      agent:dismiss_interest()
      return "success"
    end
    agent:face(spot)
  end,
}
