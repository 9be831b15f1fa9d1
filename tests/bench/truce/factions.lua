-- Hunters and infected leave each other alone, and both hunt the player.
---@type table<string, table<string, skulk.Relation>>
return { hunters = { infected = "neutral" }, infected = { hunters = "neutral" } }
