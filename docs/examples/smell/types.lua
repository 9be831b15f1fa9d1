---@meta
-- What smell.c adds, for the editor.

---@class skulk.Archetype
---@field smell? { lingers: number?, nose: number? } Seconds that its trail lasts, and metres from which it smells one.

---@class skulk.Agent
local Agent = {}

---The freshest part of a trail that it can smell.
---@return skulk.Place?
function Agent:sniff() end
