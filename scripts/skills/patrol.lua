-- Walks the agent's route, and looks about wherever the route says to wait.
local route = require "lib.route"

---@type skulk.Skill
return {
  params = {
    speed = { default = 1.4, min = 0.1, max = 10, doc = "Metres a second" },
    within = {
      default = 0.25,
      min = 0,
      max = 5,
      doc = "Metres from a waypoint that count as there",
    },
    sweep = { default = 45, min = 0, max = 180, doc = "Degrees to each side that it looks" },
    balk = { default = 1, min = 0.1, max = 60, doc = "Seconds it stands when the way is shut" },
  },
  calm = true,
  can_run = function(self, agent) return agent:has_route(), "it has no route" end,

  start = "walk",
  states = {
    walk = {
      behavior = "move_to",
      args = function(self, agent)
        self.stop = route.current(agent)
        return {
          to = self.stop,
          speed = self.params.speed,
          within = self.params.within,
          passing = self.stop.wait == 0,
        }
      end,
      success = "wait",
      failure = "balk",
    },
    wait = {
      enter = function(self, agent)
        route.advance(agent)
        if self.stop.wait == 0 then return "success" end
      end,
      behavior = "look_around",
      args = function(self)
        return { seconds = self.stop.wait, facing = self.stop.facing, sweep = self.params.sweep }
      end,
      success = "walk",
    },
    balk = {
      enter = function(self, agent) route.advance(agent) end,
      timeout = function(self) return self.params.balk end,
      success = "walk",
    },
  },
}
