-- The door shuts behind the player. Each wave comes when the last is dead, and then it opens again.

---@param level skulk.LevelHandle
---@param symbol string
local function set_door(level, symbol)
  local door = skulk.points("door")[1]
  level:set_cell(door, symbol)
end

---@type skulk.LevelScript
return {
  params = { waves = { default = { "first", "second" } } },
  start = function(self)
    self.wave, self.living = 0, 0
  end,
  update = function(self, level)
    local player = level:players()[1]
    if self.living > 0 or not player:in_group "arena" then return end
    self.wave = self.wave + 1
    local squad = self.params.waves[self.wave]
    set_door(level, squad and "#" or ".")
    if not squad then return level:finish "survived" end
    for _, enemy in ipairs(level:wake(squad)) do
      enemy:believe(player, player:place())
      self.living = self.living + 1
    end
  end,
  on = {
    died = function(self, level, event)
      if event.agent:playable() then return level:finish "overrun" end
      self.living = self.living - 1
    end,
  },
}
