-- Somewhere close by to stand and shoot from, when there is no cover.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  radius = 4,
  candidates = 30,
  criteria = {
    { name = "free" },
    { name = "has_shot" },
    { name = "distance", curve = { { 0.8, 1 }, { 5, 0.3 } } },
    { name = "target_distance", curve = { { 2, 0.2 }, { 5, 1 } } },
    { name = "ally_distance", curve = { { 1, 0.3 }, { 3, 1 } } },
    { name = "fire_distance", curve = { { 0.9, 0 }, { 2, 1 } } },
    { name = "flanks", curve = { { 0, 0.4 }, { 1, 1 } } },
    fight.HIGH_GROUND,
    fight.NOT_TRIED,
    {
      name = "nobody_in_the_way",
      lazy = true,
      score = function(_, agent, post) return (agent:has_shot(fight.foe(agent), post)) end,
    },
  },
}
