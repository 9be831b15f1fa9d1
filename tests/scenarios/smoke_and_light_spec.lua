local skulk = require "skulk"
local support = require "support"

local SCRIPTS = support.folder({
  ["archetypes/statue.lua"] = 'return { faction = "hunters", skills = { "control" } }',
  ["archetypes/bomber.lua"] = 'return { skills = { "control" }, inventory = { smoke_bomb = 1 } }',
}).path

-- A guard at (2.5, 10.5) faces along +x, toward the player.
local function scene(x, level, files)
  level = level or {}
  level.map = support.room(60, 20, level.data)
  level.spawns = {
    { archetype = "statue", name = "guard", x = 2.5, y = 10.5 },
    { archetype = "player", x = x, y = 10.5 },
    { archetype = "bomber", name = "bomber", x = 7, y = 18 },
  }
  local own = files and support.folder(files)
  return skulk.world(level, { scripts = { SCRIPTS, own and own.path } }), own
end

local function awareness_after(world, seconds)
  world:run(seconds)
  return world:inspect("guard").awareness
end

local function bombed(x, y, world)
  world:input("bomber", { throw = true, aim_x = x, aim_y = y })
  world:run(1.5)
  return world
end

local function seen_in(world, x)
  world:teleport("player", x, 10.5)
  return awareness_after(world, 2.5) > 0
end

describe("smoke", function()
  it("blocks sight through it and into it, until it has faded", function()
    assert.is_true(seen_in(bombed(10, 15, scene(50)), 17))
    assert.is_false(seen_in(bombed(10, 10.5, scene(50)), 7))
    local world = bombed(10, 10.5, scene(50))
    assert.is_false(seen_in(world, 17))
    assert.equal(0, awareness_after(world, 7))
    assert.equal(1, awareness_after(world, 4.5))
  end)

  it("blinds and deafens those inside, but lets sound through", function()
    local function hears(world)
      world:noise("brick", 15, 10.5)
      world:run(0.1)
      return world:inspect("guard").interest ~= nil
    end
    assert.is_false(seen_in(bombed(3, 10.5, scene(50)), 3.4))
    assert.is_false(hears(bombed(3, 10.5, scene(50))))
    assert.is_true(hears(bombed(10, 10.5, scene(50))))
  end)

  it(
    "does not pass a wall",
    function()
      assert.is_true(seen_in(bombed(5, 12.5, scene(50, { data = { { "#", 1, 11, 20, 1 } } })), 12))
    end
  )

  it("can be made harmful as data, and goes when a reload takes its kind away", function()
    local files = {
      ["clouds.lua"] = "return { gas = { radius = 2, lasts = 60, damage = 10 } }",
      ["items.lua"] = 'return { smoke_bomb = { cloud = "gas" } }',
    }
    local world, folder = scene(50, nil, files)
    local before = bombed(3, 10.5, world):inspect("guard").health
    assert.is_true(seen_in(world, 12))
    assert.equal(before - 25, world:inspect("guard").health)
    folder:write("clouds.lua", "return {}")
    assert.matches('items.lua:%d+: there is no cloud "gas"', select(2, world:reload()))
    folder:write("items.lua", "return {}")
    assert.is_true(world:reload())
    world:run(2)
    assert.equal(before - 25, world:inspect("guard").health)
  end)
end)

describe("darkness", function()
  local function dark(light, left)
    return scene(
      55,
      { groups = { cellar = { x = left or 0, y = 0, w = 16, h = 22, light = light } } }
    )
  end
  local function lit(world, who, input)
    input = input or {}
    input.flashlight = true
    world:input(who, input)
    return world
  end

  it("shortens the range at which whoever stands in it is seen", function()
    assert.is_true(seen_in(dark(0), 7))
    assert.is_false(seen_in(dark(0), 8))
    assert.is_true(seen_in(dark(0.5), 14.5))
    assert.is_false(seen_in(dark(0.5), 15.5))
    assert.is_true(seen_in(dark(0), 18))
  end)

  it("is undone by a flashlight, within its beam", function()
    assert.is_true(seen_in(lit(dark(0), "guard"), 14))
    assert.is_false(seen_in(lit(dark(0, 8), "guard"), 21))
    local world = lit(dark(0), "guard")
    world:teleport("player", 9, 14.5)
    assert.equal(0, awareness_after(world, 2))
  end)

  it("does not hide one who holds a light", function()
    assert.is_true(seen_in(lit(dark(0), "player"), 14))
    assert.is_false(seen_in(lit(lit(dark(0), "player"), "player"), 14))
  end)

  it("lets a lamp, or the patch that it lights, be noticed from afar", function()
    local function noticed(world)
      assert.equal(0, awareness_after(world, 1.5))
      return world:inspect("guard").interest
    end
    assert.is_nil(noticed(scene(40)))
    assert.is_nil(noticed(lit(scene(55), "player")))
    assert.same({ kind = "light", x = 40, y = 10.5 }, noticed(lit(scene(40), "player")))
    local wall = { { "#", 38, 8, 1, 5 } }
    assert.is_nil(noticed(lit(scene(40, { data = wall }), "player")))
    local patch = noticed(lit(scene(40, { data = wall }), "player", { aim_x = 40, aim_y = 0 }))
    assert.near(1, patch.y, 0.1)
  end)

  it("is the same after a restore, with smoke and a flashlight", function()
    local world = bombed(9, 15, lit(dark(0), "guard"))
    world:teleport("player", 9, 14.5)
    local copy = skulk.restore(world:save(), { scripts = SCRIPTS })
    for _, each in ipairs { world, copy } do
      each:input("player", { move_y = -0.2 })
      each:run(14)
    end
    assert.is_true(copy:inspect("guard").flashlight)
    assert.equal(world:hash(), copy:hash())
  end)
end)
