-- The stock bots, on levels that have objectives and locks.
local missions = require "missions"
local support = require "support"

local item, vault = missions.item, missions.vault

local function play(bot, level, objectives, seed)
  local params = { ["bots/" .. bot .. ".dawdle"] = seed and 10 or 0 }
  local world, folder =
    missions.world(level, objectives, { bot = bot, params = params, seed = seed })
  return world, folder
end

local function outcome(world, seconds)
  for _ = 1, seconds do
    if world:outcome() then break end
    world:run(1)
  end
  assert.same({}, world:errors())
  return world:outcome()
end

---What it picked up on its way to a win.
local function haul(world)
  assert.equal("escaped", outcome(world, 150))
  return missions.heard(world, "picked_up", "detail")
end

local function keeper(more)
  local guard = { archetype = "hunter", name = "keeper", x = 16.5, y = 7.5, facing = 180 }
  guard.inventory = { vault_key = 1 }
  for key, value in pairs(more or {}) do
    guard[key] = value
  end
  return guard
end

describe("a bot", function()
  local KEYS = { item("vault_key", 8.5, 1.5), item("key", 20.5, 13.5) }

  for _, bot in ipairs { "sneak", "run", "fight", "lurer", "knifer", "kiter" } do
    it(
      bot .. " fetches the key to the key, steals, and leaves",
      function() assert.same({ "key", "vault_key", "exhibit" }, haul(play(bot, vault(KEYS)))) end
    )
  end

  for _, bot in ipairs { "camper", "mixer", "wander" } do
    it(bot .. " plays a mission with no error", function()
      local world = missions.world(vault({}, keeper()), nil, { bot = bot })
      outcome(world, 30)
    end)
  end

  it("leaves a key that it has no need of", function()
    local level = vault { item("key", 2.5, 12.5), item("vault_key", 20.5, 13.5) }
    assert.same({ "vault_key", "exhibit" }, haul(play("run", level)))
  end)

  it("takes a key that lies about before one that is carried", function()
    local guard = keeper { archetype = "runner", x = 22.5, y = 1.5, facing = 270 }
    local world = play("sneak", vault({ item("vault_key", 2.5, 13.5) }, guard))
    world:run(8)
    assert.equal(1, world:inspect("player").items.vault_key)
  end)

  it("fetches a key on the way to a point that is tagged as a goal", function()
    local level = vault { item("vault_key", 20.5, 13.5) }
    level.points = { { name = "safe", tags = { "goal" }, x = 28.5, y = 12.5 } }
    assert.same({ "vault_key" }, haul(play("run", level, [[{ text = "Open", use = "safe" }]])))
  end)

  it("waits while no key would help, and goes once the door is unlocked", function()
    local world = play("run", vault { item("key", 20.5, 13.5) })
    world:run(10)
    assert.equal(2.5, world:inspect("player").x)
    world:console "level:unlock 'V'"
    assert.same({ "exhibit" }, haul(world))
  end)

  it("says once that it has no way, when that has lasted", function()
    local world = play("run", vault())
    world:run(14)
    assert.same({}, missions.heard(world, "print", "data"))
    world:run(30)
    assert.same(
      { "player has waited for 15 s: no way to its objective" },
      missions.heard(world, "print", "data")
    )
  end)

  it("takes what is on a plinth, and uses what is on a wall", function()
    local level = vault()
    level.map = support.room(30, 14, { { "=", 28, 3 }, { "#", 15, 1, 1, 10 } })
    level.points = { { name = "lever", x = 16.1, y = 3.5 } }
    for _, bot in ipairs { "sneak", "run" } do
      local objectives = [[{ text = "Pull", use = "lever" }, ]] .. missions.HEIST
      assert.same({ "exhibit" }, haul(play(bot, level, objectives)))
    end
  end)

  it("goes upstairs for the key to a locked ladder, and finds an exit on a roof", function()
    local upstairs = support.room(20, 8, { { "#", 10, 1, 1, 8 } })
    local function at(x, y, z) return { x = x, y = y, z = z } end
    local level = {
      storeys = { { map = support.room(20, 8) }, { z = 3, map = upstairs } },
      links = {
        { kind = "stairs", from = at(3.5, 1.5, 0), to = at(7.5, 1.5, 3) },
        {
          kind = "ladder",
          from = at(18.5, 7.5, 0),
          to = at(18.5, 6.5, 3),
          needs = { key = "key" },
        },
      },
      groups = { exit = { x = 1, y = 6, w = 3, h = 3, z = 3 } },
      items = { item("key", 8.5, 7.5, 3), item("exhibit", 12.5, 2.5, 3) },
      spawns = { { archetype = "player", name = "player", x = 2.5, y = 7.5 } },
    }
    for _, bot in ipairs { "sneak", "run" } do
      local world = play(bot, level)
      assert.same({ "key", "exhibit" }, haul(world))
      assert.equal(3, world:inspect("player").z)
    end
  end)

  it("goes on the same way from a save", function()
    local world, folder = play("sneak", vault(KEYS))
    world:run(12)
    assert.is_true(support.survives_restore(world, 10, folder.path))
  end)

  it("that fights takes the key from the body", function()
    local level = vault({}, keeper { facing = 0 })
    assert.is_true(
      support.usually(
        function(seed) return outcome(play("fight", level, nil, seed), 90) == "escaped" end
      )
    )
  end)
end)

