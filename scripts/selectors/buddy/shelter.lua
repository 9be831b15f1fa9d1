-- A few steps from where she is: behind something if possible, and otherwise away from the enemy.
-- The focus is as for buddy/fire.
local party = require "lib.party"
local standstill = require "lib.standstill"

---@type skulk.Selector
return {
  posts = "any",
  radius = 3.2,
  candidates = 48,
  params = {
    elbow_room = { default = 0.8, min = 0, max = 5, doc = "Metres to keep from the leader" },
    veer = {
      default = 60,
      min = 0,
      max = 180,
      doc = "Degrees off a way that she has found blocked",
    },
    clouded = {
      default = 0.1,
      min = 0,
      max = 1,
      doc = "The score for a place in or beyond a cloud",
    },
    open = { default = 0.2, min = 0, max = 1, doc = "The score for a place with no shelter" },
  },
  criteria = {
    { name = "free" },
    { name = "distance", curve = { { 1.2, 0 }, { 1.5, 1 }, { 6, 0.5 } } },
    { name = "enemy_distance", curve = { { 0.5, 0 }, { 4, 0.8 }, { 20, 1 } } },
    { name = "fire_distance", curve = { { 0.6, 0 }, { 1.2, 1 } } },
    {
      name = "open_way",
      score = function(self, agent, post)
        if standstill.balks(agent, post, self.params.veer) > 0 then return 0 end
        local halfway =
          skulk.toward(agent:place(), agent:angle_to(post), agent:distance_to(post) / 2)
        return (agent:cloud(post) or agent:cloud(halfway)) and self.params.clouded or 1
      end,
    },
    { name = "walk_distance", curve = { { 4, 1 }, { 7, 0 } } },
    {
      name = "sheltered",
      score = function(self, agent, post)
        local state = party.of(agent)
        if state and state.leader:distance_to(post) < self.params.elbow_room then return 0 end
        return agent:sheltered(post) and 1 or self.params.open
      end,
    },
  },
}
