-- Newly infected: it sees poorly and notices slowly, runs fast and dies easily. The other infected
-- extend it.
---@type skulk.Archetype
return {
  faction = "infected",
  voice = "infected",
  look = {
    color = 0xff7f9e,
    outline = { { 1.9, 0 }, { -1.2, 1.25 }, { -0.5, 0 }, { -1.2, -1.25 } },
  },
  body = { health = 60, acceleration = 14, turn_rate = 400 },
  knowledge = { span = 12 },
  senses = {
    sight = {
      angle = { { 0.9, 360 }, { 1.4, 160 }, { 4, 110 }, { 10, 40 } },
      notice_time = { { 2, 1.6 }, { 10, 3 } },
      dark = 0.5,
      beam_range = 20,
    },
    hearing = { factor = 1.5, noticeable = 0.25, lasting = 0.7 },
    moods = { asleep = { sight = 0, hearing = 0.5 } },
  },
  monitors = { "instinct" },
  skills = {
    "on_fire",
    "stunned",
    "chase",
    "infected/search",
    "infected/follow",
    "sleep",
    "wander",
  },
  params = { strike = { damage = 15, recovery = 0.6 } },

  difficulty = {
    easy = { params = { instinct = { provoke = 1.5 }, chase = { run_time = 3.5 } } },
    hard = {
      senses = {
        sight = { notice_time = { { 2, 0.8 }, { 10, 1.5 } } },
        hearing = { noticeable = 0.12, lasting = 0.4 },
      },
      params = { instinct = { provoke = 0.3 }, chase = { run_time = 8 } },
    },
  },
}
