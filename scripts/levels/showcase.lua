-- Reach the quay. The winch raises the shutter between the hunters and the infected.
local escape = require "lib.escape"

---@type skulk.LevelScript
return {
  params = {
    force_time = escape.force_time(10),
    sound = { default = "bottle", doc = "What the shutter sounds like" },
  },
  start = function(self, level)
    level:set_objective("Reach the quay. The winch raises the market's shutter", "exit")
  end,
  update = function(self, level) escape.judge(level, "exit", self.params.force_time) end,
  on = {
    used = function(self, level, event)
      if event.detail ~= "winch" or self.raised then return end
      self.raised = true
      escape.open(level, "shutter")
      level:noise(self.params.sound, skulk.points("clatter")[1])
      level:set_objective("Reach the quay, while they are busy", "exit")
    end,
  },
}
