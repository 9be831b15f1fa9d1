-- Out of the target's sight, and better farther from it.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  posts = "any",
  radius = 10,
  candidates = 40,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "hidden" },
    { name = "protects" },
    { name = "progress", curve = { { -6, 1 }, { 0, 0.5 }, { 3, 0 } } },
    { name = "target_distance", curve = { { 3, 0 }, { 8, 1 } } },
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 10, 1 }, { 70, 0 } } },
  },
}
