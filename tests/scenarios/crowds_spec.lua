local support = require "support"

describe("stock hunters in each other's way", function()
  it("patrol a one-cell corridor from both ends", function()
    local world = support.world {
      map = support.room(20, 1),
      paths = { hall = { { 1.5, 1.5, wait = 1 }, { 20.5, 1.5, wait = 1 } } },
      spawns = {
        { archetype = "hunter", name = "west", x = 1.5, y = 1.5, path = "hall" },
        { archetype = "hunter", name = "east", x = 20.5, y = 1.5, path = "hall" },
      },
    }
    assert.truthy(
      support.run_until(
        world,
        20,
        function() return world:inspect("west").x > 20 and world:inspect("east").x < 2 end
      )
    )
    world:run(60)
    support.assert_clean(world)
  end)

  it("get past a guard in a doorway, who then goes back to it", function()
    local world = support.world {
      map = support.room(15, 7, { { "#", 8, 1, 1, 3 }, { "#", 8, 5, 1, 3 } }),
      paths = { through = { { 14.5, 4.5, wait = 100 } } },
      spawns = {
        { archetype = "hunter", name = "guard", x = 8.5, y = 4.5, facing = 90 },
        { archetype = "hunter", name = "walker", x = 1.5, y = 4.5, path = "through" },
      },
    }
    world:run(25)
    assert.is_true(world:inspect("walker").x > 14)
    assert.is_near(0, support.distance(world:inspect "guard", { x = 8.5, y = 4.5 }), 0.7)
    support.assert_clean(world)
  end)

  it("pass a one-cell door twenty strong, and settle round one point", function()
    local spawns = {}
    for i = 0, 19 do
      spawns[i + 1] = { archetype = "hunter", x = 2.5 + i % 4, y = 4.5 + i // 4, path = "across" }
    end
    local world = support.world {
      map = support.room(25, 13, { { "#", 12, 1, 1, 6 }, { "#", 12, 8, 1, 6 } }),
      paths = { across = { { 20.5, 7.5, wait = 100 } } },
      spawns = spawns,
    }
    world:run(45)
    for _, hunter in ipairs(world:agents()) do
      assert.equal("wait", hunter.state)
      assert.is_near(0, support.distance(hunter, { x = 20.5, y = 7.5 }), 4)
    end
    support.assert_clean(world)
  end)
end)
