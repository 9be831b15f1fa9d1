-- An armed human guard. Hunters share what they know, and fight and search as a squad.
---@type skulk.Archetype
return {
  faction = "hunters",
  weapon = "pistol",
  knowledge = { near = 18, group_every = 1 },
  senses = { moods = { wary = { notice = 0.7, hearing = 1.15 } } },
  steering = { shuns = { smoke = true } },
  doors = { shut_after = 2.5 },
  monitors = { "combat_sense" },
  skills = {
    "on_fire",
    "stunned",
    "struggle",
    "control",
    "scripted",
    "panic",
    "break_out",
    "hide",
    "shift",
    "fetch_weapon",
    "melee",
    "call_for_help",
    "flush_out",
    "besiege",
    "flank",
    "advance",
    "gun_combat",
    "stand_ready",
    "investigate",
    "search",
    "back_up",
    "watch",
    "patrol",
    "stand",
  },

  difficulty = {
    easy = {
      senses = { sight = { notice_time = { { 2, 1.8 }, { 18, 3 } } } },
      shooting = { accuracy = 0.6 },
      params = {
        melee = { speed = 3.6 },
        strike = { damage = 20 },
        shoot = { hesitation = 1.8 },
        flush_out = { dug_in = 18, wind_up = 2 },
      },
    },
    hard = {
      senses = {
        sight = { notice_time = { { 2, 0.7 }, { 18, 1.2 } } },
        hearing = { factor = 1.25 },
      },
      shooting = { accuracy = 1.4 },
      params = { melee = { speed = 4.8 }, strike = { damage = 50 }, shoot = { hesitation = 0.5 } },
    },
  },
}
