-- Draws from the agent's own random stream.
local chance = {}

---@param probability number From 0 to 1.
---@return boolean
function chance.of(probability) return math.random() < probability end

---From half of a number to one and a half times it.
---@param middle number
---@return number
function chance.about(middle) return middle * (0.5 + math.random()) end

---@return number degrees
function chance.direction() return 360 * math.random() end

---A place that far away in any direction. On a level with height it may be on any floor near by.
---@param from skulk.Place
---@param metres number
---@return skulk.Place
function chance.place(from, metres)
  local place = skulk.toward(from, chance.direction(), metres)
  place.z = place.z and place.z + metres * (math.random() - 0.5)
  return place
end

return chance
