-- A companion who follows the nearest player.
local commands = require "lib.commands"

---@type skulk.Archetype
return {
  faction = "survivors",
  voice = "warming",
  weapon = "pistol",
  look = { color = 0x45cfa2 },
  body = {
    radius = 0.25,
    health = 300,
    acceleration = 20,
    turn_rate = 600,
    eye = 1.45,
    chest = 1.15,
    crouched_eye = 0.85,
    crouched_chest = 0.6,
  },
  shooting = { vulnerability = 0.25 },
  knowledge = { span = 8 },
  senses = {
    sight = { angle = { { 3, 360 }, { 6, 200 }, { 20, 120 } }, notice_time = 0.4, dark = 0.4 },
  },
  sounds = { footstep = { carry = { { 0.1, 0 }, { 3, 0.15 }, { 3.5, 0.4 }, { 6.5, 1 } } } },
  monitors = { "buddy/attend", "buddy/voice" },
  on = { order = commands.receive },
  skills = {
    "struggle",
    "scripted",
    "buddy/rescue",
    "break_out",
    "buddy/brick",
    "buddy/gun",
    "buddy/shelter",
    "buddy/gift",
    "buddy/hold",
    "buddy/follow",
    "idle",
  },
  params = { break_out = { attacks = false } },

  difficulty = {
    easy = { params = { ["buddy/gun"] = { accuracy = 0.8 }, ["buddy/gift"] = { rest = 90 } } },
    hard = { params = { ["buddy/gun"] = { accuracy = 0.3 }, ["buddy/brick"] = { rest = 180 } } },
  },
}
