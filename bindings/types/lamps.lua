---@meta
-- Light, and the level's lamps.

---A lamp as a level writes it. Its place is on the floor below it.
---@class skulk.LevelLamp: skulk.Place
---@field name? string What scripts and switches call it. One is made up if it is left out or taken.
---@field circuit? string Any name. The lamps of a circuit are switched together.
---@field radius? number Metres at which its light has faded to nothing. 6 if left out.
---@field brightness? number The light that it adds at its own place, where 1 is full light. 1 if left out.
---@field on? boolean Whether it starts switched on. True if left out.
---@field height? number Metres above the floor at which it hangs, unless the ceiling is lower. 2.2 if left out.
---@field size? number A shot that passes within this many metres hits it. With 0, nothing does. 0.3 if left out.
---@field data? table Plain data for scripts. The stock ones read `unbreakable` and `sound`.

---One of the level's lamps as it is now. It shines if it is `on` and not `broken`.
---@class skulk.Lamp: skulk.Place
---@field name string No other lamp has it.
---@field circuit? string As the level gave it.
---@field radius number As the level gave it.
---@field on boolean Whether it is switched on.
---@field broken boolean Whether it is broken.
---@field starts_on boolean Whether the level has it switched on at the start.
---@field in_view? boolean From `agent:lamps`: whether the agent is looking at it, however dark it is there.
---@field data? table As the level gave it.

---The level's lamps. It can be asked only inside a callback.
---@param name? string The name of a lamp or of a circuit. All of them, if left out.
---@return skulk.Lamp[]
function skulk.lamps(name) end

---@class (partial) skulk.Agent
local Agent = {}

---The lamps near the agent, on any floor, in the order that the level lists them.
---@param range? number Metres. All of them, if left out.
---@param only_dark? boolean Leaves out those that shine, which is quicker.
---@return skulk.Lamp[]
function Agent:lamps(range, only_dark) end

---How well lit a place is. Works on allies.
---@param place? skulk.Place If left out, it is the agent's own body, which its flashlight lights fully.
---@return number light From 0 (dark) to 1.
function Agent:light(place) end

---Switches a lamp or a whole circuit, from any distance. A broken lamp stays dark.
---@param name string The name of a lamp or of a circuit.
---@param on boolean
---@return boolean changed
function Agent:switch_lamp(name, on) end

---Breaks a lamp or a whole circuit, from any distance.
---@param name string The name of a lamp or of a circuit.
---@param sound? string A key of sounds.lua, which is heard at each lamp that breaks.
---@return boolean changed
function Agent:break_lamp(name, sound) end

---Mends a lamp, if the agent can touch the place below it. It shines again if it is switched on.
---@param name string The name of a lamp or of a circuit.
---@param reach number Metres.
---@return boolean changed
function Agent:mend_lamp(name, reach) end

---@class (partial) skulk.LevelHandle
local Level = {}

---How well lit a place is.
---@param place skulk.Place
---@return number light From 0 (dark) to 1.
function Level:light(place) end

---Switches a lamp or a whole circuit.
---@param name string The name of a lamp or of a circuit.
---@param on boolean
---@return boolean changed
function Level:switch_lamp(name, on) end

---Breaks a lamp or a whole circuit.
---@param name string The name of a lamp or of a circuit.
---@param sound? string A key of sounds.lua, which is heard at each lamp that breaks.
---@return boolean changed
function Level:break_lamp(name, sound) end

---Mends a lamp or a whole circuit.
---@param name string The name of a lamp or of a circuit.
---@return boolean changed
function Level:mend_lamp(name) end
