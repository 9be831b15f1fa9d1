local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

local call, at = puppets.call, puppets.at
local LEGEND = {
  g = { noise = 3 },
  c = { noise = 0.2 },
  m = { pace = 0.25 },
  v = { crawl = true },
  V = { crawl = true, needs = false },
}
local GOAL = at(17.5, 2.5)
local STIFF = {
  ["archetypes/puppet.lua"] = [[
    return { faction = "hunters", skills = { "idle" }, body = { crawl_speed = 0 } }]],
}

local function room(marks) return { map = support.room(20, 12, marks), legend = LEGEND } end

local CAST = { one = { 3.5, 2.5 } }

local maps = setmetatable({}, { __mode = "k" }) -- by world

local function walker(level, files)
  local world = puppets.world(level, CAST, files)
  maps[world] = level.map
  return world
end

---A wall at x = 9 to 11, with a gap of `symbol` at y = 2, and perhaps a plain one at y = `gap`.
local function walled(symbol, gap)
  return room { { "#", 9, 1, 3, 12 }, { gap and "." or "#", 9, gap or 1, 3 }, { symbol, 9, 2, 3 } }
end

---Watches "one" go to GOAL. Gives the seconds, and the map characters that it was on.
local function trip(world, method, ...)
  assert.is_true(
    (call(world, "one", method or "go", GOAL, table.unpack(method and { ... } or { 2 })))
  )
  local spent = { crouched = 0 }
  local seconds = support.run_until(world, 40, function()
    local one = world:inspect "one"
    local index = math.floor(one.y) * maps[world]:find "\n" + math.floor(one.x) + 1
    local cell = maps[world]:sub(index, index)
    spent[cell] = true
    spent.crouched = spent.crouched + (one.crouching and 1 or 0)
    assert.is_true(one.crouching or cell ~= "v")
    return support.distance(one, GOAL) < 0.2
  end)
  support.assert_clean(world)
  return assert(seconds), spent
end

describe("a surface's noise", function()
  local function is_heard(floor, distance, crouch)
    local level = room { { floor, 1, 1, 20, 1 } }
    level.spawns = {
      { archetype = "player", name = "player", x = 2.5, y = 1.5 },
      { archetype = "ear", name = "ear", x = 6.5, y = 1.5 + distance },
    }
    local ear = 'return { faction = "hunters", senses = { sight = { range = 0 } } }'
    local world = support.world(level, { ["archetypes/ear.lua"] = ear })
    world:input("player", { move_x = 1, crouch = crouch })
    return support.run_until(world, 5, function() return world:inspect("ear").interest end) ~= nil
  end

  it("carries footsteps farther, even a crouching walker's", function()
    assert.same({ false, true }, { is_heard(".", 7), is_heard("g", 7) })
    assert.same({ false, true }, { is_heard(".", 2, true), is_heard("g", 2, true) })
  end)

  it(
    "or hushes them",
    function() assert.same({ true, false }, { is_heard(".", 2), is_heard("c", 2) }) end
  )

  it("is avoided only by a path that is asked to", function()
    local level = room { { "g", 9, 1, 3, 4 } }
    assert.is_true(select(2, trip(walker(level))).g)
    assert.is_nil(select(2, trip(walker(level), "go_by", { noisy = 2 }, 2)).g)
  end)
end)

describe("a surface's pace", function()
  it("slows a walker and a player", function()
    local plain = trip(walker(walled "."))
    assert.near(plain + 3 / 0.5 - 3 / 2, trip(walker(walled "m")), 0.5)
    local level = room { { "m", 1, 1, 20, 12 } }
    level.spawns = { { archetype = "player", name = "player", x = 2.5, y = 2.5 } }
    local world = support.world(level)
    world:input("player", { move_x = 1, sprint = true })
    world:run(4)
    assert.near(2.5 + 4 * 5 * 0.25, world:inspect("player").x, 0.2)
  end)

  it("is gone round when that is quicker, and crossed when it is not", function()
    for _, order in ipairs { {}, { "go_by", {}, 2 } } do
      local function meets_mud(level) return select(2, trip(walker(level), table.unpack(order))).m end
      assert.is_nil(meets_mud(walled("m", 6)))
      assert.is_nil(meets_mud(room { { "m", 7, 1, 6, 4 } }))
      local plank = room { { "m", 6, 1, 9, 12 }, { ".", 6, 5, 9 } }
      assert.is_true(trip(walker(plank), table.unpack(order)) < 11) -- straight across takes 20
      assert.is_true(meets_mud(walled("m", 12)))
    end
  end)

  it("is weighed on each storey", function()
    local level = { legend = LEGEND, storeys = { { map = room().map }, walled("m", 6) } }
    level.storeys[2].legend, level.storeys[2].z = nil, 3
    level.links = { { kind = "stairs", from = at(2.5, 6.5), to = { x = 5.5, y = 2.5, z = 3 } } }
    local world = walker(level)
    local goal = { x = GOAL.x, y = GOAL.y, z = 3 }
    call(world, "one", "go", goal, 3)
    local farthest = 0
    assert.truthy(support.run_until(world, 15, function()
      local one = world:inspect "one"
      if one.x > 9 then farthest = math.max(farthest, one.y) end
      return one.z == 3 and support.distance(one, goal) < 0.2
    end))
    assert.is_true(farthest > 6)
  end)
end)

