-- A monitor: a friend who has been out of sight for too long is looked for, where it was last seen.
---@type skulk.Behavior
return {
  params = { too_long = 40, priority = 3 },
  enter = function(self) self.missed = {} end,
  update = function(self, agent)
    for _, seen in ipairs(agent:contacts()) do
      local overdue = seen.agent.faction == agent.faction and seen.age > self.params.too_long
      if overdue and not self.missed[seen.agent.name] then
        agent:bark "missed"
        agent:add_interest("absence", seen, self.params.priority)
      end
      self.missed[seen.agent.name] = overdue
    end
    agent:sleep(1)
  end,
}
