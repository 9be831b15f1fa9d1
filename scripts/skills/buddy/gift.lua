-- Once in a long while, hands the leader something that it is short of.
local chance = require "lib.chance"
local party = require "lib.party"

---@param self skulk.Self
---@param leader skulk.Agent
---@return "health"|"rounds"|nil
local function lack_of(self, leader)
  local params, gun, health, full = self.params, leader:weapon(), leader:health()
  if health < full * params.low_health and leader:carrying(params.remedy) == 0 then
    return "health"
  end
  if gun and gun.rounds + gun.spare < params.low_rounds then return "rounds" end
end

---@type skulk.Skill
return {
  params = {
    fright = { default = 3, min = 0, max = 60, doc = "Seconds after an attack on her with no gift" },
    reach = { default = 2.5, min = 0, max = 10, doc = "Metres from the leader" },
    low_health = { default = 0.4, min = 0, max = 1, doc = "The share of health that is low" },
    low_rounds = { default = 4, min = 0, max = 1000, doc = "The number of rounds that is low" },
    remedy = { default = "medkit", doc = "What she gives for health" },
    rounds = { default = 6, min = 0, max = 1000, doc = "How many rounds she gives" },
    chance = { default = 0.4, min = 0, max = 1, doc = "The chance that she has something to give" },
    empty_handed = {
      default = 30,
      min = 0,
      max = 3600,
      doc = "Seconds before she tries again, if she had nothing",
    },
    rest = { default = 180, min = 0, max = 3600, doc = "Seconds from one gift to the next" },
    seconds = { default = 0.8, min = 0, max = 10, doc = "Seconds that handing it over takes" },
  },
  senses = { combat = true },
  can_run = function(self, agent)
    local state = party.of(agent)
    if not state or state.danger or agent:since "targeted" < self.params.fright then
      return false, "this is no time for it"
    end
    if not lack_of(self, state.leader) then return false, "the leader lacks nothing" end
    return agent:can_touch(state.leader:place(), self.params.reach), "the leader is out of reach"
  end,

  start = "hand_over",
  states = {
    hand_over = {
      enter = function(self, agent)
        local params, leader = self.params, party.leader(agent)
        local gives, lack = chance.of(params.chance), lack_of(self, leader)
        agent:cool_down(gives and params.rest or params.empty_handed)
        if not gives then return "done" end
        if lack == "health" then
          agent:supply(params.remedy, 1, leader)
        else
          agent:supply_rounds(params.rounds, leader)
        end
        agent:face(leader:place())
        agent:crouch(leader:crouching())
        agent:emit("gift", lack)
        agent:bark "gift"
      end,
      timeout = "seconds",
    },
  },
}
