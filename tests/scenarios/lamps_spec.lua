local skulk = require "skulk"
local support = require "support"

local SCRIPTS = support.folder({
  ["archetypes/statue.lua"] = 'return { faction = "hunters", skills = { "control" } }',
  ["archetypes/burglar.lua"] = [[
    return { extends = "player", weapon = "pistol", inventory = { brick = 1 } }]],
}).path

-- A dark room with one lamp. A guard at (2.5, 10.5) faces along +x, and the player is far off.
local function level(changes)
  local made = {
    light = 0,
    map = support.room(40, 20, changes and changes.data),
    lamps = { { name = "desk", circuit = "hall", x = 12.5, y = 10.5 } },
    spawns = {
      { archetype = "statue", name = "guard", x = 2.5, y = 10.5 },
      { archetype = "burglar", name = "player", x = 20.5, y = 18.5 },
    },
  }
  for key, value in pairs(changes or {}) do
    made[key] = value or nil
  end
  if made.storeys then made.map = nil end
  return made
end

local function scene(changes) return skulk.world(level(changes), { scripts = SCRIPTS }) end

local function press(world, input)
  world:input("player", input)
  world:run(0.6)
  world:input("player", {})
  world:run(0.6)
end

local function ask(world, code) return world:console(code, "guard") end

local function seconds_to_notice(world, x)
  world:teleport("player", x, 10.5)
  return support.run_until(world, 10, function() return world:inspect("guard").awareness == 1 end)
end

