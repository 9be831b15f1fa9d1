-- Crouches where it is, facing the target, and reloads. It never ends by itself.
---@type skulk.Behavior
return {
  enter = function(self, agent)
    agent:stop()
    agent:crouch()
    agent:reload()
  end,
  update = function(self, agent) agent:face(agent:belief()) end,
  exit = function(self, agent) agent:face(nil) end,
}
