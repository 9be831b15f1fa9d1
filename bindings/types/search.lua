---@meta
-- What each side can see, and the search for an enemy that nobody can.

---@class (partial) skulk.Agent
local Agent = {}

---Whether any who are hostile to it can see a place's cell. This cheats, since it counts enemies
---that the agent knows nothing of: it is meant for bots and companions.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean exposed As of the latest refresh: see `exposure` in settings.lua.
function Agent:exposed(place, crouching) end

---Whether it or any of its allies can see a place's cell.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean watched As of the latest refresh: see `exposure` in settings.lua.
function Agent:watched(place, crouching) end

---Whether its target could see a place's cell, by standing up and turning where the agent believes
---it to be. Smoke and darkness are left out. False if it believes nothing.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean
function Agent:target_sees(place, crouching) end
