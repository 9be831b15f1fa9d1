-- The host module on a level with storeys: whatever takes an x and a y takes a place too.
local skulk = require "skulk"
local support = require "support"

local BELOW, ABOVE = { x = 7.5, y = 1.5 }, { x = 7.5, y = 1.5, z = 3 }

local function loft()
  return skulk.world {
    storeys = {
      { map = "..........\n..........\n.........." },
      { z = 3, map = "_____.....\n_____.....\n_____....." },
    },
    auto_links = false,
    links = { { kind = "ladder", from = { 4.5, 1.5, 0 }, to = { 5.5, 1.5, 3 } } },
    spawns = { { archetype = "hunter", name = "guard", x = 0.5, y = 1.5 } },
  }
end

describe("the host module", function()
  it("teleports, spawns and makes noises on the floor of a place", function()
    local world = loft()
    world:teleport("guard", ABOVE, 90)
    assert.same({ 3, 90 }, { world:inspect("guard").z, world:inspect("guard").facing })
    world:teleport("guard", ABOVE.x, ABOVE.y)
    assert.equal(0, world:inspect("guard").z)
    world:teleport("guard", { 7.5, 1.5, 3 })
    assert.equal(3, world:inspect("guard").z)
    assert.equal(3, world:inspect(world:spawn { archetype = "runner", x = 9, y = 1, z = 3 }).z)
    world:noise("brick", { x = 6, y = 2, z = 3 })
    world:step(2)
    assert.equal(3, world:inspect("guard").interest.z)
  end)

  it("sees and finds paths between floors", function()
    local world = loft()
    assert.is_false(world:can_see(BELOW, ABOVE))
    assert.is_true(world:can_see(0.5, 1.5, { x = 5.5, y = 1.5, z = 3 }))
    local points, length = world:find_path(BELOW, ABOVE)
    assert.near(3 + math.sqrt(10) + 2, length, 0.01)
    assert.same({ "ladder", 3 }, { points[#points - 1].link, points[#points].z })
    world:set_cell(6, 1, "#", 1)
    assert.is_true(world:can_see(5.5, 1.5, 7.5, 1.5))
    assert.is_false(world:can_see({ x = 5.5, y = 1.5, z = 3 }, ABOVE))
  end)

  it("orders an agent to another floor, and shows the link that it is on", function()
    local world, links = loft(), {}
    world:send("guard", "order", { { go = ABOVE }, { wait = true } })
    for _ = 1, 40 do
      world:run(0.25)
      links[world:inspect("guard").link or "none"] = true
    end
    assert.same({ ladder = true, none = true }, links)
    assert.near(ABOVE.x, world:inspect("guard").x, 0.5)
    assert.equal(3, world:inspect("guard").z)
  end)

  it("refuses a z that is not a number", function()
    local world, bad = loft(), { x = 7.5, y = 1.5, z = "up" }
    assert.error_matches(function() world:teleport("guard", bad) end, "the z of a place")
    world:send("guard", "order", { { go = bad } })
    world:step(5)
    assert.equal('"go" must be a place', support.events(world, "order_failed")[1].data.reason)
  end)
end)
