-- How each faction regards the others. Its own members are allies; any not listed is neutral.
---@type table<string, table<string, skulk.Relation>>
return {
  survivors = { hunters = "hostile", infected = "hostile", guards = "hostile" },
  hunters = { survivors = "hostile", infected = "hostile", thieves = "hostile" },
  infected = {
    survivors = "hostile",
    hunters = "hostile",
    thieves = "hostile",
    guards = "hostile",
    civilians = "hostile",
  },
  neutral = {},

  -- A guard makes an enemy of one stranger at a time: see behaviors/suspicion.lua.
  guards = { civilians = "ally", infected = "hostile" },
  civilians = { guards = "ally", infected = "hostile" },
  thieves = { guards = "hostile", civilians = "hostile", hunters = "hostile", infected = "hostile" },
}
