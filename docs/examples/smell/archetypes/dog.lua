-- It neither sees nor hears, so that it is plain that it goes by its nose.
---@type skulk.Archetype
return {
  faction = "hunters",
  skills = { "track", "stand" },
  body = { radius = 0.25, eye = 0.5, chest = 0.4 },
  senses = { sight = { range = 0 }, hearing = { factor = 0 } },
  smell = { nose = 3 },
}
