-- Somewhere to appear from: near the leader, and out of its view.
local party = require "lib.party"

---@type skulk.Selector
return {
  radius = 5,
  candidates = 40,
  criteria = {
    { name = "focus_distance", curve = { { 1.5, 0 }, { 2.2, 1 }, { 5, 0.3 } } },
    { name = "enemy_distance", curve = { { 0.7, 0 }, { 1.5, 1 } } },
    {
      name = "out_of_view",
      score = function(_, agent, post) return not party.leader(agent):in_view(post) end,
    },
  },
}
