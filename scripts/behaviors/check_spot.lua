-- Runs to where the target was last known to be, and calls the fight off if it is not there.
local fight = require "lib.fight"

---@type skulk.Behavior
return {
  params = {
    speed = { default = 3.8, min = 0.1, max = 12, doc = "Metres a second" },
    glance = {
      default = 0.5,
      min = 0,
      max = 10,
      doc = "Seconds it looks before it says that the target has gone",
    },
  },
  start = "go",
  states = {
    go = {
      behavior = "dash",
      args = function(self, agent)
        local foe = fight.foe(agent)
        if not agent:can_reach(foe) then agent:bark "unreachable" end
        return {
          post = agent:find_post("investigate", foe) or agent:find_post("nearby", foe),
          costs = fight.STRAIGHT_IN,
          speed = self.params.speed,
        }
      end,
      success = "look",
      failure = "look",
    },
    look = {
      enter = function(self, agent) agent:face(fight.foe(agent)) end,
      timeout = "glance",
      success = "report",
    },
    report = {
      enter = function(self, agent)
        agent:bark "gone"
        fight.call_off(agent)
      end,
      timeout = "glance",
    },
  },
}
