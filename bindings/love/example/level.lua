-- The game's own map, which it draws itself and gives to Skulk as a table.
local rows = {
  "########################",
  "#.....#..........#.....#",
  "#.....#..........#.....#",
  "#.....#..##..##........#",
  "#........##..##........#",
  "#................#.....#",
  "###..#########..####..##",
  "#......................#",
  "#..==......==......==..#",
  "#......................#",
  "#......###.....##......#",
  "#......###.....##......#",
  "#..==..................#",
  "#......................#",
  "########################",
}

local kettle = { name = "kettle", x = 21.5, y = 1.5 }

return {
  rows = rows,
  kettle = kettle,
  exit = { x = 22, y = 13 },
  data = {
    map = table.concat(rows, "\n"),
    paths = { hall = { { 20.5, 7.5, wait = 2 }, { 6.5, 7.5, wait = 2 } } },
    points = { kettle },
    spawns = {
      { archetype = "player", x = 2.5, y = 2.5 },
      { archetype = "watchman", name = "warden", x = 20.5, y = 7.5, path = "hall" },
      { archetype = "watchman", name = "porter", x = 19.5, y = 12.5, facing = 180 },
    },
  },
}
