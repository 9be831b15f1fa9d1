-- Whoever is nearest runs for the alarm, while the rest fight. Stop that one, and another goes.
---@type skulk.Skill
return {
  params = { speed = 4.5, fumble = 1, reach = 1.2 },
  needs = "enemy",
  role = "alarm_runner",
  can_run = function(self, agent) return not agent.shared.alarm, "the alarm is ringing" end,

  start = "run",
  states = {
    run = {
      behavior = "move_to",
      args = function(self) return { to = skulk.points("alarm")[1], speed = self.params.speed } end,
      success = "fumble",
    },
    fumble = { timeout = "fumble", success = "press" },
    press = {
      enter = function(self, agent)
        local enemy = agent:belief()
        if not enemy or not agent:use_point(self.params.reach) then return "failed" end
        agent.shared.alarm = enemy
        return "done"
      end,
    },
  },
}
