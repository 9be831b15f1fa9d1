-- Runners, stalkers, clickers and bloaters.
local arenas = require "arenas"
local outbreak = require "outbreak"
local staging = require "staging"
local support = require "support"

local distance, run_until = support.distance, support.run_until
local stage, doing, story = staging.stage, staging.doing, staging.story

local SENTRY = { sleep = { sentry = true } }

describe("a clicker", function()
  for name, noticed in pairs { creep = false, sprint = true, breathe = true } do
    it(
      (noticed and "chases" or "misses") .. " a player it hears " .. name .. ", but not from smoke",
      function()
        local approach = outbreak.APPROACHES[name]
        assert.equal(noticed, select(3, outbreak.pass_clicker(approach, 1, {})) ~= nil)
        assert.is_nil((select(2, outbreak.pass_clicker(approach, 1, { smoke = true }))))
      end
    )
  end

  it("is far slower to turn on the player on easy", function()
    local function chased(difficulty)
      return select(
        3,
        outbreak.pass_clicker(outbreak.APPROACHES.breathe, 1, { difficulty = difficulty })
      )
    end
    assert.is_true(chased "easy" > chased "normal" + 2)
  end)

  it("chases the sound, and not where the player really is", function()
    local world = stage { player = { "player", 20, 15 }, it = { "clicker", 32, 15 } }
    world:input("player", { fire = true, aim_x = 0, aim_y = 15 })
    assert.truthy(run_until(world, 2, doing(world, "it", "chase", "scream")))
    world:teleport("player", 30, 3)
    assert.truthy(run_until(world, 10, doing(world, "it", "chase", "lost")))
    assert.is_true(distance(world:inspect "it", { x = 20, y = 15 }) < 1.5)
    assert.truthy(run_until(world, 40, doing(world, "it", "wander")))
    support.assert_clean(world)
  end)

  it("sees a silent player only if it echolocates", function()
    for archetype, finds in pairs { clicker = false, echolocator = true } do
      local paths = { spot = { { 20, 15, wait = 100, facing = 0 } } }
      local world = stage(
        { player = { "player", 24, 15 }, it = { archetype, 20, 15, path = "spot" } },
        { paths = paths }
      )
      assert.equal(finds, run_until(world, 10, doing(world, "it", "chase")) ~= nil)
    end
  end)
end)

describe("the infected", function()
  local courtyard = arenas.load "levels/courtyard.lua"

  it("all come to a brick #repetitive", function()
    assert.is_true(support.usually(function(seed)
      local world <close>, heard, came = outbreak.brick(courtyard, seed)
      support.assert_clean(world)
      return heard >= 3 and came == heard
    end))
  end)

  it("tell each other nothing", function()
    local world = stage(
      { player = { "player", 10, 15 }, a = { "runner", 13, 15 }, b = { "runner", 13, 23 } },
      nil,
      { damage = 0, ["chase.rush_range"] = 0, ["chase.scream"] = 5 }
    )
    world:damage("a", 1, "player")
    world:run(4)
    assert.same({ "chase", "wander" }, { world:inspect("a").skill, world:inspect("b").skill })
  end)

  it("may trail one that rushes by, without learning why", function()
    local cast =
      { player = { "player", 4, 15 }, a = { "runner", 40, 15 }, b = { "clicker", 32, 17 } }
    local world = stage(cast, nil, { damage = 0, ["infected/follow.chance"] = 1 })
    world:damage("a", 1, "player")
    assert.truthy(run_until(world, 4, doing(world, "b", "infected/follow")))
    world:run(4)
    assert.is_true(world:inspect("b").x < 29)
    assert.is_nil(world:inspect("b").target)
  end)

  it("search where they were drawn, try out of sight, and give up", function()
    local world = stage(
      { it = { "runner", 10, 15 } },
      { marks = { { "#", 22, 12, 2, 6 } } },
      { ["infected/search.curiosity"] = 1, ["infected/search.spots"] = 1 }
    )
    world:noise("brick", 20, 15)
    local states = story(world, "it", 30):gsub("infected/search:", "")
    assert.matches("startle approach canvass .*try_elsewhere canvass wander", states)
    support.assert_clean(world)
  end)

  it("pause in a long chase, after opening it with a scream", function()
    local world = stage(
      { player = { "player", 3, 15 }, it = { "runner", 48, 15 } },
      nil,
      { ["chase.run_time"] = 2 }
    )
    world:damage("it", 1, "player")
    assert.matches("chase:scream chase:pursue chase:pause chase:pursue", story(world, "it", 8))
  end)

  it("fight hunters, and go on to the same hash from a save #repetitive", function()
    assert.is_true(support.sometimes(function(seed) -- they may start on two sides of a wall
      local world <close> = outbreak.battle(courtyard, seed)
      world:run(8)
      assert.is_true(support.survives_restore(world, 20))
      support.assert_clean(world)
      local dead = outbreak.toll(world)
      return dead.hunters + dead.infected >= 3
    end))
  end)
end)

