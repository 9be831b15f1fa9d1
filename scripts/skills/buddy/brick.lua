-- Stuns an enemy who is about to spot the leader. She always finds something to throw.
local fight = require "lib.fight"
local party = require "lib.party"

---@type skulk.Skill
return {
  params = {
    stage = {
      default = 2,
      min = 1,
      max = 100,
      doc = "The stage of the story from which she does this",
    },
    composure = fight.composure(8),
    awareness = {
      default = 0.3,
      min = 0,
      max = 1,
      doc = "The enemy's awareness at which she throws",
    },
    chance = { default = 0.7, min = 0, max = 1, doc = "The chance that she throws when she could" },
    rest = { default = 90, min = 0, max = 3600, doc = "Seconds from one throw to the next" },
    recovery = { default = 0.5, min = 0, max = 10, doc = "Seconds before she moves again" },
    item = { default = "rubble", doc = "What she throws" },
  },
  senses = { combat = true },
  can_run = function(self, agent)
    local state, why = party.from_stage(agent, self.params.stage)
    if not state then return false, why end
    if agent.memory.hold_fire then return false, "she has an order to hold her fire" end
    local foe = not state.danger and state.watcher
    if not (foe and foe.looking and foe.awareness >= self.params.awareness) then
      return false, "nobody is about to spot the leader"
    end
    if state.whim >= self.params.chance then return false, "she is not in the mood" end
    local composed, restless = fight.is_composed(self, agent)
    if not composed then return false, restless end
    return agent:can_throw(self.params.item, foe), "she could not hit that one"
  end,

  start = "throw",
  states = {
    throw = {
      enter = function(self, agent)
        local params, foe = self.params, assert(assert(party.of(agent)).watcher)
        agent:cool_down(params.rest)
        agent:face(foe)
        agent:supply(params.item, 1)
        agent:throw(params.item, foe)
        agent:bark "threw"
      end,
      timeout = "recovery",
    },
  },
}
