-- A cloud `grows` to its radius, `lasts`, and `fades` away: seconds, one after another.
---@type table<string, skulk.CloudKind>
return {
  smoke = { radius = 3.5, grows = 0.6, lasts = 10, fades = 2, blinds = true, deafens = true },
}
