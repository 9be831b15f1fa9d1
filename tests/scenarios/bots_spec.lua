-- The stock bots, which play through the player's input.
local playing = require "playing"
local support = require "support"

local EAGER = {}
for _, bot in ipairs { "sneak", "fight", "run" } do
  EAGER["bots/" .. bot .. ".dawdle"] = 0
end

---The player starts in the west of a hall, and the exit is in the east.
local function hall(bot, marks, more, ...)
  local level = {
    map = support.room(40, 20, marks),
    script = "reach_the_exit",
    groups = { exit = { x = 38, y = 9, w = 3, h = 3 } },
    points = { { tags = { "goal" }, x = 39.5, y = 10.5 } },
    spawns = { { archetype = "player", name = "player", x = 1.5, y = 10.5 }, ... },
  }
  for key, value in pairs(more or {}) do
    level[key] = value
  end
  return (support.world(level, nil, { bot = bot, params = EAGER }))
end

local function guard(x, y, facing)
  return { archetype = "hunter", name = "guard", x = x, y = y, facing = facing }
end

local function seconds_to_escape(world, most)
  local seconds = support.run_until(world, most, function() return world:outcome() end)
  assert.equal("escaped", world:outcome())
  support.assert_clean(world)
  return seconds
end

describe("in an empty level", function()
  it("running is quickest, then fighting, then sneaking", function()
    local function time(bot) return seconds_to_escape(hall(bot, { { "#", 20, 1, 1, 16 } }), 90) end
    local run, fight, sneak = time "run", time "fight", time "sneak"
    assert.is_true(run < fight * 0.7 and fight < sneak * 0.7)
  end)

  for _, bot in ipairs { "sneak", "fight", "run" } do
    it(bot .. " uses each goal in turn", function()
      local points = {
        { name = "first", tags = { "goal" }, x = 10.5, y = 2.5 },
        { name = "second", tags = { "goal" }, x = 3.5, y = 12.5 },
      }
      local world, used = hall(bot, nil, { points = points }), {}
      world:run(40)
      for i, event in ipairs(support.events(world, "used")) do
        used[i] = event.detail
      end
      assert.same({ "first", "second" }, used)
    end)
  end

  for _, bot in ipairs { "sneak", "fight", "run", "wander" } do
    it(bot .. " keeps roaming where there is no goal", function()
      local world, walked = hall(bot, nil, { points = {}, groups = {} }), 0
      world:run(60)
      for _ = 1, 30 do
        local before = world:inspect "player"
        world:run(1)
        walked = walked + support.distance(before, world:inspect "player")
      end
      assert.is_true(walked > 20)
      support.assert_clean(world)
    end)

    it(bot .. " stands still when it is walled in", function()
      local world = hall(bot, { { "#", 1, 9, 2, 1 }, { "#", 2, 10 }, { "#", 1, 11, 2, 1 } })
      world:run(10)
      assert.near(1.5, world:inspect("player").x, 0.5)
      support.assert_clean(world)
    end)
  end
end)

describe("past a guard who watches the straight way", function()
  local SCREEN = { { "#", 4, 16, 33, 1 } }

  it("sneak goes round unseen", function()
    local world = hall("sneak", SCREEN, nil, guard(20.5, 3.5, 90))
    seconds_to_escape(world, 90)
    assert.equal(0, playing.times_spotted(world))
  end)

  it("run is seen", function()
    local world = hall("run", SCREEN, nil, guard(20.5, 3.5, 90))
    world:run(10)
    assert.is_true(playing.times_spotted(world) > 0)
  end)

  it("fight kills him", function()
    local world = hall("fight", SCREEN, nil, guard(20.5, 7.5, 0))
    seconds_to_escape(world, 60)
    assert.is_false(world:inspect("guard").alive)
  end)
end)

it("sneak waits at the edge of a view that it cannot go round, then throws a brick", function()
  local items = { { kind = "brick", x = 1.5, y = 10.5 } }
  local marks = { { "#", 8, 1, 1, 18 } }
  local world = hall("sneak", marks, { items = items }, guard(18.5, 19.5, 180))
  world:set_param("stand.sweep", 0)
  local function thrown() return #support.events(world, "threw") > 0 end
  assert.is_true(support.run_until(world, 30, thrown) > 6)
  assert.equal(0, world:inspect("guard").awareness)
  assert.truthy(
    support.run_until(world, 3, function() return world:inspect("guard").skill == "investigate" end)
  )
end)

it("a bot fights its way out of a grapple", function()
  local marks = { { "#", 4, 1, 1, 20 } }
  local world = hall("run", marks, nil, { archetype = "runner", name = "it", x = 1.5, y = 13.5 })
  world:damage("it", 1, "player")
  local function held() return world:inspect("player").held_by end
  assert.truthy(support.run_until(world, 5, held))
  assert.truthy(support.run_until(world, 3, function() return not held() end))
  assert.is_true(world:inspect("player").alive)
end)
