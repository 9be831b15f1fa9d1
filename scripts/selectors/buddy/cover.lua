-- Cover that no enemy can see into, as near to the leader as may be, and not ahead of it: there
-- she would be the first that a guard sees, and the leader would push her out as it moved on.
---@type skulk.Selector
return {
  posts = "fan",
  rays = 80,
  inner = 0.7,
  radius = 3.4,
  candidates = 30,
  criteria = {
    { name = "free" },
    { name = "beside_focus" },
    { name = "unseen" },
    { name = "focus_distance", curve = { { 1, 1 }, { 3.4, 0.3 } } },
    { name = "focus_angle", curve = { { 70, 0 }, { 120, 1 } } },
    { name = "enemy_distance", curve = { { 1.5, 0 }, { 6, 1 } } },
    { name = "distance", curve = { { 0, 1 }, { 6, 0.4 } } },
    {
      name = "sheltered",
      score = function(_, agent, post) return agent:sheltered(post) and 1 or 0.3 end,
    },
  },
}
