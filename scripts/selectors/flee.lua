-- As far from the target as a short run will take it.
---@type skulk.Selector
return {
  radius = 20,
  candidates = 40,
  criteria = {
    { name = "free" },
    { name = "progress", curve = { { -18, 1 }, { -2, 0 } } },
    { name = "hidden", curve = { { 0, 0.3 }, { 1, 1 } } },
    {
      name = "path_cost",
      costs = { target = { { 3, 30 }, { 6, 0 } } },
      curve = { { 25, 1 }, { 60, 0.2 }, { 250, 0 } },
    },
  },
}
