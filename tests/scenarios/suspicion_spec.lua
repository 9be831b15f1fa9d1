local heist = require "heist"
local support = require "support"

local sentry, relation, until_skill = heist.sentry, heist.relation, heist.until_skill

-- The guard looks west, over the edge of the office at x = 21.
local function guarded(player, others)
  return heist.world(
    { sentry("guard", 29.5, 10.5, 180), table.unpack(others or {}) },
    { player = player }
  )
end

local function reason(world) return world:console("agent:suspicion(level:agent 'player')", "guard") end

describe("a guard", function()
  it("ignores a visitor on public ground, however noisy", function()
    local world = heist.world({ sentry("guard", 15.5, 10.5, 180) }, {
      marks = { { "#", 10, 1, 1, 20 }, { "+", 10, 10 } },
      player = { x = 7.5, y = 10.5 },
    })
    world:input("player", { move_x = 1, sprint = true })
    assert.is_nil(
      support.run_until(world, 2, function() return world:inspect("guard").interest end)
    )
    assert.is_true(world:inspect("player").x > 11)
    assert.equal(0, world:inspect("guard").awareness)
    assert.matches("on public ground", reason(world))
  end)

  it("warns a trespasser, and attacks one who stays", function()
    local world, folder = guarded { x = 23.5, y = 10.5 }
    assert.is_truthy(until_skill(world, "guard", "challenge", 3))
    assert.matches("trespassing in office", reason(world))
    world:run(1)
    assert.is_true(heist.barks(world).warning)
    heist.assert_durable(world, folder, 2)
    assert.equal("neutral", relation(world, "guard"))
    assert.equal(100, world:inspect("player").health)
    assert.is_truthy(
      support.run_until(world, 10, function() return world:inspect("player").health < 100 end)
    )
    support.assert_clean(world)
  end)

  it("lets a trespasser walk out, but not come back", function()
    local world = guarded { x = 23.5, y = 10.5 }
    assert.is_truthy(until_skill(world, "guard", "challenge", 3))
    heist.walk(world, 18.5, 10.5)
    assert.is_nil(until_skill(world, "guard", "investigate", 20))
    assert.is_true(heist.barks(world).warned_off)
    assert.same({ "neutral", "stand" }, { relation(world, "guard"), world:inspect("guard").skill })
    heist.walk(world, 24.5, 10.5)
    world:run(2)
    assert.equal("hostile", relation(world, "guard"))
    support.assert_clean(world)
  end)

  it("goes after a trespasser who slips off, and does not doubt its own eyes", function()
    local world = heist.world({ sentry("guard", 29.5, 10.5, 180) }, {
      marks = { { "#", 36, 1, 1, 20 } },
      player = { x = 23.5, y = 10.5 },
    })
    assert.is_truthy(until_skill(world, "guard", "challenge", 3))
    world:teleport("player", 39.5, 1.5)
    world:run(2)
    world:events()
    assert.is_truthy(until_skill(world, "guard", "investigate", 6))
    assert.is_truthy(until_skill(world, "guard", "stand", 20))
    assert.same({ slipped_off = true, uneasy = true }, heist.barks(world))
    support.assert_clean(world)
  end)

  it("does not block the door that a trespasser must leave by", function()
    local world = heist.world({ sentry("guard", 18.5, 10.5, 0) }, {
      marks = { { "#", 21, 1, 1, 20 }, { "/", 21, 10 } },
      player = { x = 24, y = 10.5 },
    })
    assert.is_truthy(until_skill(world, "guard", "challenge", 3))
    world:run(3.5)
    assert.is_true(support.distance(world:inspect "guard", { x = 21.5, y = 10.5 }) > 1.4)
    heist.walk(world, 20.2, 10.5)
    world:run(8)
    assert.equal("neutral", relation(world, "guard"))
  end)

  it("drops a suspicion that it was too busy to act on", function()
    local world = guarded { x = 23.5, y = 10.5 }
    world:input("guard", {})
    world:run(3)
    world:teleport("player", 1.5, 1.5)
    world:run(1)
    world:input("guard", nil)
    assert.is_nil(until_skill(world, "guard", "challenge", 2))
  end)

  it("is taken in by a uniform, except at close quarters", function()
    local world = guarded { x = 24.5, y = 10.5, inventory = { uniform = 1 } }
    assert.is_nil(until_skill(world, "guard", "challenge", 8))
    assert.matches("taken in by the uniform", reason(world))
    heist.walk(world, 27.5, 10.5)
    assert.matches("an unknown face", reason(world))
    assert.is_true(until_skill(world, "guard", "challenge", 8) > 1.5)
    heist.walk(world, 24.5, 10.5)
    assert.matches("trespassing", reason(world))
  end)

  for crime, commit in pairs {
    ["pointing a gun"] = function(world) world:input("player", { aim = true }) end,
    ["carrying stolen goods"] = function(world) heist.walk(world, 19.5, 10.5) end,
  } do
    it("gives no warning to one who is " .. crime, function()
      local world = heist.world({ sentry("guard", 26.5, 10.5, 180) }, {
        player = { x = 17.5, y = 10.5 },
        items = { { kind = "exhibit", x = 19.5, y = 10.5 } },
      })
      commit(world)
      world:run(0.3)
      assert.matches(crime, reason(world))
      world:run(1.5)
      assert.equal("hostile", relation(world, "guard"))
      assert.is_nil(heist.barks(world).warning)
    end)
  end

  it("turns on whoever hurts it, and so do those whom it tells, but not those far off", function()
    local world = heist.world {
      sentry("guard", 9.5, 18.5, 0),
      sentry("near", 14.5, 10.5, 0),
      sentry("far", 40.5, 1.5, 0),
    }
    world:damage("guard", 10, "player")
    world:run(0.8)
    assert.same(
      { "hostile", "hostile", "neutral" },
      { relation(world, "guard"), relation(world, "near"), relation(world, "far") }
    )
  end)

  it("makes an enemy of whoever it hears a colleague firing at", function()
    local world = heist.world { sentry("guard", 9.5, 18.5, 180), sentry("far", 33.5, 8.5, 0) }
    world:damage("guard", 10, "player")
    assert.is_truthy(
      support.run_until(world, 5, function() return world:inspect("far").target ~= nil end)
    )
    world:run(0.2)
    assert.equal("hostile", relation(world, "far"))
  end)

  it("still loads when a game has replaced the stock hunter and takedown", function()
    local world = support.world({ map = support.room(3, 3) }, {
      ["archetypes/hunter.lua"] = 'return { faction = "hunters", skills = { "stand" } }',
      ["behaviors/take_down.lua"] = "return { args = { victim = 'Whom' } }",
    })
    world:spawn { archetype = "guard", x = 1.5, y = 1.5 }
    world:run(1)
    assert.same({}, world:errors())
  end)

  it("blames whoever stands over a colleague as it falls", function()
    local world = heist.world { sentry("guard", 15.5, 10.5, 180), sentry("victim", 9.5, 10.5, 270) }
    heist.knock_out(world, "victim")
    assert.equal("hostile", relation(world, "guard"))
  end)
end)

