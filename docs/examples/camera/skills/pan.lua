-- Pans from side to side, and follows anybody that it catches sight of.
---@type skulk.Skill
return {
  params = { sweep = 50, seconds = 5 },
  update = function(self, agent)
    local seen = agent:threat()
    local side = skulk.time() // self.params.seconds % 2 == 0 and 1 or -1
    agent:face(seen and seen.visible and seen or agent:home().facing + side * self.params.sweep)
  end,
}
