-- How each faction regards the others. Its own members are allies; any not listed is neutral.
---@type table<string, table<string, skulk.Relation>>
return {
  survivors = { hunters = "hostile" },
  hunters = { survivors = "hostile" },
  neutral = {},
}
