-- The line in front of a target, and the paths that weigh it and other dangers.
local puppets = require "puppets"
local support = require "support"

setup(support.leave_out_the_cast)

local at, call, engage = puppets.at, puppets.call, puppets.engage

local function assert_faces(expected, vector, within)
  assert.near(0, (vector.facing - expected + 180) % 360 - 180, within or 1)
end

local function aim(world, name, facing)
  local agent, angle = world:inspect(name), math.rad(facing)
  call(world, name, "face", facing)
  call(world, name, "aim", at(agent.x + 5 * math.cos(angle), agent.y + 5 * math.sin(angle)))
end

describe("the combat vector", function()
  ---"a" is west of the foe and "b" south of it. Both are after it.
  local function stage(params, files)
    local cast = { a = { 5.5, 10.5 }, b = { 15.5, 20.5 }, foe = { 15.5, 10.5 } }
    local world = puppets.world({ map = support.room(60, 22) }, cast, files, { params = params })
    assert.is_nil(call(world, "a", "combat_vector"))
    engage(world, "a")
    engage(world, "b")
    return world
  end

  local function vector_after(world, seconds)
    world:run(seconds)
    return (call(world, "a", "combat_vector"))
  end

  it(
    "points between the attackers while the target does not fight",
    function() assert_faces(135, vector_after(stage(), 8)) end
  )

  it("comes round gradually to the way that the target aims", function()
    local world = stage()
    world:run(8)
    aim(world, "foe", 45)
    assert_faces(45 + 90 / math.exp(1), vector_after(world, 1.5), 6)
    assert_faces(45, vector_after(world, 7))
  end)

  it("stays for 12 s after the target lowers its gun, wherever it then turns", function()
    local world = stage()
    aim(world, "foe", 0)
    world:run(10)
    call(world, "foe", "aim")
    call(world, "foe", "face", 270)
    assert_faces(0, vector_after(world, 11.5))
    assert.is_true(vector_after(world, 2).facing > 45)
  end)

  it("points at the recent shooters instead, with vector_from_shooters", function()
    local world = stage { vector_from_shooters = true }
    aim(world, "foe", 0)
    assert_faces(135, vector_after(world, 8))
    aim(world, "b", 0)
    world:run(1)
    assert.is_true(call(world, "b", "fire"))
    assert_faces(90, vector_after(world, 8))
    engage(world, "a")
    engage(world, "b")
    assert_faces(135, vector_after(world, 12))
  end)

  it("starts where the target is believed to be, and ends at a wall or at 30 m", function()
    local world = stage()
    aim(world, "foe", 0)
    world:teleport("foe", 15.5, 3.5)
    local vector = vector_after(world, 12)
    assert.same({ 15.5, 10.5 }, { vector.x, vector.y })
    assert.near(30, vector.length, 1e-6)
    world:set_cell(20, 10, "=")
    world:set_cell(25, 10, "#")
    assert.near(9.5, vector_after(world, 0).length, 0.01)
  end)

  it("is tuned in defaults.lua", function()
    local tuned = "return { combat_vector = { length = 4, smoothing = 0 } }"
    local world = stage(nil, { ["defaults.lua"] = tuned })
    aim(world, "foe", 45)
    local vector = vector_after(world, 0.5)
    assert_faces(45, vector)
    assert.near(4, vector.length, 1e-6)
  end)
end)

