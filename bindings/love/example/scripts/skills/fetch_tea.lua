-- Only the game knows whether the kettle is boiling, so this asks it.
---@type skulk.Skill
return {
  params = {
    speed = { default = 2, min = 0.5, max = 6, doc = "Metres a second, on the way there" },
    drink = { default = 5, min = 0, max = 60, doc = "Seconds that a cup takes" },
  },
  calm = true,
  can_run = function() return skulk.ask "kettle_boiling" == true, "the kettle is cold" end,
  keep_running = function() return true end,

  start = "walk",
  states = {
    walk = {
      behavior = "move_to",
      args = function(self) return { to = skulk.points("kettle")[1], speed = self.params.speed } end,
      success = "drink",
    },
    drink = { still = true, timeout = "drink", success = "done" },
  },
}
