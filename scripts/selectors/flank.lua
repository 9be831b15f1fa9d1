-- Beside or behind the target, where its cover is no use to it. The focus is the target.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  posts = "any",
  radius = 10,
  candidates = 64,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "has_shot" },
    { name = "flanks" },
    { name = "is_cover", curve = { { 0, 0.6 }, { 1, 1 } } },
    { name = "distance", curve = { { 2, 0 }, { 3, 1 } } },
    { name = "target_distance", curve = { { 2.5, 0 }, { 5, 1 }, { 8, 1 }, { 11, 0.6 } } },
    { name = "vector_angle", curve = { { 45, 0 }, { 80, 1 }, { 120, 1 }, { 180, 0.5 } } },
    { name = "fire_distance", curve = { { 1, 0 }, { 2.5, 1 } } },
    fight.NO_FALSE_COVER,
    fight.HIGH_GROUND,
    fight.NOT_TRIED,
    {
      name = "path_cost",
      costs = fight.ROUND_THE_SIDE,
      curve = { { 40, 1 }, { 120, 0.6 }, { 300, 0 } },
    },
  },
}
