-- A player who, if nobody takes the keys, walks its path.
---@type skulk.Archetype
return {
  extends = "player",
  skills = { "control", "patrol", "stand" },
  params = { patrol = { speed = 3 } },
  smell = { lingers = 60 },
}
