-- Unarmed, and nobody's enemy. It tells a guard what it sees, and runs from violence.
---@type skulk.Archetype
return {
  faction = "civilians",
  look = { color = 0xc9a0dc },
  body = { health = 50 },
  senses = { moods = { wary = { notice = 0.7 } } },
  steering = { avoid_clouds = { smoke = true } },
  doors = { shut_after = 2.5 },
  monitors = { "suspicion", "witness" },
  params = { suspicion = { attacks = false, see_through = 1.5 } },
  skills = {
    "on_fire",
    "stunned",
    "struggle",
    "control",
    "scripted",
    "report",
    "take_refuge",
    "watch",
    "patrol",
    "stand",
  },
}
