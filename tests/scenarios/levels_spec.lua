local skulk = require "skulk"
local support = require "support"

local NAN = 0 / 0

-- luacheck: push no max line length
local EXAMPLE = [==[
return {
  format = 1,
  cell = 1,                       -- metres; optional
  map = [[
############
#....=.....#
#....=..#..#
############
]],
  groups = { yard = { x = 1, y = 1, w = 10, h = 2, light = 1 } },
  paths = { north = { loop = true, { 7.5, 1.5 }, { 10.5, 1.5, wait = 2 } } },
  posts = { { x = 6.5, y = 1.5, facing = 180, peek = "up" } },
  items = { { kind = "brick", x = 2.5, y = 2.5 } },
  points = { { name = "panel", tags = { "alarm" }, x = 10.5, y = 2.5, facing = 0, data = {} } },  -- claimed and used by agents
  script = "reach_the_exit",      -- level logic, from the script folders
  spawns = {
    { archetype = "player", name = "player", x = 1.5, y = 1.5 },
    { archetype = "hunter", name = "gate", x = 7.5, y = 1.5, facing = 0, path = "north" },
  },
}
]==]
-- luacheck: pop

local MOVING_AI = "type octile\nheight 3\nwidth 8\nmap\n.GS.W.T.\n@@@@@@O.\n........\n"

local folder = support.folder()

local function load_file(name, text) return skulk.world(folder:write(name, text)) end

