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

return chance
