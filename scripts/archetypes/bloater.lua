-- Blind, slow and armoured. Nothing stuns it, and it throws spores at what it cannot catch.
---@type skulk.Archetype
return {
  extends = "runner",
  look = {
    color = 0x9ed160,
    outline = {
      { 1.45, 0 },
      { 1, 0.45 },
      { 0.85, 1 },
      { 0.25, 1 },
      { -0.3, 1.25 },
      { -0.7, 0.75 },
      { -1.25, 0.5 },
      { -1, 0 },
      { -1.25, -0.5 },
      { -0.7, -0.75 },
      { -0.3, -1.25 },
      { 0.25, -1 },
      { 0.85, -1 },
      { 1, -0.45 },
    },
  },
  body = { radius = 0.48, health = 300, acceleration = 5, turn_rate = 180, crawl_speed = 0 },
  shooting = { vulnerability = 0.4 },
  senses = { sight = { range = 0 }, hearing = { factor = 3 } },
  skills = { "on_fire", "throw", "chase", "infected/search", "infected/follow", "sleep", "wander" },
  params = {
    wander = { speed = 0.55 },
    on_fire = { speed = 1.2 },
    ["infected/search"] = { speed = 1.2 },
    ["infected/follow"] = { speed = 1.6 },
    chase = { speed = 2, grab_chance = 0, reach = 1.6, touch = 1.1, balked = 2.5 },
    scramble = { crawl = 0.4, patience = 0.9 },
    instinct = { respite = 5, grudge = 6 },
    strike = { damage = 70, wind_up = 0.6, lunge = 2.2, recovery = 1 },
  },
}
