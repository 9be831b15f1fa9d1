-- Whether a hunter's plan, whatever it is, has got nowhere. A part of the monitor `combat_sense`.
local fight = require "lib.fight"
local standstill = require "lib.standstill"

local deadlock = {}

---Whether it or any comrade has just fired.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state fight.State
---@return boolean
local function is_answered(self, agent, state)
  local lately, theirs = self.params.under_fire / 2, state.comrade_fired
  return theirs and skulk.time() - theirs < lately or (agent:last_shot() or math.huge) < lately
end

---A handler for "hurt" and "shot_at". It counts in `endured` the attacks that find it exposed.
---@type skulk.Handler
function deadlock.note(self, agent, event)
  local state = fight.of(agent)
  if not state or event.kind == "shot_at" and agent:crouching() then return end
  if not state.endured or agent:since "endured" > self.params.lull then
    state.endured = 0
    agent:start_timer "first_endured"
  end
  state.endured, state.stood = state.endured + 1, state.stood or agent:place()
  agent:start_timer "endured"
end

---@param state fight.State
local function start_over(state)
  state.stood, state.stalled, state.endured = nil, nil, nil
end

---Adds to `stalled` in `memory.fight` while it faces its target or is under fire, and clears that
---and `endured` when it attacks or gets somewhere. `put_upon` grows while the enemy attacks and
---nobody fires back.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state fight.State
---@param dt number
function deadlock.watch(self, agent, state, dt)
  local params = self.params
  local attacked = standstill.has_attacked(agent, dt)
  if attacked then state.shifts = nil end
  local under_fire = agent:since "attacker_fired" < params.under_fire
  state.under_fire = under_fire or nil
  local put_upon = (under_fire or state.comrade_under_fire or agent:time_left "gunfire" > 0)
    and not is_answered(self, agent, state)
  state.put_upon = put_upon and (state.put_upon or 0) + math.min(dt, 0.5) or nil
  if attacked or agent:held_by() then
    standstill.clear(self, agent)
    return start_over(state)
  end
  local exposed = under_fire and not agent:crouching()
  local pressed = exposed and agent:time_left "restless" <= params.composure
  standstill.watch(
    self,
    agent,
    dt,
    pressed and params.urgency or standstill.faces_enemy(agent) and 1
  )
  if state.stood and agent:distance_to(state.stood) > params.a_move then
    return start_over(state)
  end
  local rate = (exposed or agent:since "wound" < params.under_fire / 2) and params.urgency
    or fight.sees_within(agent, math.huge) and 1
  if not rate then return end
  state.stood = state.stood or agent:place()
  state.stalled = (state.stalled or 0) + rate * math.min(dt, 0.5) -- it may have been asleep
end

---Winds up the timer "restless" whenever it has changed its skill.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state fight.State|party.State Where it keeps the last one.
function deadlock.count_changes(self, agent, state)
  local skill = agent:skill()
  if state.skill and skill ~= state.skill then
    agent:start_timer("restless", agent:time_left "restless" + self.params.unsettling)
  end
  state.skill = skill
end

return deadlock
