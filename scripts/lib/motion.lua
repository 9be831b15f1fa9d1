-- Reckoning with things that move.
local motion = {}

---Where somebody will be, if they keep on for so long after they were last seen or heard.
---@param known skulk.Belief
---@param seconds number
---@return skulk.Place
function motion.ahead(known, seconds)
  local place = skulk.place(known)
  place.x, place.y = known.x + known.velocity_x * seconds, known.y + known.velocity_y * seconds
  return place
end

return motion
