-- The next cover on the way to the target.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  posts = "cover",
  radius = 11,
  candidates = 30,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "protects" },
    { name = "has_shot" },
    { name = "progress", curve = { { 2, 0 }, { 4, 1 }, { 10, 0.6 } } },
    { name = "target_distance", curve = { { 4.5, 0 }, { 7, 1 } } },
    { name = "fire_distance", curve = { { 0.9, 0 }, { 1.8, 1 } } },
    fight.HIGH_GROUND,
    fight.NOT_TRIED,
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 15, 1 }, { 60, 0 } } },
  },
}
