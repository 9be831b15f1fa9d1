local support = require "support"

local FILES = {
  ["archetypes/statue.lua"] = 'return { faction = "hunters", skills = { "stare" } }',
  ["skills/stare.lua"] = "return {}",
  ["levels/listen.lua"] = [[return { on = {
    used = function(self, level, event) level:finish(event.agent.name .. " " .. event.detail) end,
  } }]],
}
local SCRIPTS = support.folder(FILES).path

-- The player stands at (5.5, 5.5), facing along +x.
local function yard(level, ...)
  level.map = level.map or support.room(30, 10)
  level.spawns = { { archetype = "player", x = 5.5, y = 5.5 }, ... }
  return (support.world(level, nil, { scripts = SCRIPTS }))
end

local function guard(x, facing, name)
  return { archetype = "statue", name = name or "guard", x = x, y = 5.5, facing = facing }
end

local function press(world, input, seconds)
  world:input("player", input)
  world:run(seconds or 0.1)
  assert.same({}, world:errors())
  return world:inspect "player"
end

describe("the player", function()
  it("cannot sprint for a second after a wound", function()
    local world = yard {}
    local function pace(seconds)
      local from = world:inspect("player").x
      world:run(seconds)
      return (world:inspect("player").x - from) / seconds
    end
    press(world, { move_x = 1, sprint = true }, 1)
    world:damage("player", 1)
    world:run(0.9)
    assert.near(2.4, pace(0.4), 0.1)
    world:run(0.7)
    assert.near(5, pace(0.4), 0.1)
  end)

  it("kills a guard with three shots, with no need to aim first", function()
    local world = yard({}, guard(1.5, 0))
    for shot = 1, 3 do
      assert.is_true(world:inspect("guard").alive)
      local player = press(world, { fire = true, aim_x = 1.5, aim_y = 5.5 }, 0.6)
      assert.equal(8 - shot, player.weapon.rounds)
    end
    assert.is_false(world:inspect("guard").alive)
    assert.is_false(press(world, {}, 1).weapon.aiming)
  end)

  it("fires in the very tick, and straight ahead, when it is aiming", function()
    local world = yard({}, guard(10, 0))
    assert.is_true(press(world, { aim = true }, 1).weapon.aiming)
    press(world, { aim = true, fire = true }, 1 / 60)
    assert.equal(66, world:inspect("guard").health)
  end)

  it("walks more slowly while aiming", function()
    assert.near(2.4, press(yard {}, { move_x = 1 }, 1).speed, 0.01)
    assert.near(1.6, press(yard {}, { move_x = 1, aim = true }, 1).speed, 0.01)
  end)

  it("rises to shoot over its cover, and ducks again", function()
    local world = yard({ map = support.room(30, 10, { { "=", 6, 4, 1, 3 } }) }, guard(10, 0))
    assert.is_true(press(world, { crouch = true }).crouching)
    assert.is_false(press(world, { crouch = true, fire = true }, 0.5).crouching)
    assert.equal(66, world:inspect("guard").health)
    world:run(1)
    assert.is_true(world:inspect("player").crouching)
  end)

  it("reloads when told to, or when it pulls the trigger on nothing", function()
    local world = yard {}
    press(world, { fire = true }, 0.5)
    assert.is_true(press(world, { reload = true }).weapon.reloading)
    assert.equal(23, press(world, {}, 2).weapon.spare)
    for _ = 1, 8 do
      assert.is_false(press(world, { fire = true }, 0.5).weapon.reloading)
    end
    assert.is_true(press(world, { fire = true }).weapon.reloading)
  end)

  it("swaps weapons, takes ammunition from its own kind, and drops", function()
    local world = yard {
      items = {
        { kind = "pistol", x = 5.6, y = 5.5, spare = 0 },
        { kind = "rifle", x = 6, y = 5.5 },
      },
    }
    assert.equal(32, press(world, { use = true }).weapon.spare)
    assert.equal("rifle", press(world, { use = true }).weapon.kind)
    assert.equal(32, press(world, { use = true }).weapon.spare)
    assert.is_nil(press(world, { drop = true }).weapon)
    assert.is_nil(press(world, { fire = true, aim = true, reload = true }, 1).weapon)
  end)

  it("uses a point that it can touch", function()
    local function outcome(x)
      local world = yard {
        map = support.room(30, 10, { { "#", 6, 5 } }),
        script = "listen",
        points = { { name = "switch", x = x, y = 5.5 } },
      }
      press(world, { use = true })
      return world:outcome()
    end
    assert.equal("player switch", outcome(6.5))
    assert.is_nil(outcome(7))
    assert.is_nil(outcome(3))
  end)

  it("takes down an unaware guard from behind, in silence, and is busy for a second", function()
    for _, button in ipairs { "takedown", "strike" } do
      local world = yard({}, guard(6.7, 0), guard(9, 0, "other"))
      press(world, { [button] = true, move_y = 1 }, 0.9)
      assert.is_false(world:inspect("guard").alive)
      assert.near(5.5, world:inspect("player").y, 0.05)
      assert.is_nil(world:inspect("other").interest)
      world:run(1)
      assert.is_true(world:inspect("player").y > 7)
    end
  end)

  it("cannot take down one that faces it, has noticed it, or is out of reach", function()
    for _, case in ipairs { { 6.7, 180, 0 }, { 6.3, 0, 1.5 }, { 7.5, 0, 0 } } do
      local world = yard({}, guard(case[1], case[2]))
      world:run(case[3])
      press(world, { takedown = true }, 1.5)
      assert.equal(100, world:inspect("guard").health)
    end
  end)

  it("strikes aloud, and no faster for pressing faster", function()
    local world = yard({}, guard(6.7, 180), guard(9, 0, "other"))
    for _ = 1, 5 do
      press(world, { strike = true })
    end
    assert.equal(66, world:inspect("guard").health)
    assert.equal("blow", world:inspect("other").interest.kind)
  end)

  it("throws what it has in hand: a bottle is louder than a brick, and breaks", function()
    local function thrown(presses)
      local map = support.room(40, 10)
      local world =
        yard({ map = map, items = { { kind = "bottle", x = 5.5, y = 5.5 } } }, guard(30, 0))
      world:run(0.2)
      for _ = 1, presses do
        press(world, { next_item = true })
      end
      local left = press(world, { throw = true, aim_x = 8, aim_y = 5.5 }, 1).in_hand
      local heard = world:inspect("guard").interest
      return { left, heard and heard.kind or "nothing", press(world, { move_x = 1 }, 2).items }
    end
    assert.same({ "bottle", "nothing", { brick = 1, bottle = 1 } }, thrown(2))
    assert.same({ "brick", "bottle", { brick = 1, bottle = 0 } }, thrown(1))
  end)

  it("heals with a medkit, up to full health", function()
    local kit = { kind = "medkit", x = 5.5, y = 5.5 }
    local world = yard { items = { kit, kit } }
    world:damage("player", 70)
    world:run(0.3)
    assert.equal("medkit", press(world, { next_item = true }).in_hand)
    assert.equal(80, press(world, { throw = true }).health)
    assert.equal(100, press(world, { throw = true }).health)
    assert.equal("brick", world:inspect("player").in_hand)
  end)
end)
