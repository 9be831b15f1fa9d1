-- Cover to shoot from, a few steps away and out of the leader's way. The focus is the leader, or the
-- place that she is to hold.
local party = require "lib.party"

---@type skulk.Selector
return {
  posts = "cover",
  radius = 3.5,
  params = {
    elbow_room = { default = 0.8, min = 0, max = 5, doc = "Metres to keep from the leader" },
  },
  criteria = {
    { name = "free" },
    { name = "protects" },
    { name = "has_shot" },
    { name = "target_distance", curve = { { 3, 0 }, { 5, 1 } } },
    { name = "fire_distance", curve = { { 0.6, 0 }, { 1.2, 1 } } },
    { name = "walk_distance", curve = { { 0, 1 }, { 4, 0.4 }, { 6, 0 } } },
    {
      name = "clear_of_the_leader",
      score = function(self, agent, post)
        return party.leader(agent):distance_to(post) >= self.params.elbow_room
      end,
    },
  },
}
