-- A few steps off, away from where it has lately been, and more or less the way of its whim.
---@type skulk.Selector
return {
  radius = 9,
  params = {
    stale = { default = 6, min = 0.1, max = 50, doc = "Metres round a recent stop that score less" },
    contrary = {
      default = 0.5,
      min = 0,
      max = 1,
      doc = "The score of a place directly away from where it feels like going",
    },
  },
  criteria = {
    { name = "distance", curve = { { 1, 0 }, { 5, 1 } } },
    {
      name = "not_backtracking",
      score = function(self, agent, post)
        local nearest = self.params.stale
        for _, place in ipairs(agent.memory.trail or {}) do
          nearest = math.min(nearest, skulk.distance(place, post))
        end
        return (nearest + 1) / (self.params.stale + 1)
      end,
    },
    {
      name = "whim",
      score = function(self, agent, post)
        local turn = skulk.turn(agent.memory.whim or 0, agent:angle_to(post))
        return 1 - (1 - self.params.contrary) * math.abs(turn) / 180
      end,
    },
  },
}