describe("a crawlspace", function()
  it("is crossed slowly in a crouch, by one who stands up after it", function()
    for _, symbol in ipairs { "v", "V" } do
      local world = walker(walled(symbol))
      local seconds, spent = trip(world)
      assert.is_true(spent.crouched > 0)
      assert.is_true(seconds > trip(walker(walled ".")) + 0.8)
      assert.is_false(world:inspect("one").crouching)
    end
  end)

  it("is not taken to save a few steps, nor ducked for by one who passes it", function()
    assert.equal(0, select(2, trip(walker(walled("v", 6)))).crouched)
    assert.equal(0, select(2, trip(walker(room { { "v", 9, 1, 3, 4 } }))).crouched)
  end)

  it("is taken to save a long walk, unless `crawl_cost` is high", function()
    local world = walker(walled("v", 12))
    local minded = select(2, trip(world)).crouched
    world = walker(walled("v", 12))
    world:set_param("steering.crawl_cost", 100)
    assert.same({ true, 0 }, { minded > 0, select(2, trip(world)).crouched })
  end)

  it("is a wall to one who cannot crawl", function()
    for _, symbol in ipairs { "v", "V" } do
      local world = walker(walled(symbol), STIFF)
      assert.is_false((call(world, "one", "go", GOAL, 2)))
      call(world, "one", "drive", 2, 0)
      world:run(4)
      assert.near(8.7, world:inspect("one").x, 0.01)
    end
    assert.is_nil(select(2, trip(walker(walled("v", 12), STIFF))).v)
  end)

  it("keeps a player down, who cannot stand or sprint there", function()
    local level = walled "v"
    level.spawns = { { archetype = "player", name = "player", x = 9.2, y = 2.5 } }
    local world = support.world(level)
    world:input("player", { move_x = 1, sprint = true })
    world:run(1.5)
    assert.is_true(world:inspect("player").crouching)
    assert.near(9.2 + 1.5 * 1.3, world:inspect("player").x, 0.1)
  end)

  it("lets a crowd through both ways, as slow ground does", function()
    for _, symbol in ipairs { "v", "m" } do
      local cast = { a = { 6.5, 2.5 }, b = { 5.5, 3.5 }, c = { 14.5, 2.5 }, d = { 15.5, 3.5 } }
      local world = puppets.world(walled(symbol), cast)
      for name, from in pairs(cast) do
        call(world, name, "go", at(21 - from[1], from[2]), 2)
      end
      world:run(40)
      for name, from in pairs(cast) do
        assert.near(21 - from[1], world:inspect(name).x, 0.8)
      end
      support.assert_clean(world)
    end
  end)
end)

describe("surfaces", function()
  it("are told to scripts", function()
    local world = walker(room { { "g", 5, 5 }, { "v", 6, 5 } })
    local function ask(x)
      local code = "local s = skulk.surface { x = %g, y = 5.5 }; return s and "
        .. "('%%s %%g %%g %%s'):format(s.symbol, s.noise, s.pace, s.crawl)"
      return world:console(code:format(x), "one")
    end
    assert.matches("g 3 1 false", ask(5.5))
    assert.matches("v 1 1 true", ask(6.5))
    assert.matches(". 1 1 false", ask(7.5), 1, true)
    assert.equal("nil", ask(-3))
  end)

  it("survive a save in the middle of a long search, and a rewind", function()
    local level = { map = support.room(90, 90, { { "m", 40, 1, 10, 90 } }), legend = LEGEND }
    local world, folder = puppets.world(level, { one = { 3.5, 45.5 } }, STIFF, { history = true })
    call(world, "one", "go", at(86.5, 45.5), 20)
    assert.equal(3.5, world:inspect("one").x) -- it has no path yet
    assert.is_true(support.survives_restore(world, 3, folder.path))
    assert.is_true(world:inspect("one").x > 20)
    local hash, tick = world:hash(), world:tick()
    world:seek(2)
    world:seek(tick)
    assert.equal(hash, world:hash())
  end)

  it("follow edits of the level and of the scripts", function()
    local text = "return { map = [[%s]], legend = { v = { %s } }, script = 'strings', spawns = { "
      .. "{ name = 'one', archetype = 'blind_puppet', x = 3.5, y = 2.5, faction = 'hunters' } } }"
    local world, folder = puppets.world(walled "v", CAST, STIFF)
    local function can_reach(entry)
      if entry then
        world:set_level(support.folder():write("l.lua", text:format(walled("v").map, entry)))
      end
      world:step(1)
      return (call(world, "one", "can_reach", GOAL))
    end
    assert.is_false(can_reach())
    assert.is_true(support.survives_restore(world, 0.5, folder.path))
    assert.is_true(can_reach "pace = 0.5")
    assert.is_false(can_reach "crawl = true")
    folder:write("archetypes/puppet.lua", 'return { faction = "hunters", skills = { "idle" } }')
    assert.is_true(world:reload())
    assert.is_true(can_reach())
  end)

  it("are refused if nobody could walk on them", function()
    local function with(entry)
      return function() skulk.world { map = "x", legend = { x = entry } } end
    end
    assert.error_matches(with { pace = 0 }, "pace.*0%.1")
    assert.error_matches(with { noise = -1 }, "noise")
    assert.error_matches(with { crawl = true, blocks_movement = true }, "Leave out blocks_movement")
  end)
end)
