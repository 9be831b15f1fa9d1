-- The nearest place in the open from which she has a shot. The focus is as for buddy/fire.
---@type skulk.Selector
return {
  posts = "follow",
  inner = 1,
  radius = 2.5,
  candidates = 36,
  criteria = {
    { name = "beside_focus" },
    { name = "free" },
    { name = "distance", curve = { { 0, 1 }, { 6, 0.2 } } },
    { name = "fire_distance", curve = { { 0.6, 0 }, { 1.2, 1 } } },
    {
      name = "clear_shot",
      score = function(_, agent, post)
        local foe = agent:belief()
        return foe and (agent:has_shot(foe, post))
      end,
    },
  },
}
