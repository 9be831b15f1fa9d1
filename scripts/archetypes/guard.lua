-- A hunter in a place that has visitors. It leaves strangers alone until they trespass or commit a
-- crime, shares an alert phase with its zone, and minds doors, lamps, valuables and colleagues.
---@type skulk.Archetype
return {
  extends = "hunter",
  faction = "guards",
  look = { color = 0x5b8def },
  senses = {
    moods = {
      caution = { notice = 0.9 },
      evasion = { notice = 0.7, sight = 1.1 },
      alert = { notice = 0.5, sight = 1.1, hearing = 1.2 },
    },
  },
  monitors = { "suspicion", "combat_sense", "vigilance" },
  insert = { { skill = "challenge", before = "rouse" }, { skill = "put_right", before = "watch" } },
}
