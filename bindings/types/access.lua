---@meta
-- Doors, and the locks on them and on links.

---What gets an agent through a door or a link. Any one entry will do, and so will any one name of
---a list. Each key is a test in the archetype's `rules.needs`, so you can add your own.
---@class skulk.Needs
---@field key? string|string[] An item of items.lua that it carries.
---@field faction? string|string[] A faction that it belongs to.
---@field ability? string|string[] One of its archetype's `abilities`.
---@field [string] string|string[]|boolean

---@class (partial) skulk.Agent
local Agent = {}

---Opens or shuts the nearest door within reach. Walking into a door opens it without this.
---@param reach number Metres, up to 5.
---@return "opened"|"shut"|nil # Nil if there is none, or somebody is in the doorway.
---@return "barred"? why If the door is locked against it. It then gets a "barred" event too.
function Agent:use_door(reach) end

---The doors round the agent, whether or not it can see them.
---@param range number Metres, from 0 to 200.
---@return skulk.Door[]
function Agent:doors(range) end

---A door. Its place is its middle.
---@class skulk.Door: skulk.Place
---@field symbol string Its map character when it is shut.
---@field open boolean Whether it is open now.
---@field starts_open boolean Whether the level has it open.
---@field in_view boolean Whether the agent can see it now.
---@field may_open boolean Whether the agent can open it when it is shut.
---@field by? skulk.Agent Who last opened or shut it, or left it to swing shut.

---All the level's locks. Each is on the doors of one map character, or on links that are alike.
---@return skulk.Lock[]
function Agent:locks() end

---A lock, as it is now.
---@class skulk.Lock
---@field name? string The door's character, or the links' name.
---@field kind string "door", or a key of links.lua.
---@field barred boolean Whether it keeps the agent out.
---@field needs table<string, string[]> As `skulk.Needs`, but each entry is a list.

---Whether there would be a path to a place, if some locks let the agent by. Each different set of
---doors makes Skulk copy the map, so keep the answer.
---@param place skulk.Place
---@param opened table<integer, boolean> True at the index that each of those has in `agent:locks()`.
---@return boolean
function Agent:could_reach(place, opened) end

---Whether the agent's archetype has one of the `abilities`. Works on allies.
---@param ability string
---@return boolean
function Agent:has_ability(ability) end