describe("a canvass", function()
  local scripts = support.folder(outbreak.CANVASSER).path
  local courtyard = arenas.load "levels/courtyard.lua"

  it(
    "sees nearly everything, in fewer moves than luck would, and differently each time #repetitive",
    function()
      local earlier
      assert.is_true(support.usually(function(seed)
        local world <close>, share, moves = outbreak.canvass(courtyard, seed, scripts)
        local _, _, by_luck = outbreak.canvass(courtyard, seed, scripts, { ["canvass.whim"] = 1e6 })
        assert.is_true(share >= 0.9)
        support.assert_clean(world)
        local order = table.concat(moves, " ")
        local differs = order ~= earlier
        earlier = order
        return #moves < #by_luck and differs
      end))
    end
  )

  it("can turn to random unseen cells instead", function()
    local _, share, moves =
      outbreak.canvass(courtyard, 1, scripts, { ["canvass.at_random"] = true })
    assert.is_true(share >= 0.9)
    assert.equal("turn", moves[1])
  end)
end)

describe("a wanderer", function()
  local paths = { beat = { { 5, 5, wait = 1 }, { 11, 5, wait = 1 } } }

  it("goes back to its route, unless it has been drawn too far", function()
    for x, strays in pairs { [16] = false, [44] = true } do
      local world = stage({ it = { "clicker", 5, 5, path = "beat" } }, { paths = paths })
      world:run(1)
      world:noise("bottle", x, 6)
      world:run(70)
      local agent = world:inspect "it"
      assert.equal(strays, agent.memory.strayed == true)
      assert.equal(strays, math.abs(agent.y - 5) > 0.6 or agent.x > 12)
    end
  end)

  it("seldom goes back to where it has just been", function()
    local world = stage { it = { "runner", 25, 15 } }
    for _ = 1, 3 do
      world:run(45)
      local trail = world:inspect("it").memory.trail
      for index = 3, #trail do
        assert.is_true(distance(trail[index], trail[index - 2]) > 3)
      end
    end
    assert.equal(6, #world:inspect("it").memory.trail)
    support.assert_clean(world)
  end)

  it("may nap, and then wanders on", function()
    local world = stage({ it = { "runner", 25, 15 } }, nil, { ["wander.nap_chance"] = 1 })
    assert.matches("wander:walk wander:linger sleep:doze wander:walk", story(world, "it", 40))
  end)
end)

describe("a sentry", function()
  local function asleep()
    return stage(
      { player = { "player", 16, 15 }, it = { "clicker", 20, 15, params = SENTRY } },
      nil,
      { damage = 0 }
    )
  end

  it("stirs at one sound, and sleeps again", function()
    local world = asleep()
    world:run(1)
    world:noise("footstep", 17, 15)
    assert.matches("sleep:stir sleep:doze$", story(world, "it", 5))
  end)

  it("sleeps through what would draw it awake", function()
    local world = asleep()
    world:run(1)
    world:noise("brick", 45, 15)
    assert.equal("sleep:doze", story(world, "it", 2))
  end)

  it("stirs, wakes and chases if the noise goes on; and later goes back to its place", function()
    local world = asleep()
    world:run(1)
    world:teleport("player", 18, 9)
    world:input("player", { move_y = 1 })
    assert.matches("^sleep:doze sleep:stir sleep:wake chase:", story(world, "it", 6))
    world:remove "player"
    assert.truthy(run_until(world, 70, doing(world, "it", "sleep", "doze")))
    assert.is_true(distance(world:inspect "it", { x = 20, y = 15 }) < 0.5)
    support.assert_clean(world)
  end)
end)

describe("a stalker", function()
  it("waits hidden in the dark, rushes when the player comes near, and falls back", function()
    local level = {
      marks = { { "#", 20, 9, 1, 3 }, { "#", 20, 18, 1, 3 } },
      groups = { dark = { x = 15, y = 16, w = 15, h = 10, light = 0 } },
    }
    local world = stage({ player = { "player", 14, 15 }, it = { "stalker", 22, 15 } }, level)
    world:damage("it", 1, "player")
    assert.truthy(run_until(world, 5, doing(world, "it", "ambush", "lurk")))
    local lair = world:inspect "it"
    assert.is_true(lair.y > 17 and not world:can_see(14, 15, lair.x, lair.y))
    world:run(1)
    assert.equal(100, world:inspect("player").health)
    world:teleport("player", 23.5, 17)
    world:input("player", { move_y = 0.8 })
    assert.matches("ambush:rush ambush:strike ambush:fall_back", story(world, "it", 4))
    assert.equal(75, world:inspect("player").health)
    support.assert_clean(world)
  end)
end)

describe("a bloater", function()
  it("lobs spores ahead of a player that it hears moving, and is not hurt by them", function()
    local world = stage { player = { "player", 10, 5 }, it = { "bloater", 18, 9 } }
    world:input("player", { move_y = 1 })
    local thrown
    assert.truthy(run_until(world, 6, function()
      thrown = support.events(world, "threw")[1]
      return thrown
    end))
    assert.is_true(thrown.y > world:inspect("player").y + 1)
    assert.truthy(run_until(world, 3, function() return world:inspect("player").y > thrown.y end))
    world:input("player", {})
    world:teleport("it", thrown.x + 1.7, thrown.y)
    world:step(45)
    assert.is_true(world:inspect("player").health < 100)
    assert.equal(300, world:inspect("it").health)
  end)
end)

describe("a molotov", function()
  it("sets two of ten alight, whatever they were doing", function()
    local world, lit = outbreak.molotov(1)
    assert.same({ 2, 2 }, { lit, outbreak.toll(world).infected })
    support.assert_clean(world)
  end)

  it("keeps one that stood in it and did not catch searching for a good while", function()
    local world = stage(
      { player = { "player", 3, 3 }, victim = { "clicker", 20, 16 }, it = { "clicker", 23, 15 } },
      { items = { { kind = "molotov", x = 3, y = 3 } } },
      { ["infected/search.curiosity"] = 0 },
      { ["clouds.lua"] = "return { fire = { radius = 8, victims = 1 } }" }
    )
    world:run(0.3)
    outbreak.throw(world, "molotov", { x = 20, y = 15 })
    local searching = doing(world, "it", "infected/search")
    assert.near(17, run_until(world, 30, function() return not searching() end), 3)
  end)

  it("lures the blind", function()
    local world = stage(
      { player = { "player", 3, 3 }, it = { "clicker", 36, 15 } },
      { items = { { kind = "molotov", x = 3, y = 3 } } }
    )
    world:run(0.3)
    outbreak.throw(world, "molotov", { x = 20, y = 15 })
    assert.equal("infected/search", world:inspect("it").skill)
  end)
end)

describe("a grapple", function()
  local function seized(params, files)
    local world, folder =
      stage({ player = { "player", 20, 15 }, it = { "clicker", 22, 15 } }, nil, params, files)
    world:input("player", {})
    world:damage("it", 1, "player")
    assert.truthy(run_until(world, 4, doing(world, "player", "struggle")))
    assert.equal("it", world:inspect("player").held_by)
    return world, folder
  end

  it("pins the player, and a clicker's soon kills", function()
    local world = seized()
    world:input("player", { move_x = -1, sprint = true })
    assert.near(
      2,
      run_until(world, 3, function() return not world:inspect("player").alive end),
      0.2
    )
    assert.near(20, world:inspect("player").x, 0.2)
  end)

  it("is broken by striking again and again, which leaves time to run", function()
    local world = seized()
    for _ = 1, 6 do
      assert.truthy(world:inspect("player").held_by)
      world:input("player", { strike = true, move_x = -1 })
      world:step(8)
    end
    world:run(1)
    assert.is_true(world:inspect("player").x < 18.5)
    support.assert_clean(world)
  end)

  it("does not come again for some seconds, though the player stays put", function()
    local world = seized { damage = 0 }
    local function held() return world:inspect("player").held_by end
    while held() do
      world:input("player", { strike = true })
      world:step(8)
    end
    assert.is_true(run_until(world, 15, held) > 5)
  end)

  for how, act in pairs {
    died = function(world) world:damage("it", 1000) end,
    parted = function(world) world:teleport("player", 5, 5) end,
  } do
    it("ends when they have " .. how, function()
      local world = seized()
      act(world)
      world:step(3)
      assert.equal(2, #support.events(world, "released"))
      assert.equal("control", world:inspect("player").skill)
    end)
  end

  it("survives a save, and ends with a reload that takes the skill away", function()
    local world, folder = seized({ damage = 0 }, {})
    assert.is_true(support.survives_restore(world, 1, folder.path))
    folder:write("archetypes/clicker.lua", 'return { extends = "runner", skills = { "idle" } }')
    assert.is_true(world:reload())
    world:step(2)
    assert.is_nil(world:inspect("player").held_by)
    assert.same({}, world:errors())
  end)
end)
