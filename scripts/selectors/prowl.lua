-- A few steps round the target, and not far from it.
local standstill = require "lib.standstill"

---@type skulk.Selector
return {
  radius = 4,
  candidates = 48,
  criteria = {
    { name = "distance", curve = { { 2.2, 0 }, { 2.4, 1 }, { 4, 0.6 } } },
    { name = "free" },
    { name = "reachable" },
    { name = "beside_focus", curve = { { 0, 0.2 }, { 1, 1 } } },
    { name = "progress", curve = { { -4, 0.2 }, { -1, 1 }, { 0.5, 1 }, { 2, 0.3 } } },
    standstill.OPEN_WAY,
  },
}
