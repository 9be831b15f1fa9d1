local playing = require "playing"
local skulk = require "skulk"
local support = require "support"

local COURTYARD, BUILDING = "levels/courtyard.lua", "levels/building.lua"
local SUBWAY, SHOWCASE = "levels/subway.lua", "levels/showcase.lua"
local BALCONIES, MUSEUM = "levels/balconies.lua", "levels/museum.lua"

local function play_out(world)
  assert.truthy(support.run_until(world, 120, function() return world:outcome() end))
  assert.equal(world:outcome() == "escaped", world:inspect("player").alive)
  assert.same({}, world:warnings())
  support.assert_clean(world)
  return world:outcome()
end

---A trial of whether the bot that fights its way through a level comes to a given end.
local function fight_ends(level, outcome)
  return function(seed)
    local world <close> = skulk.world(level, { seed = seed, bot = "fight" })
    return play_out(world) == outcome
  end
end

for _, level in ipairs { COURTYARD, BUILDING } do
  describe(level, function()
    it("is calm while the player keeps still at the start", function()
      local world <close> = skulk.world(level)
      world:run(60)
      for _, event in ipairs(support.events(world, "skill")) do
        assert.equal(1, event.tick, event.agent .. " " .. event.detail)
      end
      assert.is_nil(world:outcome())
      support.assert_clean(world)
    end)

    it(
      "is lost by a player who fires a shot in the middle, and stands there #repetitive",
      function()
        assert.is_true(support.usually(function(seed)
          local world <close> = skulk.world(level, { seed = seed })
          world:teleport("player", 24.5, 25.5)
          world:input("player", { fire = true })
          return play_out(world) == "caught"
        end))
      end
    )
  end)
end

describe("the courtyard", function()
  it("can be won unspotted, through the garden's grass #repetitive", function()
    for seed = 1, 3 do
      local world <close> = skulk.world(COURTYARD, { seed = seed })
      playing.creep(world, { 30, 33.8 }, { 36, 33 }, { 44, 31 }, { 46.5, 30 }, { 46.5, 28.5 })
      playing.creep(world, { 49.5, 27.5 }, { 49.5, 21 }, { 50.3, 10.5 }, { 50.3, 3.4 })
      playing.creep(world, { 36.5, 3.4 }, { 28, 3.3 }, { 27.5, 1.5 })
      assert.equal("escaped", play_out(world), seed)
      assert.equal(0, playing.times_spotted(world))
    end
  end)

  it(
    "is lost by rushing straight over the court #repetitive",
    function() assert.is_true(support.usually(fight_ends(COURTYARD, "caught"))) end
  )

  it("lets the barracks out some time after the first shot", function()
    local world <close> = skulk.world(COURTYARD, { params = { damage = 0 } })
    world:noise("gunshot", 26, 12)
    world:run(10)
    assert.is_nil(world:find_path(7.5, 4.5, 26, 12))
    world:run(3)
    assert.equal(2, support.count_in_skill(world, "scripted"))
    world:run(7)
    assert.is_true(world:inspect("cook").x > 11 and world:inspect("sleeper").x > 11)
    support.assert_clean(world)
  end)
end)

describe("the building", function()
  it("is sometimes won and sometimes lost by fighting through it #repetitive", function()
    assert.is_true(support.sometimes(fight_ends(BUILDING, "escaped")))
    assert.is_true(support.sometimes(fight_ends(BUILDING, "caught")))
  end)

  it("has no way out until the switch is used, which draws the garage's guard away", function()
    local world <close> = skulk.world(BUILDING)
    assert.is_nil(world:find_path(24.5, 2, 48, 31.5))
    world:teleport("player", 24.5, 2)
    world:input("player", { use = true })
    world:run(0.5)
    assert.truthy(world:find_path(24.5, 2, 48, 31.5))
    world:teleport("player", 7.5, 33.5)
    assert.truthy(
      support.run_until(world, 20, function() return world:inspect("garage").y < 27 end)
    )
    world:teleport("player", 48, 31.5)
    assert.equal("escaped", play_out(world))
  end)
end)

for _, level in ipairs { SUBWAY, SHOWCASE, BALCONIES, MUSEUM } do
  describe(level, function()
    it("is calm while the player keeps still at the start", function()
      local world <close> = skulk.world(level)
      world:run(90)
      assert.same({}, support.events(world, "interest"))
      assert.same({}, world:warnings())
      support.assert_clean(world)
    end)
  end)
end

describe("the showcase", function()
  it(
    "is lost by rushing through it #repetitive",
    function() assert.is_true(support.usually(fight_ends(SHOWCASE, "caught"))) end
  )

  it("sets the infected on the hunters when the winch is used", function()
    local world <close> = skulk.world(SHOWCASE)
    world:teleport("player", 21, 20.3)
    world:input("player", { use = true, crouch = true })
    world:run(45)
    local dead = require("outbreak").toll(world)
    assert.is_true(dead.hunters > 0 and dead.infected > 0)
    support.assert_clean(world)
  end)
end)

describe("the subway", function()
  it(
    "is more often lost than won by rushing through it #repetitive",
    function() assert.is_true(support.usually(fight_ends(SUBWAY, "caught"), 8)) end
  )

  it("lets a player creep unnoticed past the sleeper in the gates", function()
    local world <close> = skulk.world(SUBWAY)
    playing.creep(
      world,
      { 9, 27.5 },
      { 13.5, 27.5 },
      { 13.5, 20.3 },
      { 23.3, 19.5 },
      { 23.3, 15.4 }
    )
    assert.near(15.4, world:inspect("player").y, 0.2)
    for _, event in ipairs(support.events(world, "skill")) do
      assert.are_not.equal("chase", event.detail)
    end
  end)
end)

describe("the museum", function()
  it("rings a bell if the idol is lifted with the alarm on, and not otherwise", function()
    for _, disarmed in ipairs { true, false } do
      local world <close> = skulk.world(MUSEUM)
      world:teleport("player", { x = 9.2, y = 12.5, z = 0 })
      world:input("player", { use = disarmed })
      world:run(0.3)
      world:teleport("player", { x = 11.5, y = 12.5, z = 4 })
      world:run(0.3)
      local heard = world:inspect("gallery").interest
      assert.equal(not disarmed and "bell" or nil, heard and heard.kind)
      assert.equal("Get to the van in the yard", world:objective())
    end
  end)

  it("usually stops a thief who only sprints #repetitive", function()
    assert.is_true(support.usually(function(seed)
      local world <close> = skulk.world(MUSEUM, { seed = seed, bot = "run", history = false })
      support.run_until(world, 300, function() return world:outcome() end)
      return world:outcome() == "caught"
    end, 8))
  end)

  it("can be robbed by the sneaking bot #repetitive", function()
    assert.is_true(support.sometimes(function(seed)
      local world <close> = skulk.world(MUSEUM, { seed = seed, bot = "sneak", history = false })
      support.run_until(world, 300, function() return world:outcome() end)
      assert.same({}, world:errors())
      return world:outcome() == "escaped"
    end))
  end)
end)
