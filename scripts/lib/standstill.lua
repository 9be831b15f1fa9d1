-- Whether an agent is rooted to the spot in a fight, whatever its skill means to do, and which ways
-- out it has found blocked. For monitors, which have the params `leeway` and `rooted`.
local standstill = {}

local LATELY = 0.5 -- seconds: the longest gap between two thinks that it counts in full
local PROBE = 1.2 -- metres at which it looks for the cloud that has stopped it

---@param agent skulk.Agent
---@param seen skulk.Contact
---@param range number
---@return boolean
local function is_faced(agent, seen, range)
  return seen.visible
    and seen.awareness == 1
    and seen.agent:alive()
    and agent:relation(seen.agent) == "hostile"
    and agent:distance_to(seen) <= range
end

---Whether any enemy, its target or not, is in plain view and within range of its gun.
---@param agent skulk.Agent
---@return boolean
function standstill.faces_enemy(agent)
  local gun = agent:awareness() == 1 and agent:weapon()
  if not gun then return false end
  -- Its target or the nearest mostly settles it, and listing all its contacts is dear in a crowd.
  local range, _, visible = agent:belief_distance()
  if visible and range <= gun.range then return true end
  local nearest = assert(agent:threat())
  if agent:distance_to(nearest) > gun.range then return false end
  if is_faced(agent, nearest, gun.range) then return true end
  for _, seen in ipairs(agent:contacts()) do
    if is_faced(agent, seen, gun.range) then return true end
  end
  return false
end

---Whether it has fired or landed a blow since its last think.
---@param agent skulk.Agent
---@param dt number
---@return boolean
function standstill.has_attacked(agent, dt)
  return agent:since "struck" < math.huge or (agent:last_shot() or math.huge) <= dt
end

---It has attacked, got somewhere or been seized, so the count starts again.
---@type skulk.Callback
function standstill.clear(self, agent)
  if not self.spot then return end
  self.spot, self.rooted = nil, nil
  agent:stop_timer "rooted"
end

---Adds up the time that it spends in danger, until it gets somewhere. The timer "rooted" runs while
---that is too long.
---@param self skulk.Self
---@param agent skulk.Agent
---@param dt number
---@param rate number|false How fast this time counts, if it does.
function standstill.watch(self, agent, dt, rate)
  local params = self.params
  if self.spot and agent:distance_to(self.spot) > params.leeway then
    return standstill.clear(self, agent)
  end
  if not rate then return end
  local before = self.rooted or 0
  self.rooted = before + rate * math.min(dt, LATELY)
  local too_long = self.rooted > params.rooted
  -- The way out is measured from where it starts.
  if not self.spot or too_long and before <= params.rooted then self.spot = agent:place() end
  if too_long then agent:start_timer("rooted", LATELY) end
end

---Notes that the way toward a place is blocked, and so is every way into a cloud that has stopped
---it. It forgets them all after some seconds with no more.
---@param agent skulk.Agent
---@param place skulk.Place
---@param seconds number
function standstill.rule_out(agent, place, seconds)
  local ways = agent:time_left "balked" > 0 and agent.memory.balked or {}
  ways[#ways + 1] = agent:angle_to(place)
  if agent:hindrance() == "hazard_ahead" then
    for angle = 0, 330, 30 do
      local cloud = agent:cloud(skulk.toward(agent:place(), angle, PROBE))
      if cloud and cloud ~= agent:cloud() then ways[#ways + 1] = angle end
    end
  end
  agent.memory.balked = ways
  agent:start_timer("balked", seconds)
end

---How often it has been blocked in about the direction of a place.
---@param agent skulk.Agent
---@param place skulk.Place
---@param veer number Degrees to either side.
---@return integer
function standstill.balks(agent, place, veer)
  local count = 0
  for _, way in ipairs(agent:time_left "balked" > 0 and agent.memory.balked or {}) do
    if math.abs(skulk.turn(way, agent:angle_to(place))) < veer then count = count + 1 end
  end
  return count
end

---A criterion for the way that has been blocked least.
---@type skulk.Criterion
standstill.OPEN_WAY = {
  name = "open_way",
  lazy = true,
  score = function(_, agent, post) return math.pow(0.02, standstill.balks(agent, post, 50)) end,
}

return standstill
