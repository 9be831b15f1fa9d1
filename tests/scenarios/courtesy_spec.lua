-- The player's allies keep out of its way.
local support = require "support"

local distance = support.distance

local FILES = {
  ["archetypes/porter.lua"] = 'return { faction = "survivors", skills = { "idle" } }',
  ["archetypes/boor.lua"] = [[return { extends = "porter",
    courtesy = { path = false, line_of_fire = false } }]],
}
local folder = support.folder(FILES)

---The player starts at `from`. Each ally is { archetype, x, y }, and they are called a1, a2...
local function scene(marks, from, allies)
  local spawns = { { archetype = "player", x = from[1], y = from[2] } }
  for i, ally in ipairs(allies) do
    spawns[i + 1] =
      { archetype = ally[1], name = "a" .. i, x = ally[2], y = ally[3], faction = "survivors" }
  end
  local level = { map = support.room(24, 11, marks), spawns = spawns }
  return support.world(level, nil, { scripts = { folder.path } })
end

local DOORWAY = { { "#", 8, 1, 1, 5 }, { "#", 8, 7, 1, 5 } }
local CORRIDOR = { { "#", 1, 5, 18, 1 }, { "#", 1, 7, 18, 1 } }
local DEAD_END = { { "#", 1, 5, 13, 1 }, { "#", 1, 7, 13, 1 }, { "#", 13, 6 } }
local DOOR = { { "#", 9, 1, 1, 11 }, { "+", 9, 6 } }

---Walks east as far as x, and gives the seconds that it took.
local function walk_to(world, x, input)
  input.move_x = 1
  world:input("player", input)
  local seconds = support.run_until(world, 20, function() return world:inspect("player").x >= x end)
  world:input("player", {})
  return seconds or math.huge
end

local function aim_at(world, x, y, crouch)
  world:input("player", { aim = true, aim_x = x, aim_y = y, crouch = crouch })
end

---Fires a few shots, and gives how many hit somebody.
local function hits(world, x, y)
  world:events()
  for _ = 1, 4 do
    world:input("player", { aim = true, fire = true, aim_x = x, aim_y = y })
    world:run(0.6)
  end
  local shots, count = 0, 0
  for _, shot in ipairs(support.events(world, "shot")) do
    if shot.agent == "player" then
      shots, count = shots + 1, count + (shot.other and 1 or 0)
    end
  end
  assert.equal(4, shots)
  return count
end

describe("an ally makes way for the player, and goes back to its place", function()
  for name, case in pairs {
    ["in the open"] = { {}, 12.4, { 8.5 } },
    ["in a doorway"] = { DOORWAY, 12.4, { 8.5 } },
    ["at a shut door"] = { DOOR, 13.4, { 8.5 } },
    ["in a corridor"] = { CORRIDOR, 14, { 8.5 } },
    ["with another behind it"] = { CORRIDOR, 14, { 8.5, 9.3 } },
    ["at a dead end"] = { DEAD_END, 12.6, { 10.8 } },
  } do
    it(name, function()
      local marks, goal, places = table.unpack(case)
      for _, input in ipairs { {}, { crouch = true }, { sprint = true } } do
        local alone = walk_to(scene(marks, { 4.5, 6.5 }, {}), goal, input)
        for _, archetype in ipairs { "porter", "hunter" } do
          local allies = {}
          for i, x in ipairs(places) do
            allies[i] = { archetype, x, 6.5 }
          end
          local world = scene(marks, { 4.5, 6.5 }, allies)
          assert.near(alone, walk_to(world, goal, input), 0.5)
          world:run(7)
          for i, x in ipairs(places) do
            assert.near(0, distance(world:inspect("a" .. i), { x = x, y = 6.5 }), 0.3)
          end
          support.assert_clean(world)
        end
      end
    end)
  end

  it("unless its archetype says not to", function()
    local world = scene(DOORWAY, { 4.5, 6.5 }, { { "boor", 8.5, 6.5 } })
    assert.equal(math.huge, walk_to(world, 12, {}))
  end)

  it("when it is walking slowly ahead in a corridor", function()
    local world = scene(CORRIDOR, { 2.5, 6.5 }, { { "hunter", 4.5, 6.5 } })
    world:send("a1", "order", { go = { 22, 6.5 }, speed = 0.8 })
    assert.near(5, walk_to(world, 14.5, {}), 0.6)
    support.assert_clean(world)
  end)

  it("and says why, the same after a restore", function()
    local world = scene(DOORWAY, { 6.5, 6.5 }, { { "porter", 8.5, 6.5 } })
    world:input("player", { move_x = 1 })
    world:run(0.6)
    assert.equal("path", support.events(world, "making_way")[1].detail)
    assert.equal("out of the player's path", world:inspect("a1").making_way)
    assert.is_true(support.survives_restore(world, 6, { folder.path }))
  end)
end)

