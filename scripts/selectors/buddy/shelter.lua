-- A few steps from where she is: behind something if possible, and otherwise away from the enemy.
-- The focus is as for buddy/fire.
local party = require "lib.party"

---@type skulk.Selector
return {
  posts = "any",
  radius = 3.2,
  candidates = 48,
  params = {
    elbow_room = { default = 0.8, min = 0, max = 5, doc = "Metres to keep from the leader" },
    open = { default = 0.2, min = 0, max = 1, doc = "The score for a place with no shelter" },
  },
  criteria = {
    { name = "free" },
    { name = "distance", curve = { { 1.2, 0 }, { 1.5, 1 }, { 6, 0.5 } } },
    { name = "enemy_distance", curve = { { 0.5, 0 }, { 4, 0.8 }, { 20, 1 } } },
    { name = "fire_distance", curve = { { 0.6, 0 }, { 1.2, 1 } } },
    { name = "walk_distance", curve = { { 4, 1 }, { 7, 0 } } },
    {
      name = "sheltered",
      score = function(self, agent, post)
        if party.leader(agent):distance_to(post) < self.params.elbow_room then return 0 end
        return agent:sheltered(post) and 1 or self.params.open
      end,
    },
  },
}
