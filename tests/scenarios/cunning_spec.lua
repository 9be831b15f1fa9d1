-- The bots that play to win, against dummies: what they do must not depend on the hunters' wits.
local support = require "support"

local DUMMIES = support.folder {
  ["archetypes/dummy.lua"] = [[return {
    faction = "hunters", skills = { "control", "idle" }, steering = { hazard_speed = 0 },
  }]],
  ["archetypes/ox.lua"] = 'return { extends = "dummy", body = { health = 10000 } }',
}

local function dummy(name, x, y, facing, archetype)
  return { archetype = archetype or "dummy", name = name, x = x, y = y, facing = facing }
end

---A bot starts at once, at 5.5, 10.5 in a hall. `with` has the level's `marks`, `groups` and others
---as `cast`, the bot's `params`, and the `seed`.
local function hall(bot, with)
  local params = { ["bots/" .. bot .. ".dawdle"] = 0 }
  for name, value in pairs(with.params or {}) do
    params["bots/" .. bot .. "." .. name] = value
  end
  local player = { archetype = "player", name = "player", x = 5.5, y = 10.5, facing = 0 }
  local level = {
    map = support.room(40, 20, with.marks),
    groups = with.groups,
    spawns = { player, table.unpack(with.cast or {}) },
  }
  local options = { bot = bot, params = params, seed = with.seed, history = false }
  options.scripts = DUMMIES.path
  return (support.world(level, nil, options))
end

---A camper that has settled where it started, facing east, and has made its call.
local function settled(seed, params)
  params = params or {}
  params.x, params.y = 5.5, 10.5
  local world = hall("camper", { seed = seed, params = params })
  world:run(3)
  world:events()
  return world
end

local function first(world, kind, seconds)
  local found
  support.run_until(world, seconds, function()
    found = support.events(world, kind)[1]
    return found
  end)
  return found
end

