-- What the characters do about a player who tries to make fools of them.
local support = require "support"

local function hunter(name, x, y, facing, more)
  local spawn = { archetype = "hunter", name = name, x = x, y = y, facing = facing or 0 }
  for key, value in pairs(more or {}) do
    spawn[key] = value
  end
  return spawn
end

---A hall of 44 by 20, with a player at a place. `setup` may have marks, groups, items, files, params,
---a seed and the player's weapon.
local function hall(x, y, cast, setup)
  setup = setup or {}
  local level = {
    map = support.room(44, 20, setup.marks),
    groups = setup.groups,
    items = setup.item and { { kind = setup.item, x = x, y = y } },
    spawns = { { archetype = "player", x = x, y = y, weapon = setup.weapon }, table.unpack(cast) },
  }
  return support.world(
    level,
    setup.files,
    { params = setup.params, seed = setup.seed, history = false }
  )
end

local HARMLESS = { damage = 0 }
local GRASS = { '"', 1, 1, 8, 20 }

---Runs for a time, calling `each` ten times a second. Gives a function that lists the events of a
---kind, with a detail if one is given, that were not the player's.
local function watch(world, seconds, each)
  local seen = {}
  for _ = 1, seconds * 10 do
    if each then each() end
    world:step(6)
    for _, event in ipairs(world:events()) do
      seen[#seen + 1] = event
    end
  end
  return function(kind, detail)
    local found = {}
    for _, event in ipairs(seen) do
      local wanted = event.kind == kind and (not detail or event.detail == detail)
      if wanted and event.agent ~= "player" then found[#found + 1] = event end
    end
    return found
  end
end

local function who(events)
  local names, listed = {}, {}
  for _, event in ipairs(events) do
    if not listed[event.agent] then
      names[#names + 1], listed[event.agent] = event.agent, true
    end
  end
  table.sort(names)
  return names
end

local function firing_at(world, x, y)
  return function() world:input("player", { aim = true, fire = true, aim_x = x, aim_y = y }) end
end

describe("a hunter with no clear shot", function()
  it("moves until it has one, when an ally stands beyond the target", function()
    local world <close> = hall(
      20.5,
      10.5,
      { hunter("a", 16.5, 10.5, 0), hunter("b", 24.5, 10.5, 180) },
      { params = HARMLESS }
    )
    world:input("player", { crouch = true })
    assert.same({ "a", "b" }, who(watch(world, 12) "shot"))
    support.assert_clean(world)
  end)

  it("is told the same about its shot, whether its gun is down or has just come up", function()
    local asks = [[return { update = function(_, agent)
      local mark = { x = 4.5, y = 10.5 }
      agent:aim(nil)
      local down = agent:has_shot(mark)
      agent:aim(mark)
      agent.memory.answers = { down, (agent:has_shot(mark)) }
    end }]]
    local files = {
      ["skills/ask.lua"] = asks,
      ["archetypes/asker.lua"] = 'return { extends = "hunter", skills = { "ask" } }',
    }
    for aside, expected in pairs { [0.5] = false, [1.3] = false, [2.5] = true } do
      local cast = {
        { archetype = "asker", name = "a", x = 24.5, y = 10.5 },
        hunter("b", 12.5, 10.5 + aside, 90),
      }
      local world <close> = hall(40.5, 2.5, cast, { files = files })
      world:run(0.3)
      assert.same({ expected, expected }, world:inspect("a").memory.answers)
    end
  end)

  it("has none while an ally's shoulder shows round a corner behind the target", function()
    local files = {
      ["skills/ask.lua"] = [[return { update = function(_, agent)
        agent.memory.why = select(2, agent:has_shot { x = 14.5, y = 9.9 })
      end }]],
      ["archetypes/asker.lua"] = 'return { extends = "hunter", skills = { "ask" } }',
      ["archetypes/statue.lua"] = 'return { faction = "hunters", skills = { "idle" } }',
    }
    for y, expected in pairs { [9.8] = "ally in the way", [9.3] = false } do
      local cast = {
        { archetype = "asker", name = "a", x = 24.5, y = 10.5 },
        { archetype = "statue", x = 10.5, y = y },
      }
      local marks = { { "#", 11, 1, 1, 9 } }
      local world <close> = hall(40.5, 2.5, cast, { files = files, marks = marks })
      world:run(0.3)
      assert.equal(expected, world:inspect("a").memory.why or false)
    end
  end)

  it("steps round a bystander", function()
    local cast =
      { hunter("a", 14.5, 10.5, 180), { archetype = "bystander", name = "b", x = 9.5, y = 10.5 } }
    local files = { ["archetypes/bystander.lua"] = 'return { skills = { "idle" } }' }
    local world <close> = hall(4.5, 10.5, cast, { files = files, params = HARMLESS })
    local events = watch(world, 10)
    assert.is_true(#events "shot" > 3)
    assert.same({}, events "hit")
    support.assert_clean(world)
  end)

  it("goes in with its hands where there is no room to step aside", function()
    local marks = { { "#", 1, 1, 44, 9 }, { "#", 1, 11, 44, 10 } }
    local cast = { hunter("a", 14.5, 10.5, 0), hunter("b", 26.5, 10.5, 180) }
    local world <close> = hall(20.5, 10.5, cast, { marks = marks, params = HARMLESS })
    assert.is_true(#watch(world, 14)("skill", "melee") > 0)
    support.assert_clean(world)
  end)
end)

describe("an attack from hiding", function()
  local function pair() return { hunter("a", 15.5, 10.5, 0), hunter("b", 24.5, 4.5, 0) } end

  it("with a brick sets the victim and its friends searching, with no talk of rats", function()
    local world <close> = hall(6.5, 10.5, pair(), { marks = { GRASS }, params = HARMLESS })
    support.throw(world, "brick", world:inspect "a")
    local events = watch(world, 14)
    assert.same({ "a" }, who(events("bark", "attacked")))
    assert.same({ "a", "b" }, who(events("skill", "search")))
    assert.same({}, events("bark", "nothing"))
    support.assert_clean(world)
  end)

  it("with smoke drives them out of it, and they stay out", function()
    local world <close> =
      hall(6.5, 10.5, pair(), { marks = { GRASS }, item = "smoke_bomb", params = HARMLESS })
    support.throw(world, "smoke_bomb", { x = 16, y = 10.5 })
    local events = watch(world, 3.5)
    assert.same({ "a" }, who(events("bark", "smoke")))
    assert.same({ "a", "b" }, who(events("skill", "search")))
    watch(world, 7, function()
      for _, name in ipairs { "a", "b" } do
        assert.is_true(support.distance(world:inspect(name), { x = 16, y = 10.5 }) > 3.5)
      end
    end)
    support.assert_clean(world)
  end)

  it("with smoke, in the middle of another fight, is looked into when that is over", function()
    local cast = { hunter("a", 22.5, 10.5, 180), { archetype = "decoy", x = 14.5, y = 14.5 } }
    cast[2].name = "decoy"
    local world <close> = hall(6.5, 6.5, cast, {
      marks = { GRASS },
      item = "smoke_bomb",
      files = { ["archetypes/decoy.lua"] = 'return { faction = "infected", skills = { "idle" } }' },
      params = HARMLESS,
    })
    world:input("player", { crouch = true })
    world:run(3)
    assert.equal("decoy", world:inspect("a").target)
    support.throw(world, "smoke_bomb", { x = 13, y = 8 })
    assert.same({ "a" }, who(watch(world, 2)("bark", "smoke")))
    world:set_param("damage", 1)
    world:damage("decoy", 1000)
    assert.same({ "a" }, who(watch(world, 8)("skill", "search")))
  end)

  it(
    "that kills a friend in view, or close beside it, raises the alarm and is no news after",
    function()
      for _, at in ipairs { { 22.5, 10.5, 180 }, { 17, 10.5, 0 } } do
        local cast = { hunter("a", 15.5, 10.5), hunter("b", table.unpack(at)) }
        local world <close> = hall(2.5, 2.5, cast, { marks = { GRASS } })
        world:input("player", { crouch = true })
        world:damage("a", 1000)
        local events = watch(world, 12)
        assert.same({ "b" }, who(events("bark", "man_down")))
        assert.same({ "b" }, who(events("skill", "search")))
        assert.same({}, events("bark", "body"))
      end
    end
  )

  it("that kills one well behind its back does not", function()
    local world <close> = hall(2.5, 2.5, { hunter("a", 15.5, 10.5), hunter("b", 21.5, 10.5) })
    world:damage("a", 1000)
    assert.same({}, watch(world, 12) "witnessed")
  end)
end)

describe("hunters who cannot see a shooter", function()
  local DARK = { dark = { x = 1, y = 1, w = 14, h = 20, light = 0 } }

  it("fire back at the flash, and not at a player who keeps quiet", function()
    for fires, expected in pairs { [true] = { "a", "b" }, [false] = {} } do
      local cast = { hunter("a", 28.5, 8.5, 180), hunter("b", 28.5, 12.5, 180) }
      local world <close> = hall(6.5, 10.5, cast, { groups = DARK, params = HARMLESS })
      local events = watch(world, 2.5, fires and firing_at(world, 28.5, 10.5))
      assert.same({}, events "spotted") -- it is too far for a flashlight
      assert.same(expected, who(events "shot"))
      assert.equal(fires, #events("bark", "firing_back") > 0)
    end
  end)

  it("light it up, if it is near enough", function()
    for lights, expected in pairs { [true] = { "a" }, [false] = {} } do
      local params = { damage = 0, ["shoot.flashlight"] = lights }
      local world <close> = hall(
        6.5,
        10.5,
        { hunter("a", 19.5, 10.5, 180) },
        { groups = DARK, params = params }
      )
      assert.same(expected, who(watch(world, 2, firing_at(world, 19.5, 11.5)) "spotted"))
    end
  end)

  it("keep its head down while one of them goes round", function()
    local cover = { { "=", 27, 9, 1, 3 }, { "=", 15, 7, 1, 7 } }
    local params = { damage = 0, ["combat_sense.flank_chance"] = 1, ["flush_out.most"] = 0 }
    assert.is_true(support.usually(function(seed)
      local cast = { hunter("a", 14.4, 8.5), hunter("b", 14.4, 10.5), hunter("c", 14.4, 12.5) }
      local world <close> = hall(28.5, 10.5, cast, { marks = cover, params = params, seed = seed })
      world:run(2.5)
      world:input("player", { crouch = true })
      world:run(1)
      world:events()
      local events = watch(world, 6)
      return #events("bark", "suppressing") > 0 and #events "shot" > 0
    end))
  end)
end)

describe("the greatest threat", function()
  local function between_two(archetype)
    local cast = {
      { archetype = archetype, name = "a", x = 20.5, y = 10.5, facing = 180 },
      { archetype = "player", name = "far", x = 36.5, y = 10.5 },
    }
    local world = hall(16.5, 10.5, cast, { params = HARMLESS })
    support.run_until(world, 10, function() return world:inspect("a").target == "player" end)
    return world
  end

  for _, archetype in ipairs { "hunter", "runner" } do
    it(("to a %s is whoever is hurting it, until that one lets up"):format(archetype), function()
      local world <close> = between_two(archetype)
      assert.equal("player", world:inspect("a").target)
      world:damage("a", 1, "far")
      world:run(0.8)
      for _ = 1, 4 do
        world:damage("a", 1, "far")
        world:run(0.6)
        assert.equal("far", world:inspect("a").target)
        world:damage("a", 1, "player")
        world:run(0.6)
        assert.equal("far", world:inspect("a").target)
      end
      for _ = 1, 4 do
        world:damage("a", 1, "player")
        world:run(0.7)
      end
      assert.equal("player", world:inspect("a").target)
    end)
  end

  it("is not called dead and done with, while another is known", function()
    local world <close> = between_two "hunter"
    world:noise("gunshot", 36.5, 10.5, "far")
    world:run(0.5)
    world:set_param("damage", 1)
    world:damage("player", 1000)
    local events = watch(world, 3)
    assert.same({}, events("bark", "killed"))
    assert.same({ "a" }, who(events("bark", "one_down")))
  end)
end)

describe("hunters at a held doorway", function()
  local DOOR = { x = 14.5, y = 9.5 }

  ---The player stands beside it, and kills the first who comes through.
  local function ambush(params, marks)
    local cast = {
      hunter("a", 18.5, 9.5),
      hunter("b", 30.5, 5.5),
      hunter("c", 31.5, 12.5),
      hunter("d", 33.5, 8.5),
    }
    local walls = { { "#", 14, 1, 1, 20 }, { ".", 14, 9 }, table.unpack(marks or {}) }
    local world = hall(12.5, 7.5, cast, { marks = walls, params = params })
    world:noise("gunshot", 12.5, 7.5, "player")
    world:run(0.5)
    world:teleport("a", DOOR.x, DOOR.y)
    world:damage("a", 1000, "player")
    world:set_param("damage", 0)
    world:events()
    return world
  end

  local function entries(world, seconds)
    local came = {}
    local events = watch(world, seconds, function()
      for _, name in ipairs { "b", "c", "d" } do
        local at = world:inspect(name)
        came[name] = came[name] or at.x < 14.5 and { time = world:tick() / 60, y = at.y } or nil
      end
    end)
    return came, events
  end

  it("hold back, and then go in together", function()
    local world <close> = ambush { ["flush_out.most"] = 0 }
    assert.same({}, (entries(world, 8)))
    local came, events = entries(world, 6)
    assert.is_true(#events("bark", "rushing") > 0)
    assert.is_true(support.count_in_skill(world, "besiege") == 0)
    assert.is_table(next(came) and came)
    support.assert_clean(world)
  end)

  it("call off a rush when the first through is cut down, and the rest are far behind", function()
    local world <close> = ambush { ["flush_out.most"] = 0 }
    assert(support.run_until(world, 12, function() return world:inspect("b").state == "rush" end))
    world:run(0.1)
    world:teleport("b", DOOR.x + 0.8, DOOR.y)
    world:set_param("damage", 1)
    world:damage("b", 1000, "player")
    world:set_param("damage", 0)
    world:teleport("c", 24.5, 12.5)
    world:teleport("d", 25.5, 5.5)
    local came = entries(world, 6)
    assert.same({}, { came.c, came.d })
  end)

  it("take another way in, if there is one", function()
    local world <close> = ambush({ ["flush_out.most"] = 0 }, { { ".", 14, 15 } })
    local _, first = next((entries(world, 15)))
    assert.is_true(first.y > 14)
  end)

  it("throw none beside a fire, since two would leave no way out", function()
    local world <close> = ambush()
    local light = 'agent:supply("firebomb", 1) agent:throw("firebomb", { x = 9, y = 9.5 })'
    world:console(light, "player")
    assert.same({}, watch(world, 6)("threw", "firebomb"))
    local unlit <close> = ambush()
    assert.equal(1, #watch(unlit, 6)("threw", "firebomb"))
  end)

  it("throw fire in, after a warning, and keep out of it themselves", function()
    local world <close> = ambush()
    local events = watch(world, 9)
    local warning, throw = events("bark", "flushing")[1], events("threw", "firebomb")[1]
    assert.is_true(throw.tick - warning.tick >= 60)
    assert.is_true(support.distance(throw, world:inspect "player") < 2.6)
    assert.equal(1, #events "threw")
    assert.same({}, events("hit", "cloud"))
    support.assert_clean(world)
  end)
end)

describe("a hunter under fire", function()
  local function harm(world, name, amount)
    world:set_param("damage", 1)
    world:damage(name, amount, "player")
    world:set_param("damage", 0)
  end

  it("dodges within two seconds, if a bystander spoils its shot", function()
    local files =
      { ["archetypes/statue.lua"] = 'return { faction = "hunters", skills = { "idle" } }' }
    local cast = { hunter("a", 24.5, 10.5, 180), { archetype = "statue", x = 15.5, y = 10.5 } }
    local params = {
      damage = 0,
      ["shift.stall"] = 60,
      ["gun_combat.patience"] = 60,
      ["gun_combat.restless"] = 60,
    }
    local world <close> = hall(18.5, 10.5, cast, { files = files, params = params })
    local dodged = support.run_until(world, 3, function()
      world:teleport("a", 24.5, 10.5)
      firing_at(world, 24.5, 10.5)()
      return world:inspect("a").state == "dodge"
    end)
    assert.is_true(dodged < 2)
  end)

  it("fights on when it is badly hurt, if the enemy is close", function()
    local function hides(metres)
      local cast = { hunter("a", 10.5 + metres, 10.5, 180) }
      local world <close> =
        hall(10.5, 10.5, cast, { marks = { { "#", 12 + metres, 4, 1, 4 } }, params = HARMLESS })
      world:run(2.5)
      world:teleport("a", 10.5 + metres, 10.5)
      world:run(0.2)
      harm(world, "a", 70)
      return #watch(world, 1.5)("skill", "hide") > 0
    end
    assert.same({ false, true }, { hides(6), hides(14) })
  end)

  it("leaves the spot where two allies have just died, and does not come back", function()
    local cast =
      { hunter("a", 16.5, 10.5, 180), hunter("b", 17.5, 9.5, 180), hunter("c", 17.5, 11.5, 180) }
    local params = { damage = 0, ["combat_sense.panic_chance"] = 0 }
    local world <close> = hall(10.5, 10.5, cast, { params = params })
    world:run(3)
    local spot = world:inspect "a"
    world:teleport("b", spot.x + 0.9, spot.y + 0.5)
    world:teleport("c", spot.x + 0.9, spot.y - 0.5)
    harm(world, "b", 1000)
    harm(world, "c", 1000)
    world:run(3)
    local events = watch(
      world,
      8,
      function()
        assert.is_true(support.distance(world:inspect "a", { x = spot.x + 0.9, y = spot.y }) > 2)
      end
    )
    assert.is_true(#events "shot" > 0)
  end)
end)

describe("a call for help", function()
  ---"a" knows of a player behind a wall, who has killed "b". "far" is out of earshot.
  local function siege(params)
    local marks = { { "#", 14, 1, 1, 20 }, { ".", 14, 9 }, { "#", 28, 1, 9, 18 } }
    local cast = { hunter("a", 20.5, 5.5, 180), hunter("b", 18.5, 9.5), hunter("far", 42.5, 2.5) }
    params["combat_sense.panic_chance"], params["flush_out.most"] = 0, 0
    local world = hall(12.5, 7.5, cast, { marks = marks, params = params })
    world:noise("gunshot", 12.5, 7.5, "player")
    world:run(0.6)
    world:teleport("b", 14.5, 9.5)
    world:damage("b", 1000, "player")
    world:set_param("damage", 0)
    return world
  end

  it("brings those who heard nothing, and tells them of the dead", function()
    local world <close> = siege {}
    assert.same({ "a" }, who(watch(world, 6)("bark", "calling")))
    assert.equal("player", world:inspect("far").target)
    assert.equal("b", world:inspect("far").memory.losses[1].who)
    support.assert_clean(world)
  end)

  it("does not carry beyond the radio's range", function()
    local world <close> = siege { ["call_for_help.range"] = 10 }
    world:run(6)
    assert.equal("stand", world:inspect("far").skill)
  end)

  it("is cut off by a hit", function()
    local world <close> = siege {}
    assert.is_true(
      support.run_until(world, 6, function() return world:inspect("a").skill == "call_for_help" end)
        < 6
    )
    world:damage("a", 1, "player")
    world:run(2.5)
    assert.equal("stand", world:inspect("far").skill)
  end)
end)

describe("an infected", function()
  local SENTRY = { sleep = { sentry = true } }
  local function sleeper()
    return { archetype = "runner", name = "r", x = 30.5, y = 10.5, params = SENTRY }
  end

  it("that is asleep comes at once for whoever wounds it", function()
    local world <close> = hall(22.5, 10.5, { sleeper() })
    world:run(1)
    world:damage("r", 5, "player")
    world:run(1.5)
    assert.equal("chase", world:inspect("r").skill)
  end)

  it("that is asleep comes at once for whoever keeps missing it", function()
    local world <close> = hall(18.5, 10.5, { sleeper() }, { params = HARMLESS })
    world:run(1)
    watch(world, 2.5, firing_at(world, 30.5, 11.8))
    assert.is_true(world:inspect("r").x < 29)
  end)

  it("is drawn to an attack that it neither saw nor heard", function()
    local world <close> =
      hall(2.5, 2.5, { { archetype = "bloater", name = "it", x = 40.5, y = 18.5 } })
    world:set_param("instinct.ignores", { hurt = true })
    world:damage("it", 1, "player")
    world:run(1)
    assert.equal("2.5", world:console("agent:fact('lure').x", "it"))
  end)

  it("that has been hurt searches on, though it forgets the place as it sets off", function()
    local world <close> =
      hall(2.5, 2.5, { { archetype = "bloater", name = "it", x = 40.5, y = 18.5 } })
    world:damage("it", 1)
    assert.truthy(
      support.run_until(world, 2, function() return world:inspect("it").state == "startle" end)
    )
    world:console("agent:forget 'lure'", "it")
    world:run(4)
    assert.equal("infected/search", world:inspect("it").skill)
  end)

  it("prowls, if a window keeps it from its prey", function()
    local cast = { { archetype = "runner", name = "r", x = 20.5, y = 10.5, facing = 180 } }
    local world <close> = hall(12.5, 10.5, cast, { marks = { { "o", 14, 1, 1, 20 } } })
    local spread = 0
    watch(world, 10, function()
      world:noise("gunshot", 12.5, 10.5, "player")
      spread = math.max(spread, math.abs(world:inspect("r").y - 10.5))
    end)
    assert.is_true(spread > 1.5)
  end)
end)

describe("bricks", function()
  it("draw one hunter, then two who look for the thrower, and then start a search", function()
    local cast = { hunter("a", 24.5, 8.5), hunter("b", 26.5, 12.5), hunter("c", 29.5, 10.5) }
    local files = {
      ["archetypes/player.lua"] = [[return { faction = "survivors", playable = true,
      skills = { "control" }, inventory = { brick = 3 } }]],
    }
    local world <close> = hall(3.5, 10.5, cast, { marks = { GRASS }, files = files })
    local function throw()
      support.throw(world, "brick", { x = 18.5, y = 10.5 })
      return watch(world, 30)
    end

    local first = throw()
    assert.equal(1, #who(first("skill", "investigate")))
    assert.same({}, first("skill", "back_up"))
    assert.same({}, first("bark", "thrown"))
    assert.equal(1, #first("bark", "nothing"))

    local second = throw()
    assert.equal(1, #who(second("skill", "investigate")))
    assert.equal(1, #who(second("skill", "back_up")))
    assert.equal(1, #second("bark", "thrown"))
    assert.same({}, second("bark", "nothing"))
    assert.same({}, second("skill", "search"))

    assert.same({ "a", "b", "c" }, who(throw()("skill", "search")))
    support.assert_clean(world)
  end)
end)

describe("a fire", function()
  ---Somebody walks east along y = 10.5, through where a fire is burning.
  local function cross(archetype, marks, steering, reasons)
    local files = {
      ["archetypes/walker.lua"] = ([[return { extends = "%s", monitors = {}, steering = { %s },
        skills = { "on_fire", "walk" } }]]):format(archetype, steering or ""),
      ["skills/walk.lua"] = [[return { update = function(_, agent)
        if skulk.time() > 1.5 then agent:go({ x = 24, y = 10.5 }, 3) end end }]],
    }
    local cast = { { archetype = "walker", name = "w", x = 11.5, y = 10.5 } }
    local world <close>, folder =
      hall(16.5, 10.5, cast, { marks = marks, files = files, item = "molotov" })
    world:run(0.3)
    world:teleport("player", 27.5, 10.5)
    support.throw(world, "molotov", { x = 16.5, y = 10.5 })
    world:run(1.3)
    assert.is_true(support.survives_restore(world, 1.5, folder.path))
    local arrived = support.run_until(world, 10, function()
      local walker = world:inspect "w"
      if reasons and walker.hazard then reasons[walker.hazard] = true end
      return walker.x > 23.5
    end)
    if #support.events(world, "afflicted") > 0 then return "burnt" end
    support.assert_clean(world)
    return arrived < 4 and "went round" or "waited"
  end

  it("is walked round", function() assert.equal("went round", cross "hunter") end)

  it(
    "is waited for, where there is no way round",
    function()
      assert.equal("waited", cross("hunter", { { "#", 1, 1, 44, 9 }, { "#", 1, 11, 44, 10 } }))
    end
  )

  it("round a corner is given room, though the wall shelters the path itself", function()
    local function gets_to(y)
      local files = {
        ["archetypes/walker.lua"] = 'return { extends = "hunter", monitors = {}, skills = { "walk" } }',
        ["skills/walk.lua"] = ([[return { update = function(_, agent)
          if skulk.time() > 1.5 then agent:go({ x = 15.5, y = %f }, 3, 0.05) end end }]]):format(
          y
        ),
      }
      local cast = { { archetype = "walker", name = "w", x = 15.5, y = 5.5 } }
      local world <close> =
        hall(24.5, 10.5, cast, { marks = { { "#", 16, 1, 1, 9 } }, files = files })
      world:console(
        'agent:supply("firebomb", 1) agent:throw("firebomb", { x = 17.5, y = 10.5 })',
        "player"
      )
      world:run(4.5)
      return world:inspect("w").y > y - 0.2
    end
    assert.same({ true, false }, { gets_to(8.2), gets_to(9.6) })
  end)

  for name, x in pairs { ["in a door that is then shut"] = 16.5, ["behind a shut door"] = 17.5 } do
    it(name .. " is kept away from", function()
      local files = {
        ["archetypes/walker.lua"] = 'return { extends = "hunter", monitors = {}, skills = { "walk" } }',
        ["skills/walk.lua"] = [[return { update = function(_, agent)
          if skulk.time() > 2 then agent:go({ x = 15.5, y = 10.5 }, 3) end end }]],
      }
      local cast = { { archetype = "walker", name = "w", x = 11.5, y = 10.5 } }
      local marks = { { "#", 16, 1, 1, 20 }, { ".", 16, 10 } }
      local world <close> = hall(24.5, 10.5, cast, { marks = marks, files = files })
      local throw = 'agent:supply("firebomb", 1) agent:throw("firebomb", { x = %f, y = 10.5 })'
      world:console(throw:format(x), "player")
      world:run(1.5)
      world:set_cell(16, 10, "+")
      local hits = watch(world, 3)("hit", "cloud")
      world:set_cell(16, 10, ".")
      assert.same({ {}, {} }, { hits, watch(world, 3)("hit", "cloud") })
    end)
  end

  it("at the foot of a ladder is waited for at the top", function()
    local files = {
      ["archetypes/walker.lua"] = 'return { extends = "hunter", monitors = {}, skills = { "walk" } }',
      ["skills/walk.lua"] = [[return { update = function(_, agent)
        if skulk.time() > 2.5 then agent:go({ x = 12, y = 4.5, z = 0 }, 3) end end }]],
    }
    local world <close> = support.world({
      storeys = {
        { map = support.room(14, 7) },
        { z = 4.5, map = support.room(14, 7, { { "_", 5, 1, 10, 7 } }) },
      },
      links = {
        { kind = "ladder", from = { x = 5.5, y = 4.5, z = 0 }, to = { x = 4.5, y = 4.5, z = 4.5 } },
      },
      spawns = {
        { archetype = "walker", name = "w", x = 2.5, y = 4.5, z = 4.5 },
        { archetype = "player", x = 12.5, y = 2.5, z = 0 },
      },
    }, files)
    world:console(
      'agent:supply("firebomb", 1) agent:throw("firebomb", { x = 6, y = 4.5, z = 0 })',
      "player"
    )
    world:run(5)
    assert.same(
      { 4.5, "waiting, with no way round" },
      { world:inspect("w").z, world:inspect("w").hazard }
    )
    assert.truthy(support.run_until(world, 20, function() return world:inspect("w").x > 11 end))
    support.assert_clean(world)
  end)

  it("is given as the reason why it waits", function()
    local reasons = {}
    cross("hunter", { { "#", 1, 1, 44, 9 }, { "#", 1, 11, 44, 10 } }, nil, reasons)
    assert.same({ ["waiting, with no way round"] = true }, reasons)
  end)

  it("catches the blind, the heedless and the slow to notice", function()
    assert.equal("burnt", cross "clicker")
    assert.equal("burnt", cross("hunter", nil, "hazard_speed = 0"))
    assert.equal("burnt", cross("hunter", nil, "hazard_delay = 5"))
  end)

  it("of a kind that clouds.lua lacks cannot be shunned", function()
    local files = {
      ["archetypes/x.lua"] = 'return { extends = "hunter", steering = { avoid_clouds = { smok = true } } }',
    }
    assert.error_matches(function() hall(3, 3, {}, { files = files }) end, 'x.lua:1.*"smoke"')
  end)
end)

describe("a guard on a post", function()
  it("glances to each side in turn, at a steady beat", function()
    local world <close> = hall(2.5, 2.5, { hunter("a", 20.5, 10.5, 0) })
    local turns, side = {}, 0
    watch(world, 40, function()
      local gaze = (world:inspect("a").gaze + 180) % 360 - 180
      local now = gaze > 30 and 1 or gaze < -30 and -1 or 0
      if now ~= 0 and side == 0 then
        table.insert(turns, { side = now, time = world:tick() / 60 })
      end
      side = now
    end)
    assert.is_true(#turns >= 4)
    for i = 3, #turns do
      assert.equal(-turns[i - 1].side, turns[i].side)
      assert.near(turns[2].time - turns[1].time, turns[i].time - turns[i - 1].time, 0.25)
    end
  end)

  it("goes to a door that opens in its view, and not to one behind it", function()
    for facing, expected in pairs { [180] = { "a" }, [0] = {} } do
      local marks = { { "#", 10, 1, 1, 20 }, { "+", 10, 10 } }
      local world <close> = hall(9.5, 9.6, { hunter("a", 19.5, 10.5, facing) }, { marks = marks })
      world:input("player", { crouch = true })
      world:run(1)
      world:input("player", { crouch = true, use = true, aim_x = 10.5, aim_y = 10.5 })
      world:step(6)
      world:input("player", { crouch = true, move_y = -1 })
      local events = watch(world, 3)
      assert.same(expected, who(events("bark", "door")))
      assert.same(expected, who(events("skill", "investigate")))
    end
  end)
end)
