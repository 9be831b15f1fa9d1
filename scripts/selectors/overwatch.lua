-- A few steps away on the same floor, with a view of where the enemy was.

---@type skulk.Selector
return {
  radius = 8,
  candidates = 30,
  criteria = {
    { name = "free" },
    { name = "has_shot", curve = { { 0, 0.2 }, { 1, 1 } } },
    { name = "distance", curve = { { 0.5, 0.3 }, { 2, 1 }, { 8, 0.5 } } },
    { name = "climb", curve = { { -1, 0 }, { 0, 1 } } },
  },
}
