-- Blind, keen of hearing, and deadly once it has hold.
---@type skulk.Archetype
return {
  extends = "runner",
  look = {
    color = 0xe8e05a,
    outline = {
      { 1.9, 0 },
      { 1, 0.35 },
      { 1.55, 1.1 },
      { 0.6, 0.8 },
      { 0.5, 1.6 },
      { -0.2, 0.9 },
      { -1, 0.5 },
      { -1, -0.5 },
      { -0.2, -0.9 },
      { 0.5, -1.6 },
      { 0.6, -0.8 },
      { 1.55, -1.1 },
      { 1, -0.35 },
    },
  },
  body = { health = 110, acceleration = 10 },
  senses = { sight = { range = 0 }, hearing = { factor = 2 } },
  params = {
    wander = { speed = 0.7 },
    ["infected/search"] = { speed = 1.9 },
    chase = { speed = 3.5, grab_chance = 1 },
    maul = { damage = 25 },
    strike = { damage = 30 },
  },

  difficulty = {
    easy = {
      params = { instinct = { provoke = 3 }, chase = { scream = 1.2 }, maul = { damage = 13 } },
    },
  },
}
