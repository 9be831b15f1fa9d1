-- For a bot to camp: with its back to two walls, and better where few can see in.
local ground = require "lib.ground"

---@type skulk.Selector
return {
  posts = "open",
  radius = 7,
  candidates = 64,
  criteria = {
    { name = "reachable" },
    { name = "unseen" },
    { name = "corner", score = function(_, agent, post) return ground.is_corner(agent, post) end },
    {
      name = "shut_in",
      score = function(_, agent, post) return ground.openness(agent, post, 8) end,
      curve = { { 0, 1 }, { 0.5, 0.1 } },
    },
  },
}
