---@type skulk.Archetype
return { extends = "hunter", insert = { skill = "raise_alarm", before = "panic" } }
