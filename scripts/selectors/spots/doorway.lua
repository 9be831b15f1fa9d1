-- For a bot to camp: beside a doorway, and better in a small room.
local ground = require "lib.ground"

---@type skulk.Selector
return {
  posts = "open",
  radius = 7,
  candidates = 64,
  criteria = {
    { name = "reachable" },
    { name = "unseen" },
    {
      name = "doorway",
      score = function(_, agent, post) return ground.is_beside_doorway(agent, post) end,
    },
    {
      name = "shut_in",
      score = function(_, agent, post) return ground.openness(agent, post, 8) end,
      curve = { { 0, 1 }, { 0.5, 0.1 } },
    },
  },
}
