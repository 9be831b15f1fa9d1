-- The gate opens when there is a player on each plate. All who are alive must then get out.
local escape = require "lib.escape"

---@param level skulk.LevelHandle
---@param plate string
local function is_pressed(level, plate)
  for _, player in ipairs(level:players()) do
    if player:alive() and player:in_group(plate) then return true end
  end
  return false
end

---@type skulk.LevelScript
return {
  start = function(self, level) level:set_objective "Stand on both plates" end,
  update = function(self, level)
    if not self.open and is_pressed(level, "north_plate") and is_pressed(level, "south_plate") then
      self.open = true
      escape.open(level, "gate")
      level:set_objective("Leave together", "exit")
    end
    escape.judge(level, "exit")
  end,
}
