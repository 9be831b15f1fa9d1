-- What the skills of the infected share. The monitor `instinct` keeps their beliefs and their lure.
local prey = {}

---Seconds for which news of prey still says where it is.
local FRESH = 1

---@type skulk.Attention
prey.SENSES = { combat = true, hearing = 2, ignores = { allies = true, spotted = true } }

---A `keep_running` for any skill that hunts.
---@param _ skulk.Self
---@param agent skulk.Agent
---@return boolean
function prey.is_known(_, agent) return agent:belief_distance() ~= nil end

---Its belief about its prey, unless that is stale.
---@param agent skulk.Agent
---@return skulk.Belief?
function prey.fresh(agent)
  local known = agent:belief()
  return known and known.age < FRESH and known or nil
end

---Whether fresh news puts its prey this near.
---@param agent skulk.Agent
---@param metres number
---@return boolean
function prey.is_within(agent, metres)
  local range, age = agent:belief_distance()
  return range ~= nil and age < FRESH and range <= metres
end

---The same, with nothing between them that would stop a blow.
---@param agent skulk.Agent
---@param metres number
---@return boolean
function prey.is_in_reach(agent, metres)
  return prey.is_within(agent, metres) and agent:can_touch(assert(agent:belief()), metres)
end

---Notices any enemy that it has run into, however quiet, and goes for that one.
---@param agent skulk.Agent
---@param metres number
function prey.feel(agent, metres)
  local touched = agent:foe_within(metres)
  if touched then agent:believe(touched.agent, touched) end
  local known = touched or agent:belief()
  agent:set_target(known and known.agent)
end

---@param agent skulk.Agent
function prey.forget_all(agent)
  for _, known in ipairs(agent:beliefs()) do
    agent:forget(known.agent)
  end
  agent:set_target(nil)
end

return prey
