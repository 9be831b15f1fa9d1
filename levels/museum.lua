-- A museum on its late evening. The hall is open to visitors, and everything else is not. The idol
-- is in the vault upstairs, the vault's key is in the security office, and the van is in the yard.

---@type skulk.Level
return {
  format = 1,
  script = "museum",
  light = 0.15,
  legend = {
    S = { needs = { faction = "guards", key = "key" } },
    V = { needs = { key = "vault_key" } },
    [","] = { noise = 0.4, look = { color = 0xb04a5a, pattern = "plain" } }, -- carpet
    [":"] = { noise = 2.5, pace = 0.85, look = { color = 0xa8a08c, pattern = "dots" } }, -- gravel
    ["~"] = { crawl = true, look = { color = 0x9fb4c7, pattern = "grating" } }, -- a duct
  },
  storeys = {
    {
      name = "hall",
      map = [[
################################################
#""::::#.......#...............................#
#""::::#.###...#..............,,,..............#
#""::::+.......#..............,,,..............#
#""::::#.###...#..==.#....#...,,,...#.....#..###
#""::::#.......#..............,,,.........#..###
#""::::#.......#..............,,,.........#..###
#""::::######+##..............,,,.........#..###
#"":==:#.......#........====..,,,..====...#..###
#""::::+.......S........====..,,,..====...#..###
#""::::#.......#..............,,,.........#..###
#""::::#####...#..............,,,.........#..###
#""::::#...#...#..............,,,..............#
#""::::#...#...#..==.#....#...,,,...#..........#
#""::==#...+...#..............,,,..............#
#""::::#...#...#..............,,,..............#
#""::::#...#...#..............,,,..............#
#""::::#####...#############..,,,..#############
#""::::######+#########.......,,,.......#......#
#""::::#.......###....#.......,,,.......#......#
#""::::#.......###....+.......,,,.====..#..==..#
####S###.......###....#.......,,,.......+..==..#
#......#.......~~~....#.......,,,.......#......#
#......#.......###....#.......,,,.......#......#
#......#######################...###############
#..............................................#
#..............................................#
#..............................................#
#..............................................#
################################################
]],
    },
    {
      name = "gallery",
      z = 4,
      map = [[
_______#########################################
_______#.......#...............................#
_______#.====..+,,,,,,,,,,,,,,,,,,,,,,,,,,.....#
_______#.___=..#.,.............................#
_______#.====..#.,...##....##......##.....=__=##
_______#.......#.,........................=__=##
_______#.......#.,.....=================..=__=##
_______#########.,.#...=_______________=..=__=##
_______#,,,,,,,#.,.#...=_______________=..=__=##
_______#,,,,,,,#.,.#...=_______________=..=__=##
_______#,,,,,,,#.,.#...=_______________=..=__=##
_______#,,=,,,,#.,.....=================..====##
_______#,,=,,,,#.,.............................#
_______#,,=,,,,V.,.............................#
_______#,,,,,,,#.,...##....##......##..........#
_______#,,,,,,,#...............................#
_______#,,,,,,,#...............................#
_______#########################################
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
________________________________________________
]],
    },
  },
  auto_links = { drop = false, clamber = false },
  links = {
    { kind = "stairs", from = { x = 12.5, y = 3.5, z = 0 }, to = { x = 8.5, y = 3.5, z = 4 } },
    { kind = "stairs", from = { x = 44, y = 11.5, z = 0 }, to = { x = 44, y = 3.5, z = 4 } },
  },
  groups = {
    hall = { x = 16, y = 1, w = 31, h = 23 },
    offices = { x = 7, y = 1, w = 8, h = 23, data = { private = true, admits = "uniform" } },
    yard = { x = 1, y = 1, w = 6, h = 20, data = { private = true, admits = "uniform" } },
    gallery = {
      x = 16,
      y = 1,
      w = 31,
      h = 16,
      z = 4,
      data = { private = true, admits = "uniform" },
    },
    landing = { x = 8, y = 1, w = 8, h = 6, z = 4, data = { private = true, admits = "uniform" } },
    vault = { x = 8, y = 8, w = 8, h = 9, z = 4, data = { private = true } },
    van = { x = 1, y = 1, w = 6, h = 3 },
  },
  lamps = {
    { circuit = "street", x = 31.5, y = 26.5, radius = 9 },
    { circuit = "lobby", x = 31.5, y = 20.5, radius = 11 },
    { circuit = "lobby", x = 20, y = 21.5, radius = 4 },
    { circuit = "hall", x = 21.5, y = 8.5, radius = 9 },
    { circuit = "hall", x = 31.5, y = 12.5, radius = 9 },
    { circuit = "hall", x = 40.5, y = 13.5, radius = 9 },
    { circuit = "offices", x = 12.5, y = 9.5, radius = 7 },
    { circuit = "offices", x = 9.5, y = 14.5, radius = 4 },
    { circuit = "yard", x = 5.5, y = 12.5, radius = 7 },
    { circuit = "yard", x = 5.5, y = 4.5, radius = 6 },
    { circuit = "gallery", x = 17.5, y = 12.5, z = 4, radius = 7 },
    { circuit = "gallery", x = 18.5, y = 3.5, z = 4, radius = 7 },
    { circuit = "gallery", x = 31.5, y = 3.5, z = 4, radius = 8 },
    { circuit = "gallery", x = 31.5, y = 14.5, z = 4, radius = 8 },
    { name = "idol", x = 12.5, y = 12.5, z = 4, radius = 5 },
  },
  points = {
    { name = "office_lights", x = 14.5, y = 16.5, data = { switch = "offices" } },
    { name = "yard_light", x = 8.5, y = 8.5, data = { switch = "yard" } },
    { name = "gallery_lights", x = 14.5, y = 5.5, z = 4, data = { switch = "gallery" } },
    { name = "alarm_panel", x = 8.5, y = 12.5 },
    { name = "locker", x = 8.5, y = 19.5, tags = { "hiding_place" } },
    { name = "cubicle", x = 21.5, y = 23.5, tags = { "hiding_place" } },
    { name = "cupboard", x = 8.5, y = 6.5, tags = { "hiding_place" } },
    { name = "sarcophagus", x = 16.5, y = 16.5, z = 4, tags = { "hiding_place" } },
    { name = "curtain", x = 38.5, y = 1.5, z = 4, tags = { "hiding_place" } },
  },
  paths = {
    hall = {
      loop = true,
      { 22.5, 6.5, wait = 3, facing = 180 },
      { 39.5, 6.5 },
      { 39.5, 12.5, wait = 3, facing = 45 },
      { 22.5, 11.5 },
    },
    offices = {
      { 13.5, 16.5, wait = 4, facing = 180 },
      { 13.5, 9.5 },
      { 20.5, 9.5, wait = 20, facing = 0 },
    },
    yard = { { 4.5, 18.5, wait = 4, facing = 90 }, { 3.5, 7, wait = 7, facing = 300 } },
    gallery = {
      loop = true,
      { 22, 2.5, z = 4 },
      { 40.5, 2.5, z = 4, wait = 12, facing = 0 },
      { 40.5, 12.5, z = 4, wait = 8, facing = 45 },
      { 22, 12.5, z = 4 },
    },
    vault = {
      { 14, 13.5, z = 4, wait = 2, facing = 200 },
      { 18.5, 15.5, z = 4 },
      { 38.5, 15.5, z = 4, wait = 42, facing = 0 },
    },
    statues = {
      { 25.5, 10.8, wait = 10, facing = 270 },
      { 19, 12.2, wait = 8, facing = 90 },
      { 36.5, 10.8, wait = 12, facing = 270 },
    },
    paintings = {
      { 38.5, 2, wait = 9, facing = 270 },
      { 28.5, 2, wait = 9, facing = 270 },
      { 42, 21, wait = 14, facing = 0 },
    },
  },
  items = {
    { kind = "uniform", x = 9.5, y = 22.5 },
    { kind = "vault_key", x = 8.5, y = 16.5 },
    { kind = "exhibit", x = 11.5, y = 12.5, z = 4 },
    { kind = "bottle", x = 19.5, y = 19.5 },
    { kind = "medkit", x = 11.5, y = 19.5 },
  },
  spawns = {
    { archetype = "thief", name = "player", x = 36.5, y = 26.5, facing = 200 },
    { archetype = "civilian", name = "clerk", x = 36, y = 19, facing = 120 },
    { archetype = "civilian", name = "student", x = 25.5, y = 10.8, path = "statues" },
    { archetype = "civilian", name = "critic", x = 38.5, y = 2, path = "paintings" },
    { archetype = "guard", name = "door", x = 27.5, y = 19, facing = 45, squad = "downstairs" },
    {
      archetype = "guard",
      name = "hall",
      x = 22.5,
      y = 6.5,
      path = "hall",
      squad = "downstairs",
      inventory = { key = 1 },
    },
    {
      archetype = "guard",
      name = "offices",
      x = 13.5,
      y = 16.5,
      path = "offices",
      squad = "downstairs",
    },
    { archetype = "guard", name = "yard", x = 4.5, y = 19.5, path = "yard", squad = "downstairs" },
    {
      archetype = "guard",
      name = "gallery",
      x = 21.5,
      y = 2.5,
      z = 4,
      path = "gallery",
      squad = "upstairs",
    },
    {
      archetype = "guard",
      name = "chief",
      x = 18.5,
      y = 15.5,
      z = 4,
      path = "vault",
      squad = "upstairs",
      inventory = { vault_key = 1 },
    },
  },
}
