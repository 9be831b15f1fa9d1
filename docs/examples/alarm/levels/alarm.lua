-- The alarm brings the reserve, who are told where the enemy was.
---@type skulk.LevelScript
return {
  on = {
    used = function(self, level)
      local enemy = level.memory.alarm
      for _, hunter in ipairs(enemy and level:wake "reserve" or {}) do
        hunter:believe(enemy.agent, enemy)
      end
    end,
  },
}
