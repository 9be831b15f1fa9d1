---@type skulk.Archetype
return {
  faction = "survivors",
  playable = true,
  skills = { "control" },
  body = { acceleration = 25, turn_rate = 720 },
  inventory = { brick = 1 },
}
