-- Plays to win by one tactic after another, in the order and the places that the seed gives.
local chance = require "lib.chance"
local cunning = require "lib.cunning"

local TACTICS = {
  (require "lib.tactics.camp"),
  (require "lib.tactics.lure"),
  (require "lib.tactics.smoke"),
  (require "lib.tactics.kite"),
}

return cunning.bot(TACTICS, {
  tactics = {
    default = { "camp", "lure", "smoke", "kite" },
    doc = "The tactics that it picks from",
  },
  spell = { default = 30, min = 1, max = 600, doc = "About how many seconds it keeps to a tactic" },
  scout = { default = 12, min = 0, max = 200, doc = "Metres within which it picks a spot" },
}, function(self, agent)
  if agent:time_left "spell" > 0 then return nil end
  local params = self.params
  agent:start_timer("spell", chance.about(params.spell))
  return params.tactics[math.random(#params.tactics)]
end)
