-- For a bot to camp: at the end of a long view, which enemies have to come down.
local ground = require "lib.ground"

---@type skulk.Selector
return {
  posts = "open",
  radius = 7,
  candidates = 16,
  criteria = {
    { name = "reachable" },
    { name = "unseen" },
    {
      name = "long_view",
      score = function(_, agent, post) return ground.openness(agent, post, 20) end,
      curve = { { 0, 0 }, { 0.15, 1 } },
    },
    {
      name = "safe_back",
      score = function(_, agent, post) return ground.openness(agent, post, 3) end,
      curve = { { 0.3, 1 }, { 1, 0.1 } },
    },
  },
}
