---@meta
-- Knocking out, carrying and hiding. Each `reach` is in metres, up to 5.

---@class (partial) skulk.Agent
local Agent = {}

---Knocks out somebody whom the agent can touch. The victim is not `alive` until it comes round. Its
---`rules.harm` is asked first, with the kind "knockout".
---@param victim skulk.Agent
---@param reach number
---@param seconds? number It comes round by itself after this long. Never, if left out.
---@return boolean done
function Agent:knock_out(victim, reach, seconds) end

---Brings round somebody unconscious whom the agent can touch, and who is neither carried nor hidden.
---@param victim skulk.Agent
---@param reach number
---@return boolean done
function Agent:revive(victim, reach) end

---Whether it has been knocked out, and is not dead. Works on anyone.
---@return boolean
function Agent:unconscious() end

---The nearest dead or unconscious body that the agent can touch, and that is neither carried nor hidden.
---@param reach number
---@return skulk.Agent?
function Agent:body_within(reach) end

---Takes hold of a dead or unconscious body, which then trails behind. The agent's hands are full
---until it lets go.
---@param body skulk.Agent
---@param reach number
---@return boolean done
function Agent:lift_body(body, reach) end

---Lets go of the body that the agent carries.
---@return boolean done
function Agent:drop_body() end

---The body that the agent carries. Works on allies.
---@return skulk.Agent?
function Agent:burden() end

---Puts the body that the agent carries, or else the agent itself, where it cannot be seen, heard or
---hit. Any place will do, and each holds one body.
---@param place skulk.Place
---@param reach number
---@return boolean done
function Agent:hide(place, reach) end

---Whether the agent is in a hiding place. Works on allies.
---@return boolean
function Agent:hidden() end

---Leaves the hiding place, for where the agent stood before.
---@return boolean done
function Agent:unhide() end

---Opens a hiding place, and brings out whoever is in it.
---@param place skulk.Place
---@param reach number
---@return skulk.Agent? found
function Agent:uncover(place, reach) end
