-- Conditions that last a while. `damage` is for each second; skills decide what else they mean.
---@type table<string, skulk.AfflictionKind>
return {
  burning = { lasts = 4, damage = 30, color = 0xff8a2a },
  mauled = { lasts = 7, color = 0xd9534f }, -- lately grabbed, and so safe from another grab
  stunned = { lasts = 3, color = 0xf2e268 },
}
