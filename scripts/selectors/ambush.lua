-- Out of the prey's sight, a short rush from it, and better in the dark.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  posts = "any",
  radius = 12,
  candidates = 48,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "hidden" },
    { name = "light", curve = { { 0, 1 }, { 1, 0.25 } } },
    { name = "target_distance", curve = { { 4.5, 0 }, { 6, 1 }, { 9, 0.8 }, { 20, 0.2 } } },
    { name = "walk_distance", curve = { { 2, 1 }, { 16, 0.4 }, { 20, 0 } } },
    fight.NO_FALSE_COVER,
  },
}