describe("a costed path", function()
  local GOAL = at(12.5, 16.5)

  ---The foe aims west along y = 10.5, between "a" and the goal.
  local function stage(marks)
    local cast =
      { a = { 12.5, 4.5 }, b = { 2.5, 20.5 }, foe = { 18.5, 10.5, facing = 180, sighted = true } }
    local files = { ["defaults.lua"] = "return { combat_vector = { smoothing = 0 } }" }
    local world = puppets.world({ map = support.room(30, 22, marks) }, cast, files)
    engage(world, "a")
    aim(world, "foe", 180)
    world:run(0.5)
    return world
  end

  ---Walks "a" to the goal, and gives the least that `measure` of its place ever was.
  local function least_on_the_way(world, costs, measure)
    assert.is_true(call(world, "a", "go_by", GOAL, costs, 4))
    local least = math.huge
    assert.truthy(support.run_until(world, 20, function()
      local agent = world:inspect "a"
      least = math.min(least, measure(agent))
      return support.distance(agent, GOAL) < 0.2
    end))
    support.assert_clean(world)
    return least
  end

  local function from(place)
    return function(agent) return support.distance(agent, place) end
  end

  it("costs its length, plus the extra for each metre", function()
    local world = stage()
    local corners, cost = call(world, "a", "path_by", GOAL, {})
    assert.same({ GOAL }, corners)
    assert.near(12, cost, 1e-9)
    local band = { from = at(0, 8), to = { x = 31, y = 8, facing = 90 }, radius = 1, cost = 5 }
    assert.near(
      12 + 2 * 5,
      select(2, call(world, "a", "path_by", GOAL, { shapes = { band } })),
      0.5
    )
  end)

  it("is refused a shape whose end is no place", function()
    local code =
      "agent:path_by(agent:place(), { shapes = { { from = %s, to = { 1, 1 }, radius = 1, cost = 1 } } })"
    for _, bad in ipairs { "{ x = 1 }", "7" } do
      assert.matches('"from" must be a place', stage():console(code:format(bad), "a"))
    end
  end)

  it("goes round a shape that costs more than the detour, and through one that does not", function()
    local function nearest(cost)
      local pool = { from = { 12.5, 10.5 }, to = { 12.5, 10.5 }, radius = 3, cost = cost }
      return least_on_the_way(stage(), { shapes = { pool } }, from(at(12.5, 10.5)))
    end
    assert.is_true(nearest(5) > 2.7)
    assert.is_true(nearest(0.1) < 0.1)
  end)

  it("keeps its distance from the target", function()
    local costs = { target = { { 8, 20 }, { 8.1, 0 } } }
    assert.is_true(least_on_the_way(stage(), costs, from(at(18.5, 10.5))) > 7.7)
  end)

  it("keeps out of the target's sight", function()
    local screen = { { "#", 10, 2, 1, 17 }, { "#", 10, 6, 5, 1 }, { "#", 10, 14, 5, 1 } }
    local function westmost(costs)
      return least_on_the_way(stage(screen), costs, function(agent) return agent.x end)
    end
    assert.is_true(westmost { target_sees = 20 } < 10)
    assert.is_true(westmost {} > 12)
  end)

  it("prices what enemies can see, and what they could", function()
    local world = stage()
    local function cost(costs) return select(2, call(world, "a", "path_by", GOAL, costs)) end
    local function settled(costs)
      for _ = 1, 30 do
        cost(costs)
      end
      return cost(costs)
    end
    local in_view = settled { exposed = 1, detour = 0.5 }
    assert.is_true(in_view > 16)
    call(world, "foe", "aim")
    call(world, "foe", "face", 0)
    for _ = 1, 4 do
      settled { exposed = 1 }
    end
    assert.near(12, cost { exposed = 1 }, 1e-9)
    assert.is_true(cost { was_exposed = 1, detour = 0.5 } >= in_view)
    world:run(3)
    assert.near(12, settled { was_exposed = 1 }, 1e-9)
  end)

  it("goes behind an ally rather than across its line of fire", function()
    local world = stage()
    world:teleport("b", 9.5, 10.5, 0)
    call(world, "b", "aim", at(30, 10.5))
    call(world, "a", "go", GOAL, 0.01)
    world:step(2)
    assert.near(6, call(world, "a", "path_crosses", "line_of_fire"), 0.05)
    call(world, "a", "go_by", GOAL, { line_of_fire = { { 1, 20 }, { 1.5, 0 } } }, 1)
    assert.is_nil(call(world, "a", "path_crosses", "line_of_fire"))
  end)

  for name, costs in pairs {
    ["is dear"] = { combat_vector = { { 1, 50 }, { 2, 0 } } },
    ["may not be crossed"] = { never_cross = true },
  } do
    it("goes behind the target when the combat vector " .. name, function()
      local world = stage()
      call(world, "a", "go_by", GOAL, {}, 0.01)
      assert.near(6, call(world, "a", "path_crosses", "combat_vector"), 0.05)
      local function x_at_line(agent) return math.abs(agent.y - 10.5) < 0.2 and agent.x or 99 end
      assert.near(20.5, least_on_the_way(world, costs, x_at_line), 1.7)
    end)
  end

  it("says why there is none", function()
    local function reason(marks, costs)
      return select(2, call(stage(marks), "a", "path_by", GOAL, costs))
    end
    assert.equal("there is no way there", reason({ { "#", 1, 13, 30, 1 } }, {}))
    assert.equal("every way there is too long", reason({ { "#", 1, 13, 28, 1 } }, { detour = 5 }))
    assert.equal(
      "every way there is too long, or crosses the combat vector",
      reason({ { "#", 19, 1, 1, 22 } }, { never_cross = true })
    )
  end)

  it("fails, and is not replaced, when it comes to be blocked", function()
    local world = stage()
    call(world, "a", "go_by", GOAL, {}, 2)
    world:set_cell(12, 12, "#")
    world:run(6)
    assert.equal(1, #support.events(world, "path_failed"))
    assert.is_true(world:inspect("a").y < 12)
  end)
end)
