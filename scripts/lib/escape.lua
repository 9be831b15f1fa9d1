-- The outcome of a level that is won by getting out.
local escape = {}

---A param for `judge`. A way out that opened at a touch would make sprinting the best plan.
---@param seconds number
---@return skulk.Param
function escape.force_time(seconds)
  return { default = seconds, min = 0, max = 60, doc = "Seconds that it takes to force the way out" }
end

---Whether the level has players, and none of them is still standing.
---@param level skulk.LevelHandle
---@return boolean
function escape.is_lost(level)
  local players = level:players()
  for _, player in ipairs(players) do
    if player:alive() then return false end
  end
  return #players > 0
end

---Whether some player is alive, and every living one is in a group.
---@param level skulk.LevelHandle
---@param group string
---@return boolean
function escape.all_in(level, group)
  local there = false
  for _, player in ipairs(level:has_group(group) and level:players() or {}) do
    if player:alive() then
      there = player:in_group(group)
      if not there then break end
    end
  end
  return there
end

---Ends the run once every living player has been in the group for a time, or if none is left.
---@param level skulk.LevelHandle
---@param group string
---@param seconds? number 0 if left out.
function escape.judge(level, group, seconds)
  if escape.is_lost(level) then return level:finish "caught" end
  local there = escape.all_in(level, group)
  if there ~= (level:since "forcing" < math.huge) then
    level:set_objective(there and "Forcing the way out. Stay here" or "Get back to the exit", group)
  end
  if level:how_long("forcing", there) >= (seconds or 0) and there then level:finish "escaped" end
end

---Turns the cell under each point with this tag into floor.
---@param level skulk.LevelHandle
---@param tag string
function escape.open(level, tag)
  for _, point in ipairs(skulk.points(tag)) do
    level:set_cell(point, ".")
  end
end

return escape
