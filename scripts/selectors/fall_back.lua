-- A few steps from where it stands, and better away from the target and out of its sight.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  radius = 6,
  candidates = 40,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "distance", curve = { { 1.8, 0 }, { 2.2, 1 }, { 6, 0.6 } } },
    { name = "progress", curve = { { -3, 1 }, { 0, 0.4 }, { 3, 0.05 } } },
    { name = "hidden", curve = { { 0, 0.4 }, { 1, 1 } } },
    { name = "ally_distance", curve = { { 1, 0.3 }, { 2.5, 1 } } },
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 5, 1 }, { 200, 0.1 } } },
  },
}
