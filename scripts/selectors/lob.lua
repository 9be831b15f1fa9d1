-- Somewhere close by from which a throw would get at the target, and better out of its sight.
local fight = require "lib.fight"
local lob = require "lib.lob"

---@type skulk.Selector
return {
  radius = 7,
  candidates = 48,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "distance", curve = { { 0, 1 }, { 8, 0.5 } } },
    { name = "target_distance", curve = { { 5, 0 }, { 6, 1 }, { 14, 1 }, { 16, 0 } } },
    { name = "hidden", curve = { { 0, 0.4 }, { 1, 1 } } },
    fight.NOT_TRIED,
    {
      name = "has_throw",
      lazy = true,
      score = function(_, agent, post) return lob.aim(agent, post) ~= nil end,
    },
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 10, 1 }, { 60, 0 } } },
  },
}
