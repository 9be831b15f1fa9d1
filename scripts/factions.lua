-- How each faction regards the others. Its own members are allies; any not listed is neutral.
---@type table<string, table<string, skulk.Relation>>
return {
  survivors = { hunters = "hostile", infected = "hostile" },
  hunters = { survivors = "hostile", infected = "hostile" },
  infected = { survivors = "hostile", hunters = "hostile" },
  neutral = {},
}
