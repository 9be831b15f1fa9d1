-- A cloud `grows` to its radius, `lasts`, and `fades` away: seconds, one after another. Those who
-- can see keep out of one that would harm them.
---@type table<string, skulk.CloudKind>
return {
  smoke = { radius = 3.5, grows = 0.6, lasts = 10, fades = 2, blinds = true, deafens = true },
  fire = {
    radius = 2.2,
    grows = 0.2,
    lasts = 3,
    fades = 1,
    inflicts = "burning",
    victims = 2,
    color = 0xff8a2a,
  },
  embers = { radius = 2.6, grows = 0.4, lasts = 5, fades = 1, damage = 26, color = 0xff8a2a },
  spores = {
    radius = 2,
    grows = 0.5,
    lasts = 4,
    fades = 1,
    damage = 14,
    spares_allies = true,
    color = 0xc8c24a,
  },
}
