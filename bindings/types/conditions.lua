---@meta
-- Afflictions, which are status effects such as burning, and grapples.

---@class (partial) skulk.Agent
local Agent = {}

---How much longer an affliction will last. Works on allies.
---@param kind string A key of afflictions.lua.
---@return number? seconds Nil if it does not have that one.
function Agent:afflicted(kind) end

---Gives an affliction to somebody within reach, or to the agent itself. The victim gets an
---"afflicted" event.
---@param victim skulk.Agent
---@param kind string A key of afflictions.lua.
---@param reach number Metres from centre to centre, from 0 to 100.
---@return boolean done False if the victim is dead, out of reach, or has that one already.
function Agent:afflict(victim, kind, reach) end

---Ends one of the agent's afflictions, if it has that one.
---@param kind string A key of afflictions.lua.
function Agent:cure(kind) end

---Gives the agent back some health, up to its full health.
---@param amount number
---@return number gained
function Agent:heal(amount) end

---How the holder and the victim of a grapple stand and move.
---@class skulk.Grip
---@field speed? number Metres a second at which the holder can still move, taking the victim along. With 0 or none, both stand still.
---@field distance? number Metres between their centres while the holder takes the victim along. As close as they fit, if left out.
---@field bearing? number Degrees from the holder's facing to the victim while they move: 0 pushes the victim ahead, and 180 drags it behind.
---@field slack? number Metres that the victim may fall behind before the grapple ends as "parted". 2 if left out.
---@field turn? number Degrees that the victim is turned from facing the holder: 180 has its back to the holder.
---@field crouch? boolean Whether the victim is held down, crouching.

---Takes hold of somebody, who gets a "grappled" event. The grapple lasts until either agent ends
---it, dies or is teleported, until a barrier comes between them, or until the holder's skill ends.
---@param victim skulk.Agent
---@param reach number Metres from centre to centre, from 0 to 5.
---@param grip? skulk.Grip Without one, both stand still, face to face.
---@return boolean held False if the victim is out of reach or beyond the grip's slack, or either is in a grapple already.
function Agent:grapple(victim, reach, grip) end

---Lets go, or breaks free. Both get a "released" event.
---@return boolean ended False if it is in no grapple.
function Agent:end_grapple() end

---The agent that has hold of this one, if any. Works on allies.
---@return skulk.Agent?
function Agent:held_by() end

---The agent that this one has hold of, if any. Works on allies.
---@return skulk.Agent?
function Agent:holding() end

---An entry of afflictions.lua.
---@class skulk.AfflictionKind
---@field lasts number Seconds.
---@field damage? number Health that it takes each second.
---@field damage_kind? string The `kind` of that harm, for `rules.harm`. "affliction" if left out.
---@field color? integer For the viewer, as 0xRRGGBB.