---The message that a file is refused with, less its folder.
local function refusal(name, text)
  local loaded, message = pcall(skulk.world, folder:write(name, text))
  assert.is_false(loaded)
  return tostring(message):sub(#folder.path + 2)
end

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in %q"):format(part, text))
end

local function assert_raises(part, action, ...)
  local ran, message = pcall(action, ...)
  assert.is_false(ran)
  assert_has(message, part)
end

---A level file in which `rest` starts on line 8.
local function two_rooms(rest)
  return "return {\n  map = [[\n#########\n#...#...#\n#...#...#\n#########\n]],\n"
    .. rest
    .. "\n}\n"
end

-- An agent that notes down what the level looks like to scripts.
local SURVEYOR = {
  ["archetypes/surveyor.lua"] = [[return { extends = "hunter", skills = { "survey" } }]],
  ["skills/survey.lua"] = [[return {
    params = { group = "yard" },
    update = function(self, agent)
      agent.memory.inside = agent:in_group(self.params.group)
      agent.memory.route = agent:route()
      agent.memory.points = skulk.points("alarm")
    end,
  }]],
}

local function surveyed(level, options)
  local world = support.world(level, SURVEYOR, options)
  world:run(0.2)
  assert.same({}, world:errors())
  return world
end

local function surveyor(name, x, y) return { archetype = "surveyor", name = name, x = x, y = y } end

describe("a native level", function()
  it("loads and runs the example", function()
    local world = load_file("example.lua", EXAMPLE)
    assert.same({}, world:warnings())
    assert.equal(7.5, world:inspect("gate").x)
    world:run(1.5)
    assert.equal("patrol", world:inspect("gate").skill)
    assert.is_true(world:inspect("gate").x > 8)
    assert.equal(1.5, world:inspect("player").x)
    support.assert_clean(world)
  end)

  it(
    "is the same as a file and as a table",
    function()
      assert.equal(load_file("example.lua", EXAMPLE):hash(), skulk.world(load(EXAMPLE)()):hash())
    end
  )

  it("needs only a map, with wall outside it", function()
    local world = skulk.world { map = "..." }
    assert.same({}, world:agents())
    assert.equal(2, select(2, world:find_path(0.5, 0.5, 2.5, 0.5)))
  end)

  it("hands paths, points and a spawn's keys to scripts", function()
    local tags = { "alarm" }
    local world = surveyed {
      map = support.room(10, 4),
      data = { author = "anyone" },
      groups = { porch = { x = 1, y = 1, w = 2, h = 2 } },
      paths = { beat = { loop = true, { 2, 2 }, { 8, 2, wait = 2, facing = 90 } } },
      points = {
        { name = "panel", tags = tags, x = 3, y = 4, facing = 45, data = { code = 7 } },
        { tags = tags, x = 5, y = 4 },
        { x = 6, y = 4 },
      },
      spawns = {
        {
          archetype = "surveyor",
          name = "s",
          x = 2,
          y = 2,
          z = 1,
          facing = 90,
          path = "beat",
          faction = "survivors",
          squad = "north",
          memory = { rank = 3 },
          params = { survey = { group = "porch" } },
        },
      },
    }
    local agent = world:inspect "s"
    local seen = agent.memory
    assert.same(
      { 90, "survivors", 3, true },
      { agent.facing, agent.faction, seen.rank, seen.inside }
    )
    assert.same(
      { loop = true, { x = 2, y = 2, wait = 0 }, { x = 8, y = 2, wait = 2, facing = 90 } },
      seen.route
    )
    assert.equal(2, #seen.points)
    assert.same({ name = "panel", x = 3, y = 4, facing = 45, data = { code = 7 } }, seen.points[1])
  end)

  it("keeps each key in its state, and so in a save", function()
    local map, hashes = support.room(6, 6), {}
    for _, level in ipairs {
      {},
      { cell = 2 },
      { legend = { D = "wall" } },
      { groups = { a = { x = 1, y = 1, w = 2, h = 2 } } },
      { groups = { a = { x = 1, y = 1, w = 2, h = 2, light = 0 } } },
      { paths = { a = { { 2, 2 } } } },
      { posts = { { x = 2, y = 2 } } },
      { posts = { { x = 2, y = 2, peek = "left" } } },
      { points = { { x = 2, y = 2 } } },
      { items = { { kind = "brick", x = 2, y = 2 } } },
      { emitters = { { sound = "generator", x = 2, y = 2 } } },
      { emitters = { { sound = "generator", x = 2, y = 2, every = 3 } } },
      { script = "reach_the_exit", groups = { exit = { x = 1, y = 1, w = 2, h = 2 } } },
      { spawns = { { archetype = "player", x = 2, y = 2 } } },
      { spawns = { { archetype = "player", x = 2, y = 2, bot = "wander" } } },
      { spawns = { { archetype = "hunter", x = 2, y = 2, dormant = true, squad = "late" } } },
    } do
      level.map = map
      local world = skulk.world(level)
      assert.is_nil(hashes[world:hash()])
      hashes[world:hash()] = true
      assert.equal(world:hash(), skulk.restore(world:save()):hash())
    end
  end)

  it("holds a dormant spawn back until its script wakes it", function()
    local world = support.world({
      map = support.room(4, 4),
      script = "wave",
      spawns = {
        { archetype = "hunter", name = "late", squad = "wave", x = 2, y = 2, dormant = true },
      },
    }, { ["levels/wave.lua"] = [[return { start = function(_, level) level:wake("wave") end }]] })
    assert.is_nil(world:inspect "late")
    world:run(0.2)
    assert.equal("hunter", world:inspect("late").archetype)
  end)

  it("follows the outline of a polygon", function()
    local world = surveyed {
      map = support.room(8, 8),
      groups = {
        yard = { polygon = { { 1, 1 }, { 9, 1 }, { 9, 3 }, { 3, 3 }, { 3, 9 }, { 1, 9 } } },
      },
      spawns = { surveyor("arm", 8, 2), surveyor("leg", 2, 8), surveyor("notch", 5, 5) },
    }
    for name, inside in pairs { arm = true, leg = true, notch = false } do
      assert.equal(inside, world:inspect(name).memory.inside)
    end
  end)

  it("measures in metres, whatever the size of a cell", function()
    local world = skulk.world { cell = 2, map = "....\n.##." }
    assert.equal(10, select(2, world:find_path(1, 3, 7, 3, { smooth = false })))
    assert_raises("off the map, which is 8 by 4 m", world.noise, world, "brick", 8.5, 1)
  end)

  for symbol, case in pairs {
    ["."] = { walks = true, sees = true },
    [" "] = { walks = true, sees = true },
    ["#"] = { walks = false, sees = false },
    ["="] = { walks = false, sees = true },
    ["o"] = { walks = false, sees = true },
    ['"'] = { walks = true, sees = true },
    ["+"] = { walks = true, sees = false },
    ["/"] = { walks = true, sees = true },
    ["D"] = { walks = false, sees = false, legend = "wall" },
    ["~"] = { walks = true, sees = false, legend = { height = 2 } },
    ["X"] = { walks = false, sees = true, legend = { blocks_movement = true, stops_shots = true } },
  } do
    it(("gives '%s' its terrain, in the map and in set_cell"):format(symbol), function()
      local legend = { [symbol] = case.legend }
      local world = skulk.world { map = "." .. symbol .. ".", legend = legend }
      assert.equal(case.walks, world:find_path(0.5, 0.5, 2.5, 0.5) ~= nil)
      assert.equal(case.sees, world:can_see(0.5, 0.5, 2.5, 0.5))
      local changed = skulk.world { map = ".#.", legend = legend }
      changed:set_cell(1, 0, symbol)
      assert.equal(case.walks, changed:find_path(0.5, 0.5, 2.5, 0.5) ~= nil)
      assert.equal(case.sees, changed:can_see(0.5, 0.5, 2.5, 0.5))
    end)
  end
end)

describe("a Moving AI map", function()
  it("is the native map that its characters stand for", function()
    local native = skulk.world { map = "....o.#.\n#######.\n........" }
    assert.equal(native:hash(), load_file("plain.map", MOVING_AI):hash())
    assert.equal(native:hash(), load_file("UPPER.MAP", MOVING_AI):hash())
  end)
end)

describe("an untidy file", function()
  for name, spoil in pairs {
    ["a byte order mark"] = function(text) return "\xef\xbb\xbf" .. text end,
    ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
    ["CR"] = function(text) return (text:gsub("\n", "\r")) end,
    ["trailing spaces"] = function(text) return (text:gsub("\n", "  \n")) end,
    ["uneven trailing blanks"] = function(text)
      local count = 0
      return (
        text:gsub("\n", function()
          count = count + 1
          return (" \t"):rep(count % 4) .. "\n"
        end)
      )
    end,
    ["no final newline"] = function(text) return (text:gsub("\n$", "")) end,
    ["blank lines round it"] = function(text) return "\n\n" .. text .. "\n \n" end,
  } do
    it("reads the same with " .. name, function()
      for file, text in pairs { ["a.lua"] = EXAMPLE, ["a.map"] = MOVING_AI } do
        assert.equal(load_file(file, text):hash(), load_file(file, spoil(text)):hash())
      end
    end)

    it("names the right line with " .. name, function()
      local text = spoil(two_rooms(""):gsub("#\n#%.%.%.#", "#\n#.x.#", 2):gsub("x", ".", 1))
      assert_has(
        refusal("a.lua", text),
        name == "blank lines round it" and "a.lua:7: row 3" or "a.lua:5: row 3"
      )
    end)
  end

  it("reads the same wherever the closing bracket is", function()
    for _, ending in ipairs { "\n    ]]", "\n\t]]", "]]", "\n\n]]" } do
      assert.equal(
        load_file("a.lua", EXAMPLE):hash(),
        load_file("a.lua", (EXAMPLE:gsub("\n%]%]", ending))):hash()
      )
    end
  end)
end)

describe("a bad level", function()
  local function refuses(name, text, line, cause)
    it(("is refused at line %d: %s"):format(line, cause), function()
      local message = refusal(name, text)
      assert.equal(("%s:%d:"):format(name, line), message:match "^%S*", message)
      assert_has(message, cause)
    end)
  end

  for _, case in ipairs {
    { "", 1, "must end with `return" },
    { "return {\n  cell = 1,\n}", 1, '"map" is missing' },
    { "return {\n  map = 5,\n}", 2, '"map" must be a string' },
    { "return {\n  map = [[\n]],\n}", 2, "the map is empty" },
    { "return {\n  map = '.'\n  cell = 1,\n}", 3, "'}' expected" },
    { "return {\n\u{a0}map = '.' }", 2, "a no-break space" },
    { "local a\nreturn a.b", 2, "attempt to index" },
    { "\nreturn io.open 'x'", 2, "io" },
    { "return { map = [[\n###\n#x#\n]] }", 3, "row 2 of the map has 'x' in column 2" },
    { "return { map = [[\n###\n##\n]] }", 3, "is 2 cells wide, but the first is 3" },
    { "return { map = [[\n###\n####\n]] }", 3, "is 4 cells wide, but the first is 3" },
    { "return { map = [[\n###\n\n###\n]] }", 3, "is 0 cells wide" },
    { "return { map = [[\n###\n#\t#\n]] }", 3, "a tab in column 2" },
    { "return { map = [[\n###\n##\t\n]] }", 3, "a tab in column 3" },
    { "return { map = [[\n###\n#\u{2588}#\n]] }", 3, "plain ASCII" },
    { "local rows = [[\n..\n.y\n]]\nreturn { map = rows }", 3, "has 'y'" },
    { "return {\n  map = '..\\n..\\n.z',\n}", 2, "row 3 of the map has 'z'" },
    { "return {\n  map = ('..\\n'):rep(50) .. '.z',\n}", 2, "row 51 of the map" },
    { "return {\n  map = ('.'):rep(4097),\n}", 2, "4097 by 1 cells, but the limit is 4096" },
    { "return {\n  map = ('.\\n'):rep(4097),\n}", 2, "1 by 4097 cells" },
    { "local a = 1\nwhile true do a = a + 1 end", 2, "instructions" },
  } do
    refuses("bad.lua", table.unpack(case))
  end

  for _, case in ipairs {
    { "format = 2, novelty = 1", "has format 2, but this Skulk reads up to 1" },
    { "spwans = {}", 'unknown key "spwans". Did you mean "spawns"?' },
    { "cell = 0", '"cell" must be from 0.1 to 16' },
    { "cell = '1'", '"cell" must be a number, not a string' },
    { "script = 'reach_the_exot'", 'Did you mean "reach_the_exit"?' },
    { "data = { function() end }", "holds a function, but a level is plain data" },
    { "legend = {\n DD = 'wall' }", "one ASCII character" },
    { "legend = {\n D = 'wal' }", 'Did you mean "wall"?' },
    { "legend = { D = {\n height = -1 } }", '"height" must be from 0' },
    { "groups = {\n a = { x = 1, y = 1, w = 1 } }", '"a" needs "h"' },
    { "groups = {\n a = { polygon = { { 1, 1 }, { 2, 2 } } } }", "three corners" },
    { "groups = {\n [''] = { x = 1, y = 1, w = 1, h = 1 } }", "the name of a group" },
    { "paths = {\n a = { loop = true } }", 'path "a" has no waypoints' },
    { "paths = {\n a = 'b' }", "a list of waypoints" },
    { "paths = { a = { { 2, 2 },\n { x = 2, y = 2 } } }", "a pair of numbers" },
    { "paths = { a = { { 2, 2 },\n { 2, 2, wiat = 1 } } }", 'Did you mean "wait"?' },
    { "paths = { a = { { 2, 2 },\n { 20, 2 } } }", "(20, 2) is off the map" },
    { "posts = {\n { x = 2, y = 2, peek = 'down' } }", '"peek" cannot be "down"' },
    { "posts = { x = 2, y = 2 }", "must be a list" },
    { "points = {\n { x = 2, y = -1 } }", "(2, -1) is off the map" },
    { "items = {\n { kind = 'brik', x = 2, y = 2 } }", 'Did you mean "brick"?' },
    { "emitters = {\n { sound = 'generater', x = 2, y = 2 } }", 'Did you mean "generator"?' },
    { "spawns = { { x = 2, y = 2,\n archetype = 'huntr' } }", 'Did you mean "hunter"?' },
    { "spawns = {\n { archetype = 'hunter', x = 2 } }", '"y" is missing' },
    { "spawns = {\n { archetype = 'hunter', x = 0 / 0, y = 2 } }", "a finite number" },
    { "spawns = {\n { archetype = 'hunter', x = 9, y = 2 } }", "(9, 2) is off the map" },
    { "spawns = { { archetype = 'hunter', x = 2, y = 2,\n path = 'a' } }", 'no path "a"' },
    {
      "spawns = {\n { archetype = 'hunter', x = 2, y = 2, dormant = true } }",
      "a name or a squad",
    },
    {
      "spawns = { { archetype = 'hunter', name = 'a', x = 2, y = 2 },\n"
        .. "{ archetype = 'hunter', name = 'a', x = 6, y = 2 } }",
      'already an agent named "a"',
    },
  } do
    refuses("bad.lua", two_rooms(case[1]), 8 + select(2, case[1]:gsub("\n", "")), case[2])
  end

  local HEADER = "type octile\nheight 2\nwidth 3\nmap\n"
  for _, case in ipairs {
    { "", 1, "a Moving AI map starts with" },
    { "type octile\nheight 2\nmap\n...\n", 3, "a Moving AI map starts with" },
    { "type octile\nheight two\n", 2, "the height must be a whole number" },
    { "type octile\nheight 2\nwidth 4097\nmap\n", 3, "from 1 to 4096" },
    { "type octile\nheight 99999999999999999999\n", 2, "from 1 to 4096" },
    { HEADER .. "...\n", 5, "ends after 1 rows, but its height is 2" },
    { HEADER .. "...\n..\n", 6, "has 2 cells, but the width is 3" },
    { HEADER .. "...\n.#.\n", 6, "column 2 is none of" },
    { HEADER .. "...\n..\0\n", 6, "column 3 is none of" },
    { HEADER .. "...\n...\n...\n", 7, "more rows than the height" },
  } do
    refuses("bad.map", table.unpack(case))
  end

  it("is refused if it is absent, a folder or of another kind", function()
    assert_raises("absent.lua: cannot be read", skulk.world, folder.path .. "/absent.lua")
    assert_raises("is not a file", skulk.world, folder.path)
    assert_has(refusal("a.scen", "version 1"), "a.scen: is not a kind of level")
  end)

  it("is refused unread if the file is too large", function()
    local path = folder:write("huge.map", "")
    local file = assert(io.open(path, "r+b"))
    file:seek("set", 256 << 20)
    file:write "."
    file:close()
    assert_raises("larger than the limit of 256 MB", skulk.world, path)
  end)

  it("is refused if it holds itself, eats memory or has too many spawns", function()
    assert_has(refusal("a.lua", "local a = { map = '.' }\na.data = a\nreturn a"), "holds itself")
    assert_has(refusal("a.lua", "return { map = ('.'):rep(1 << 40) }"), "a.lua:1:")
    local copies =
      "local t = { ('x'):rep(9999) } for _ = 1, 50 do t = { t, t } end return { data = t }"
    assert_has(refusal("a.lua", copies), "builds more than 32 MB")
    local crowd = "local s = {} for i = 1, 65536 do s[i] = {} end return { map = '.', spawns = s }"
    assert_has(refusal("a.lua", crowd), "65536 spawns, but the limit is 65535")
  end)
end)

describe("a level's warnings", function()
  local function only_warning(text)
    local world = load_file("a.lua", text)
    assert.equal(1, #world:warnings())
    return world:warnings()[1], world
  end

  it("tell of a spawn in a wall, which is moved clear", function()
    local warning, world =
      only_warning(two_rooms "spawns = {\n { archetype = 'hunter', name = 'h', x = 4.2, y = 2 } }")
    assert_has(warning, 'a.lua:9: "h" overlaps a wall, and was moved to')
    assert.near(3.7, world:inspect("h").x, 0.05)
    world:run(1)
    support.assert_clean(world)
  end)

  it("tell of a waypoint in a wall, which is moved clear", function()
    local warning =
      only_warning(two_rooms "paths = { a = { loop = true, { 2, 2 },\n { 4.2, 1.5 } } }")
    assert_has(warning, 'a.lua:9: a waypoint of "a" is in a wall, and was moved to (3.5')
  end)

  it("tell of a spawn that fits nowhere", function()
    local text = "return { map = '##', spawns = { { archetype = 'hunter', x = 1, y = 0.5 } } }"
    assert_has(only_warning(text), "fits nowhere")
  end)

  it("tell of a waypoint that its walker cannot reach", function()
    local warning = only_warning(two_rooms [[
      paths = { a = { loop = true, { 2, 2 },
        { 6, 2 } } },
      spawns = { { archetype = "hunter", name = "h", x = 2, y = 2, path = "a" } }]])
    assert_has(warning, 'a.lua:9: "h" cannot reach the waypoint (6, 2) of "a"')
  end)

  it(
    "tell of a map that is indented",
    function()
      assert_has(only_warning "return { map = [[\n  ###\n  #.#\n  ]] }", "a.lua:2: every row")
    end
  )

  describe("about what the player must fetch", function()
    local function with_key(wall)
      local text = two_rooms [[
        legend = { V = { needs = { key = "key" } } },
        spawns = { { archetype = "player", x = 2, y = 2 } },
        items = { { kind = "key", x = 6.5, y = 1.5 } }]]
      return (text:gsub("#%.%.%.#", "#..." .. wall, 1))
    end

    it(
      "tell of an item that is walled off",
      function()
        assert_has(
          only_warning(with_key "#"),
          'a.lua:10: "player" cannot reach the key at (6.5, 1.5)'
        )
      end
    )

    it(
      "pass one that is behind a lock",
      function() assert.same({}, load_file("a.lua", with_key "V"):warnings()) end
    )
  end)

  it("tell of a thing between two floors", function()
    local text = [[return {
      storeys = { { map = "....", z = 0 }, { map = "....", z = 3 } },
      items = { { kind = "brick", x = 1.5, y = 0.5, z = %g } } }]]
    assert_has(
      only_warning(text:format(1.5)),
      "a.lua:3: the item at (1.5, 0.5) has no floor at z = 1.5. It belongs to the one at 0"
    )
    assert.same({}, load_file("a.lua", text:format(3)):warnings())
  end)

  describe("about a thing's data", function()
    local function with_data(group, point)
      return two_rooms(
        ([[
        lamps = { { name = "porch", x = 2, y = 2 } },
        groups = { shop = { x = 1, y = 1, w = 2, h = 2, data = { %s } } },
        points = { { name = "panel", x = 2, y = 2, data = { %s } } }]]):format(
          group,
          point or ""
        )
      )
    end

    it("tell of a slip in a key that scripts read", function()
      local warning = only_warning(with_data "privat = true")
      assert_has(warning, 'a.lua:9: the data has the key "privat". Did you mean "private"?')
    end)

    it("tell of a name that is neither in the scripts nor in the level", function()
      local warning = only_warning(with_data 'admits = "unifrom"')
      assert_has(warning, 'a.lua:9: "unifrom" is not among the items. Did you mean "uniform"?')
      assert_has(only_warning(with_data("", 'switch = "porhc"')), 'Did you mean "porch"?')
    end)

    it("pass right names, and keys of the designer's own", function()
      local text = with_data('private = true, admits = "uniform", music = 3', 'switch = "porch"')
      assert.same({}, load_file("a.lua", text):warnings())
    end)

    it("are refused if settings.lua has names come from nowhere", function()
      local stock <close> = assert(io.open "scripts/settings.lua")
      local files = { ["settings.lua"] = stock:read("a"):gsub('"items"', '"itmes"') }
      assert_raises('"admits" must be true, "lamps", or', support.world, { map = "." }, files)
    end)
  end)
end)

describe("populate", function()
  -- A small room on the left, and a large one on the right.
  local SPLIT = support.room(30, 8, { { "#", 8, 1, 1, 8 } })
  local PLAYER = { archetype = "player", x = 1.5, y = 1.5 }

  local function places(seed)
    local found = {}
    for i, agent in
      ipairs(skulk.world({ map = SPLIT }, { seed = seed, populate = { hunter = 5 } }):agents())
    do
      found[i] = { agent.x, agent.y }
    end
    return found
  end

  it("depends on the seed alone", function()
    assert.same(places(1), places(1))
    assert.are_not.same(places(1), places(2))
  end)

  it("adds one player, in the largest region", function()
    local world = skulk.world { map = SPLIT }
    world:populate("hunter", 3)
    world:populate("hunter", 3)
    assert.equal(7, #world:agents())
    assert.equal("player", world:inspect("player").archetype)
    for _, agent in ipairs(world:agents()) do
      assert.is_true(agent.x > 9)
    end
  end)

  it("keeps agents and their routes in the player's region", function()
    local world = surveyed({ map = SPLIT, spawns = { PLAYER } }, { populate = { surveyor = 10 } })
    local agents = world:agents()
    assert.equal(11, #agents)
    for i = 2, #agents do
      local route = agents[i].memory.route
      assert.is_true(agents[i].x < 8 and route.loop and #route > 1)
      for _, stop in ipairs(route) do
        assert.truthy(world:find_path(agents[i].x, agents[i].y, stop.x, stop.y))
      end
    end
  end)

  it("sends hunters on patrol, far from the player if there is room", function()
    local world = skulk.world(
      { map = support.room(60, 8), spawns = { PLAYER } },
      { populate = { hunter = 6 } }
    )
    for _, agent in ipairs(world:agents()) do
      assert.is_true(agent.name == "player" or support.distance(agent, PLAYER) >= 20)
    end
    world:run(1)
    assert.equal(6, support.count_in_skill(world, "patrol"))
    support.assert_clean(world)
  end)

  it("fills every free cell, and refuses more without changing anything", function()
    local world = skulk.world { map = support.room(3, 3), spawns = { PLAYER } }
    local before = world:hash()
    assert_raises('room for only 8 of "hunter"', world.populate, world, "hunter", 9)
    assert_raises("at most 65535 agents", world.populate, world, "hunter", 65535)
    assert_raises("from 0 to 65535", world.populate, world, "hunter", -1)
    assert_raises('Did you mean "hunter"?', world.populate, world, "huntr", 1)
    assert.equal(before, world:hash())
    world:populate("hunter", 8)
    local taken = {}
    for _, agent in ipairs(world:agents()) do
      assert.is_nil(taken[agent.y * 10 + agent.x])
      taken[agent.y * 10 + agent.x] = true
    end
    assert.equal(9, #world:agents())
  end)

  it(
    "refuses a map with no floor",
    function()
      assert_raises("room for only 0", skulk.world, { map = "##" }, { populate = { hunter = 1 } })
    end
  )
end)

describe("questions about the map", function()
  local world
  before_each(function() world = skulk.world { map = "..#..\n..#..\n.....\n#####\n....." } end)

  it("find the shortest path, which cuts no corner", function()
    local points, length = world:find_path(0.5, 0.5, 4.5, 0.5, { smooth = false })
    assert.near(4 + 2 * math.sqrt(2), length, 1e-9)
    assert.same({ { x = 0.5, y = 0.5 }, { x = 4.5, y = 0.5 } }, { points[1], points[#points] })
    assert.equal(7, #points)
  end)

  it("smooth a path between the very points asked for", function()
    local points, length = world:find_path(0.4, 0.6, 1.6, 2.2)
    assert.same({ { x = 0.4, y = 0.6 }, { x = 1.6, y = 2.2 } }, points)
    assert.near(2, length, 1e-9)
    assert.equal(0, select(2, world:find_path(0.5, 0.5, 0.5, 0.5)))
  end)

  it("say why there is no path", function()
    for _, case in ipairs {
      { "the start is blocked", 2.5, 0.5, 0.5, 0.5 },
      { "the goal is blocked", 0.5, 0.5, 2.5, 0.5 },
      { "the goal is unreachable", 0.5, 0.5, 0.5, 4.5 },
      { "the start is off the map", -0.1, 0.5, 0.5, 0.5 },
      { "the goal is off the map", 0.5, 0.5, 1e6, 0.5 },
    } do
      local points, reason = world:find_path(table.unpack(case, 2))
      assert.is_nil(points)
      assert.equal(case[1], reason)
    end
    assert.same({ x = 0.5, y = 2.5 }, select(3, world:find_path(0.5, 0.5, 0.5, 4.5)))
    assert_raises("radius", world.find_path, world, 0.5, 0.5, 1.5, 1.5, { radius = NAN })
  end)

  it("see nothing off the map", function()
    assert.is_true(world:can_see(0.5, 2.5, 4.5, 2.5))
    for _, x in ipairs { -1e6, -1, 5.5, 1e6 } do
      assert.is_false(world:can_see(0.5, 2.5, x, 2.5))
      assert.is_false(world:can_see(x, 2.5, 0.5, 2.5))
    end
  end)

  it("follow a cell that opens and closes", function()
    for _, symbol in ipairs { ".", "#", "." } do
      world:set_cell(0, 3, symbol)
      assert.equal(symbol == ".", world:can_see(0.5, 0.5, 0.5, 4.5))
      assert.equal(symbol == ".", world:find_path(0.5, 0.5, 4.5, 4.5) ~= nil)
    end
  end)

  it("are not changed by a refused set_cell", function()
    local before = world:hash()
    assert_raises("cell (5, 0) is off the map", world.set_cell, world, 5, 0, "#")
    assert_raises("cell (0, -1) is off the map", world.set_cell, world, 0, -1, "#")
    assert_raises("a whole number", world.set_cell, world, 0.5, 0, "#")
    assert_raises("a finite number", world.set_cell, world, NAN, 0, "#")
    assert_raises("not a map character", world.set_cell, world, 0, 0, "D")
    assert_raises("not a map character", world.set_cell, world, 0, 0, "##")
    assert.equal(before, world:hash())
  end)
end)
