-- A player's blow, at whichever enemy is nearest.

---@type skulk.Behavior
return {
  params = {
    damage = { default = 34, min = 0, max = 1000, doc = "Health that a blow takes" },
    reach = { default = 1.7, min = 0, max = 5, doc = "Metres within which it lands" },
    wind_up = { default = 0.15, min = 0, max = 5, doc = "Seconds before it lands" },
    recovery = { default = 0.45, min = 0, max = 5, doc = "Seconds before it can move again" },
  },

  start = "wind_up",
  states = {
    wind_up = {
      enter = function(self, agent)
        agent:crouch(false)
        agent:face(agent:foe_within(self.params.reach) or agent:facing())
      end,
      timeout = "wind_up",
      success = "recover",
    },
    recover = {
      enter = function(self, agent)
        local foe = agent:foe_within(self.params.reach)
        if foe then agent:strike(foe.agent, self.params.damage, self.params.reach, "blow") end
      end,
      timeout = "recovery",
    },
  },
}
