-- Reckoning with things that move.
local motion = {}

---Where somebody will be, if they keep on for so long after they were last seen or heard.
---@param known skulk.Belief|skulk.Figure
---@param seconds number
---@return skulk.Place
function motion.ahead(known, seconds)
  local place = skulk.place(known)
  place.x, place.y = known.x + known.velocity_x * seconds, known.y + known.velocity_y * seconds
  return place
end

---Whether somebody is walking, or faster.
---@param known skulk.Belief|skulk.Figure
---@return boolean
function motion.is_moving(known)
  return math.abs(known.velocity_x) + math.abs(known.velocity_y) > 0.5
end

---How near to a place somebody comes, going straight from one place to another.
---@param place skulk.Place
---@param from skulk.Place
---@param to skulk.Place
---@return number metres
function motion.distance_to_line(place, from, to)
  local x, y = to.x - from.x, to.y - from.y
  local along = ((place.x - from.x) * x + (place.y - from.y) * y) / math.max(x * x + y * y, 1e-9)
  along = math.max(0, math.min(along, 1))
  local z = (from.z or 0) + ((to.z or 0) - (from.z or 0)) * along
  return skulk.distance(place, { x = from.x + x * along, y = from.y + y * along, z = z })
end

---The distance between two places as seen from above.
---@param from skulk.Place
---@param to skulk.Place
---@return number metres
function motion.across(from, to) return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) end

return motion
