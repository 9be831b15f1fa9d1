-- It is one of the hunters, so whatever it spots is passed to those within `near`.
---@type skulk.Archetype
return {
  faction = "hunters",
  body = { kind = "fixed", radius = 0.15, health = 20, turn_rate = 30, gaze_limit = 0 },
  look = { outline = { { 2.5, 1.3 }, { -1, 0.7 }, { -1, -0.7 }, { 2.5, -1.3 } } },
  senses = { sight = { angle = 50, range = 11, notice_time = 0.8 }, hearing = { factor = 0 } },
  sounds = { breath = { carry = 0 } },
  knowledge = { near = 60 },
  skills = { "pan" },
}
