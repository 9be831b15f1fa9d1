-- Whoever a person, a bot or the game plays. It does what its input says.
---@type skulk.Archetype
return {
  faction = "survivors",
  playable = true,
  skills = { "struggle", "control" },
  body = { acceleration = 25, turn_rate = 720 },
  weapon = "pistol",
  shooting = { accuracy = 2, vulnerability = 0.5 },
  inventory = { brick = 1 },

  difficulty = { easy = { body = { health = 120 } }, hard = { body = { health = 65 } } },
}
