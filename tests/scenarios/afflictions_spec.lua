local puppets = require "puppets"
local support = require "support"

local call = puppets.call

describe("an affliction", function()
  it("that is cured does no more harm, and leaves the others", function()
    local world = puppets.world({ map = support.room(6, 6) }, { a = { 2.5, 2.5 } })
    assert.is_true(call(world, "a", "afflict", "@a", "burning", 0))
    assert.is_true(call(world, "a", "afflict", "@a", "mauled", 0))
    world:run(1)
    call(world, "a", "cure", "burning")
    call(world, "a", "cure", "stunned") -- which it does not have
    local health = world:inspect("a").health
    world:run(2)
    assert.is_true(health < 100)
    assert.equal(health, world:inspect("a").health)
    assert.is_nil((call(world, "a", "afflicted", "burning")))
    assert.truthy(call(world, "a", "afflicted", "mauled"))
  end)
end)
