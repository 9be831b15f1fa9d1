---@type skulk.Archetype
return {
  extends = "hunter",
  monitors = { "combat_sense", "miss_friend" },
  insert = { skill = "chat", before = "patrol" },
}
