-- For a bot to camp: behind low cover, with few ways to come at it.
local ground = require "lib.ground"

---@type skulk.Selector
return {
  posts = "cover",
  radius = 7,
  candidates = 32,
  criteria = {
    { name = "reachable" },
    { name = "unseen" },
    { name = "low", score = function(_, _, post) return post.peek == "up" end },
    {
      name = "shut_in",
      score = function(_, agent, post) return ground.openness(agent, post, 4) end,
      curve = { { 0.2, 1 }, { 1, 0.1 } },
    },
  },
}
