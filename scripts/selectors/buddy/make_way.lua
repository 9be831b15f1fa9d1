-- The nearest place that is off the leader's line; or failing that, farther along it. The focus is
-- where she stands, facing the leader.
local party = require "lib.party"

---@type skulk.Selector
return {
  posts = "follow",
  inner = 0.5,
  radius = 1.7,
  arc = 220,
  candidates = 33,
  params = {
    lane = { default = 0.85, min = 0, max = 5, doc = "Metres to keep from the leader's line" },
    berth = { default = 0.6, min = 0, max = 5, doc = "Metres to keep from a cloud" },
    retreat = { default = 0.1, min = 0, max = 1, doc = "The score for only backing away" },
  },
  criteria = {
    { name = "beside_focus" },
    { name = "distance", curve = { { 0, 1 }, { 2, 0.3 } } },
    { name = "unseen", curve = { { 0, 0.4 }, { 1, 1 } } },
    {
      name = "clear_air",
      score = function(self, agent, post)
        for angle = 0, 270, 90 do
          local cloud = agent:cloud(skulk.toward(post, angle, self.params.berth))
          if cloud and cloud ~= agent:cloud() then return 0 end
        end
        return 1
      end,
    },
    {
      name = "out_of_the_way",
      score = function(self, agent, post)
        local ahead, aside = party.bearings(party.leader(agent), post)
        if aside >= self.params.lane then return 1 end
        return ahead > party.bearings(party.leader(agent), agent:place()) + 1
          and self.params.retreat
      end,
    },
  },
}
