-- A player whom guards and civilians take for a visitor. Its takedown knocks out.
---@type skulk.Archetype
return {
  extends = "player",
  faction = "thieves",
  weapon = "silenced_pistol",
  monitors = { "show_trespass" },
  behaviors = { take_down = "knock_out" },
}
