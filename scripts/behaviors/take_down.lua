-- A silent kill or knockout. The victim has no time to cry out, but lowering it takes a moment.

---@type skulk.Behavior
return {
  args = { victim = "Whom to take down, as agent:foe_within gives it" },
  params = {
    kills = { default = true, doc = "Whether it kills. Otherwise it knocks out" },
    out_for = { default = 300, min = 0, max = 36000, doc = "Seconds until the victim comes round" },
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
        local done = params.kills and agent:strike(victim.agent, params.damage, params.reach)
          or not params.kills and agent:knock_out(victim.agent, params.reach, params.out_for)
        if not done then return "failure" end
      end,
      timeout = "seconds",
    },
  },
}
