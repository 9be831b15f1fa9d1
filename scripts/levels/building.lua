-- Throw the switch, then leave by the shutter that it opens. Its guard goes to see who did that.
local escape = require "lib.escape"
local mission = require "lib.mission"

---@param self skulk.Self
---@param level skulk.LevelHandle
local function send_guard(self, level)
  local params, guard = self.params, level:agent(self.params.guard)
  if not guard or not guard:alive() then return end
  level:send(guard, "order", {
    { face = skulk.points("shutter")[1] },
    { bark = "shutter" },
    { go = skulk.points("detour")[1], speed = params.speed, within = params.within },
    { go = skulk.points("switch")[1], speed = params.speed, within = params.within },
    { wait = params.linger },
    break_on = { "spotted", "hurt", "interest" },
  })
end

return mission {
  params = {
    force_time = escape.force_time(3),
    guard = { default = "garage", doc = "Who goes to the switch" },
    speed = { default = 2.2, min = 0.1, max = 10, doc = "Metres a second at which it goes" },
    within = { default = 1.5, min = 0, max = 10, doc = "Metres from a point that count as there" },
    linger = { default = 120, min = 0, max = 600, doc = "Seconds before it goes back" },
  },

  objectives = {
    {
      text = "Use the switch in the control room",
      use = "switch",
      test = function(self) return self.open end,
    },
    {
      text = "Leave by the garage. Its guard is on the way up",
      reach = "exit",
      stay = "force_time",
      staying = "Forcing the way out. Stay here",
    },
  },

  on = {
    used = function(self, level, event)
      if self.open or event.detail ~= "switch" then return end
      self.open = true
      escape.open(level, "shutter")
      send_guard(self, level)
    end,
  },
}
