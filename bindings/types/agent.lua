---@meta
-- An agent, as its scripts see it. Units are metres, seconds and degrees.

---A handle on one agent. It can be compared, kept in `self` or `memory`, and sent in a message.
---An agent's scripts command only that agent, and learn of all but its allies through its senses.
---The level's script may use every method on any agent.
---@class skulk.Agent
---@field name string Unique in the world.
---@field archetype string The name of its file in archetypes/.
---@field faction string A key of factions.lua.
---@field memory table<any, any> Plain data that lasts as long as the agent. Open to allies.
---@field shared table<any, any> Plain data for the whole world: the same table as `level.memory`.
local Agent = {}

---Where it stands. Unlike `place`, this makes no table. Works on allies.
---@return number x
---@return number y
function Agent:position() end

---Where it stands, as a new table. Works on allies.
---@return skulk.Place
function Agent:place() end

---How fast it is really moving, whatever it was told. Works on allies.
---@return number speed Metres a second.
function Agent:speed() end

---The way that it is trying to move, whatever is in its way. Works on allies.
---@return number degrees 0 if it means to stand.
---@return number speed Metres a second.
function Agent:course() end

---Whether its archetype counts as a player. Works on allies.
---@return boolean
function Agent:playable() end

---The way its body points. Works on allies.
---@return number degrees 0 is +x and 90 is +y.
function Agent:facing() end

---Whether it is crouching. Works on allies.
---@return boolean
function Agent:crouching() end

---The health that it has left, and that it had when unhurt. Works on allies.
---@return number left
---@return number full
function Agent:health() end

---False once it is dead or removed. Works on anyone, and is the only method of a removed agent.
---@return boolean
function Agent:alive() end

---The distance to a place in a straight line, through any walls. Works on allies.
---@param place skulk.Place
---@return number metres
function Agent:distance_to(place) end

---The direction in which a place lies. It does not depend on the facing. Works on allies.
---@param place skulk.Place
---@return number degrees 0 is +x and 90 is +y.
function Agent:angle_to(place) end

---How its faction regards another agent's. Works on allies.
---@param other skulk.Agent
---@return skulk.Relation
function Agent:relation(other) end

---Whether it stands in one of the level's groups. False, with a warning, if there is no such group. Works on allies.
---@param group string
---@return boolean
function Agent:in_group(group) end

---Where it was spawned, and the way it faced. Works on allies.
---@return skulk.Pose
function Agent:home() end

---Whether its spawn named a path. Cheaper than `route`. Works on allies.
---@return boolean
function Agent:has_route() end

---A copy of the path that its spawn named, if any. Works on allies.
---@return skulk.Route?
function Agent:route() end

---Whether a game moves its body and plays its animations, rather than Skulk. Works on allies.
---@return boolean
function Agent:hosted() end

---The name of the skill that is running, if any. Works on allies.
---@return string?
function Agent:skill() end
