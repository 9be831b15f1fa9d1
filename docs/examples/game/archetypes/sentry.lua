---@type skulk.Archetype
return { extends = "hunter", insert = { skill = "stretch", before = "patrol" } }
