---@type skulk.Archetype
return {
  faction = "hunters",
  skills = { "control", "chase", "investigate", "watch", "patrol", "stand" },
  knowledge = { near = 18, group_every = 1 },

  difficulty = {
    easy = {
      senses = { sight = { notice_time = { { 2, 1.8 }, { 18, 3 } } } },
      params = { chase = { speed = 3.6 }, strike = { damage = 20 } },
    },
    hard = {
      senses = {
        sight = { notice_time = { { 2, 0.7 }, { 18, 1.2 } } },
        hearing = { factor = 1.25 },
      },
      params = { chase = { speed = 4.8 }, strike = { damage = 50 } },
    },
  },
}
