-- Where allies have just died. The fact "loss" is the latest such place: its `amount` is how many
-- have fallen there, and its `detail` names the last of them.
local motion = require "lib.motion"

local losses = {}

local SAME_PLACE = 4 -- metres
local REMEMBERED, SHUNNED = 45, 18 -- seconds
local KILLING_GROUND = { radius = 2, cost = 10 } -- for each metre walked there, and each death

---@param agent skulk.Agent
---@return skulk.Fact?
function losses.latest(agent)
  local loss = agent:fact "loss"
  return loss and loss.age < REMEMBERED and loss or nil
end

---@param agent skulk.Agent
---@param place skulk.Place
---@return skulk.Fact?
function losses.near(agent, place)
  local loss = losses.latest(agent)
  return loss and skulk.distance(loss, place) < SAME_PLACE and loss or nil
end

---Tells its allies of a death, unless it has heard of that one from them.
---@param agent skulk.Agent
---@param victim skulk.Agent
---@param place skulk.Place
function losses.report(agent, victim, place)
  local before = losses.near(agent, place)
  if before and before.detail == victim.name then return end
  agent:share("loss", place, { detail = victim.name, amount = 1 + (before and before.amount or 0) })
end

---The same costs, with more for the ground where they fell.
---@param agent skulk.Agent
---@param costs skulk.PathCosts
---@return skulk.PathCosts
function losses.added_to(agent, costs)
  local loss = losses.latest(agent)
  if not loss then return costs end
  local at, dearer = skulk.place(loss), {}
  for key, value in pairs(costs) do
    dearer[key] = value
  end
  local cost = KILLING_GROUND.cost * math.min(loss.amount, 3)
  dearer.shapes = {
    { from = at, to = at, radius = KILLING_GROUND.radius, cost = cost },
    table.unpack(costs.shapes or {}),
  }
  return dearer
end

---Whether its path would take it onto ground where more than one has just died.
---@param agent skulk.Agent
---@return boolean
function losses.lie_ahead(agent)
  local loss, from = losses.latest(agent), agent:place()
  if not loss or loss.amount < 2 or loss.age > SHUNNED then return false end
  local gap = math.min(KILLING_GROUND.radius, skulk.distance(from, loss) - 0.5)
  for _, to in ipairs(agent:path()) do
    if motion.distance_to_line(loss, from, to) < gap then return true end
    from = to
  end
  return false
end

return losses
