-- What agents know, and how it spreads.
local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

setup(support.leave_out_the_cast)

local at, call = puppets.at, puppets.call

local HALL = { hall = { x = 1, y = 1, w = 40, h = 8 } }

local function stage(cast, groups)
  cast.foe = cast.foe or { 58.5, 7.5 }
  return puppets.world({ map = support.room(60, 8), groups = groups }, cast)
end

---The x at which an agent believes the foe is.
local function believed(world, name) return (call(world, name, "belief", "@foe") or {}).x end

local function told(world, name)
  local ticks = {}
  for _, event in ipairs(support.events(world, "told")) do
    if event.agent == name then ticks[#ticks + 1] = event.tick end
  end
  return ticks
end

it(
  "an agent that knows nothing of its target believes in the enemy that it does know of",
  function()
    local world = stage { a = { 2.5, 2.5 }, foe2 = { 50.5, 2.5 } }
    call(world, "a", "set_target", "@foe")
    call(world, "a", "believe", "@foe2", at(30, 4))
    assert.equal(30, call(world, "a", "belief").x)
    call(world, "a", "believe", "@foe", at(10, 4))
    call(world, "a", "believe", "@foe2", at(31, 4))
    assert.equal(10, call(world, "a", "belief").x)
  end
)

it("gives the distance of a belief about any enemy, or else about its target", function()
  local world = stage { a = { 2.5, 2.5 }, foe2 = { 50.5, 2.5 } }
  call(world, "a", "set_target", "@foe")
  call(world, "a", "believe", "@foe", at(10.5, 2.5))
  assert.is_nil((call(world, "a", "belief_distance", "@foe2")))
  call(world, "a", "believe", "@foe2", at(30.5, 2.5))
  assert.equal(28, (call(world, "a", "belief_distance", "@foe2")))
  assert.equal(8, (call(world, "a", "belief_distance")))
end)

describe("a sighting", function()
  local function watched()
    local world = stage {
      a = { 20.5, 2.5, sighted = true },
      near = { 10.6, 2.5 },
      far = { 10.4, 4.5 },
      foe = { 24.5, 2.5 },
    }
    assert.truthy(
      support.run_until(world, 3, function() return world:inspect("a").awareness == 1 end)
    )
    return world
  end

  it("goes at once to the allies nearby, who do not pass it on", function()
    local world = watched()
    world:step(1)
    assert.equal(1, #told(world, "near"))
    local belief = call(world, "near", "belief")
    assert.same({ "foe", "a", 24.5, 2.5 }, { belief.agent, belief.source, belief.x, belief.y })
    assert.is_false(belief.visible)
    assert.is_true(call(world, "a", "belief").visible)
    world:run(3)
    assert.same({}, told(world, "near"))
    assert.is_nil(believed(world, "far"))
  end)

  it("stays where it was made, grows old, and is dropped after its span", function()
    local world = watched()
    world:teleport("foe", 58.5, 7.5)
    world:run(29)
    assert.equal(24.5, believed(world, "near"))
    assert.near(29.1, call(world, "near", "belief").age, 0.2)
    world:run(1)
    assert.is_nil(believed(world, "near"))
    assert.same({}, call(world, "a", "beliefs"))
  end)
end)

describe("news", function()
  it("goes to everyone in the same group once a second, and no farther", function()
    local world = stage({ a = { 2.5, 2.5 }, inside = { 39.5, 2.5 }, outside = { 42.5, 2.5 } }, HALL)
    local ticks = {}
    for i = 1, 3 do
      call(world, "a", "share", "count", at(i, 1))
      world:run(1)
      ticks[i] = told(world, "inside")[1]
    end
    assert.same({ 60, 120, 180 }, ticks)
    assert.is_nil(call(world, "outside", "fact", "count"))
  end)

  it("is carried into a group by one who was told", function()
    local world = stage({ a = { 52.5, 2.5 }, runner = { 50.5, 2.5 }, inside = { 2.5, 2.5 } }, HALL)
    call(world, "a", "believe", "@foe", at(7, 7))
    world:run(2)
    assert.is_nil(believed(world, "inside"))
    world:teleport("runner", 39.5, 2.5)
    world:run(1)
    local belief = call(world, "inside", "belief")
    assert.equal("a", belief.source)
    assert.near(3, belief.age, 0.1)
  end)

  for _, order in ipairs { { "a", "b" }, { "b", "a" } } do
    it("replaces older news, and never newer, when " .. order[2] .. " has the newer", function()
      local world = stage({ a = { 2.5, 2.5 }, b = { 20.5, 2.5 }, c = { 38.5, 2.5 } }, HALL)
      call(world, order[1], "believe", "@foe", at(5, 5))
      call(world, order[2], "believe", "@foe", at(6, 5))
      assert.equal(5, believed(world, order[1]))
      world:run(1)
      assert.same({ 6, 6, 6 }, { believed(world, "a"), believed(world, "b"), believed(world, "c") })
    end)
  end

  it("reaches no enemy, and comes from no body", function()
    local world = stage({ a = { 2.5, 2.5 }, b = { 30.5, 2.5 }, foe = { 4.5, 2.5 } }, HALL)
    call(world, "a", "share", "plan")
    world:run(1)
    assert.truthy(call(world, "b", "fact", "plan"))
    assert.is_nil(call(world, "foe", "fact", "plan"))
    call(world, "a", "share", "last_words")
    world:damage("a", 1000)
    world:run(2)
    assert.is_nil(call(world, "b", "fact", "last_words"))
  end)

  it("once forgotten is not learned again, until there is newer", function()
    local world = stage({ a = { 2.5, 2.5 }, b = { 4.5, 2.5 } }, HALL)
    call(world, "a", "believe", "@foe", at(5, 5))
    world:step(1)
    call(world, "b", "forget", "@foe")
    world:run(2)
    assert.is_nil(believed(world, "b"))
    call(world, "a", "believe", "@foe", at(6, 5))
    world:step(1)
    assert.equal(6, believed(world, "b"))
  end)

  it("reaches the whole group, and is told once, however much there is", function()
    local world = stage({ a = { 2.5, 2.5 }, b = { 38.5, 2.5 } }, HALL)
    for i = 1, 40 do
      call(world, i % 4 == 0 and "b" or "a", "share", "fact" .. i)
    end
    world:run(1)
    assert.equal(10, #told(world, "a"))
    world:run(2)
    assert.same({}, told(world, "a"))
    for _, name in ipairs { "a", "b" } do
      for i = 1, 40 do
        assert.is_not_nil(call(world, name, "fact", "fact" .. i), name .. i)
      end
    end
  end)

  it("that is still to be passed on survives a save", function()
    local world, folder = stage({ a = { 2.5, 2.5 }, b = { 4.5, 2.5 }, c = { 38.5, 2.5 } }, HALL)
    call(world, "a", "believe", "@foe", at(5, 5))
    local copy = skulk.restore(world:save(), { scripts = folder.path })
    copy:step(1)
    assert.equal(5, believed(copy, "b"))
    copy:run(1)
    assert.equal(5, believed(copy, "c"))
  end)
end)

it("what each of a crowd knows is what a list of its own would hold", function()
  local names, foes = { "a", "b", "c", "d" }, { "foe", "foe2", "foe3" }
  local cast = { a = { 2.5, 2.5 }, b = { 4.5, 2.5 }, c = { 30.5, 2.5 }, d = { 45.5, 2.5 } }
  cast.foe2, cast.foe3 = { 58.5, 2.5 }, { 58.5, 4.5 }
  local world, lists, neighbor =
    stage(cast), { a = {}, b = {}, c = {}, d = {} }, { a = "b", b = "a" }
  local function ask(name, code, foe)
    return world:console(code:format(("level:agent '%s'"):format(foe)), name)
  end
  math.randomseed(1)
  for round = 1, 80 do
    -- Several learn the very same thing at once, as when they hear one shot.
    local foe, x, learners = foes[math.random(#foes)], math.random(50), {}
    for _, name in ipairs(names) do
      if math.random() < 0.4 then
        ask(name, "agent:believe(%s, { " .. x .. ", 4 })", foe)
        learners[name], lists[name][foe] = true, x .. " " .. name
      elseif math.random() < 0.1 then
        ask(name, "agent:forget(%s)", foe)
        lists[name][foe] = nil
      end
    end
    world:step(1)
    for _, name in ipairs(names) do
      if learners[neighbor[name]] and not learners[name] then
        lists[name][foe] = lists[neighbor[name]][foe]
      end
      for _, each in ipairs(foes) do
        local read =
          "local b = agent:belief(%s) return b and math.floor(b.x) .. ' ' .. b.source.name"
        local expected = lists[name][each] and ("%q"):format(lists[name][each]) or "nil"
        assert.equal(expected, ask(name, read, each), ("%s, in round %d"):format(name, round))
      end
    end
  end
end)

describe("a script's own fact", function()
  it("spreads with its word and number, and each newer one is an event", function()
    local world = stage { a = { 2.5, 2.5 }, b = { 4.5, 2.5 } }
    for amount = 1, 2 do
      call(world, "a", "share", "door", at(9, 3), { detail = "open", amount = amount })
      world:step(1)
      local event = support.events(world, "told")[1]
      assert.same({ "b", "door", 9, 3 }, { event.agent, event.detail, event.x, event.y })
      local fact = call(world, "b", "fact", "door")
      assert.same({ "a", "open", amount, 9 }, { fact.source, fact.detail, fact.amount, fact.x })
    end
    assert.is_nil(call(world, "b", "belief"))
  end)
end)

describe("beliefs about several enemies", function()
  local function besieged(foes)
    local cast = { a = { 2.5, 2.5 } }
    for i = 1, foes do
      cast["foe" .. i] = { 20.5 + i, 5.5 }
    end
    return stage(cast)
  end

  it("give the nearest, allowing for age and for the present target", function()
    local world = besieged(2)
    assert.is_nil(call(world, "a", "nearest_enemy"))
    assert.is_nil(call(world, "a", "belief_distance"))
    call(world, "a", "believe", "@foe1", at(7.5, 2.5))
    world:run(1)
    call(world, "a", "believe", "@foe2", at(9.5, 2.5))
    assert.equal("foe1", call(world, "a", "nearest_enemy"))
    assert.equal("foe2", call(world, "a", "nearest_enemy", 3))
    call(world, "a", "set_target", "@foe1")
    assert.equal("foe1", call(world, "a", "nearest_enemy", 3, 2))
    local metres, age = call(world, "a", "belief_distance")
    assert.equal(5, metres)
    assert.is_near(1.1, age, 0.02)
  end)

  it("are all kept, however many", function()
    local world = besieged(18)
    for i = 18, 1, -1 do
      call(world, "a", "believe", "@foe" .. i, at(10 + i, 2.5))
    end
    for i = 1, 18 do
      assert.equal(10 + i, call(world, "a", "belief", "@foe" .. i).x)
    end
  end)
end)
