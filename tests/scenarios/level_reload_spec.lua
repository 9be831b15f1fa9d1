-- A level's file changes under a running world.
local skulk = require "skulk"
local support = require "support"

local PLAYER = '{ archetype = "player", name = "player", x = 2.5, y = 2.5 }'
local GUARD = '{ archetype = "hunter", name = "guard", x = 25.5, y = 8.5, %s }'
local PATHS = "paths = { beat = { { 25.5, 8.5 }, { 25.5, 1.5 } } },"

local folder

local function write(spawns, more, map)
  local text = "return {\n  spawns = {\n%s\n  },\n  %s\n  map = [[\n%s]] }"
  return folder:write(
    "yard.lua",
    text:format(table.concat(spawns, ",\n"), more or "", map or support.room(30, 10))
  )
end

local function open(spawns, more, map)
  folder = support.folder()
  local world = skulk.world(write(spawns, more, map), { params = { damage = 0 } })
  world:run(1)
  return world
end

local function swap(world, ...)
  write(...)
  assert(world:reload())
end

local function is_wall(world, x, y) return not world:find_path(x, y, x, y) end

describe("a reloaded level", function()
  it("changes the cells, while agents keep their state", function()
    local spawns = { PLAYER, GUARD:format 'path = "beat"' }
    local world = open(spawns, PATHS)
    local before = world:inspect "guard"
    swap(world, spawns, PATHS, support.room(30, 10, { { "#", 10, 1, 1, 5 } }))
    assert.is_true(is_wall(world, 10.5, 3.5))
    assert.same(before, world:inspect "guard")
  end)

  it("changes nothing if only its comments did", function()
    local world = open { PLAYER }
    local hash = world:hash()
    swap(world, { PLAYER }, "-- a remark")
    assert.equal(hash, world:hash())
  end)

  it("steps an agent out of a new wall, and has a walker go round one", function()
    local spawns = { PLAYER, GUARD:format 'path = "beat"' }
    local world = open(spawns, PATHS)
    swap(world, spawns, PATHS, support.room(30, 10, { { "#", 1, 1, 2, 2 }, { "#", 24, 4, 3, 1 } }))
    local player = world:inspect "player"
    assert.is_false(is_wall(world, player.x, player.y))
    assert.is_true(support.distance(player, { x = 2.5, y = 2.5 }) < 1)
    assert.truthy(support.run_until(world, 10, function() return world:inspect("guard").y < 2 end))
    support.assert_clean(world)
  end)

  it("keeps what play has changed, unless it changes that cell too", function()
    local world = open { PLAYER }
    world:set_cell(5, 5, "#")
    world:set_cell(6, 5, "#")
    world = skulk.restore(world:save())
    world:set_level(write({ PLAYER }, "", support.room(30, 10, { { '"', 6, 5 } })))
    assert.is_true(is_wall(world, 5.5, 5.5))
    assert.is_false(is_wall(world, 6.5, 5.5))
  end)

  it("adds and removes spawns, and tells unnamed ones apart", function()
    local function hunter(x) return ('{ archetype = "hunter", x = %s, y = 9.5 }'):format(x) end
    local world = open { hunter(5.5), hunter(10.5), hunter(15.5) }
    swap(world, { hunter(10.5), hunter(15.5), '{ archetype = "buddy", x = 20.5, y = 1.5 }' })
    local cast = {}
    for _, agent in ipairs(world:agents()) do
      cast[agent.name] = agent.x
    end
    assert.same({ ["hunter#2"] = 10.5, ["hunter#3"] = 15.5, ["buddy#4"] = 20.5 }, cast)
  end)

  it("sends a guard to its moved post, and does not bring back the removed", function()
    local world = open { PLAYER, GUARD:format "" }
    world:remove "player"
    swap(world, { PLAYER, (GUARD:format("facing = 90"):gsub("25.5", "20.5")) })
    assert.equal(25.5, world:inspect("guard").x)
    world:run(9)
    assert.near(20.5, world:inspect("guard").x, 0.3)
    assert.near(90, world:inspect("guard").facing, 1)
    assert.equal(1, #world:agents())
  end)

  it("gives a guard a path and params, and takes the path away again", function()
    local world = open { GUARD:format "" }
    swap(
      world,
      { GUARD:format 'path = "beat", waypoint = 2, params = { patrol = { speed = 3 } }' },
      PATHS
    )
    world:run(2.5)
    assert.is_true(world:inspect("guard").y < 4)
    swap(world, { GUARD:format "" })
    world:run(1)
    assert.equal("stand", world:inspect("guard").skill)
    support.assert_clean(world)
  end)

  it("lays out new items, but not those that have been picked up", function()
    local function bottles(world) return world:console("agent:carrying 'bottle'", "player") end
    local first = '{ kind = "bottle", x = 2.5, y = 2.5 }'
    local world = open({ PLAYER }, ("items = { %s },"):format(first))
    world:input("player", {})
    world:run(0.5)
    assert.equal("1", bottles(world))
    swap(
      world,
      { PLAYER },
      ("items = { %s, %s },"):format(first, '{ kind = "bottle", x = 2.6, y = 2.5 }')
    )
    world:run(0.5)
    assert.equal("2", bottles(world))
  end)

  it("keeps agents on their ground when the map grows to the left", function()
    local world = open { PLAYER }
    world:teleport("player", 9.5, 5.5)
    swap(
      world,
      { (PLAYER:gsub("x = 2.5", "x = 6.5")) },
      "origin = { -4, 0 },",
      support.room(34, 10)
    )
    assert.equal(13.5, world:inspect("player").x)
  end)

  it("leaves the old one running while it is broken, empty or gone", function()
    local world = open { PLAYER, GUARD:format "" }
    local hash = world:hash()
    for _, case in ipairs {
      { function() write({ PLAYER }, "", "....\n..") end, "yard.lua:%d+: row 2 of the map" },
      {
        function() write { GUARD:format 'path = "nowhere"' } end,
        'yard.lua:3: there is no path "nowhere"',
      },
      { function() folder:write("yard.lua", "") end, "yard.lua: is empty" },
      { function() folder:remove "yard.lua" end, "yard.lua: cannot be read" },
    } do
      case[1]()
      for _ = 1, 2 do
        local reloaded, why = world:reload()
        assert.is_false(reloaded)
        assert.matches(case[2], why)
      end
      assert.equal(hash, world:hash())
    end
    swap(world, { PLAYER })
    assert.equal(1, #world:agents())
  end)

  it("is seen in the past as it was, and swapped in on a branch", function()
    local world = open { PLAYER }
    world:run(2)
    swap(world, { PLAYER }, "", support.room(30, 10, { { "#", 10, 5 } }))
    world:run(1)
    swap(world, { PLAYER }, "", support.room(30, 10, { { "#", 11, 5 } }))
    world:run(1)
    world:seek(200)
    assert.same({ true, false }, { is_wall(world, 10.5, 5.5), is_wall(world, 11.5, 5.5) })
    world:seek(30)
    assert.same({ false, false }, { is_wall(world, 10.5, 5.5), is_wall(world, 11.5, 5.5) })
    for _, seconds in ipairs { 0.1, 3, 2 } do
      world:run(seconds)
      assert.same({ false, true }, { is_wall(world, 10.5, 5.5), is_wall(world, 11.5, 5.5) })
    end
  end)

  it("of any size leaves a fight sound, and the same after a restore", function()
    local function random_level(size)
      local marks, spawns = {}, { PLAYER }
      for i = 1, 12 do
        marks[i] = {
          ('#="+'):sub(i % 4 + 1, i % 4 + 1),
          math.random(4, size - 2),
          math.random(size - 2),
          2,
          2,
        }
      end
      for i = 1, math.random(3, 6) do
        local archetype = i % 3 == 0 and "runner" or "hunter"
        spawns[i + 1] = ('{ archetype = "%s", x = %d.5, y = 8.5 }'):format(archetype, i + 2)
      end
      return spawns, "", support.room(size, size, marks)
    end
    math.randomseed(6)
    local world = open(random_level(30))
    world:populate("hunter", 3)
    for round = 1, 24 do
      swap(world, random_level(round % 3 == 0 and math.random(12, 50) or 30))
      assert.is_true(support.survives_restore(world, 1.5))
    end
    assert.same({}, world:errors())
    assert.equal(0, world:glitches().in_wall)
  end)
end)

describe("a level's mistakes", function()
  it("are all listed, a line each", function()
    folder = support.folder()
    local path = write({
      '{ archetype = "huntr", x = 1, y = 1 }',
      GUARD:format 'path = "beet"',
      GUARD:gsub("guard", "other"):format 'path = "beat", waypoint = 3',
    }, PATHS)
    local _, why = pcall(skulk.world, path)
    assert.matches(
      'yard.lua:3: there is no archetype "huntr"[^\n]*\n[^\n]*yard.lua:4: there is no path "beet"',
      why
    )
    assert.matches('\n[^\n]*yard.lua:5: there is no waypoint 3: the last of "beat" is 2', why)
  end)

  it("are no longer listed once the scripts have mended them", function()
    folder = support.folder()
    local scripts = support.folder()
    local shop = "groups = { shop = { x = 1, y = 1, w = 2, h = 2, data = { admits = 'badge' } } },"
    local world = skulk.world(write({ PLAYER }, shop), { scripts = { scripts.path } })
    assert.matches('"badge" is not among the items', world:warnings()[1])
    scripts:write("items.lua", "return { badge = { most = 1, stowed = true } }")
    assert(world:reload())
    assert.same({}, world:warnings())
  end)

  it("include what nobody can get to", function()
    local world = skulk.world {
      map = "..#..",
      paths = { spare = { { 0.5, 0.5 }, { 4.5, 0.5 } } },
      groups = { far = { x = 9, y = 9, w = 1, h = 1 } },
      items = { { kind = "brick", x = 2.5, y = 0.5 } },
      posts = { { x = 2.5, y = 0.5 } },
    }
    assert.same({
      'nobody can reach the waypoint (4.5, 0.5) of "spare" from its first',
      "the post at (2.5, 0.5) is in a wall, where nobody can get to it",
      "the item at (2.5, 0.5) is in a wall, where nobody can get to it",
      'the group "far" is off the map',
    }, world:warnings())
  end)
end)
