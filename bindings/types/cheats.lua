---@meta
-- Knowledge and powers that an agent would not have if it played fair.

---@class (partial) skulk.Agent
local Agent = {}

---Where another agent really is, whether or not this agent has perceived it. Use `contact` for what
---the agent fairly knows.
---@param other skulk.Agent
---@return skulk.Place
function Agent:true_place(other) end

---The enemy who is most aware of the agent, even if the agent does not know of that enemy.
---Works on allies.
---@param range number Metres, from 0 to 200.
---@return skulk.Watcher? watcher Nil if none is aware of it at all.
function Agent:watcher(range) end

---Where the items of a kind are: on the floor, and on everybody else, living or not. It is meant for bots.
---@param kind string A key of items.lua.
---@return skulk.ItemPlace[]
function Agent:locate_items(kind) end

---The place of an item.
---@class skulk.ItemPlace: skulk.Place
---@field holder? skulk.Agent Who carries it.

---Stops the agent's enemies from seeing, hearing or feeling it. This outlasts the skill. Shots
---still hit the agent.
---@param on? boolean With no argument it is concealed. False or an explicit nil ends that.
function Agent:conceal(on) end

---Puts the agent somewhere else at once.
---@param place skulk.Place Must be on the map.
---@param facing? number Degrees. As it was, if left out.
function Agent:teleport(place, facing) end

---Makes items out of nothing, as many as there is room for.
---@param kind string A key of items.lua.
---@param count integer
---@param to? skulk.Agent The ally who gets them. The agent itself, if left out.
---@return integer taken
function Agent:supply(kind, count, to) end

---Makes spare rounds out of nothing, for the weapon that is held.
---@param count integer
---@param to? skulk.Agent The ally who gets them. The agent itself, if left out.
---@return integer taken 0 with no weapon.
function Agent:supply_rounds(count, to) end

---An enemy that has noticed an agent. Its place is where that enemy really is.
---@class skulk.Watcher: skulk.Place
---@field agent skulk.Agent Who it is.
---@field awareness number From 0 to 1.
---@field looking boolean Whether the enemy has the agent in view.
