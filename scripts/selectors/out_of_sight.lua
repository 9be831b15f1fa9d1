-- Somewhere near that cannot be seen from the focus.
---@type skulk.Selector
return {
  radius = 9,
  candidates = 30,
  criteria = {
    { name = "free" },
    { name = "sees_focus", curve = { { 0, 1 }, { 1, 0 } } },
    { name = "distance", curve = { { 2, 0 }, { 4, 1 }, { 9, 0.5 } } },
  },
}
