-- A takedown that leaves its victim alive. An archetype uses it with
-- `behaviors = { take_down = "knock_out" }`.

---@type skulk.Behavior
return {
  args = { victim = "Whom to knock out, as agent:foe_within gives it" },
  params = {
    out_for = { default = 300, min = 0, max = 36000, doc = "Seconds until the victim comes round" },
    reach = { default = 2, min = 0, max = 5, doc = "Metres within which it can knock somebody out" },
    seconds = { default = 1, min = 0, max = 10, doc = "Seconds before it can move again" },
  },

  start = "hold",
  states = {
    hold = {
      enter = function(self, agent)
        local victim, params = self.args.victim, self.params
        agent:face(victim)
        if not agent:knock_out(victim.agent, params.reach, params.out_for) then return "failure" end
      end,
      timeout = "seconds",
    },
  },
}
