---@meta
-- Things that are carried and thrown.

---@class (partial) skulk.Agent
local Agent = {}

---How many of an item it has. Works on allies.
---@param kind string A key of items.lua.
---@return integer
function Agent:carrying(kind) end

---Picks up the nearest item that it has room for.
---@param reach number Metres, from 0 to 100.
---@return string? kind Nil if there was none.
function Agent:pick_up(reach) end

---Lobs an item that it carries. The throw falls short at the item's range or at a wall.
---@param kind string A key of items.lua.
---@param place skulk.Place
---@return boolean thrown False if it has none.
function Agent:throw(kind, place) end

---An entry of items.lua.
---@class skulk.ItemKind
---@field most integer How many one agent can carry.
---@field range number Metres that it can be thrown.
---@field speed number Metres a second in flight.
---@field arc number Metres above the floor at which it flies, and so what it clears.
---@field sound? string The key of sounds.lua that it makes on landing.
---@field breaks? boolean Whether it is gone once it lands. Otherwise it can be picked up again.
