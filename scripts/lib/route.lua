-- An agent's progress along its patrol route. It is kept in memory, so that a patrol that was
-- interrupted goes on where it left off.
local route = {}

---@param agent skulk.Agent
---@param stops skulk.Route
---@return integer
local function nearest(agent, stops)
  local best = 1
  for i = 2, #stops do
    if agent:distance_to(stops[i]) < agent:distance_to(stops[best]) then best = i end
  end
  return best
end

---The waypoint that the agent is making for.
---@param agent skulk.Agent
---@return skulk.Waypoint
function route.current(agent)
  local stops = assert(agent:route(), 'no route, but the last skill always runs: end with "stand"')
  local memory = agent.memory
  memory.waypoint = math.min(memory.waypoint or stops.first or nearest(agent, stops), #stops)
  return stops[memory.waypoint]
end

---Moves on to the next waypoint: round a loop, or else back and forth.
---@param agent skulk.Agent
function route.advance(agent)
  local stops, memory = agent:route(), agent.memory
  if not stops then return end
  if stops.loop or #stops == 1 then
    memory.waypoint = memory.waypoint % #stops + 1
    return
  end
  if memory.waypoint == 1 or memory.waypoint == #stops then
    memory.walking_back = memory.waypoint > 1
  end
  memory.waypoint = memory.waypoint + (memory.walking_back and -1 or 1)
end

return route
