local playing = require "playing"
local skulk = require "skulk"
local support = require "support"

local creep, walk, wait_until_at = playing.creep, playing.walk, playing.wait_until_at

describe("reach_the_exit", function()
  it("plays in a level that has no exit yet", function()
    local spawns = { { archetype = "player", x = 1.5, y = 1.5 } }
    local world =
      skulk.world { map = support.room(4, 4), spawns = spawns, script = "reach_the_exit" }
    world:run(1)
    assert.is_nil(world:outcome())
    support.assert_clean(world)
  end)

  it("is won by staying at the exit, and starts afresh for a player who leaves it", function()
    local world = skulk.world {
      map = support.room(8, 4),
      groups = { exit = { x = 6, y = 1, w = 3, h = 4 } },
      spawns = { { archetype = "player", name = "player", x = 7.5, y = 1.5 } },
      script = "reach_the_exit",
    }
    world:run(2.5)
    world:teleport("player", 1.5, 1.5)
    world:run(0.5)
    world:teleport("player", 7.5, 1.5)
    assert.near(3, support.run_until(world, 5, function() return world:outcome() end), 0.25)
    assert.equal("escaped", world:outcome())
  end)
end)

describe("the depot", function()
  it("is calm while the player stays in the shed", function()
    local world = skulk.world "levels/depot.lua"
    world:run(120)
    for _, event in ipairs(support.events(world, "skill")) do
      assert.equal(1, event.tick)
    end
    assert.same({}, world:warnings())
    support.assert_clean(world)
  end)

  it("can be crossed without being spotted, with patience and a brick", function()
    local world = skulk.world "levels/depot.lua"
    wait_until_at(world, "lot", 12.5, 20.5)
    creep(world, { 9.5, 31.7 }, { 9.5, 26.5 }, { 2.5, 26.2 }, { 2.5, 12.5 })
    wait_until_at(world, "yard", 12.5, 4.5)
    creep(world, { 2.5, 2.5 }, { 10.5, 1.5 }, { 22.5, 1.4 }, { 28.5, 1.5 })
    wait_until_at(world, "yard", 20.5, 10.5)
    creep(world, { 30.5, 3.5 }, { 32.5, 3.5 }, { 35.5, 1.5 }, { 38.5, 1.5 })
    world:input("player", { crouch = true, throw = true, aim_x = 35.5, aim_y = 10.5 })
    assert.truthy(support.run_until(world, 10, function() return world:inspect("dock").x < 45 end))
    creep(world, { 46.5, 1.5 }, { 50.4, 4.5 }, { 54.5, 4.5 })
    world:run(3)
    assert.equal("escaped", world:outcome())
    assert.equal(0, playing.times_spotted(world))
    support.assert_clean(world)
  end)

  it("ends badly for a player who strolls up the middle", function()
    local world = skulk.world "levels/depot.lua"
    walk(world, {}, { 16, 31.7 }, { 16, 27 }, { 19, 24 }, { 15.5, 16.5 }, { 15.5, 10.5 })
    world:run(5)
    assert.equal("caught", world:outcome())
    assert.is_true(playing.times_spotted(world) > 0)
  end)
end)
