-- Whether a hunter's plan, whatever it is, has got nowhere. A part of the monitor `combat_sense`.
local fight = require "lib.fight"

local deadlock = {}

---Adds to `stalled` in `memory.fight` while it faces its target or is under fire, and clears that
---when it attacks or gets somewhere.
---@param self skulk.Self
---@param agent skulk.Agent
---@param dt number
function deadlock.watch(self, agent, dt)
  local params, state = self.params, fight.state(agent)
  local attacked = (agent:last_shot() or math.huge) <= dt or agent:since "blow" < math.huge
  if attacked then state.shifts = nil end
  if attacked or state.stood and agent:distance_to(state.stood) > params.a_move then
    state.stood, state.stalled = nil, nil
    return
  end
  local exposed = not agent:crouching() and agent:since "attacker_fired" < params.under_fire
  local rate = (exposed or agent:since "wound" < params.under_fire / 2) and params.urgency
    or fight.sees_within(agent, math.huge) and 1
  if not rate then return end
  state.stood = state.stood or agent:place()
  state.stalled = (state.stalled or 0) + rate * math.min(dt, 0.5) -- it may have been asleep
end

return deadlock
