-- Where to stand to check a disturbance: a step or two short of it, with a view of the ground.
---@type skulk.Selector
return {
  radius = 3,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "sees_focus" },
    {
      name = "focus_distance",
      curve = { { 0, 0.3 }, { 1, 1 }, { 1.6, 1 }, { 3, 0.5 }, { 20, 0.1 } },
    },
    { name = "distance", curve = { { 0, 1 }, { 40, 0.2 } } },
  },
}