describe("while the player aims, an ally", function()
  for name, case in pairs {
    ["in the open"] = { {}, { { "porter", 9, 6.5 } } },
    ["beyond the place aimed at"] = { {}, { { "hunter", 17, 6.5 } } },
    ["in a doorway"] = { DOORWAY, { { "hunter", 8.5, 6.5 } } },
    ["in a corridor"] = { CORRIDOR, { { "porter", 7.5, 6.5 } } },
    ["at a dead end, with another"] = { DEAD_END, { { "buddy", 6, 6.5 }, { "buddy", 7, 6.5 } } },
  } do
    it("leaves the line " .. name, function()
      for _, crouch in ipairs { false, true } do
        local world = scene(case[1], { 4.5, 6.5 }, case[2])
        aim_at(world, 12, 6.5, crouch)
        world:run(2)
        assert.equal(0, hits(world, 12, 6.5))
        support.assert_clean(world)
      end
    end)
  end

  it("leaves a line that only grazes a corner", function()
    local world = scene({ { "#", 8, 5 } }, { 4.5, 6.1 }, { { "porter", 11, 6.35 } })
    aim_at(world, 8, 5.95)
    world:run(1)
    assert.is_true(world:inspect("a1").y > 6.6)
  end)

  it("does not step out from behind a wall into the line", function()
    local world = scene(DOORWAY, { 4.5, 6.5 }, { { "hunter", 9.5, 3 } })
    aim_at(world, 12, 6.9)
    world:send("a1", "order", { go = { 9.5, 10 }, speed = 3 })
    assert.is_nil(support.run_until(world, 5, function() return world:inspect("a1").y > 6.3 end))
  end)

  it("is told once of each lane, if the player walks at it too", function()
    local world = scene({}, { 4.5, 6.5 }, { { "porter", 5.5, 6.5 } })
    world:input("player", { move_x = 1, aim = true, aim_x = 20, aim_y = 6.5 })
    world:run(1)
    assert.equal(2, #support.events(world, "making_way"))
  end)

  it("goes back only once the weapon is lowered", function()
    local world = scene({}, { 4.5, 6.5 }, { { "porter", 9, 6.5 } })
    aim_at(world, 12, 6.5)
    world:run(8)
    assert.is_true(math.abs(world:inspect("a1").y - 6.5) > 0.7)
    world:input("player", {})
    world:run(3)
    assert.near(6.5, world:inspect("a1").y, 0.1)
  end)

  it("does not go back into a fire", function()
    local world = support.world {
      map = support.room(24, 11),
      items = { { kind = "molotov", x = 4.5, y = 6.5 } },
      spawns = {
        { archetype = "player", x = 4.5, y = 6.5 },
        { archetype = "buddy", name = "a1", x = 14, y = 6.5 },
      },
    }
    world:send("a1", "order", "hold")
    aim_at(world, 12, 6.5)
    world:run(0.3)
    support.throw(world, "molotov", { x = 14, y = 4.5 })
    world:run(12)
    assert.equal(0, world:glitches().self_harm)
    assert.near(0, distance(world:inspect "a1", { x = 14, y = 6.5 }), 1.1)
  end)

  it("keeps ahead of an aim that turns", function()
    local world = scene({}, { 10.5, 6.5 }, { { "buddy", 12.3, 7.5 } })
    local in_line = 0
    for degrees = 0, 360 do
      local x, y = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      aim_at(world, 10.5 + 5 * x, 6.5 + 5 * y)
      world:step(2)
      local at = world:inspect "a1"
      local along, across =
        (at.x - 10.5) * x + (at.y - 6.5) * y, (at.y - 6.5) * x - (at.x - 10.5) * y
      if along > 0 and math.abs(across) < 0.3 then in_line = in_line + 2 / 60 end
    end
    assert.near(0, in_line, 0.35) -- Against a wall, she has to dart back across.
    support.assert_clean(world)
  end)

  it("goes round behind the player from near, and waits from far", function()
    for x, goes_round in pairs { [8] = true, [18] = false } do
      local world = scene({}, { 5.5, 6.5 }, { { "hunter", x, 3 } })
      local function is_there() return distance(world:inspect "a1", { x = x, y = 10 }) < 0.3 end
      aim_at(world, 12, 6.5)
      world:send("a1", "order", { { go = { x, 10 } }, { wait = true } })
      assert.is_nil(support.run_until(world, 14, function()
        local at = world:inspect "a1"
        return at.x > 5.5 and math.abs(at.y - 6.5) < 0.4
      end))
      assert.equal(goes_round, is_there())
      world:input("player", {})
      assert.truthy(support.run_until(world, 6, is_there))
      support.assert_clean(world)
    end
  end)
end)
