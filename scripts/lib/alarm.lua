-- What tells a hunter that an enemy is near, though not where, and what it makes of being tricked.
-- A part of the monitor `combat_sense`.
local losses = require "lib.losses"
local morale = require "lib.morale"

local alarm = {}

---Everybody who hears of it searches round the place.
---@param agent skulk.Agent
---@param place skulk.Place
---@param bark? string
function alarm.raise(agent, place, bark)
  morale.shake(agent, bark)
  if not agent.memory.fight then agent:share("alarm", place) end
end

---@param agent skulk.Agent
---@param other? skulk.Agent
---@return boolean
local function is_enemy(agent, other)
  return other ~= nil and other:alive() and agent:relation(other) == "hostile"
end

---An enemy has done something. A fight with others is no reason to overlook one that it knew
---nothing of: it will search when that fight is over.
---@param agent skulk.Agent
---@param event skulk.Event
---@param bark? string
local function raise_against(agent, event, bark)
  alarm.raise(agent, event, bark)
  local cause = event.other
  if agent.memory.fight and is_enemy(agent, cause) and not agent:belief_distance(cause) then
    agent:share("alarm", event)
  end
end

---Whether it has better reason than a noise to think that an enemy is about.
---@param agent skulk.Agent
---@return boolean
function alarm.is_raised(agent) return (agent:fact "alarm" or agent:belief_distance()) ~= nil end

---@type skulk.Handler
function alarm.on_afflicted(_, agent, event)
  if is_enemy(agent, event.other) then raise_against(agent, event, "attacked") end
end

---It sees `other` fall, or lying dead.
---@param self skulk.Self
---@param agent skulk.Agent
---@param event skulk.Event
---@return boolean is_ally
function alarm.on_body(self, agent, event)
  local _, relation = pcall(agent.relation, agent, event.other) -- the game may have removed the body
  if relation == "ally" then losses.report(self, agent, event.other, event) end
  return relation == "ally"
end

---@type skulk.Handler
function alarm.on_witnessed(self, agent, event)
  local what, cause = event.detail, event.other
  if not cause then return end
  if what == "death" or what == "knockout" then
    alarm.raise(agent, event, alarm.on_body(self, agent, event) and "man_down" or nil)
  elseif what == "throw" then
    agent.memory.throw = { at = skulk.place(event), from = event.amount }
  elseif what == "hiding" then
    agent.memory.hideout = skulk.place(event)
  elseif what == "door_opened" or what == "door_shut" then
    local innocent = cause:alive() and agent:suspicion(cause) == 0
    if not innocent then agent:add_interest("door_moved", event, self.params.door_priority) end
  else
    raise_against(agent, event, self.params.cloud_barks[what])
  end
end

---Counts the disturbances that have come one after another, in `memory.tricks`.
---@type skulk.Handler
function alarm.count_trick(self, agent, event)
  local params, memory = self.params, agent.memory
  if not params.tricks[event.detail] or memory.fight then return end
  local lull = agent:since "trick"
  agent:start_timer "trick"
  if lull < (event.other and params.trick_lull or params.trick_echo) then return end
  memory.tricks = 1 + (lull < params.trick_memory and memory.tricks or 0)
  if memory.tricks >= params.last_trick then alarm.raise(agent, event, "tricked") end
end

return alarm
