-- Cover to shoot from: near at hand, at a fair range, and out of the others' way.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  posts = "cover",
  radius = 12,
  params = {
    burned = {
      default = 0.25,
      min = 0,
      max = 1,
      doc = "The score of a post where it has just been hit",
    },
    burn_size = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Metres round the place of a hit that get that score",
    },
  },
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "protects" },
    { name = "has_shot" },
    { name = "distance", curve = { { 0.5, 1 }, { 2, 0.8 }, { 12, 0.3 } } },
    { name = "target_distance", curve = { { 3, 0 }, { 6, 1 }, { 14, 1 }, { 24, 0.3 } } },
    { name = "ally_distance", curve = { { 1, 0.3 }, { 3, 1 } } },
    { name = "fire_distance", curve = { { 0.9, 0 }, { 1.8, 1 } } },
    {
      name = "in_range",
      lazy = true,
      score = function(self, agent, post)
        local gun = agent:weapon()
        return gun and skulk.distance(post, fight.foe(agent)) < gun.range
      end,
    },
    {
      name = "not_hit_there",
      lazy = true,
      score = function(self, agent, post)
        local state = fight.of(agent)
        local hit = state and state.hurt_in
        return hit and skulk.distance(post, hit) < self.params.burn_size and self.params.burned or 1
      end,
    },
    fight.HIGH_GROUND,
    { name = "climb", curve = { { -2.5, 0 }, { -1.5, 1 } } }, -- nobody goes downstairs for cover
    fight.NOT_TRIED,
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 12, 1 }, { 50, 0.4 }, { 90, 0 } } },
  },
}
