-- For a bot to camp: in the dark, with a view out of it.
local ground = require "lib.ground"

---@type skulk.Selector
return {
  posts = "open",
  radius = 7,
  candidates = 32,
  criteria = {
    { name = "reachable" },
    { name = "unseen" },
    { name = "light", curve = { { 0, 1 }, { 0.7, 0.1 }, { 0.8, 0 } } },
    {
      name = "view",
      score = function(_, agent, post) return ground.openness(agent, post, 10) end,
      curve = { { 0, 0.1 }, { 0.3, 1 } },
    },
  },
}
