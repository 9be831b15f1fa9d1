-- Somewhere close by from which a throw would get at the target, and better out of its sight.
local fight = require "lib.fight"
local lob = require "lib.lob"

---@type skulk.Selector
return {
  radius = 7,
  candidates = 48,
  params = {
    item = { default = "firebomb", doc = "What is to be thrown" },
    splash = { default = 2, min = 0, max = 20, doc = "Metres from the target that it may land" },
  },
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "distance", curve = { { 0, 1 }, { 8, 0.5 } } },
    { name = "target_distance", curve = { { 5, 0 }, { 6, 1 }, { 14, 1 }, { 16, 0 } } },
    { name = "hidden", curve = { { 0, 0.4 }, { 1, 1 } } },
    fight.NOT_TRIED,
    {
      name = "has_throw",
      score = function(self, agent, post)
        local places = lob.landings(agent, self.params, fight.foe(agent))
        return lob.first_in_reach(agent, self.params.item, places, post) ~= nil
      end,
    },
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 10, 1 }, { 60, 0 } } },
  },
}