describe("the sneaking bot", function()
  for how, guard in pairs {
    ["with his back turned"] = { facing = 0 },
    ["who stops on his round"] = { path = "round" },
  } do
    it("robs a guard " .. how .. ", unseen", function()
      local level = vault({}, keeper(guard))
      level.map = level.map:gsub("\n(#%.%.%.%.)%.(" .. ("%."):rep(18) .. "[#V])", "\n%1=%2", 5)
      level.paths = {
        round = { { 13.5, 2.5, wait = 4 }, { 21.5, 12.5, wait = 4 } },
        loop = { loop = true, { 13.5, 2.5 }, { 21.5, 2.5 }, { 21.5, 12.5 }, { 13.5, 12.5 } },
      }
      assert.is_true(support.usually(function(seed)
        local world = play("sneak", level, nil, seed)
        return outcome(world, 200) == "escaped" and not missions.was_spotted(world)
      end))
    end)
  end
end)

describe("the sneaking bot, as a thief,", function()
  ---The far half of the hall is private, and the vault stands open.
  local function gallery(admits, items, ...)
    local level = vault(items, ...)
    level.spawns[1].archetype, level.spawns[1].inventory = "thief", { brick = 0 }
    level.legend.V.needs = false
    level.groups.back =
      { x = 11, y = 1, w = 13, h = 14, data = { private = true, admits = admits } }
    return level
  end
  local function guard(x, y, facing)
    return { archetype = "guard", name = "guard", x = x, y = y, facing = facing }
  end
  local CROSS = [[{ text = "Cross", reach = "far" }]]
  local FAR = { x = 26, y = 6, w = 3, h = 3 }

  it("strolls past people on public ground, and lays no hand on them", function()
    local level = gallery(nil, {}, guard(20.5, 5.5, 180), guard(12.5, 7.9, 0))
    level.spawns[3].archetype, level.spawns[3].name = "civilian", "visitor"
    level.groups.back, level.groups.far = nil, FAR
    local world = play("sneak", level, CROSS)
    assert.equal("escaped", outcome(world, 14))
    assert.is_true(world:inspect("visitor").alive)
  end)

  it("picks up a uniform that is at hand, and walks past a guard in it", function()
    local level = gallery("uniform", { item("uniform", 3.5, 13.5) }, guard(17.5, 1.5, 90))
    level.groups.far = FAR
    local world = play("sneak", level, CROSS)
    assert.equal("escaped", outcome(world, 18))
    assert.same({}, support.events(world, "noticed"))
  end)

  it("goes back out when it is warned", function()
    local level = gallery(nil, {}, guard(8.5, 1.5, 180)) -- who is locked in the closet
    level.groups.far = FAR
    local world = play("sneak", level, CROSS)
    support.run_until(world, 30, function() return world:inspect("player").x > 14 end)
    world:teleport("guard", 22.5, 7.5, 180)
    assert.truthy(
      support.run_until(world, 5, function() return world:inspect("guard").skill == "challenge" end)
    )
    world:run(7)
    assert.is_true(world:inspect("player").x < 11)
    assert.is_false(missions.was_spotted(world))
  end)

  it("picks the moment to rob a guard who never stops", function()
    local level = gallery(nil, {}, keeper { archetype = "guard", path = "loop" })
    level.groups.back, level.legend.V.needs = nil, { key = "vault_key" }
    level.paths =
      { loop = { loop = true, { 13.5, 2.5 }, { 21.5, 2.5 }, { 21.5, 12.5 }, { 13.5, 12.5 } } }
    assert.is_true(support.usually(function(seed)
      local world = play("sneak", level, nil, seed)
      return outcome(world, 90) == "escaped" and not missions.was_spotted(world)
    end))
  end)

  it("hides the guard whom it has robbed, and shuts the vault behind it", function()
    local level = gallery(nil, {}, keeper { archetype = "guard", facing = 0 })
    level.legend.V.needs = { key = "vault_key" }
    level.points = { { x = 16.5, y = 13.5, tags = { "hiding_place" } } }
    local world = play("sneak", level)
    assert.equal("escaped", outcome(world, 70))
    assert.near(13.5, world:inspect("keeper").y, 0.1)
    assert.is_false(world:can_see(22.5, 7.5, 26.5, 7.5))
  end)

  it("fells a guard who stands in its way, if it has nothing better to try", function()
    local level = gallery(nil, {}, guard(22.5, 7.5, 0))
    level.groups.far = FAR
    local world = play("sneak", level, CROSS)
    assert.equal("escaped", outcome(world, 50))
    assert.same({ "guard" }, missions.heard(world, "knocked_out", "agent"))
  end)

  it("steps out of the way of a guard who is coming through the dark", function()
    local level = gallery(nil, {}, keeper { archetype = "guard", x = 22.5, path = "across" })
    level.light, level.paths = 0, { across = { { 22.5, 7.5 }, { 11.5, 7.5, wait = 60 } } }
    level.spawns[1].x, level.spawns[2].inventory, level.legend.V.needs = 14.5, nil, true
    local world = play("sneak", level) -- It has nowhere to go, with the vault locked.
    world:run(12)
    assert.is_true(world:inspect("keeper").x < 12)
    assert.same({}, support.events(world, "noticed"))
  end)

  it("drops what it had turned aside for, once it is found out", function()
    local level = gallery("uniform", { item("uniform", 3.5, 13.5) }, guard(8.5, 1.5, 180))
    level.groups.far = FAR
    local world = play("sneak", level, CROSS)
    world:run(0.5)
    world:console 'level:damage(level:agent "player", 1)'
    world:run(3)
    local player = world:inspect "player"
    assert.is_true(player.x > 8 and not player.items.uniform)
  end)

  it("puts out the lamps that a guard watches by, but no others", function()
    local level = gallery(nil, {}, keeper { x = 17.5, y = 1.5, facing = 90 })
    level.light, level.groups.far = 0, FAR
    level.lamps = { { x = 2.5, y = 12.5, circuit = "lobby" } }
    for y = 2, 14, 4 do
      table.insert(level.lamps, { x = 17.5, y = y, circuit = "hall", radius = 7 })
    end
    level.points = {
      { x = 2.5, y = 10.5, data = { switch = "lobby" } },
      { x = 7.5, y = 14.5, data = { switch = "hall" } },
    }
    local world = play("sneak", level, CROSS)
    assert.equal("escaped", outcome(world, 60))
    assert.same({ 17.5, 17.5, 17.5, 17.5 }, missions.heard(world, "lamp_off", "x"))
  end)

  it("goes round a loud floor", function()
    local level = gallery(nil, {}, keeper { x = 8.5, y = 1.5 }) -- who is locked in the closet
    level.map = level.map:gsub("()%.", function(at)
      local x, y = (at - 1) % 33, (at - 1) // 33
      return x >= 13 and x <= 17 and y >= 5 and y <= 9 and ":" or nil
    end)
    level.legend[":"], level.groups.far = { noise = 3 }, FAR
    local world = play("sneak", level, CROSS)
    support.run_until(world, 20, function() return world:inspect("player").x >= 15.5 end)
    assert.is_true(math.abs(world:inspect("player").y - 7.5) > 2.5)
  end)

  it("keeps to the dark, when that is not far out of its way", function()
    local level = gallery(nil, {}, keeper { x = 8.5, y = 1.5 }) -- who is locked in the closet
    level.light, level.lamps, level.groups.far = 0, { { x = 15.5, y = 7.5, radius = 5 } }, FAR
    local world = play("sneak", level, CROSS)
    support.run_until(world, 20, function() return world:inspect("player").x >= 15.5 end)
    assert.is_true(math.abs(world:inspect("player").y - 7.5) > 2.5)
  end)
end)
