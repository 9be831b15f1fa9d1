local ffi = require "ffi"
local here = (...):match "(.*)%."
---@module "skulk.calls"
local calls = require(here .. ".calls")
---@module "skulk.convert"
local convert = require(here .. ".convert")

---A character. There is one such object for each, so `==` compares them and they can be keys. It
---keeps its world alive. Once it has left the world, its methods raise an error.
---@class skulk.love.Agent
---@field world skulk.love.World
---@field id integer
local Agent = { is_skulk_agent = true }
Agent.__index = Agent

function Agent:__tostring() return "skulk agent " .. self.id end

---@param agent skulk.love.Agent
---@return skulk.love.World
local function world_of(agent)
  convert.expect(getmetatable(agent) == Agent, "self", "an agent", agent)
  return agent.world
end

local function call(agent, name, ...) calls.call(world_of(agent), name, agent, ...) end
local function get(agent, name) return calls.get(world_of(agent), nil, name, agent) end

---C gives an empty list for an agent that has gone, where this raises.
local function list(agent, finish, name, ...)
  local found = calls.list(world_of(agent), finish, name, agent, ...)
  if not found[1] then agent:get() end
  return found
end

---Whether it is still in the world, alive or dead.
---@return boolean
function Agent:exists()
  local state = ffi.new("skulk_agent_state", ffi.sizeof "skulk_agent_state")
  local _, failure = calls.try(world_of(self), nil, "agent_get", self, state)
  return not failure
end

---Where it is, and how it is.
---@return skulk.love.AgentState
function Agent:get() return get(self, "agent_get") end

-- ---- Changing it ----

---Replaces what is being pressed for it.
---@param input? skulk.love.Input Nil lets go of the agent.
function Agent:set_input(input) call(self, "agent_set_input", input) end

---@param bot? string The name of a file in bots/. Nil stops the present one.
function Agent:set_bot(bot) call(self, "agent_set_bot", bot) end

---@param to skulk.love.Place
---@param facing? number Unchanged if left out.
function Agent:teleport(to, facing) call(self, "agent_teleport_3d", to, facing or convert.NONE) end

---@param amount number
---@param attacker? skulk.love.Agent
function Agent:damage(amount, attacker) call(self, "agent_damage", amount, attacker) end

---@param health number More than 0.
function Agent:set_health(health) call(self, "agent_set_health", health) end

---Takes it out of the world, leaving no body.
function Agent:remove() call(self, "agent_remove") end

-- ---- When the game moves its body ----

---The first pose takes the body over.
---@param pose? skulk.love.Pose Nil gives it back.
function Agent:set_pose(pose) call(self, "agent_set_pose", pose) end

---What it wants its body to do.
---@return skulk.love.Intent
function Agent:intent() return get(self, "agent_get_intent") end

---@param animation string The `text` of the event "animation".
function Agent:finish_animation(animation) call(self, "agent_finish_animation", animation) end

-- ---- Looking inside it ----

---Its skills, highest priority first. They have reasons while it is watched.
---@return skulk.love.SkillStatus[]
function Agent:skills() return list(self, nil, "agent_skill") end

---@param topic? "now"|"senses"|"data"|"posts" "now" if left out.
---@return skulk.love.Row[]
function Agent:explain(topic)
  calls.get(world_of(self), nil, "agent_explain", self, topic or "now")
  return calls.list(self.world, nil, "world_row")
end

local function add_next(state, filled)
  state.next, state.next_count = {}, nil
  for i = 1, filled.next_count do
    state.next[i] = filled.next[i - 1] + 1
  end
end

---The running skill, then its current state's behavior, and so on down.
---@return skulk.love.Machine[]
function Agent:machines()
  local machines = list(self, nil, "agent_machine")
  for depth, machine in ipairs(machines) do
    machine.states, machine.state_count =
      list(self, add_next, "agent_machine_state", depth - 1), nil
    machine.current = machine.current >= 0 and machine.current + 1 or nil
  end
  return machines
end

---@return skulk.love.ParamGroup[]
function Agent:param_groups() return list(self, nil, "agent_param_group") end

---@param group string A group's name, or any other script's.
---@return skulk.love.Param[]
function Agent:params(group) return list(self, nil, "agent_param", group) end

---Its weapon, and the light on it.
---@return skulk.love.Equipment
function Agent:equipment() return get(self, "agent_get_equipment") end

---@return skulk.love.Item[]
function Agent:items() return list(self, nil, "agent_item") end

---Its part in a squad's work.
---@return skulk.love.Tactics
function Agent:tactics() return get(self, "agent_get_tactics") end

---What is left of the path that it is walking.
---@return skulk.love.Path
function Agent:path() return calls.get(world_of(self), convert.add_corners, "agent_get_path", self) end

return Agent
