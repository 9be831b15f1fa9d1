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
  ["archetypes/gunner.lua"] = [[return { faction = "hunters", skills = { "pepper" },
    weapon = "pistol", body = { health = 1e4 } }]],
  ["skills/pepper.lua"] = [[return {
    on = { at = function(self, _, event) self.mark = event.data end },
    update = function(self, agent)
      local seen = agent:threat()
      local mark = self.mark or seen and agent:true_place(seen.agent)
      if not mark then return end
      agent:face(mark)
      agent:aim(mark)
      if agent:fire(0.01) then agent:supply_rounds(1) end
      if agent:weapon().rounds == 0 then agent:reload() end
    end }]],
  ["archetypes/bomber.lua"] = [[return { faction = "infected", skills = { "bomb" },
    senses = { sight = { range = 0 } } }]],
  ["skills/bomb.lua"] = [[return { on = { at = function(_, agent, event)
    agent:supply("spore_sac", 1)
    agent:throw("spore_sac", event.data)
  end } }]],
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

describe("under fire, the buddy", function()
  local UNARMED = { ["buddy/attend.stage"] = 1, ["buddy/attend.invisible"] = false }

  it("shoots back while she runs after the leader", function()
    local world = pair({
      player = { "player", 14, 15 },
      buddy = { "buddy", 10, 15.5 },
      foe = { "gunner", 3, 16, facing = 0 },
    }, nil, { ["buddy/attend.invisible"] = false })
    world:input("player", { move_x = 1 })
    local story = staging.story(world, "buddy", 5)
    assert.matches("buddy/gun:retreat", story)
    assert.is_true(#hers(world, "shot") >= 2)
    assert.is_true(distance(world:inspect "player", world:inspect "buddy") < 5)
    support.assert_clean(world)
  end)

  it("reloads as soon as her gun is empty", function()
    local world = pair { foe = { "dummy", 16, 18 } }
    local last, longest = nil, 0
    skirmish(world, 25, function()
      if #hers(world, "shot") == 0 then return end
      last, longest = world:tick(), math.max(longest, world:tick() - (last or math.huge))
    end)
    assert.is_true(longest > 1.6 * 60 and longest < 3 * 60, longest)
  end)

  it("hides where she is, and does not join a leader who stands in the open", function()
    local world = pair({
      player = { "player", 10, 4 },
      buddy = { "buddy", 10, 22 },
      foe = { "gunner", 20, 22, facing = 180 },
    }, { { "=", 11, 18, 1, 2 } }, UNARMED)
    world:send("foe", "at", { x = 10, y = 22 })
    world:send("buddy", "order", "hold")
    world:run(0.7)
    world:send("buddy", "order", "come")
    world:run(2.5)
    local her = world:inspect "buddy"
    assert.same({ "buddy/shelter", true }, { her.skill, her.y > 17 })
  end)

  it("goes another way, if the leader's aim bars the way to shelter", function()
    local world = pair({
      player = { "player", 2, 15 },
      buddy = { "buddy", 12, 16.2 },
      foe = { "gunner", 18, 20, facing = 210 },
    }, { { "#", 12, 13, 2, 1 } }, UNARMED)
    world:input("player", { aim = true, aim_x = 40, aim_y = 15 })
    world:send("buddy", "order", "hold")
    world:run(2.6)
    assert.is_true(distance(world:inspect "buddy", { x = 12, y = 16.2 }) > 1.4)
    support.assert_clean(world)
  end)

  it("leaves cover that a second enemy has got round", function()
    local world = pair({
      player = { "player", 10.5, 13.5 },
      buddy = { "buddy", 9.5, 16.5 },
      foe = { "dummy", 19, 15.5 },
    }, { { "=", 11, 13, 1, 5 } })
    world:run(1)
    world:input("player", { fire = true, aim_x = 30, aim_y = 1 })
    assert(support.run_until(world, 3, staging.doing(world, "buddy", "buddy/gun", "peek")))
    world:spawn { archetype = "dummy", name = "other", x = 9, y = 18.5 }
    world:run(1.3)
    assert.not_equal("peek", world:inspect("buddy").state)
    support.assert_clean(world)
  end)

  it("runs for shelter when the leader is dead", function()
    local world = pair({ foe = { "gunner", 18, 15.5, facing = 180 } }, nil, UNARMED)
    world:run(0.1)
    world:remove "player"
    assert.matches("buddy/shelter:run", staging.story(world, "buddy", 3))
    assert.same({}, world:errors())
  end)
end)

describe("the buddy does not dither at the edge of spores", function()
  ---The metres that she walks in two seconds, once she has had time to get clear.
  local function pacing(at, marks, input)
    local world = pair({ foe = { "bomber", 22, 15 } }, marks)
    world:input("player", input or {})
    world:send("buddy", "order", { wait = 60, break_on = {} })
    world:send("foe", "at", at)
    world:run(3)
    local before, walked = world:inspect "buddy", 0
    for _ = 1, 40 do
      world:step(3)
      local her = world:inspect "buddy"
      before, walked = her, walked + distance(before, her)
    end
    assert.is_true(distance(before, at) > 2)
    return walked
  end

  it("in a corner that they barely miss", function()
    local walls = { { "#", 5, 17, 10, 1 }, { "#", 7, 12, 1, 5 } }
    assert.near(0, pacing({ x = 9.8, y = 15.1 }, walls), 0.1)
  end)

  it("when the way out is the leader's line of fire", function()
    local aim = { aim = true, aim_x = 1, aim_y = 15 }
    assert.near(0, pacing({ x = 8.5, y = 17.5 }, nil, aim), 0.1)
  end)
end)

describe("the buddy lets the leader by", function()
  it("without picking a place in spores, though she stands in smoke", function()
    for side = -1, 1, 2 do
      local world = pair {
        player = { "player", 6, 15 },
        buddy = { "buddy", 7.6, 15 },
        foe = { "bomber", 22, 15 },
      }
      world:console(
        'agent:supply("smoke_bomb", 1) agent:throw("smoke_bomb", { x = 7, y = 14 })',
        "buddy"
      )
      world:send("foe", "at", { x = 8, y = 15 + 2.7 * side })
      world:run(3)
      world:teleport("buddy", 7.6, 15)
      assert.matches("smoke", world:console("agent:cloud()", "buddy"))
      local post = 'agent:find_post("buddy/make_way", { x = 7.6, y = 15, facing = 180 }).y'
      assert.is_true(side * (tonumber(world:console(post, "buddy")) - 15) < 0)
    end
  end)

  it("without stepping into spores", function()
    local world = pair({
      player = { "player", 6, 15 },
      buddy = { "buddy", 7.6, 15.2 },
      foe = { "bomber", 22, 15 },
    })
    world:send("foe", "at", { x = 8, y = 17.9 })
    world:run(2.5)
    world:input("player", { move_x = 1 })
    local farthest = 0
    support.run_until(
      world,
      1,
      function() farthest = math.max(farthest, world:inspect("buddy").y) end
    )
    assert.is_true(farthest < 15.6)
    assert.is_true(world:inspect("player").x > 7.3)
  end)
end)

describe("in stealth, the buddy", function()
  it("does not take cover ahead of the leader", function()
    local world = pair({
      player = { "player", 6, 15.5 },
      buddy = { "buddy", 5, 15.5 },
      foe = { "deaf", 19, 15.5, facing = 0 },
    }, { { "=", 12, 13, 1, 5 } })
    world:console 'level:agent("buddy"):believe(level:agent "foe", level:agent("foe"):place())'
    world:input("player", { crouch = true, move_x = 1 })
    world:run(3)
    world:input("player", { crouch = true })
    world:run(4)
    assert.is_true(world:inspect("buddy").x < world:inspect("player").x + 0.5)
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
