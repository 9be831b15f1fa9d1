-- The run is won when every living player has stayed in the group "exit", and lost when none is left.
-- A level that has no such group yet can only be lost.
local escape = require "lib.escape"

---@type skulk.LevelScript
return {
  params = {
    force_time = escape.force_time(3),
    group = { default = "exit", doc = "The group to reach" },
    objective = { default = "Reach the exit without being caught", doc = "Shown to the player" },
  },

  start = function(self, level)
    local group = self.params.group
    if level:has_group(group) then level:set_objective(self.params.objective, group) end
  end,

  update = function(self, level) escape.judge(level, self.params.group, self.params.force_time) end,
}
