-- Its spawn's `z` puts it on a roof.
---@type skulk.Archetype
return {
  faction = "hunters",
  weapon = "rifle",
  body = { kind = "fixed" },
  shooting = { accuracy = 4 },
  senses = { sight = { angle = { { 5, 120 }, { 45, 50 } }, notice_time = 1 } },
  skills = { "snipe", "stand" },
}
