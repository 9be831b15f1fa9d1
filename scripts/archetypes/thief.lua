-- A player whom guards and civilians take for a visitor. Its takedown knocks out.
---@type skulk.Archetype
return {
  extends = "player",
  faction = "thieves",
  weapon = "silenced_pistol",
  behaviors = { take_down = "knock_out" },
}
