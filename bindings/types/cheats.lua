---@meta
-- What no fair agent could know or do.

---@class (partial) skulk.Agent
local Agent = {}

---Where another agent really is, perceived or not. This cheats: `contact` is what it knows.
---@param other skulk.Agent
---@return skulk.Place
function Agent:true_place(other) end

---The enemy who is most aware of it, known to it or not. Works on allies.
---@param range number Metres, from 0 to 200.
---@return skulk.Watcher? watcher Nil if none is aware of it at all.
function Agent:watcher(range) end

---Keeps its enemies from seeing, hearing or feeling it, under every skill. Shots still hit it.
---@param on? boolean With no argument it is concealed. False or an explicit nil ends that.
function Agent:conceal(on) end

---Puts it somewhere else at once.
---@param place skulk.Place Must be on the map.
---@param facing? number Degrees. As it was, if left out.
function Agent:teleport(place, facing) end

---Makes items out of nothing, as many as there is room for.
---@param kind string A key of items.lua.
---@param count integer
---@param to? skulk.Agent An ally. Itself, if left out.
---@return integer taken
function Agent:supply(kind, count, to) end

---Makes spare rounds out of nothing, for the weapon that is held.
---@param count integer
---@param to? skulk.Agent An ally. Itself, if left out.
---@return integer taken 0 with no weapon.
function Agent:supply_rounds(count, to) end

---An enemy that has noticed somebody, and where that enemy really is.
---@class skulk.Watcher: skulk.Place
---@field agent skulk.Agent Who it is.
---@field awareness number From 0 to 1.
---@field looking boolean Whether it has that one in view.
