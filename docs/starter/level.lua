-- # is a wall, = is low cover, o is a window and " is tall grass. A cell is a metre across.
---@type skulk.Level
return {
  script = "reach_the_exit",
  map = [[
########################
#..........#...........#
#..........#...........#
#..""".....o.....==....#
#..""".....#...........#
#......................#
#.....==...............#
#..........#.....#.....#
#..........#.....#.....#
########################
]],
  groups = { exit = { x = 21, y = 7, w = 2, h = 2 } },
  points = { { tags = { "goal" }, x = 22, y = 8 } }, -- where bots make for
  paths = {
    round = { loop = true, { 14.5, 1.5 }, { 21.5, 1.5, wait = 2 }, { 21.5, 5.5 }, { 14.5, 5.5 } },
  },
  items = { { kind = "brick", x = 2.5, y = 7.5 } },
  spawns = {
    { archetype = "player", name = "player", x = 1.5, y = 1.5 },
    { archetype = "sentry", name = "sentry", x = 14.5, y = 1.5, path = "round" },
  },
}
