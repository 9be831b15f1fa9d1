local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

local LISTENER = "return { extends = 'hunter', senses = { hearing = { by_path = %s } } }"

-- Two rooms, with a door of two cells at (10, 4) and (10, 5).
local function rooms(door)
  return support.room(20, 8, { { "#", 10, 1, 1, 8 }, { door or "+", 10, 4, 1, 2 } })
end

local function is_open(world) return world:can_see(8.5, 4.5, 12.5, 4.5) end

local function with_player(more)
  local spawns = { { archetype = "player", name = "player", x = 8.5, y = 4.5 }, more }
  return skulk.world { map = rooms(), spawns = spawns }
end

local function patrolled(archetype)
  return skulk.world {
    map = rooms(),
    paths = { through = { { 16.5, 4.5, wait = 60 } } },
    spawns = { { archetype = archetype, name = "walker", x = 6.5, y = 4.5, path = "through" } },
  }
end

describe("a door", function()
  it("stops a patrol for a moment, opens whole, and swings shut behind a hunter", function()
    local world = patrolled "hunter"
    assert.is_false(is_open(world))
    assert.truthy(support.run_until(world, 5, function() return is_open(world) end))
    assert.is_true(world:can_see(8.5, 5.5, 12.5, 5.5))
    assert.near(9.65, world:inspect("walker").x, 0.07)
    assert.truthy(support.run_until(world, 4, function() return not is_open(world) end))
    assert.is_true(world:inspect("walker").x > 11.3)
    world:run(5)
    assert.near(16.5, world:inspect("walker").x, 0.3)
    support.assert_clean(world)
  end)

  it("opens and shuts whole, however many cells it has", function()
    local map = support.room(60, 60, { { "+", 30, 1, 4, 60 } })
    local world = puppets.world({ cell = 0.1, map = map }, { user = { 2.5, 0.6 } })
    for _, word in ipairs { "opened", "shut" } do
      assert.equal(word, (puppets.call(world, "user", "use_door", 1)))
      for row = 1, 60 do
        assert.equal(word == "opened", world:can_see(2.5, row / 10 + 0.05, 4, row / 10 + 0.05))
      end
    end
  end)

  it("stays shut for somebody who only walks past it", function()
    local world = with_player()
    world:teleport("player", 9.69, 1.5)
    world:input("player", { move_y = 1 })
    world:run(3)
    assert.is_true(world:inspect("player").y > 6.5)
    assert.is_false(is_open(world))
  end)

  it("is opened and shut by the player's use, but not on a body", function()
    local world = with_player()
    local function use_at(x)
      world:teleport("player", x, 4.5)
      world:input("player", { use = true })
      world:run(0.2)
      return is_open(world)
    end
    assert.is_true(use_at(9.3))
    assert.is_true(use_at(10.5))
    assert.is_false(use_at(11.7))
    assert.is_false(use_at(15))
  end)

  for pace, case in pairs {
    ["is not heard when crept through"] = { crouch = true, heard = false },
    ["is heard when burst open"] = { sprint = true, heard = true },
  } do
    it(pace, function()
      local world =
        with_player { archetype = "hunter", name = "guard", x = 3.5, y = 1.5, facing = 180 }
      world:teleport("player", 14.5, 4.5)
      world:input("player", { move_x = -1, crouch = case.crouch, sprint = case.sprint })
      assert.truthy(support.run_until(world, 6, function() return is_open(world) end))
      world:input("player", {})
      world:step(2)
      local heard = false
      for _, event in ipairs(support.events(world, "interest")) do
        heard = heard or event.detail == "door"
      end
      assert.equal(case.heard, heard)
    end)
  end

  for _, by_path in ipairs { false, true } do
    it(("muffles a sound while it is shut, with by_path %s"):format(by_path), function()
      local function hears(door)
        local world = support.world({
          map = rooms(door),
          spawns = { { archetype = "listener", x = 4.5, y = 4.5, facing = 180 } },
        }, {
          ["archetypes/listener.lua"] = LISTENER:format(by_path),
        })
        world:noise("brick", 16.5, 4.5)
        world:step(2)
        return #support.events(world, "interest") > 0
      end
      assert.is_true(hears "/")
      assert.is_false(hears "+")
    end)
  end

  it("goes on from a save as it would have, half open or about to shut", function()
    local world = patrolled "hunter"
    world:run(2)
    for _ = 1, 8 do
      assert.is_true(support.survives_restore(world, 0.5))
    end
  end)

  it("can be a level's own", function()
    local world = puppets.world({
      map = rooms "G",
      legend = { G = { height = 1.1, opens_to = "g" }, g = { shuts_to = "G" } },
    }, { opener = { 9.2, 4.5 } })
    assert.equal("opened", puppets.call(world, "opener", "use_door", 1))
    assert.equal("shut", puppets.call(world, "opener", "use_door", 1))
    assert.is_nil(puppets.call(world, "opener", "use_door", 0.5))
  end)

  it("is refused if it would block movement", function()
    assert.error_matches(
      function() skulk.world { map = ".", legend = { G = { opens_to = "#" } } } end,
      'give it "needs"'
    )
  end)
end)

describe("a lamp", function()
  it("lights up the dark that it stands in", function()
    local function noticed(lamp)
      local world = skulk.world {
        map = support.room(20, 4),
        groups = {
          dark = { x = 0, y = 0, w = 22, h = 6, light = 0 },
          pool = { x = 11, y = 1, w = 3, h = 3, lamp = lamp },
        },
        spawns = {
          { archetype = "player", x = 12.5, y = 2.5 },
          { archetype = "hunter", name = "guard", x = 2.5, y = 2.5 },
        },
      }
      world:run(1)
      return world:inspect("guard").awareness > 0
    end
    assert.is_false(noticed(false))
    assert.is_true(noticed(true))
  end)
end)
