-- Somewhere to crouch, well away from what has frightened a civilian, and not on its far side.
---@type skulk.Selector
return {
  posts = "any",
  radius = 16,
  candidates = 64,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "distance", curve = { { 1.5, 0 }, { 3, 1 } } },
    {
      name = "away",
      score = function(_, agent, post)
        local fright = agent.memory.fright
        return fright and skulk.distance(post, fright.at) - agent:distance_to(fright.at)
      end,
      curve = { { -3, 0 }, { 0, 0.1 }, { 14, 1 } },
    },
  },
}
