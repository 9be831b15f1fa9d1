-- A step or two away, where it blocks no doorway.
---@type skulk.Selector
return {
  radius = 4,
  candidates = 40,
  criteria = {
    { name = "free" },
    { name = "walk_distance", curve = { { 0, 1 }, { 6, 0.2 }, { 7, 0 } } },
    {
      name = "door_distance",
      score = function(_, agent, post)
        local door = agent:doors(3)[1]
        return door and skulk.distance(door, post) or 3
      end,
      curve = { { 1.5, 0 }, { 2.2, 1 } },
    },
  },
}
