-- Turns to look at a disturbance that somebody else is checking, and then lets it go.
---@type skulk.Skill
return {
  params = {
    watch_time = { default = 4, min = 0, max = 60, doc = "Seconds it watches after the last sign" },
  },
  needs = "interest",
  can_run = function(self, agent)
    return not agent:awaits_role "investigator", "it may yet be the one to go"
  end,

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
