local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

local function at(x, y, z) return { x = x, y = y, z = z } end

local STAIRS = { kind = "stairs", from = at(15.5, 1.5, 0), to = at(9.5, 1.5, 3) }
local LADDER = { kind = "ladder", from = at(11.5, 8.5, 0), to = at(10.5, 8.5, 3) }

---A hall of 24 by 10 m. A gallery, 3 m up, covers the first ten columns.
local function hall(level, marks, upper_marks)
  local above = { { "_", 11, 1, 14, 10 }, table.unpack(upper_marks or {}) }
  level.storeys = {
    { name = "ground", map = support.room(24, 10, marks) },
    { name = "gallery", z = 3, map = support.room(24, 10, above) },
  }
  level.auto_links = level.auto_links or false
  return level
end

local function spawn(archetype, name, x, y, z, facing)
  return { archetype = archetype, name = name, x = x, y = y, z = z, facing = facing }
end

local function send_to(world, name, place, speed)
  world:send(name, "order", { { go = place, speed = speed or 3 }, { wait = true } })
end

local function is_at(world, name, place)
  local agent = world:inspect(name)
  return support.distance(agent, place) < 0.5 and math.abs(agent.z - place.z) < 0.01
end

local function walks_to(world, name, place, seconds, speed)
  send_to(world, name, place, speed)
  return support.run_until(world, seconds or 20, function() return is_at(world, name, place) end)
end

