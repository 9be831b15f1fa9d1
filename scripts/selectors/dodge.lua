-- A short, straight run with nobody and nothing in the way: better out of the target's sight, or
-- else to where it has a shot.
local fight = require "lib.fight"
local motion = require "lib.motion"
local standstill = require "lib.standstill"

---@type skulk.Selector
return {
  radius = 5,
  candidates = 64,
  params = {
    room = { default = 0.65, min = 0, max = 5, doc = "Metres that it wants to pass others by" },
  },
  criteria = {
    { name = "distance", curve = { { 2.2, 0 }, { 2.4, 1 }, { 5, 0.6 } } },
    { name = "reachable" },
    { name = "beside_focus", curve = { { 0, 0.2 }, { 1, 1 } } },
    { name = "target_distance", curve = { { 1, 0.1 }, { 4, 1 } } },
    { name = "hidden", curve = { { 0, 0.5 }, { 1, 1 } } },
    { name = "fire_distance", curve = { { 0.5, 0.3 }, { 1.5, 1 } } },
    { name = "free" },
    fight.NOT_TRIED,
    standstill.OPEN_WAY,
    {
      name = "clear_run",
      lazy = true,
      score = function(self, agent, post)
        local here, others = agent:place(), { fight.foe(agent) }
        for _, ally in ipairs(agent:allies(agent:distance_to(post) + self.params.room)) do
          table.insert(others, ally:place())
        end
        for _, other in ipairs(others) do
          local gap = math.min(self.params.room, agent:distance_to(other) - 0.01)
          if motion.distance_to_line(other, here, post) < gap then return 0.1 end
        end
        return 1
      end,
    },
  },
}
