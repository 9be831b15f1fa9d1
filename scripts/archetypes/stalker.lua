-- It hides from its prey, and waits for it in the dark.
---@type skulk.Archetype
return {
  extends = "runner",
  look = {
    color = 0xb79bff,
    outline = {
      { 1.8, 0 },
      { 0.4, 0.5 },
      { 0.3, 1.6 },
      { -0.4, 0.6 },
      { -1.5, 0 },
      { -0.4, -0.6 },
      { 0.3, -1.6 },
      { 0.4, -0.5 },
    },
  },
  body = { health = 100 },
  knowledge = { span = 30 },
  senses = { sight = { dark = 0.9 } },
  sounds = { footstep = { carry = { { 1.3, 0 }, { 5, 0.5 } } } },
  skills = { "on_fire", "stunned", "ambush", "infected/search", "sleep", "wander" },
  params = { strike = { damage = 25, wind_up = 0.2, recovery = 0.3 } },
}