describe("a bot's hands", function()
  local function seconds_to_fire(seed, x, params)
    local world <close> = settled(seed, params)
    world:spawn(dummy("it", x, 10.5))
    local tick = world:tick()
    return (first(world, "shot", 3).tick - tick) / 60
  end

  it(
    "take a person's time to fire at somebody new, even with the gun on the spot #repetitive",
    function()
      local times = {}
      for seed = 1, 12 do
        times[seed] = seconds_to_fire(seed, 12.5)
      end
      table.sort(times)
      assert.is_true(times[1] >= 0.25 and times[#times] <= 0.55 and times[1] < times[#times])
      assert.is_true(seconds_to_fire(1, 12.5, { reaction = 0, dither = 0 }) < 0.15)
    end
  )

  it(
    "take time to turn round",
    function() assert.is_true(seconds_to_fire(1, 2.5, { turn_rate = 120 }) > 1.5) end
  )

  ---How far to the south of a target, on average and at most, the pointer lies while it aims.
  local function offsets(params, input)
    local world <close> = settled(1, params)
    world:spawn(dummy("it", 15.5, input and 2.5 or 10.5, 90, "ox"))
    world:input("it", input)
    world:run(1)
    local total, most = 0, 0
    for _ = 1, 20 do
      world:step(6)
      local off = tonumber(world:console("agent:input().aim_y", "player")) - world:inspect("it").y
      total, most = total + off, math.max(most, math.abs(off))
    end
    return total / 20, most
  end

  it("trail a moving target", function()
    local running = { move_y = 1, sprint = true }
    assert.is_true(offsets({}, running) < offsets({ lag = 0 }, running) - 0.2)
  end)

  it("waver round a still one", function()
    local _, most = offsets {}
    assert.is_true(most > 0.05 and most < 0.2)
    assert.near(0, select(2, offsets { wobble = 0 }), 0.001)
  end)

  it("leave alone whoever is off the screen", function()
    local world <close> = settled(1, { screen = 10 })
    world:spawn(dummy("it", 17.5, 10.5))
    assert.is_nil(first(world, "shot", 3))
  end)
end)

it("the screen shows living enemies over walls, and only to one who is played", function()
  local cast = { dummy("near", 9.5, 10.5, 90), dummy("dead", 9.5, 12.5), dummy("far", 30.5, 10.5) }
  table.insert(cast, { archetype = "buddy", x = 4.5, y = 9.5 })
  local world <close> = hall("camper", { marks = { { "#", 7, 1, 1, 20 } }, cast = cast })
  world:damage("dead", 1000)
  world:run(0.5)
  assert.equal("1", world:console("#agent:on_screen(20)", "player"))
  assert.equal('"near"', world:console("agent:on_screen(20)[1].agent.name", "player"))
  assert.equal("0", world:console("#agent:on_screen(20)", "near"))
end)

describe("the camper", function()
  local MARKS = { { "#", 14, 1, 1, 20 }, { ".", 14, 9 }, { "=", 8, 14, 3, 1 } }
  local GROUPS = { cellar = { x = 1, y = 1, w = 6, h = 5, light = 0 } }
  local function near(value, ...)
    for _, other in ipairs { ... } do
      if math.abs(value - other) < 0.6 then return true end
    end
    return false
  end
  local FITS = {
    doorway = function(at) return near(at.x, 13.5, 15.5) and near(at.y, 7.5, 11.5) end,
    corner = function(at) return near(at.x, 1.5, 13.5, 15.5, 40.5) and near(at.y, 1.5, 20.5) end,
    dark = function(at) return at.x < 7.5 and at.y < 6.5 end,
    far = function(at) return at.x > 14 or math.abs(at.y - 9.5) < 6 end,
    cover = function(at) return support.distance(at, { x = 9.5, y = 14.5 }) < 3 end,
  }

  for place, fits in pairs(FITS) do
    it(
      "#repetitive: walks to a spot of the kind " .. place .. ", calls from it and stays",
      function()
        for seed = 1, 3 do
          local params = { place = place, scout = 20, tries = 100 }
          local world <close> =
            hall("camper", { marks = MARKS, groups = GROUPS, params = params, seed = seed })
          local taken = first(world, "tactic", 40)
          assert.equal("camp: " .. place, taken.data)
          assert.is_true(fits(taken), ("%.1f, %.1f"):format(taken.x, taken.y))
          assert.truthy(first(world, "shot", 2))
          world:run(10)
          assert.is_true(support.distance(taken, world:inspect "player") < 1)
          support.assert_clean(world)
        end
      end
    )
  end

  it("takes another kind of spot on a level with no darkness, and says which", function()
    local world <close> = hall("camper", { params = { place = "dark", tries = 10 } })
    assert.not_equal("camp: dark", first(world, "tactic", 40).data)
  end)

  it("steps out of a harmful cloud, and goes back once that is over", function()
    local world <close> = settled(1)
    world:spawn { archetype = "buddy", name = "clumsy", x = 15.5, y = 10.5 }
    world:console('agent:supply("spore_sac", 1)', "clumsy")
    world:console('agent:throw("spore_sac", { x = 5.5, y = 10.5 })', "clumsy")
    local function metres_off()
      return support.distance(world:inspect "player", { x = 5.5, y = 10.5 })
    end
    world:run(3)
    for _ = 1, 20 do
      world:run(0.1)
      assert.is_true(metres_off() > 1.9)
    end
    world:run(5)
    assert.is_true(metres_off() < 0.6)
  end)

  it("is put on its spot only if a param says so", function()
    local walker <close> = hall("camper", { params = { x = 35.5, y = 10.5 } })
    local placed <close> = hall("camper", { params = { x = 35.5, y = 10.5, placed = true } })
    assert.is_true(first(walker, "tactic", 20).tick > 600)
    assert.is_true(first(placed, "tactic", 20).tick < 30)
  end)

  it("says so if the spot that it is given is in a wall", function()
    local world <close> = hall("camper", { marks = MARKS, params = { x = 14.5, y = 3.5 } })
    world:run(1)
    assert.matches("cannot walk to its spot, at x = 14.5 and y = 3.5", world:errors()[1], 1, true)
  end)
end)

it("the lurer throws its one brick, fetches it and throws it again", function()
  local cast = { dummy("it", 18.5, 10.5, 0) }
  local world <close> = hall("lurer", { cast = cast, params = { patience = 2, pounce = 0 } })
  assert.equal("brick", first(world, "threw", 10).detail)
  assert.truthy(first(world, "picked_up", 15))
  assert.equal("brick", first(world, "threw", 15).detail)
end)

it("the lurer knifes a guard who comes close and turns his back", function()
  local world <close> = hall("lurer", { cast = { dummy("it", 18.5, 10.5, 0) } })
  first(world, "threw", 10)
  local me = world:inspect "player"
  world:teleport("it", me.x + 3, me.y, 0)
  assert.equal("blow", first(world, "hit", 4).detail)
  assert.is_false(world:inspect("it").alive)
end)

describe("the knifer", function()
  local CAST = { dummy("a", 18.5, 9.5, 0), dummy("b", 19.5, 11.5, 270), dummy("c", 20.5, 9.5, 90) }

  it("kills a group in smoke, with no shot", function()
    local world <close> = hall("knifer", { cast = CAST })
    assert.equal("smoke_bomb", first(world, "threw", 10).detail)
    assert.is_nil(first(world, "shot", 12))
    for _, each in ipairs(CAST) do
      assert.is_false(world:inspect(each.name).alive)
    end
  end)

  it("hides in its own smoke from one who has found it, and shoots out of that", function()
    local world <close> =
      hall("knifer", { cast = { dummy("it", 20.5, 10.5, 180) }, params = { dawdle = 600 } })
    assert.is_true(support.distance(first(world, "threw", 5), world:inspect "player") < 2)
    world:run(5)
    assert.equal('"smoke"', world:console("agent:cloud()", "player"))
    assert.is_false(world:inspect("it").alive)
  end)

  it("has only the bombs that its param gives it", function()
    local world <close> = hall("knifer", { cast = CAST, params = { smoke_bombs = 0 } })
    assert.is_nil(first(world, "threw", 10))
  end)
end)

it("the kiter shoots, runs from one who has found it, and shoots again", function()
  local world <close> = hall("kiter", { cast = { dummy("it", 10.5, 10.5, 180, "ox") } })
  assert.truthy(first(world, "shot", 2))
  local function is_away() return support.distance(world:inspect "player", world:inspect "it") > 9 end
  assert.truthy(support.run_until(world, 8, is_away))
  world:events()
  assert.truthy(first(world, "shot", 15))
end)

it("the kiter lies low after running, if it is told to", function()
  local cast = { dummy("it", 10.5, 10.5, 180, "ox") }
  local world <close> = hall("kiter", { cast = cast, params = { lie_low = 60 } })
  world:run(4)
  world:teleport("it", 39.5, 10.5, 0)
  world:run(10)
  world:events()
  assert.is_nil(first(world, "shot", 30))
  assert.is_true(world:inspect("player").crouching)
end)

describe("the mixer", function()
  local function tactics(seed, params)
    local cast = { dummy("it", 12.5, 10.5, 180, "ox") }
    params.spell, params.placed, params.rounds = 4, true, 200
    local world <close> = hall("mixer", { cast = cast, seed = seed, params = params })
    world:run(120)
    assert.same({}, world:errors())
    assert.is_true(support.survives_restore(world, 2, DUMMIES.path))
    local names = {}
    for index, event in ipairs(support.events(world, "tactic")) do
      names[index] = event.data:match "%a+"
    end
    return table.concat(names, " ")
  end

  it("takes up every tactic, in an order that the seed gives", function()
    local one, other = tactics(1, {}), tactics(2, {})
    assert.not_equal(one, other)
    for _, name in ipairs { "camp", "lure", "smoke", "kite" } do
      assert.matches(name, one .. other)
    end
  end)

  it(
    "keeps to the tactics that it is given",
    function() assert.matches("^kite[kite ]*$", tactics(1, { tactics = { "kite" } })) end
  )
end)
