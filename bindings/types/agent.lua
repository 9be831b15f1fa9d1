---@meta
-- An agent, as its scripts see it. Units are metres, seconds and degrees.

---A handle on one agent. You can compare it, keep it in `self` or `memory`, and send it in a
---message. An agent's scripts can give orders only to that agent. They can ask about its allies
---directly, but learn about everybody else through its senses. The level's script may call every
---method on any agent.
---@class skulk.Agent
---@field name string Unique in the world.
---@field archetype string The name of its file in archetypes/.
---@field faction string A key of factions.lua.
---@field memory table<any, any> Plain data that lasts as long as the agent does. Its allies' scripts can use it too.
---@field shared table<any, any> Plain data for the whole world: the same table as `level.memory`.
local Agent = {}

---Where the agent stands. Unlike `place`, this makes no table. Works on allies.
---@return number x
---@return number y
function Agent:position() end

---Where the agent stands, as a new table. Works on allies.
---@return skulk.Place
function Agent:place() end

---How fast the agent is really moving, whatever it was told to do. Works on allies.
---@return number speed Metres a second.
function Agent:speed() end

---The direction and speed at which the agent is trying to move, even if something blocks it.
---Works on allies.
---@return number degrees 0 if it means to stand.
---@return number speed Metres a second.
function Agent:course() end

---Whether the agent's archetype counts as a player. Works on allies.
---@return boolean
function Agent:playable() end

---The direction in which the agent's body points. Works on allies.
---@return number degrees 0 is +x and 90 is +y.
function Agent:facing() end

---Whether the agent is crouching. Works on allies.
---@return boolean
function Agent:crouching() end

---The health that the agent has left, and its full health. Works on allies.
---@return number left
---@return number full
function Agent:health() end

---False if the agent is dead, unconscious or removed. Works on any agent, even a removed one.
---@return boolean
function Agent:alive() end

---The distance to a place in a straight line, through any walls. Works on allies.
---@param place skulk.Place
---@return number metres
function Agent:distance_to(place) end

---The direction from the agent to a place. It does not depend on the way that the agent faces.
---Works on allies.
---@param place skulk.Place
---@return number degrees 0 is +x and 90 is +y.
function Agent:angle_to(place) end

---How the agent regards another: by their factions, or as `set_relation` said. Works on allies.
---@param other skulk.Agent
---@return skulk.Relation
function Agent:relation(other) end

---Changes how this agent regards one other, whatever their factions say. The other's view stays as it was.
---@param other skulk.Agent
---@param relation? skulk.Relation Nil goes back to what the factions say.
function Agent:set_relation(other, relation) end

---Moves the agent to another faction.
---@param faction string A key of factions.lua.
function Agent:set_faction(faction) end

---The `squad` that the agent was spawned with. Works on allies.
---@return string?
function Agent:squad() end

---Whether the agent stands in one of the level's groups. If there is no such group, this gives
---false and a warning. Works on allies.
---@param group string
---@return boolean
function Agent:in_group(group) end

---Where the agent was spawned, and the way that it faced then. Works on allies.
---@return skulk.Pose
function Agent:home() end

---Whether the agent's spawn named a patrol route. This is cheaper than `route`. Works on allies.
---@return boolean
function Agent:has_route() end

---A copy of the patrol route that the agent's spawn named, if any. Works on allies.
---@return skulk.Route?
function Agent:route() end

---Whether the game, rather than Skulk, moves the agent's body and plays its animations.
---Works on allies.
---@return boolean
function Agent:hosted() end

---The name of the skill that is running, if any. Works on allies.
---@return string?
function Agent:skill() end

---Which of its skills and monitors wake on a kind of event, or have a handler for it. Works on allies.
---@param kind string
---@return table<string, true> ids
function Agent:listeners(kind) end
