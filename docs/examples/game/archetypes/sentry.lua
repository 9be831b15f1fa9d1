---@type skulk.Archetype
return {
  extends = "hunter",
  insert = { { skill = "blackout", before = "patrol" }, { skill = "stretch", before = "patrol" } },
}
