-- Somewhere nearby to pick a trail up.
---@type skulk.Selector
return {
  radius = 6,
  criteria = {
    { name = "reachable" },
    { name = "distance", curve = { { 1, 0 }, { 3, 1 } } },
    { name = "scent" },
  },
}
