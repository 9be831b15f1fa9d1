---@meta
-- Afflictions and grapples.

---@class (partial) skulk.Agent
local Agent = {}

---How much longer an affliction will last. Works on allies.
---@param kind string A key of afflictions.lua.
---@return number? seconds Nil if it does not have that one.
function Agent:afflicted(kind) end

---Afflicts somebody within reach, or itself. The victim gets an "afflicted" event.
---@param victim skulk.Agent
---@param kind string A key of afflictions.lua.
---@param reach number Metres from centre to centre, from 0 to 100.
---@return boolean done False if the victim is dead, out of reach, or has that one already.
function Agent:afflict(victim, kind, reach) end

---Rids itself of an affliction, if it has that one.
---@param kind string A key of afflictions.lua.
function Agent:cure(kind) end

---Takes hold of somebody, who gets a "grappled" event. Both then stand still, face to face, until
---either ends it, dies or is teleported, a barrier comes between them, or the holder's skill ends.
---@param victim skulk.Agent
---@param reach number Metres from centre to centre, from 0 to 5.
---@return boolean held False if the victim is out of reach, or either is in a grapple already.
function Agent:grapple(victim, reach) end

---Lets go, or breaks free. Both get a "released" event.
---@return boolean ended False if it is in no grapple.
function Agent:end_grapple() end

---Whoever has hold of it, if anybody. Works on allies.
---@return skulk.Agent?
function Agent:held_by() end

---Whomever it has hold of, if anybody. Works on allies.
---@return skulk.Agent?
function Agent:holding() end

---An entry of afflictions.lua.
---@class skulk.AfflictionKind
---@field lasts number Seconds.
---@field damage? number Health that it takes each second.
---@field color? integer For the viewer, as 0xRRGGBB.
