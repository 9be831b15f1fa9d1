-- Places go between the runtime and scripts whole, with their height.
local puppets = require "puppets"
local support = require "support"

local call = puppets.call

local PERCH = { x = 8.5, y = 5.5, z = 2 }

---"a" is on the floor, looking at "foe", who is on the perch.
local function stage()
  local world, folder = puppets.world({ map = support.room(20, 12) }, {
    a = { 2.5, 5.5, sighted = true },
    foe = { PERCH.x, PERCH.y, z = PERCH.z },
  })
  world:run(3)
  return world, folder
end

local function place_of(thing) return { x = thing.x, y = thing.y, z = thing.z } end

describe("a place", function()
  it("has a z only when it is raised", function()
    local world = stage()
    assert.same({ x = 2.5, y = 5.5 }, (call(world, "a", "place")))
    assert.same(PERCH, (call(world, "foe", "place")))
    assert.same(PERCH, place_of(call(world, "foe", "home")))
    assert.same(PERCH, place_of(world:inspect "foe"))
  end)

  it("keeps its height from a body to a contact and a belief, and through a save", function()
    local world, folder = stage()
    local restored <close> = require("skulk").restore(world:save(), { scripts = folder.path })
    for _, each in ipairs { world, restored } do
      assert.same(PERCH, place_of(call(each, "a", "contact", "@foe")))
      assert.same(PERCH, place_of(call(each, "a", "belief", "@foe")))
    end
  end)

  it("is copied out of anything by skulk.place, and nothing else is", function()
    local world = stage()
    world:console("agent.memory.kept = skulk.place(agent:threat())", "a")
    world:console("agent.memory.listed = skulk.place { 3, 4 }", "a")
    assert.same({ kept = PERCH, listed = { x = 3, y = 4 } }, world:inspect("a").memory)
  end)

  it("is taken whole by whatever takes one", function()
    local world = stage()
    local belief = call(world, "a", "belief", "@foe")
    belief.agent, belief.source = nil, nil
    assert.is_true((call(world, "a", "hold_post", belief)))
    assert.same(PERCH, place_of(call(world, "a", "post")))
    assert.is_true((call(world, "a", "add_interest", "odd", belief, 1000)))
    assert.same(PERCH, place_of(call(world, "a", "interest")))
    local around = { from = belief, to = belief, radius = PERCH.z + 0.5, cost = 50 }
    assert.is_true(#call(world, "a", "path_by", { x = 15, y = 5.5 }, { shapes = { around } }) > 1)
  end)

  it("stands for an x and a y in the host's methods", function()
    local world = stage()
    local a, foe = world:inspect "a", world:inspect "foe"
    assert.is_true(world:can_see(a, foe))
    assert.is_false(world:can_see(a, { x = 30, y = 5 }))
    assert.same(
      { world:find_path(a.x, a.y, foe.x, foe.y, { smooth = false }) },
      { world:find_path(a, foe, { smooth = false }) }
    )
    world:teleport("a", { x = 4, y = 3 }, 90)
    a = world:inspect "a"
    assert.same({ 4, 3, 90 }, { a.x, a.y, a.facing })
  end)

  it("neither lifts nor drops a body that is put there", function()
    local world = stage()
    world:teleport("foe", 12, 3)
    world:teleport("a", PERCH)
    assert.same({ x = 12, y = 3, z = 2 }, place_of(world:inspect "foe"))
    assert.same({ x = PERCH.x, y = PERCH.y, z = 0 }, place_of(world:inspect "a"))
  end)

  it("is refused if its z is no finite number", function()
    local world = stage()
    for _, z in ipairs { "up", 0 / 0, math.huge } do
      assert.error_matches(
        function() world:teleport("a", { x = 4, y = 3, z = z }) end,
        "the z of a place must be a finite number"
      )
    end
  end)
end)

it("a walk is as long when it is the first that is measured, as after a longer one", function()
  math.randomseed(1)
  local marks = {}
  for i = 1, 150 do
    marks[i] = { "#", math.random(30), math.random(2, 30) }
  end
  local spawns = { { archetype = "hunter", name = "it", x = 15.5, y = 1.5 } }
  local world = support.world { map = support.room(30, 30, marks), spawns = spawns }
  local within = 0
  for _ = 1, 150 do
    local ask = ("agent:walk_distance({ %d.5, %d.5 }, %d)"):format(
      math.random(30),
      math.random(15),
      math.random(20)
    )
    world:teleport("it", 15.5, 1.5)
    local first = world:console(ask, "it")
    world:console(
      "agent:walk_distance({ 1.5, 1.5 }, 99), agent:walk_distance({ 30.5, 30.5 }, 99)",
      "it"
    )
    assert.equal(first, world:console(ask, "it"), ask)
    within = within + (tonumber(first) and 1 or 0)
    world:step(1)
  end
  assert.is_true(within > 30 and within < 120)
end)
