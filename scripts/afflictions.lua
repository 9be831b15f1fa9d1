-- Conditions that last a while. `damage` is for each second; skills decide what else they mean.
---@type table<string, skulk.AfflictionKind>
return {
  burning = { lasts = 4, damage = 30, colour = 0xff8a2a },
  stunned = { lasts = 3, colour = 0xf2e268 },
}
