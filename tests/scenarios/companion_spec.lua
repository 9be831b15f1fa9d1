-- The buddy's cover, her orders, and her voice.
local companion = require "companion"
local skulk = require "skulk"
local staging = require "staging"
local support = require "support"

local distance = support.distance

local FILES = {
  ["archetypes/dummy.lua"] = [[return { faction = "hunters", skills = { "idle" },
    senses = { sight = { range = 0 } }, body = { health = 1e4 } }]],
  ["archetypes/deaf.lua"] = 'return { extends = "hunter", skills = { "stand" } }',
  ["archetypes/waiter.lua"] = 'return { skills = { "serve" } }',
  ["skills/serve.lua"] = "return { on = { order = function() end } }",
}

local function pair(cast, marks, params)
  cast.player, cast.buddy =
    cast.player or { "player", 10, 15, facing = 0 }, cast.buddy or { "buddy", 8.5, 15.5 }
  return staging.stage(cast, { marks = marks }, params, FILES)
end

---The `detail` of each of her unread events of a kind.
local function hers(world, kind)
  local found = {}
  for _, event in ipairs(support.events(world, kind)) do
    if event.agent == "buddy" then found[#found + 1] = event.detail end
  end
  return found
end

---The player shoots at nothing for some seconds. `look` is called ten times a second.
local function skirmish(world, seconds, look)
  for tenth = 0, seconds * 10 - 1 do
    world:input("player", { fire = tenth % 25 == 0, aim_x = 30, aim_y = 1 })
    world:step(6)
    if look then look(world:inspect "buddy") end
  end
end

describe("the buddy peeks from cover to shoot, and ducks again", function()
  for name, case in pairs {
    ["over a low wall"] = { { "=", 11, 13, 1, 5 }, { 10.5, 13.5 }, { 9.5, 16.5 } },
    ["round a corner"] = { { "#", 11, 10, 1, 6 }, { 9.5, 14 }, { 9, 17 } },
  } do
    it(name, function()
      local wall, player, buddy = table.unpack(case)
      local world = pair({
        player = { "player", player[1], player[2] },
        buddy = { "buddy", buddy[1], buddy[2] },
        foe = { "dummy", 19, 15.5 },
      }, { wall })
      world:run(1)
      local story = ""
      skirmish(world, 15, function(her)
        local hidden = her.crouching and her.x > 10.4 and her.x < 11 and her.y < wall[3] + wall[5]
        story = story .. (#hers(world, "shot") > 0 and "S" or hidden and "h" or "")
      end)
      assert.matches("S+h+S+h+S", story)
      assert.same({ {}, 0 }, { world:errors(), world:glitches().bad_cover })
    end)
  end

  it("and fires back at a hunter that she cannot see", function()
    local world = pair({ foe = { "hunter", 32, 15.5, facing = 180 } }, nil, { damage = 0 })
    world:send("foe", "order", { shoot = { 8.5, 15.5 }, shots = 6, break_on = {} })
    skirmish(world, 4)
    assert.is_true(#hers(world, "shot") > 0)
  end)

  it("and in the open steps out from behind the leader", function()
    local world = pair { buddy = { "buddy", 8.5, 15 }, foe = { "dummy", 17, 15 } }
    world:run(1)
    skirmish(world, 3)
    assert.is_true(#hers(world, "shot") > 0)
    support.assert_clean(world)
  end)
end)

describe("the buddy, in a fight without her gun,", function()
  it("gets behind something, and stays down", function()
    local cast = { foe = { "hunter", 19, 15, facing = 180 } }
    local world = pair(cast, { { "=", 10, 17, 1, 2 } }, { ["buddy/attend.stage"] = 1, damage = 0 })
    world:watch "buddy"
    skirmish(world, 3)
    local her = world:inspect "buddy"
    assert.same({ "buddy/shelter", "cower", true }, { her.skill, her.state, her.crouching })
    assert.is_true(her.x < 10 and her.y > 17)
  end)
end)

describe("the buddy takes orders", function()
  for source, give in pairs {
    ["the player"] = function(world, word)
      world:input(
        "player",
        { [word == "fire_at_will" and "tell_hold_fire" or "tell_" .. word] = true }
      )
      world:step(3)
    end,
    ["the host"] = function(world, word)
      world:send("buddy", "order", word)
      world:step(3)
    end,
  } do
    it("from " .. source .. ", to hold and to come", function()
      local world = pair {}
      world:watch "buddy"
      give(world, "hold")
      world:input("player", { move_x = 1 })
      world:run(6)
      assert.equal("buddy/hold", world:inspect("buddy").skill)
      assert.near(8.5, world:inspect("buddy").x, 0.2)
      give(world, "come")
      world:run(5)
      assert.is_true(distance(world:inspect "player", world:inspect "buddy") < 3)
      assert.equal("she has no order to hold", world:inspect("buddy").reasons["buddy/hold"])
      assert.same({ "holding", "coming" }, hers(world, "bark"))
      support.assert_clean(world)
    end)

    it("from " .. source .. ", to hold her fire and to fire at will", function()
      local world = pair { foe = { "dummy", 16, 18 } }
      world:watch "buddy"
      give(world, "hold_fire")
      assert.same({ "holding_fire" }, hers(world, "bark"))
      skirmish(world, 5)
      assert.same({}, hers(world, "shot"))
      assert.matches("hold her fire", world:inspect("buddy").reasons["buddy/gun"])
      give(world, "fire_at_will")
      assert.same({ "firing_at_will" }, hers(world, "bark"))
      skirmish(world, 3)
      assert.is_true(#hers(world, "shot") > 0)
    end)
  end

  it("that play the same from a recording", function()
    local world = skulk.world "levels/showcase.lua"
    world:input("player", { tell_hold = true })
    world:run(1)
    local path = support.folder().path .. "/told.rec"
    world:record(path)
    local replay = skulk.world(path)
    replay:seek(60)
    assert.equal("buddy/hold", replay:inspect("buddy").skill)
  end)

  it("of steps, which the player cannot call her away from", function()
    local world = pair {}
    world:send("buddy", "order", { { go = { 8, 22 }, speed = 3 }, { wait = true } })
    world:run(4)
    assert.same({ "on_it" }, hers(world, "bark"))
    world:input("player", { tell_come = true })
    world:run(3)
    assert.equal("busy", support.events(world, "order_failed")[1].data.reason)
    assert.near(22, world:inspect("buddy").y, 0.2)
    world:send("buddy", "order", "come")
    world:run(3)
    assert.equal("replaced", support.events(world, "order_failed")[1].data.reason)
    assert.equal("buddy/follow", world:inspect("buddy").skill)
  end)

  it("and says so when she cannot come", function()
    local world = pair({ buddy = { "buddy", 3, 15 } }, { { "#", 6, 1, 1, 30 } })
    world:send("buddy", "order", "come")
    world:run(1)
    assert.same({ "cannot" }, hers(world, "bark"))
  end)
end)

describe("an order", function()
  it("fails aloud for any archetype that cannot take it", function()
    for archetype, fails in pairs { runner = 1, dummy = 1, deaf = 1, player = 1, waiter = 0 } do
      local world = pair { it = { archetype, 45, 25 } }
      world:send("it", "order", { wait = 1, id = 7 })
      world:step(3)
      local failures = support.events(world, "order_failed")
      assert.equal(fails, #failures, archetype)
      if fails > 0 then assert.same({ id = 7, reason = "it takes no orders" }, failures[1].data) end
    end
  end)

  it("to the dead brings a warning", function()
    local world = pair { it = { "hunter", 45, 25 } }
    world:damage("it", 1000)
    world:step(2)
    world:send("it", "order", { wait = 1 })
    assert.matches('"order" was sent to "it", who is dead', world:warnings()[1])
  end)
end)

describe("the buddy's words", function()
  for stage, how in ipairs {
    { bot = "wander", orders = true },
    { bot = "sneak", enemies = true },
    { bot = "fight", enemies = true },
  } do
    it("#repetitive: last twenty minutes with the bot " .. how.bot, function()
      how.stage, how.seed, how.minutes = stage, stage, 20
      local world, barks, twice = companion.play(how)
      assert.is_nil(twice)
      assert.is_true(#barks >= 20, #barks)
      assert.is_true(barks[#barks].tick > 17 * 60 * 60)
      assert.same({}, world:errors())
    end)
  end

  it("say who is where", function()
    local world = pair { buddy = { "buddy", 10, 13.5 }, foe = { "clicker", 10, 10 } }
    world:run(2)
    assert.matches("Clicker on your left", support.events(world, "bark")[1].data)
  end)

  it("call a fight over only when it is, and pass over a body that she saw fall", function()
    local world = pair { foe = { "dummy", 15, 18 }, other = { "dummy", 15, 12 } }
    local function said(seconds)
      world:run(seconds)
      return table.concat(hers(world, "bark"), " ")
    end
    skirmish(world, 2)
    world:damage("foe", 1e5, "player")
    assert.matches("enemy_down$", said(1))
    assert.equal("", said(40))
    world:damage("other", 1e5, "player")
    assert.matches("^kill_seen all_clear", said(15))
  end)
end)
