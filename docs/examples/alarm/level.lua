---@type skulk.Level
return {
  script = "alarm",
  map = [[
################################
#...................#..........#
#...................#..........#
#...................#..........#
#........=..........#..........#
#........=..........#..........#
#........=..........#..........#
#...................#..........#
#..............................#
#..............................#
#..............................#
################################
]],
  points = { { name = "panel", tags = { "alarm" }, x = 18.5, y = 1.5 } },
  spawns = {
    { archetype = "player", name = "player", x = 4.5, y = 8.5 },
    { archetype = "lookout", name = "near", x = 14.5, y = 3.5, facing = 150 },
    { archetype = "lookout", name = "far", x = 12.5, y = 8.5, facing = 180 },
    { archetype = "hunter", name = "first", squad = "reserve", dormant = true, x = 27.5, y = 2.5 },
    { archetype = "hunter", name = "second", squad = "reserve", dormant = true, x = 28.5, y = 4.5 },
  },
}