describe("relations", function()
  it("change between factions in play, and back", function()
    local world, folder = guarded { x = 19.5, y = 10.5 }
    world:set_param("settings.damage", 0)
    world:console "level:set_relation('guards', 'thieves', 'hostile')"
    assert.is_truthy(
      support.run_until(world, 4, function() return world:inspect("guard").target end)
    )
    heist.assert_durable(world, folder, 2)
    world:console "level:set_relation('guards', 'thieves', 'neutral')"
    assert.is_truthy(until_skill(world, "guard", "stand", 20))
  end)

  it("follow an agent who changes sides", function()
    local world = guarded { x = 24.5, y = 10.5 }
    world:console("agent:set_faction 'guards'", "player")
    assert.is_nil(until_skill(world, "guard", "challenge", 5))
    assert.equal("ally", relation(world, "guard"))
    assert.matches("Did you mean", world:console("agent:set_faction 'gards'", "player"))
  end)
end)

describe("a civilian", function()
  -- A wall hides the guard, in the west, from the office.
  local function with_clerk(player, guard)
    local cast = { sentry("clerk", 33.5, 4.5, 180, { archetype = "civilian" }) }
    cast[2] = guard ~= false and sentry("guard", 8.5, 4.5, 180) or nil
    return heist.world(cast, { player = player, marks = { { "#", 15, 1, 1, 12 } } })
  end

  it("tells a guard of a trespasser, who comes to see, and is nobody's enemy", function()
    local world, folder = with_clerk { x = 27.5, y = 4.5 }
    assert.is_truthy(until_skill(world, "clerk", "report", 4))
    heist.assert_durable(world, folder, 2)
    assert.equal("stand", world:inspect("guard").skill)
    assert.is_truthy(until_skill(world, "guard", "investigate", 25))
    assert.is_truthy(until_skill(world, "guard", "challenge", 25))
    assert.equal("neutral", relation(world, "clerk"))
    support.assert_clean(world)
  end)

  it("runs to report a crime, and then hides", function()
    local world = with_clerk { x = 27.5, y = 4.5, inventory = { exhibit = 1 } }
    world:set_param("settings.damage", 0)
    assert.is_truthy(until_skill(world, "clerk", "report", 3))
    assert.equal("neutral", relation(world, "guard"))
    assert.is_truthy(until_skill(world, "clerk", "take_refuge", 15))
    assert.equal("hostile", relation(world, "guard"))
    assert.is_truthy(
      support.run_until(world, 15, function() return world:inspect("clerk").crouching end)
    )
    support.assert_clean(world)
  end)

  it("tells its tale once, though the criminal stays in view", function()
    local world = heist.world(
      { sentry("clerk", 16.5, 4.5, 180, { archetype = "civilian" }), sentry("guard", 18.5, 4.5, 0) },
      { player = { x = 11.5, y = 4.5, inventory = { exhibit = 1 } } }
    )
    world:set_param("settings.damage", 0)
    world:run(40)
    local tales = 0
    for _, event in ipairs(support.events(world, "skill")) do
      if event.detail == "report" then tales = tales + 1 end
    end
    assert.equal(1, tales)
  end)

  it("gets over a crime that it has nobody to tell of", function()
    local world = with_clerk({ x = 27.5, y = 4.5, inventory = { exhibit = 1 } }, false)
    assert.is_truthy(until_skill(world, "clerk", "take_refuge", 3))
    world:teleport("player", 1.5, 1.5)
    world:run(40)
    assert.equal("stand", world:inspect("clerk").skill)
  end)

  it("runs from a shot if there is no guard, and goes back when it has calmed down", function()
    local world = with_clerk(nil, false)
    local shot = { x = 30.5, y = 4.5 }
    world:noise("gunshot", shot.x, shot.y)
    world:run(6)
    assert.is_true(support.distance(world:inspect "clerk", shot) > 7)
    assert.is_true(world:inspect("clerk").crouching)
    assert.is_truthy(until_skill(world, "clerk", "stand", 30))
    support.assert_clean(world)
  end)
end)
