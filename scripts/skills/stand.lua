-- Keeps to the place and the facing that the agent was spawned with.
---@type skulk.Skill
return {
  params = {
    slack = { default = 0.7, min = 0.3, max = 10, doc = "Metres it can be moved and not go back" },
    patience = { default = 2, min = 0.1, max = 60, doc = "Seconds between checks of its place" },
  },
  calm = true,
  start = "stand",
  states = {
    stand = {
      enter = function(self, agent)
        agent:face(agent:home().facing)
        if not self.gave_way then return end
        agent:sleep(self.params.patience)
      end,
      update = function(self, agent)
        local home = agent:home()
        if agent:distance_to(home) > self.params.slack and agent:can_reach(home) then
          return "go_back"
        end
        agent:sleep(self.params.patience)
      end,
      exit = function(self, agent) agent:face(nil) end,
    },
    go_back = {
      behavior = "move_to",
      args = function(self, agent) return { to = agent:home() } end,
      exit = function(self) self.gave_way = true end,
      success = "stand",
      failure = "stand",
    },
  },
}
