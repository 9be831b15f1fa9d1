-- A silent kill. The victim has no time to cry out, but lowering it keeps the killer busy.

---@type skulk.Behavior
return {
  args = { victim = "Whom to kill, as agent:foe_within gives it" },
  params = {
    damage = { default = 200, min = 0, max = 10000, doc = "Health that it takes" },
    reach = { default = 2, min = 0, max = 5, doc = "Metres within which it can take somebody down" },
    seconds = { default = 1, min = 0, max = 10, doc = "Seconds before it can move again" },
  },

  start = "hold",
  states = {
    hold = {
      enter = function(self, agent)
        local victim, params = self.args.victim, self.params
        agent:face(victim)
        if not agent:strike(victim.agent, params.damage, params.reach) then return "failure" end
      end,
      timeout = "seconds",
    },
  },
}
