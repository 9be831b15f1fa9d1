-- A hunter in a place that has visitors. It leaves strangers alone until they trespass or commit a
-- crime, shares an alert phase with its zone, and minds doors, lamps, valuables and colleagues.
---@type skulk.Archetype
return {
  extends = "hunter",
  imported_as = "watchman", -- "guard" in a map is a hunter, which attacks on sight
  faction = "guards",
  look = { color = 0x5b8def },
  knowledge = { near = 12 },
  senses = {
    moods = {
      caution = { notice = 0.9 },
      evasion = { notice = 0.7, sight = 1.1 },
      alert = { notice = 0.5, sight = 1.1, hearing = 1.2 },
    },
  },
  monitors = { "suspicion", "combat_sense", "vigilance" },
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
    "turn_out",
    "call_for_help",
    "flush_out",
    "besiege",
    "flank",
    "advance",
    "gun_combat",
    "stand_ready",
    "challenge",
    "rouse",
    "investigate",
    "search",
    "back_up",
    "put_right",
    "watch",
    "patrol",
    "stand",
  },
}