local function links_of(path)
  local kinds = {}
  for _, corner in ipairs(path) do
    kinds[#kinds + 1] = corner.link
  end
  return kinds
end

describe("a place", function()
  it("is on the highest floor that is not more than a step above it, or else the lowest", function()
    local world = skulk.world(hall { spawns = { spawn("hunter", "guard", 3.5, 3.5) } })
    assert.equal(0, world:inspect("guard").z)
    for z, floor in pairs { [3] = 3, [2.6] = 3, [2.4] = 0, [40] = 3, [-0.05] = 0, [-9] = 0 } do
      world:teleport("guard", at(3.5, 3.5, z))
      assert.equal(floor, world:inspect("guard").z, z)
    end
    world:teleport("guard", at(20.5, 3.5, 3))
    assert.equal(0, world:inspect("guard").z)
  end)

  it("follows a floor that has heights of its own", function()
    local rise = ("0 0 0.3 0.6 0.9 1.2 1.5 3*1.5\n"):rep(4)
    local world = skulk.world {
      storeys = { { map = support.room(8, 2), heights = rise } },
      spawns = { spawn("hunter", "guard", 1.5, 1.5) },
    }
    assert.truthy(walks_to(world, "guard", at(8.5, 1.5, 1.5)))
    local _, length = world:find_path(at(1.5, 1.5), at(8.5, 1.5))
    assert.near(5 * math.sqrt(1.09) + 2, length, 0.01)
    support.assert_clean(world)
  end)
end)

describe("among storeys", function()
  it("a floor hides, and a balcony does not", function()
    local world = skulk.world(hall {})
    assert.is_false(world:can_see(at(3.5, 5.5, 3), at(5.5, 5.5, 0)))
    assert.is_false(world:can_see(at(3.5, 5.5, 3), at(12.5, 5.5, 0)))
    assert.is_true(world:can_see(at(10.5, 5.5, 3), at(14.5, 5.5, 0)))
    assert.is_true(world:can_see(at(3.5, 5.5, 0), at(20.5, 5.5, 0)))
  end)

  it("the range of sight is measured in three dimensions", function()
    for z, seen in pairs { [4] = true, [24] = false } do
      local world = skulk.world {
        storeys = {
          { map = support.room(20, 6) },
          { z = z, map = support.room(20, 6, { { "_", 1, 1, 8, 6 } }) },
        },
        spawns = {
          spawn("hunter", "guard", 2.5, 3.5, 0, 0),
          spawn("player", "player", 9.1, 3.5, z),
        },
      }
      world:run(3)
      assert.equal(seen, world:inspect("guard").awareness > 0, z)
    end
  end)

  local function hits(from, crouching)
    local level = hall({}, { { "=", 14, 4, 1, 3 } })
    local world = puppets.world(level, { gun = from, foe = { 15.45, 5.5 } })
    puppets.call(world, "foe", "crouch", crouching)
    puppets.call(world, "gun", "aim", at(15.45, 5.5, 0))
    world:run(2)
    assert.is_true((puppets.call(world, "gun", "fire")))
    world:step(2)
    return world:inspect("foe").health < 100
  end

  it("a shot from above clears low cover, and a floor stops one", function()
    assert.is_false(hits({ 10.5, 5.5 }, true))
    assert.is_true(hits({ 10.5, 5.5, z = 3 }, true))
    assert.is_false(hits({ 2.5, 5.5, z = 3 }, false))
  end)

  it("a shot passes over those whom it is not aimed at", function()
    local cast = { gun = { 10.5, 5.5, z = 3 }, friend = { 13.5, 5.5 }, foe = { 22.5, 5.5 } }
    local world = puppets.world(hall {}, cast)
    assert.is_true((puppets.call(world, "gun", "has_shot", at(22.5, 5.5, 0))))
    world:teleport("friend", 21, 5.5)
    assert.is_false((puppets.call(world, "gun", "has_shot", at(22.5, 5.5, 0))))
  end)

  it("a throw lands on the floor that it is aimed at, unless one is in the way", function()
    local function landing(from, target)
      local world =
        skulk.world(hall { spawns = { spawn("player", "player", from.x, from.y, from.z) } })
      world:input("player", { throw = true, aim_x = target.x, aim_y = target.y, aim_z = target.z })
      world:run(3)
      return support.events(world, "landed")[1]
    end
    assert.equal(3, landing(at(16.5, 5.5, 0), at(8.5, 5.5, 3)).z)
    assert.equal(0, landing(at(16.5, 5.5, 0), at(8.5, 5.5, 0)).z)
    assert.equal(0, landing(at(10.5, 5.5, 3), at(17.5, 5.5, 0)).z)
    assert.equal(0, landing(at(2.5, 5.5, 0), at(7.5, 5.5, 3)).z)
    assert.equal(3, landing(at(2.5, 5.5, 3), at(7.5, 5.5, 0)).z)
  end)

  it("nothing is touched, burned or bumped into through a floor", function()
    local world = skulk.world(hall {
      items = { { kind = "molotov", x = 14.5, y = 5.5 } },
      spawns = { spawn("player", "player", 14.5, 5.5), spawn("hunter", "above", 8.5, 5.5, 3, 180) },
    })
    world:send("above", "order", { wait = true })
    world:input("player", {})
    world:run(0.3)
    world:input("player", { next_item = true })
    world:run(0.1)
    world:input("player", { throw = true, aim_x = 8.5, aim_y = 5.5, aim_z = 0 })
    world:run(4)
    assert.equal("molotov", support.events(world, "landed")[1].detail)
    assert.equal(100, world:inspect("above").health)

    world = skulk.world(hall {
      spawns = { spawn("player", "player", 5.5, 5.5, 3), spawn("runner", "runner", 5.5, 5.5, 0) },
    })
    world:noise("gunshot", at(5.5, 5.5, 3), "player")
    world:run(8)
    assert.equal(100, world:inspect("player").health)
    assert.is_true(is_at(world, "player", at(5.5, 5.5, 3)))
  end)

  it("a sound is muffled by a floor, and comes round by the stairs", function()
    local function is_heard(links, source)
      local level = hall({ links = links, spawns = { spawn("hunter", "guard", 16.5, 1.5) } }, nil, {
        { ".", 11, 1, 14, 10 },
      })
      local world = skulk.world(level)
      world:noise("brick", source)
      world:run(0.5)
      return world:inspect("guard").interest ~= nil
    end
    assert.is_true(is_heard({}, at(6.5, 1.5, 0)))
    assert.is_false(is_heard({}, at(6.5, 1.5, 3)))
    assert.is_true(is_heard({}, at(15.5, 1.5, 3)))
    assert.is_true(is_heard({ STAIRS }, at(6.5, 1.5, 3)))
  end)

  it("a group and its darkness lie on one floor", function()
    local world = puppets.world(
      hall { groups = { loft = { x = 1, y = 1, w = 24, h = 10, z = 3, light = 0.2 } } },
      { above = { 5.5, 5.5, z = 3 }, below = { 5.5, 5.5 }, outside = { 20.5, 5.5 } }
    )
    for name, inside in pairs { above = true, below = false, outside = false } do
      assert.equal(inside, puppets.call(world, name, "in_group", "loft"), name)
    end
  end)

  it("a door on one floor is not the door above it", function()
    local wall = { { "#", 5, 1, 1, 10 }, { "+", 5, 5 } }
    local world =
      skulk.world(hall({ spawns = { spawn("hunter", "guard", 2.5, 5.5, 3) } }, wall, wall))
    send_to(world, "guard", at(8.5, 5.5, 3))
    assert.truthy(support.run_until(world, 3, function() return world:inspect("guard").x > 5 end))
    assert.is_true(world:can_see(at(2.5, 5.5, 3), at(8.5, 5.5, 3)))
    assert.is_false(world:can_see(at(2.5, 5.5, 0), at(8.5, 5.5, 0)))
  end)
end)

describe("a link", function()
  it("is part of a path, whose length is measured in three dimensions", function()
    local world = skulk.world(hall { links = { STAIRS } })
    local path, length = world:find_path(at(20.5, 1.5, 0), at(2.5, 1.5, 3))
    assert.same({ "stairs" }, links_of(path))
    assert.near(5 + math.sqrt(45) + 7, length, 1e-6)
    assert.is_nil((skulk.world(hall {}):find_path(at(20.5, 1.5, 0), at(2.5, 1.5, 3))))
  end)

  it("is crossed by its behavior, which a game can animate, beside the skill", function()
    local world =
      skulk.world(hall { links = { LADDER }, spawns = { spawn("hunter", "guard", 14.5, 8.5) } })
    world:set_param("links/ladder.up", 0.5)
    assert.is_true(walks_to(world, "guard", at(8.5, 8.5, 3)) > 8)
    local told = {}
    for _, event in ipairs(world:events()) do
      if event.kind == "animation" then told[#told + 1] = event.data end
      if event.kind:find "^cross" then told[#told + 1] = event.kind .. " " .. event.detail end
    end
    assert.same({ "crossing ladder", "ladder_up", "crossed ladder" }, told)
    assert.is_true(walks_to(world, "guard", at(14.5, 8.5, 0)) < 5)
    support.assert_clean(world)
  end)

  it("is made over low cover, through a window and off an edge, unless turned off", function()
    local function kinds(auto_links, symbol, from, to)
      local world = skulk.world(hall({ auto_links = auto_links }, { { symbol, 18, 1, 1, 10 } }))
      local path = world:find_path(from, to)
      return path and links_of(path)
    end
    local west, east, above = at(14.5, 5.5, 0), at(22.5, 5.5, 0), at(5.5, 5.5, 3)
    assert.same({ "vault" }, kinds(true, "=", west, east))
    assert.same({ "vault" }, kinds(true, "o", east, west))
    assert.is_nil(kinds(true, "#", west, east))
    assert.is_nil(kinds({ vault = false }, "=", west, east))
    assert.same({ "drop" }, kinds({ vault = false }, "=", above, west))
    assert.is_nil(kinds(true, "=", west, above))
    assert.is_nil(kinds(false, "=", above, west))
  end)

  it("is taken only by those whom its kind and their archetype allow", function()
    local files =
      { ["archetypes/giddy.lua"] = "return { extends = 'hunter', links = { ladder = false } }" }
    local function can_climb(archetype, kind)
      local link = { kind = kind, from = LADDER.from, to = LADDER.to }
      local world = support.world(
        hall { links = { link }, spawns = { spawn(archetype, "it", 14.5, 8.5) } },
        files
      )
      return world:console("agent:can_reach { x = 5.5, y = 5.5, z = 3 }", "it") == "true"
    end
    assert.is_true(can_climb("hunter", "ladder"))
    assert.is_false(can_climb("giddy", "ladder"))
    assert.is_false(can_climb("bloater", "ladder"))
    assert.is_true(can_climb("stalker", "vent"))
    assert.is_true(can_climb("thief", "vent"))
    assert.is_false(can_climb("hunter", "vent"))
  end)

  it("is vaulted in a hurry, and walked round at leisure", function()
    for speed, vaults in pairs { [1.4] = 0, [4] = 1 } do
      local world =
        skulk.world(hall({ auto_links = true, spawns = { spawn("hunter", "guard", 15.5, 1.5) } }, {
          { "=", 18, 1, 1, 9 },
        }))
      assert.truthy(walks_to(world, "guard", at(21.5, 1.5, 0), 30, speed))
      assert.equal(vaults, #support.events(world, "crossing"))
    end
  end)

  it("is reported with its line if it ends in a wall or in open air", function()
    local text =
      "return {\n storeys = { { map = '#...' }, { z = 3, map = '.._.' } },\n links = {\n%s\n} }"
    local link = "{ kind = 'ladder', from = { x = %g, y = 0.5 }, to = { x = %g, y = 0.5, z = 3 } }"
    for cause, ends in pairs { ["in a wall"] = { 0.5, 1.5 }, ["in open air"] = { 1.5, 2.5 } } do
      local path = support.folder():write("bad.lua", text:format(link:format(ends[1], ends[2])))
      assert.error_matches(function() skulk.world(path) end, "bad.lua:4: .*" .. cause)
    end
  end)
end)

describe("a ladder", function()
  local function crowd(links)
    local spawns, goals = {}, {}
    for i = 1, 20 do
      local up, y = i % 2 == 0, 0.5 + (i + 1) // 2
      spawns[i] = spawn("hunter", "h" .. i, up and 17.5 or 4.5, y, up and 0 or 3)
      goals[i] = at(up and 1.5 or 23.5, y, up and 3 or 0)
    end
    local world = skulk.world(hall { links = links, spawns = spawns })
    for i, goal in ipairs(goals) do
      send_to(world, "h" .. i, goal)
    end
    local most = 0
    local seconds = support.run_until(world, 150, function()
      if world:tick() % 15 > 0 then return false end
      local climbing, there = 0, 0
      for i, agent in ipairs(world:agents()) do
        if agent.link == "ladder" then climbing = climbing + 1 end
        if support.distance(agent, goals[i]) < 0.5 and agent.z == goals[i].z then
          there = there + 1
        end
      end
      most = math.max(most, climbing)
      return there == 20
    end)
    support.assert_clean(world)
    return seconds, most
  end

  it("passes twenty in both directions, one at a time; or they go round", function()
    local seconds, most = crowd { LADDER }
    assert.truthy(seconds)
    assert.equal(1, most)
    assert.is_true(crowd { LADDER, STAIRS } < seconds / 2)
  end)

  local function mid_climb(files)
    local level = hall {
      links = { LADDER },
      spawns = { spawn("hunter", "first", 13.5, 8.5), spawn("hunter", "second", 15.5, 8.5) },
    }
    local world, folder = support.world(level, files, { history = true })
    send_to(world, "first", at(5.5, 8.5, 3))
    send_to(world, "second", at(5.5, 6.5, 3))
    assert.truthy(support.run_until(world, 5, function() return world:inspect("first").z > 1 end))
    return world, folder
  end

  it("is saved, rewound and reloaded in mid-climb to the same hash", function()
    local world, folder = mid_climb { ["lib/unused.lua"] = "return 1" }
    local tick, copy = world:tick(), skulk.restore(world:save(), { scripts = { folder.path } })
    local reloaded, its_folder = mid_climb { ["lib/unused.lua"] = "return 1" }
    its_folder:write("lib/unused.lua", "return 2")
    assert.truthy(reloaded:reload())
    for _, each in ipairs { world, copy, reloaded } do
      each:run(12)
    end
    local hash = world:hash()
    world:seek(tick)
    world:run(12)
    assert.same({ hash, hash, hash }, { world:hash(), copy:hash(), reloaded:hash() })
    assert.is_true(is_at(world, "second", at(5.5, 6.5, 3)))
  end)

  it("is freed by a climber who dies, and falls; or is taken away", function()
    for _, fate in ipairs { "dies", "teleported", "removed" } do
      local world = mid_climb()
      if fate == "dies" then world:damage("first", 1000) end
      if fate == "teleported" then world:teleport("first", at(2.5, 2.5, 3)) end
      if fate == "removed" then world:remove "first" end
      assert.truthy(
        support.run_until(world, 6, function() return world:inspect("second").z == 3 end),
        fate
      )
      if fate == "dies" then assert.equal(0, world:inspect("first").z) end
    end
  end)
end)

describe("the player", function()
  local function playing(x, y, more)
    return skulk.world(hall {
      links = { STAIRS, LADDER },
      auto_links = true,
      spawns = { spawn("player", "player", x, y), more },
    })
  end

  it("walks onto stairs, stops on them, and turns back", function()
    local world = playing(17.5, 1.5)
    world:input("player", { move_x = -1 })
    world:run(2)
    world:input("player", {})
    world:run(1)
    local halted = world:inspect "player"
    assert.is_true(halted.z > 1 and halted.z < 2 and halted.speed == 0)
    world:input("player", { move_x = 1 })
    world:run(3)
    assert.is_true(world:inspect("player").z == 0 and world:inspect("player").x > 17)
  end)

  it("turns off the stairs from the first step or the last", function()
    for x, z in pairs { [15.2] = 0, [9.8] = 3 } do
      local world = playing(17.5, 1.5)
      world:input("player", { move_x = -1 })
      support.run_until(world, 6, function() return world:inspect("player").x < x end)
      assert.equal("stairs", world:inspect("player").link)
      world:input("player", { move_y = 1 })
      world:run(1.5)
      assert.same({ z, true }, { world:inspect("player").z, world:inspect("player").y > 2 })
    end
  end)

  it("climbs a ladder at the press of a button, and cannot shoot meanwhile", function()
    local world = playing(13, 8.5)
    world:input("player", { move_x = -1 })
    world:run(0.4)
    assert.equal(0, world:inspect("player").z)
    world:input("player", { move_x = -1, climb = true })
    world:run(1)
    world:input("player", { fire = true })
    world:run(3)
    assert.same({}, support.events(world, "shot"))
    assert.is_true(is_at(world, "player", LADDER.to))
  end)

  it("is not safe half way up the stairs", function()
    for _, from in ipairs { at(22.5, 6.5, 0), at(3.5, 4.5, 3) } do
      local world = playing(17.5, 1.5)
      world:input("player", { move_x = -1 })
      world:run(2)
      world:input("player", {})
      world:spawn(spawn("runner", "runner", from.x, from.y, from.z))
      world:noise("gunshot", world:inspect "player", "player")
      assert.truthy(
        support.run_until(world, 15, function() return world:inspect("player").health < 100 end)
      )
    end
  end)

  it("is followed up and down by the buddy", function()
    local world = playing(13, 8.5, spawn("buddy", "buddy", 15.5, 8.5))
    world:input("player", { move_x = -1 })
    world:run(0.4)
    world:input("player", { move_x = -1, climb = true })
    world:run(4.5)
    world:input("player", {})
    assert.truthy(support.run_until(world, 12, function() return world:inspect("buddy").z == 3 end))
    world:teleport("player", at(14.5, 5.5, 0))
    assert.truthy(support.run_until(world, 12, function() return world:inspect("buddy").z == 0 end))
    support.assert_clean(world)
  end)
end)

describe("a hunter", function()
  it("patrols a route that goes from floor to floor", function()
    local world = skulk.world(hall {
      links = { STAIRS },
      paths = { rounds = { { 20.5, 5.5 }, { 3.5, 5.5, z = 3 }, { 3.5, 5.5 } } },
      spawns = { { archetype = "hunter", name = "guard", x = 20.5, y = 5.5, path = "rounds" } },
    })
    for _, z in ipairs { 3, 0, 3 } do
      assert.truthy(
        support.run_until(world, 40, function() return is_at(world, "guard", at(3.5, 5.5, z)) end)
      )
    end
    support.assert_clean(world)
  end)

  it("goes upstairs to a brick that lands there", function()
    local world =
      skulk.world(hall { links = { STAIRS }, spawns = { spawn("hunter", "guard", 17.5, 3.5) } })
    world:noise("brick", at(8.5, 4.5, 3))
    assert.truthy(support.run_until(world, 20, function() return world:inspect("guard").z == 3 end))
  end)

  it("prefers a post that is above its target", function()
    local files = {
      ["selectors/high.lua"] = [[return { radius = 20, candidates = 64, criteria = {
        { name = "has_shot" }, require("lib.fight").HIGH_GROUND } }]],
    }
    local world = puppets.world(
      hall { links = { STAIRS } },
      { gun = { 16.5, 2.5 }, foe = { 20.5, 5.5 } },
      files
    )
    puppets.engage(world, "gun")
    assert.equal(3, puppets.call(world, "gun", "find_post", "high", at(16.5, 2.5)).z)
  end)

  it("who is a sniper watches a brick from the balcony, and stays there", function()
    local world = skulk.world(
      hall { links = { STAIRS }, spawns = { spawn("sniper", "sniper", 10.5, 5.5, 3, 90) } }
    )
    world:noise("brick", at(18.5, 5.5, 0))
    world:run(1)
    assert.equal("overwatch", world:inspect("sniper").skill)
    assert.falsy(support.run_until(world, 15, function() return world:inspect("sniper").z < 3 end))
    assert.equal("stand", world:inspect("sniper").skill)
  end)
end)

describe("on a level with storeys", function()
  local function house(spawns, links)
    return support.world({
      storeys = {
        { map = support.room(14, 7, { { "#", 6, 1, 1, 7 } }) },
        { z = 3, map = support.room(14, 7, { { "#", 3, 1, 1, 7 }, { "_", 10, 1, 5, 7 } }) },
      },
      links = links,
      spawns = spawns,
    })
  end

  it("smoke is stopped by the walls of its own storey, and by a floor", function()
    local world <close> = house { { archetype = "player", x = 1.5, y = 4.5, z = 0 } }
    world:console(
      'agent:supply("smoke_bomb", 1) agent:throw("smoke_bomb", { x = 4.5, y = 4.5 })',
      "player"
    )
    world:run(3)
    local function cloud(x, z)
      return world:console(
        ("return agent:cloud { x = %f, y = 4.5, z = %f }"):format(x, z),
        "player"
      )
    end
    assert.same({ '"smoke"', "nil", "nil" }, { cloud(2.5, 0), cloud(7.2, 0), cloud(4.5, 3) })
  end)

  it("nobody has a shot under an ally who is coming down a ladder", function()
    local world <close> = house(
      {
        { archetype = "hunter", name = "climber", x = 8.5, y = 4.5, z = 3 },
        { archetype = "hunter", name = "gunner", x = 13.5, y = 4.5, z = 0 },
      },
      { { kind = "ladder", from = { x = 10.5, y = 4.5, z = 0 }, to = { x = 9.5, y = 4.5, z = 3 } } }
    )
    world:send("climber", "order", { go = { x = 10.5, y = 2.5, z = 0 } })
    assert(support.run_until(world, 8, function() return world:inspect("climber").z < 2 end))
    assert.is_true(world:inspect("climber").z > 1.5)
    assert.matches(
      "ally in the way",
      world:console("return agent:has_shot { x = 8, y = 4.5, z = 0 }", "gunner")
    )
  end)
end)
