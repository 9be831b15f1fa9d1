-- Walks the agent's route, and looks about wherever the route says to wait.
local route = require "lib.route"

---@type skulk.Skill
return {
  params = {
    speed = { default = 1.4, min = 0.1, max = 10, doc = "Metres a second" },
    wary_speed = { default = 1.7, min = 0.1, max = 10, doc = "Metres a second, once it is wary" },
    wary_wait = { default = 1.5, min = 0, max = 60, doc = "Seconds at a waypoint, once it is wary" },
    wary_sweep = { default = 110, min = 0, max = 180, doc = "Degrees to each side that it looks" },
    within = { default = 0.25, min = 0, max = 5, doc = "Metres from a stop that count as there" },
    sweep = { default = 45, min = 0, max = 180, doc = "Degrees to each side that it looks" },
    balk = { default = 1, min = 0.1, max = 60, doc = "Seconds it stands when the way is shut" },
  },
  calm = true,
  can_run = function(self, agent) return agent:has_route(), "it has no route" end,

  start = "walk",
  states = {
    walk = {
      enter = function(self, agent) return not agent:has_route() and "done" or nil end,
      behavior = "move_to",
      args = function(self, agent)
        local stop, wary = route.current(agent), agent:has_mood "wary"
        self.facing = stop.facing
        self.wait = wary and math.max(stop.wait, self.params.wary_wait) or stop.wait
        return {
          to = stop,
          speed = wary and self.params.wary_speed or self.params.speed,
          within = self.params.within,
          passing = self.wait == 0,
        }
      end,
      success = "wait",
      failure = "balk",
    },
    wait = {
      enter = function(self, agent)
        route.advance(agent)
        if self.wait == 0 then return "success" end
      end,
      behavior = "look_around",
      args = function(self, agent)
        local sweep = agent:has_mood "wary" and self.params.wary_sweep or self.params.sweep
        return { seconds = self.wait, facing = self.facing, sweep = sweep }
      end,
      timeout = function(self) return self.wait end,
      success = "walk",
    },
    balk = {
      enter = function(self, agent) route.advance(agent) end,
      timeout = "balk",
      success = "walk",
    },
  },
}
