-- As near to a place as it can get, when nowhere has a view of it.
---@type skulk.Selector
return {
  radius = 2,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "focus_distance", curve = { { 0, 1 }, { 40, 0.1 } } },
  },
}
