-- Reach the tunnel. Its gate has rusted shut, so whatever follows the player there will catch up.
local escape = require "lib.escape"

---@type skulk.LevelScript
return {
  params = { force_time = escape.force_time(12) },
  start = function(self, level)
    level:set_objective("Reach the tunnel with nothing on your heels. Its gate is slow", "exit")
  end,
  update = function(self, level) escape.judge(level, "exit", self.params.force_time) end,
}
