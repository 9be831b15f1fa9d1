-- The buddy.
local arenas = require "arenas"
local escort = require "escort"
local staging = require "staging"
local support = require "support"

local distance, run_until, doing = support.distance, support.run_until, staging.doing

local function pair(others, level, params, files)
  local cast = others or {}
  cast.player, cast.buddy =
    cast.player or { "player", 10, 15, facing = 0 }, cast.buddy or { "buddy", 8.5, 15.5 }
  return staging.stage(cast, level, params, files)
end

local function gap(world, name)
  return distance(world:inspect "player", world:inspect(name or "buddy"))
end

local function barks(world)
  local said = {}
  for _, event in ipairs(support.events(world, "bark_ended")) do
    if event.agent == "buddy" then said[#said + 1] = event.detail end
  end
  return said
end

describe("the buddy follows", function()
  it("through a building without blocking, jumping or jittering", function()
    local world, record = escort.walk(arenas.load "levels/building.lua", 1, 200)
    assert.is_true(record.near / record.seconds >= 0.95)
    assert.same({ true, 0, 0 }, { record.longest_block <= 1, record.teleports, record.jitters })
    support.assert_clean(world)
  end)

  it("behind and on one side, at the leader's pace and in its stance", function()
    for _, input in ipairs { { crouch = true }, {}, { sprint = true } } do
      local world = pair()
      input.move_x = 1
      world:input("player", input)
      world:run(4)
      for _ = 1, 6 do
        world:run(0.4)
        local player, buddy = world:inspect "player", world:inspect "buddy"
        assert.near(player.speed, buddy.speed, 0.3)
        assert.is_true(buddy.x < player.x and buddy.y >= player.y - 0.1)
        assert.equal(player.crouching, buddy.crouching)
        assert.near(input.crouch and 0.9 or 1.8, gap(world), 0.6)
      end
    end
  end)

  it("more loosely if grown, and apart from another", function()
    local world = pair { adult = { "adult_buddy", 7, 15.5 }, twin = { "buddy", 8.5, 16.2 } }
    world:input("player", { move_x = 1 })
    world:run(8)
    assert.is_true(gap(world, "adult") > gap(world) + 0.5)
    assert.is_true(distance(world:inspect "twin", world:inspect "buddy") > 0.7)
    support.assert_clean(world)
  end)

  it("no small move", function()
    local world = pair()
    world:run(1)
    local before = world:inspect "buddy"
    for _, way in ipairs { 1, -1, 1 } do
      world:input("player", { move_y = way })
      world:run(0.35)
    end
    assert.equal(0, distance(before, world:inspect "buddy"))
  end)

  it("out of a dead end one cell wide, without trapping the leader", function()
    local marks = { { "#", 1, 14, 20, 1 }, { "#", 1, 16, 20, 1 } }
    local world = pair(
      { player = { "player", 4, 15.5 }, buddy = { "buddy", 5.5, 15.5 } },
      { marks = marks }
    )
    world:input("player", { move_x = 1 })
    world:run(10)
    assert.is_true(world:inspect("player").x > 25)
    support.assert_clean(world)
  end)
end)

describe("near a hunter, the buddy", function()
  local WALL = { { "=", 14, 12, 1, 7 } }

  it("shares the leader's cover, though nobody could see her", function()
    local cast = {
      player = { "player", 13.5, 14 },
      buddy = { "buddy", 11, 14.5 },
      foe = { "hunter", 22, 15, facing = 180 },
    }
    local world = pair(cast, { marks = WALL })
    world:input("player", { crouch = true })
    world:run(5)
    local buddy = world:inspect "buddy"
    assert.near(13.63, buddy.x, 0.2)
    assert.is_true(buddy.crouching and gap(world) < 2)
    support.assert_clean(world)
  end)

  it("is not perceived outside combat, unless that cheat is off", function()
    for _, invisible in ipairs { true, false } do
      local cast = {
        player = { "player", 3, 3 },
        buddy = { "buddy", 25, 15 },
        foe = { "hunter", 29, 15, facing = 180 },
      }
      local world = pair(
        cast,
        { marks = { { "#", 5, 1, 1, 5 }, { "#", 1, 5, 5, 1 } } },
        { ["buddy/attend.invisible"] = invisible }
      )
      world:run(2)
      assert.equal(invisible, world:inspect("foe").awareness == 0)
    end
  end)

  it("stuns one who is about to spot the leader, once, and not early in the story", function()
    for stage, throws in ipairs { 0, 1 } do
      local world = pair(
        { foe = { "hunter", 19, 15, facing = 180 } },
        nil,
        { ["buddy/brick.chance"] = 1, ["buddy/attend.stage"] = stage, damage = 0 }
      )
      world:run(1.4)
      assert.equal(throws == 1, world:inspect("foe").skill == "stunned")
      world:run(30)
      assert.equal(throws, #support.events(world, "threw"))
    end
  end)

  it("calls out one that the leader has not seen, and only that one", function()
    for facing, said in pairs { [180] = { "call_out" }, [0] = {} } do
      local world = pair {
        player = { "player", 10, 15, facing = facing },
        foe = { "hunter", 18, 15, facing = 0 },
      }
      world:run(8)
      assert.same(said, barks(world))
    end
  end)
end)

describe("the buddy's gun", function()
  local function standoff(foe_x, params)
    params = params or { ["buddy/gun.accuracy"] = 1 }
    local files = {
      ["archetypes/dummy.lua"] = [[return { faction = "hunters", skills = { "idle" },
        senses = { sight = { range = 0 } }, body = { health = 1e4 } }]],
    }
    return pair(
      { buddy = { "buddy", 10, 16.5 }, foe = { "dummy", foe_x, 16.5 } },
      nil,
      params,
      files
    )
  end

  local function her_shots(world, seconds)
    world:run(seconds)
    local count = 0
    for _, shot in ipairs(support.events(world, "shot")) do
      if shot.agent == "buddy" then count = count + 1 end
    end
    return count
  end

  local function open_fire(world) world:input("player", { fire = true, aim_x = 30, aim_y = 14 }) end

  it("is silent until the leader fires, and again once the leader is hidden", function()
    local world = standoff(15)
    assert.equal(0, her_shots(world, 5))
    open_fire(world)
    assert.equal(2, her_shots(world, 4))
    assert.is_true(world:inspect("foe").health < 1e4)
    assert.equal(0, her_shots(world, 10))
    support.assert_clean(world)
  end)

  it("does no harm out of the leader's view", function()
    local world = standoff(7)
    world:run(1)
    open_fire(world)
    assert.is_true(her_shots(world, 4) > 0)
    assert.equal(1e4, world:inspect("foe").health)
  end)

  it("is locked early in the story", function()
    local world = standoff(15, { ["buddy/attend.stage"] = 2 })
    open_fire(world)
    assert.equal(0, her_shots(world, 4))
  end)

  it("is tuned for an encounter by the level's script", function()
    local script =
      [[return { start = function(_, level) level:set_param("buddy/gun.rate", 2, level:agent "buddy") end }]]
    local world = pair(
      { foe = { "bloater", 17, 18 } },
      { script = "hectic" },
      { damage = 0 },
      { ["levels/hectic.lua"] = script }
    )
    world:run(1)
    open_fire(world)
    assert.is_true(her_shots(world, 3) >= 4)
    assert.same({}, world:errors())
  end)
end)

describe("the buddy rescues a pinned leader", function()
  local function pinned(buddy_x, params)
    local world = pair({ player = { "player", 25, 15 }, foe = { "clicker", 27, 15 } }, nil, params)
    world:input("player", {})
    world:set_param("buddy/attend.stage", 1)
    world:damage("foe", 1, "player")
    assert.truthy(run_until(world, 4, doing(world, "player", "struggle")))
    world:teleport("buddy", buddy_x, 15)
    local jumped, before = false, world:inspect "buddy"
    run_until(world, 4, function()
      local now = world:inspect "buddy"
      jumped, before = jumped or distance(now, before) > 1, now
      return not world:inspect("player").held_by
    end)
    return world:inspect("player").alive, jumped
  end

  it("on foot, from near", function() assert.same({ true, false }, { pinned(22) }) end)
  it(
    "by appearing, from far and out of view",
    function() assert.same({ true, true }, { pinned(5) }) end
  )
  it(
    "but never by vanishing in the leader's view",
    function() assert.same({ false, false }, { pinned(40) }) end
  )
  it(
    "nor with that cheat off",
    function() assert.same({ false, false }, { pinned(5, { ["buddy/rescue.teleport"] = 0 }) }) end
  )
end)

describe("the buddy", function()
  it("hands over health when the leader is low, and then not for a long while", function()
    local world = pair(nil, nil, { ["buddy/gift.chance"] = 1 })
    world:run(5)
    assert.same({}, support.events(world, "gift"))
    world:damage("player", 70)
    world:run(5)
    assert.equal(1, world:inspect("player").items.medkit)
    world:input("player", { drop = true })
    world:run(60)
    assert.equal(1, #support.events(world, "gift"))
  end)

  it("hands over rounds", function()
    local world = pair(nil, nil, { ["buddy/gift.chance"] = 1, ["buddy/gift.low_rounds"] = 40 })
    world:run(1)
    assert.equal(30, world:inspect("player").weapon.spare)
  end)

  it(
    "remarks on a marked thing once, on a body and on a kill, and fidgets when it is calm",
    function()
      local world = pair(
        { friend = { "hunter", 45, 28, faction = "neutral" } },
        { points = { { tags = { "remark" }, x = 10, y = 17 } } }
      )
      world:run(20)
      assert.same({ "remark", "idle" }, barks(world))
      world:damage("friend", 1000)
      world:teleport("friend", 7, 16)
      world:run(6)
      assert.same({ "body_seen" }, barks(world))
      world:spawn {
        archetype = "runner",
        name = "foe",
        x = 12.5,
        y = 15,
        params = { sleep = { sentry = true } },
      }
      world:run(1)
      world:damage("foe", 1000, "player")
      world:run(5)
      assert.same({ "kill_seen" }, barks(world))
    end
  )

  it("has other lines at each stage of the story", function()
    local files =
      { ["barks.lua"] = 'return { idle = { voices = { guarded = { "a" }, close = { "b" } } } }' }
    for stage, line in pairs { [1] = "a", [3] = "b" } do
      local world = pair(nil, nil, { ["buddy/attend.stage"] = stage }, files)
      world:run(15)
      assert.equal(line, support.events(world, "bark")[1].data)
    end
  end)

  it("waits where she is if the leader dies, and follows another", function()
    local world = pair()
    world:run(1)
    world:damage("player", 1000)
    world:run(2)
    assert.equal("idle", world:inspect("buddy").skill)
    world:spawn { archetype = "player", name = "heir", x = 25, y = 15 }
    world:run(8)
    assert.is_true(distance(world:inspect "heir", world:inspect "buddy") < 3)
    support.assert_clean(world)
  end)
end)
