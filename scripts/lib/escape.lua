-- The outcome of a level that is won by getting out.
local escape = {}

---Ends the run if every living player is in the group, or if none is left.
---@param level skulk.LevelHandle
---@param group string
function escape.judge(level, group)
  local players, living, safe = level:players(), 0, 0
  for _, player in ipairs(players) do
    if player:alive() then
      living = living + 1
      if player:in_group(group) then safe = safe + 1 end
    end
  end
  if #players > 0 and safe == living then level:finish(living > 0 and "escaped" or "caught") end
end

---Turns the cell under each point with this tag into floor.
---@param level skulk.LevelHandle
---@param tag string
function escape.open(level, tag)
  for _, point in ipairs(skulk.points(tag)) do
    level:set_cell(point.x, point.y, ".")
  end
end

return escape
