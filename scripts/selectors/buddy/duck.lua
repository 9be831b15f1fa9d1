-- The nearest place out of an enemy's sight, that keeps her with the leader and behind it.
local party = require "lib.party"

---@type skulk.Selector
return {
  posts = "follow",
  inner = 0.8,
  radius = 3,
  candidates = 48,
  params = {
    tether = { default = 3.6, min = 0, max = 50, doc = "Metres from the leader, at most" },
  },
  criteria = {
    { name = "beside_focus" },
    { name = "hidden" },
    { name = "unseen", curve = { { 0, 0.3 }, { 1, 1 } } },
    { name = "distance", curve = { { 0, 1 }, { 3, 0.4 } } },
    {
      name = "near_the_leader",
      score = function(self, agent, post)
        local ahead = party.bearings(party.leader(agent), post)
        local gap = party.leader(agent):distance_to(post)
        return ahead < 0 and 1 - gap / self.params.tether
      end,
    },
  },
}