describe("a lamp", function()
  it("adds light that fades with distance, over the level's and a group's", function()
    local world = scene {
      light = 0.2,
      groups = { cellar = { x = 0, y = 0, w = 12, h = 22, light = 0.1 } },
      lamps = { { x = 12.5, y = 10.5, brightness = 0.6 }, { x = 30.5, y = 10.5, on = false } },
    }
    assert.near(0.8, world:light(12.5, 10.5), 0.01)
    assert.near(0.65, world:light(15.5, 10.5), 0.01)
    assert.near(0.55, world:light(9.5, 10.5), 0.01)
    assert.equal(0.2, world:light(18.5, 10.5))
    assert.equal(0.2, world:light(30.5, 10.5))
  end)

  it("is blocked by a wall and a shut door, but not by a window or low cover", function()
    for symbol, lit in pairs { ["#"] = false, ["+"] = false, o = true, ["="] = true } do
      local world = scene { data = { { symbol, 14, 1, 1, 20 } } }
      assert.equal(lit, world:light(15.5, 10.5) > 0.5, symbol)
    end
  end)

  it("follows a door that opens, and a cell that changes", function()
    local world = scene { data = { { "#", 14, 1, 1, 20 }, { "+", 14, 10 } } }
    world:teleport("player", 15.5, 10.5)
    assert.equal(0, world:inspect("player").light)
    press(world, { use = true })
    assert.near(0.75, world:inspect("player").light, 0.01)
    world:set_cell(13, 10, "#")
    assert.equal(0, world:inspect("player").light)
  end)

  it("is blocked by a floor, and shines down through open air", function()
    local world = scene {
      storeys = {
        { map = support.room(40, 20) },
        { z = 2.2, map = support.room(40, 20, { { "_", 31, 1, 10, 20 } }) },
      },
      lamps = { { x = 12.5, y = 10.5 }, { x = 30.5, y = 10.5, z = 2.2 } },
    }
    assert.equal(1, world:light(12.5, 10.5)) -- though the ceiling is lower than a lamp hangs
    assert.equal(0, world:light { x = 12.5, y = 10.5, z = 2.2 })
    assert.equal(0, world:light(29.5, 10.5))
    assert.is_true(world:light(33.5, 10.5) > 0.5)
  end)

  it("lights a gallery that it hangs beside, and leaves a shadow under it", function()
    local world = scene {
      storeys = {
        { map = support.room(40, 20) },
        { z = 4, map = support.room(40, 20, { { "_", 1, 1, 13, 20 } }) },
      },
      lamps = { { x = 12.5, y = 10.5, height = 6 } },
    }
    assert.near(0.75, world:light { x = 15.5, y = 10.5, z = 4 }, 0.01)
    assert.near(0.75, world:light(9.5, 10.5), 0.01)
    assert.equal(0, world:light(17.5, 10.5))
  end)

  it("is as it was after a rewind", function()
    local world = skulk.world(level(), { scripts = SCRIPTS, history = true })
    world:run(1)
    world:set_lamp("desk", nil, true)
    world:run(1)
    world:seek(30)
    assert.equal(1, world:light(12.5, 10.5))
    world:seek(90)
    assert.equal(0, world:light(12.5, 10.5))
  end)

  it("is switched by whoever uses a switch, with a name or without", function()
    for _, name in ipairs { "panel", false } do
      local switch = { name = name or nil, x = 21, y = 18.5, data = { switch = "hall" } }
      local world = scene { points = { switch } }
      press(world, { use = true })
      assert.equal(0, world:light(12.5, 10.5))
      local off = support.events(world, "lamp_off")
      assert.same({ 1, "desk", "player" }, { #off, off[1].detail, off[1].agent })
      press(world, { use = true })
      assert.equal(1, world:light(12.5, 10.5))
      support.assert_clean(world)
    end
    local world = scene { points = { { name = "a", x = 3, y = 10.5, data = { switch = "desk" } } } }
    ask(world, "agent:use_point(1)")
    world:step(2)
    assert.equal(0, world:light(12.5, 10.5))
  end)

  it("is shot out, which is heard, and stays dark until it is mended from beside it", function()
    local world = scene()
    world:teleport("player", 12.5, 14.5)
    press(world, { aim = true, aim_x = 12.5, aim_y = 5 })
    press(world, { aim = true, fire = true, aim_x = 12.5, aim_y = 5 })
    assert.same({ with = "pistol" }, support.events(world, "lamp_hit")[1].data)
    assert.equal(0, world:light(12.5, 10.5))
    world:set_lamp("hall", false)
    world:set_lamp("hall", true)
    assert.equal("false", ask(world, "agent:mend_lamp('desk', 1.5)"))
    assert.equal(0, world:light(12.5, 10.5))
    world:teleport("guard", 12, 10.5)
    assert.equal("true", ask(world, "agent:mend_lamp('desk', 1.5)"))
    assert.equal(1, world:light(12.5, 10.5))
  end)

  it("is not hit by a shot that goes wide, meets a wall or is on another floor", function()
    local function survives(changes, aim_x)
      local world = scene(changes)
      world:teleport("player", 12.5, 14.5)
      press(world, { aim = true, aim_x = aim_x, aim_y = 5 })
      press(world, { aim = true, fire = true, aim_x = aim_x, aim_y = 5 })
      assert.is_true(#support.events(world, "shot") > 0)
      return ask(world, "agent:lamps()[1].broken") == "false"
    end
    assert.is_false(survives({}, 12.5))
    assert.is_true(survives({}, 16))
    assert.is_true(survives({ data = { { "#", 12, 12 } } }, 12.5))
    assert.is_true(survives({ lamps = { { x = 12.5, y = 10.5, size = 0 } } }, 12.5))
    local tough = { x = 12.5, y = 10.5, data = { unbreakable = true } }
    assert.is_true(survives({ lamps = { tough } }, 12.5))
    local floors = { { map = support.room(40, 20) }, { z = 3, map = support.room(40, 20) } }
    assert.is_true(survives({ storeys = floors, lamps = { { x = 12.5, y = 10.5, z = 3 } } }, 12.5))
  end)

  it("is broken by a brick, with a sound of its own", function()
    local world = scene()
    support.throw(world, "brick", { x = 12.9, y = 10.5 })
    world:run(1.5)
    assert.equal(0, world:light(12.5, 10.5))
    assert.same({ kind = "glass", x = 12.5, y = 10.5 }, world:inspect("guard").interest)
  end)

  it("tells a script how it is, and whether the agent is looking at it", function()
    local world = scene { lamps = { { x = 12.5, y = 10.5, circuit = "a" }, { x = 2.5, y = 3.5 } } }
    world:set_lamp("a", false)
    local code = "local l = agent:lamps(%d)[1]; return l.name, l.on, l.starts_on, l.in_view"
    assert.matches("1:lamp.*false.*true.*true", ask(world, code:format(11)))
    assert.matches("2:lamp.*true.*true.*false", ask(world, code:format(8)))
    assert.equal("1", ask(world, "#agent:lamps(nil, true)"))
    assert.error_matches(function() world:set_lamp("b", true) end, 'no lamp or circuit "b"')
  end)

  it("keeps its state through a save and an edit of the level", function()
    local text = [=[return { light = 0, map = [[%s]], lamps = { %s
      { name = "a", x = %g, y = 3.5, radius = 2 }, { x = 9.5, y = 3.5, radius = 2 } } }]=]
    local folder = support.folder { ["l.lua"] = text:format(support.room(20, 6), "", 3.5) }
    local world = skulk.world(folder.path .. "/l.lua")
    world:set_lamp("a", false)
    world:set_lamp("2:lamp", nil, true)
    local copy = skulk.restore(world:save())
    assert.same({ 0, 0 }, { copy:light(3.5, 3.5), copy:light(9.5, 3.5) })
    copy:set_lamp("a", true)
    assert.equal(1, copy:light(3.5, 3.5))
    folder:write("l.lua", text:format(support.room(20, 6), "{ x = 18.5, y = 3.5 },", 4.5))
    assert.is_true(world:reload())
    assert.same(
      { 0, 0, 1 },
      { world:light(4.5, 3.5), world:light(9.5, 3.5), world:light(18.5, 3.5) }
    )
  end)
end)

describe("the light on a body", function()
  it("sets how far off it is seen", function()
    assert.is_truthy(seconds_to_notice(scene(), 12.5))
    assert.is_nil(seconds_to_notice(scene { lamps = false }, 12.5))
  end)

  it("sets how long it takes to notice, unless a flashlight is on it", function()
    local lit = seconds_to_notice(scene { light = 1 }, 6.5)
    assert.near(4 * lit, seconds_to_notice(scene(), 6.5), 0.5)
    local world = scene()
    world:input("guard", { flashlight = true })
    assert.near(lit, seconds_to_notice(world, 6.5), 0.2)
  end)

  it("leaves that time alone in a level with only dark groups", function()
    local cellar = { all = { x = 0, y = 0, w = 42, h = 22, light = 0 } }
    assert.equal(
      seconds_to_notice(scene { light = false, lamps = false }, 6.5),
      seconds_to_notice(scene { light = false, lamps = false, groups = cellar }, 6.5)
    )
  end)
end)
