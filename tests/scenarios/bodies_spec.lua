local heist = require "heist"
local support = require "support"

local sentry, press, until_skill = heist.sentry, heist.press, heist.until_skill

local LOCKER = { x = 10.5, y = 1.5, tags = { "hiding_place" } }

local function until_awake(world, name, seconds)
  return support.run_until(world, seconds, function() return world:inspect(name).alive end)
end

describe("a guard who is knocked out", function()
  it("lies still, comes round by itself, and raises the alarm", function()
    local world, folder = heist.world { sentry("victim", 10.5, 10.5, 0) }
    world:set_param("knock_out.out_for", 20)
    heist.knock_out(world, "victim")
    world:teleport("player", 1.5, 20.5)
    heist.assert_durable(world, folder, 10)
    assert.same({ false, 100 }, { world:inspect("victim").alive, world:inspect("victim").health })
    assert.near(9, until_awake(world, "victim", 20), 0.5)
    assert.is_truthy(until_skill(world, "victim", "search", 5))
    assert.is_true(heist.barks(world).come_round)
    support.assert_clean(world)
  end)

  it("is woken by one who finds it, as often as that happens", function()
    local world =
      heist.world({ sentry("victim", 10.5, 10.5, 180), sentry("finder", 35.5, 2.5, 180) })
    for _ = 1, 2 do
      heist.knock_out(world, "victim")
      world:teleport("player", 1.5, 20.5)
      world:teleport("finder", 16.5, 10.5, 180)
      assert.is_truthy(until_skill(world, "finder", "rouse", 3))
      assert.is_truthy(until_awake(world, "victim", 10))
      assert.is_truthy(until_skill(world, "finder", "search", 2))
      assert.is_truthy(
        support.run_until(
          world,
          200,
          function()
            return support.count_in_skill(world, "stand") == 2
              and support.distance(world:inspect "finder", { x = 35.5, y = 2.5 }) < 1
              and support.distance(world:inspect "victim", { x = 10.5, y = 10.5 }) < 1
          end
        )
      )
    end
    support.assert_clean(world)
  end)

  it("may have been knocked out by a player whose takedown kills", function()
    local world = heist.world(
      { sentry("victim", 10.5, 10.5, 0) },
      { player = { archetype = "player", x = 9.5, y = 10.5 } }
    )
    press(world, "knock_out")
    assert.is_true(world:inspect("victim").unconscious)
  end)

  it("may be spared by its rule of harm", function()
    local world = heist.world({ sentry("victim", 10.5, 10.5, 0, { archetype = "helmet" }) }, nil, {
      ["archetypes/helmet.lua"] = [[return { extends = "guard",
        rules = { harm = function(_, harm) if harm.kind == "knockout" then return false end end } }]],
    })
    world:teleport("player", 9.5, 10.5, 0)
    press(world, "takedown")
    assert.is_true(world:inspect("victim").alive)
  end)
end)

describe("a body", function()
  local function burdened(more, other)
    local world, folder = heist.world({ sentry("victim", 10.5, 6.5, 0), other }, more)
    heist.knock_out(world, "victim")
    press(world, "carry")
    assert.equal("victim", world:inspect("player").burden)
    return world, folder
  end

  it("is dragged slowly and smoothly, round a corner, and stays where it is put down", function()
    local world, folder = burdened { marks = { { "#", 12, 7, 6, 6 } } }
    local last = world:inspect "victim"
    for _, leg in ipairs { { move_y = 1, sprint = true, 6 }, { move_x = 1, 3 } } do
      world:input("player", { move_x = leg.move_x, move_y = leg.move_y, sprint = leg.sprint })
      support.run_until(world, leg[1], function()
        local now = world:inspect "victim"
        assert.is_true(support.distance(now, last) < 1.3 / 60 or now.x > 10 and now.y < 7)
        assert.is_false(now.x > 12 and now.y > 7 and now.y < 13)
        last = now
      end)
    end
    heist.assert_durable(world, folder, 1)
    assert.is_true(support.distance(world:inspect "player", world:inspect "victim") < 0.8)
    press(world, "carry")
    last = world:inspect "victim"
    heist.walk(world, 20.5, 16.5)
    assert.equal(0, support.distance(last, world:inspect "victim"))
  end)

  it("gives its carrier away", function()
    local world = burdened(nil, sentry("guard", 35.5, 2.5, 0))
    world:teleport("guard", 16.5, 6.5, 180)
    world:input("guard", {})
    world:run(1.5)
    assert.equal("hostile", heist.relation(world, "guard"))
  end)

  it("goes unseen in a hiding place, until a search opens that", function()
    local world, folder =
      burdened({ points = { LOCKER } }, sentry("guard", 35.5, 2.5, 0, { squad = "other" }))
    heist.walk(world, 10.5, 2.5)
    press(world, "use")
    assert.same({ true, false }, { world:inspect("victim").hidden, world:inspect("player").hidden })
    press(world, "use")
    assert.is_false(world:inspect("player").hidden)
    world:teleport("player", 1.5, 20.5)
    world:run(1)
    world:teleport("guard", 14.5, 1.5, 180)
    heist.assert_durable(world, folder, 2)
    assert.equal("stand", world:inspect("guard").skill)
    world:console("agent:share('alarm', { x = 12.5, y = 5.5 })", "guard")
    assert.is_truthy(until_awake(world, "victim", 90))
    support.assert_clean(world)
  end)
end)

describe("a player in a hiding place", function()
  local function hidden(hunter)
    hunter.archetype = "hunter"
    local world, folder = heist.world(
      { hunter },
      { points = { LOCKER }, player = { x = 10.5, y = 2.5 } }
    )
    world:set_param("settings.damage", 0)
    world:run(0.2)
    press(world, "use")
    assert.is_true(world:inspect("player").hidden)
    return world, folder
  end

  local function until_found(world, seconds)
    return support.run_until(
      world,
      seconds,
      function() return not world:inspect("player").hidden end
    )
  end

  it("is neither seen nor heard, cannot move, and comes out where it went in", function()
    local world, folder = hidden(sentry("hunter", 35.5, 10.5, 0))
    world:run(1)
    world:teleport("hunter", 11.2, 1.5, 180)
    world:input("hunter", {})
    world:input("player", { move_y = 1, sprint = true })
    heist.assert_durable(world, folder, 3)
    assert.equal(0, world:inspect("hunter").awareness)
    assert.is_nil(world:inspect("hunter").interest)
    press(world, "use")
    assert.near(2.5, world:inspect("player").y, 0.1)
    assert.is_false(world:inspect("player").hidden)
  end)

  it("is turned out by one who saw it go in", function()
    local world = hidden(sentry("hunter", 18.5, 2.5, 180))
    assert.is_truthy(until_found(world, 8))
    assert.is_truthy(
      support.run_until(world, 3, function() return world:inspect("hunter").awareness == 1 end)
    )
    assert.equal("free", world:inspect("player").state)
    support.assert_clean(world)
  end)

  it("is found by a search that begins nearby, but not by one that begins far off", function()
    for x, found in pairs { [15.5] = true, [30.5] = false } do
      local world = hidden(sentry("hunter", 35.5, 10.5, 0))
      world:console(("agent:share('alarm', { x = %g, y = 5.5 })"):format(x), "hunter")
      assert.equal(found, until_found(world, 130) ~= nil)
      support.assert_clean(world)
    end
  end)
end)
