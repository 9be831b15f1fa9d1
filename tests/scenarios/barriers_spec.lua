local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

-- A room of 8 by 6 m on quarter-metre cells, parted at x = 4 m but for a `gap` of cells at the foot.
local function parted(symbol, gap, spawns)
  local map = support.room(32, 24, { { symbol, 16, 1, 1, 24 - gap } })
  return { cell = 0.25, map = map, spawns = spawns }
end

-- The player stands against the barrier, and the enemy against its other side.
local function face_off(enemy, symbol, gap)
  return skulk.world(parted(symbol, gap, {
    { archetype = "player", x = 3.65, y = 1.5 },
    { archetype = enemy, name = "enemy", x = 4.75, y = 1.5, facing = 180, weapon = false },
  }))
end

local function attacks(world)
  local state = world:inspect("enemy").state
  return state == "strike" or state == "grab"
end

-- Keeps the enemy aware of the player until it attacks.
local function provoke(world, seconds)
  return support.run_until(world, seconds, function()
    if world:tick() % 12 == 0 then world:noise("blow", 3.65, 1.5, "player") end
    return attacks(world)
  end)
end

describe("a barrier", function()
  for _, enemy in ipairs { "runner", "clicker", "stalker", "hunter" } do
    it("sends a " .. enemy .. " round a window before it attacks", function()
      local world = face_off(enemy, "o", 6)
      assert.truthy(provoke(world, 20))
      assert.is_true(world:inspect("enemy").x < 4)
      support.assert_clean(world)
    end)

    it("with no way round gives a " .. enemy .. " nothing to swing at", function()
      local world = face_off(enemy, "o", 0)
      assert.is_nil(provoke(world, 8))
      assert.equal(100, world:inspect("player").health)
      support.assert_clean(world)
    end)
  end

  it("stops the player's takedown, unless it is low enough to reach over", function()
    for symbol, health in pairs { o = 100, ["#"] = 100, ["+"] = 100, ["="] = 0, ['"'] = 0 } do
      local world = skulk.world(parted(symbol, 0, {
        { archetype = "player", x = 3.6, y = 1.5 },
        { archetype = "hunter", name = "guard", x = 4.7, y = 1.5 },
      }))
      world:input("player", { takedown = true })
      world:run(0.2)
      assert.equal(health, world:inspect("guard").health, symbol)
    end
  end)

  it("ends a grapple by coming between the two", function()
    local world = puppets.world(parted(".", 0), { holder = { 3.6, 1.6 }, foe = { 4.7, 1.6 } })
    assert.is_true((puppets.call(world, "holder", "can_touch", puppets.at(4.7, 1.6), 1.5)))
    assert.is_false((puppets.call(world, "holder", "can_touch", puppets.at(4.7, 1.6), 1)))
    assert.is_true((puppets.call(world, "holder", "grapple", "@foe", 1.5)))
    world:set_cell(16, 6, "o")
    world:step(1)
    assert.equal("parted", support.events(world, "released")[1].detail)
    assert.is_false((puppets.call(world, "holder", "can_touch", puppets.at(4.7, 1.6), 1.5)))
  end)

  it("keeps a hand from the door behind it", function()
    for _, door in ipairs { "+", "/" } do
      for symbol, used in pairs { o = false, ["#"] = false, ["."] = true } do
        local map = support.room(32, 24, { { symbol, 16, 1, 1, 24 }, { door, 17, 1, 1, 24 } })
        local world = puppets.world({ cell = 0.25, map = map }, { user = { 3.6, 1.6 } })
        assert.equal(used, puppets.call(world, "user", "use_door", 1.5) ~= nil, symbol .. door)
      end
    end
  end)

  it("keeps a door shut for one who walks into the wall before it", function()
    local map = support.room(40, 20, { { "o", 20, 1, 1, 20 }, { "+", 21, 1, 1, 20 } })
    local spawns = { { archetype = "player", x = 1, y = 1 } }
    local world = skulk.world { cell = 0.1, map = map, spawns = spawns }
    world:input("player", { move_x = 1 })
    world:run(2)
    assert.same({}, support.events(world, "door_opened"))
  end)

  it("that is a thin door is burst by a small, fast body, and never skipped", function()
    local files = {
      ["archetypes/dart.lua"] = [[return { skills = { "fly" },
        body = { radius = 0.05, acceleration = 100 }, doors = { reach = 0 } }]],
      ["skills/fly.lua"] = "return { enter = function(_, agent) agent:drive(20, 0) end }",
    }
    local spawns = {}
    for i = 1, 6 do
      spawns[i] = { archetype = "dart", x = 0.2 + i * 0.055, y = i * 0.4 + 0.05 }
    end
    local marks = {}
    for i = 1, 6 do
      marks[i] = { "+", 50, 4 * i - 1, 1, 3 }
    end
    local level = { cell = 0.1, map = support.room(100, 26, marks), spawns = spawns }
    local world = support.world(level, files)
    world:run(1)
    assert.equal(6, #support.events(world, "door_opened"))
  end)

  it("muffles a sound as much at the joints of a diagonal wall as between them", function()
    local marks = {}
    for i = 1, 20 do
      marks[i] = { "#", i, 21 - i }
    end
    local function hears(map)
      local spawns = { { archetype = "hunter", name = "guard", x = 5.5, y = 5.5, facing = 225 } }
      local world = skulk.world { map = map, spawns = spawns }
      world:noise("brick", 16.5, 16.5)
      world:run(0.5)
      return world:inspect("guard").interest ~= nil
    end
    assert.is_true(hears(support.room(20, 20)))
    assert.is_false(hears(support.room(20, 20, marks)))
  end)
end)
