-- Keeps to the place and the facing that the agent was spawned with.
---@type skulk.Skill
return {
  params = {
    slack = { default = 0.7, min = 0.3, max = 10, doc = "Metres it can be moved and not go back" },
    patience = { default = 2, min = 0.1, max = 60, doc = "Seconds between checks of its place" },
  },
  calm = true,
  start = "wait",
  states = {
    wait = {
      enter = function(self, agent)
        agent:face(agent:home().facing)
        -- If its place is taken, it waits beside it and does not keep pushing.
        if self.has_tried then agent:sleep(self.params.patience) end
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
      exit = function(self) self.has_tried = true end,
      success = "wait",
      failure = "wait",
    },
  },
}
