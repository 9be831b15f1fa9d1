-- The exposure maps, the search map, and hunters who search.
local arenas = require "arenas"
local game = require "hide_and_seek"
local puppets = require "puppets"
local support = require "support"

local at, call = puppets.at, puppets.call

local TERMS = { range = 12, spread = 2, glance = 0.4, stare = 2 }

describe("an exposure map", function()
  local function stage()
    local marks = { { "=", 10, 4, 1, 3 }, { "#", 10, 9, 1, 4 } }
    local cast = { a = { 3.5, 5.5, sighted = true }, foe = { 28.5, 18.5, facing = 90 } }
    return puppets.world({ map = support.room(30, 20, marks) }, cast)
  end

  it("marks what a side sees now, but not behind walls, nor crouching behind low cover", function()
    local world = stage()
    assert.is_true(call(world, "foe", "exposed", at(8.5, 5.5), true))
    assert.is_true(call(world, "foe", "exposed", at(11.5, 5.5)))
    assert.is_false(call(world, "foe", "exposed", at(11.5, 5.5), true))
    assert.is_false(call(world, "foe", "exposed", at(11.5, 10.5)))
    assert.is_false(call(world, "a", "exposed", at(8.5, 5.5)))
  end)

  it("follows a turn of the head within a second", function()
    local world = stage()
    assert.is_true(call(world, "foe", "exposed", at(8.5, 5.5)))
    world:teleport("a", 3.5, 5.5, 180)
    world:run(0.9)
    assert.is_false(call(world, "foe", "exposed", at(8.5, 5.5)))
  end)

  it("of the target is cast from where it is believed to be", function()
    local cast = { a = { 3.5, 5.5 }, foe = { 28.5, 18.5, sighted = true } }
    local world = puppets.world({ map = support.room(30, 20, { { "#", 10, 1, 1, 9 } }) }, cast)
    assert.is_false(call(world, "a", "target_sees", at(8.5, 5.5)))
    call(world, "a", "believe", "@foe", at(5.5, 5.5))
    assert.is_true(call(world, "a", "target_sees", at(8.5, 5.5)))
    assert.is_false(call(world, "a", "target_sees", at(12.5, 5.5)))
  end)
end)

describe("a search map", function()
  local function stage(marks, cast)
    local world = puppets.world({ map = support.room(30, 20, marks) }, cast)
    assert.is_true(call(world, "a", "join_search", at(10.5, 10.5), TERMS))
    return world
  end

  it("gives each searcher the cheapest cell that is not near another's", function()
    local world = stage(nil, { a = { 4.5, 10.5 }, b = { 4.5, 11.5 } })
    call(world, "a", "share", "alarm", at(10.5, 10.5))
    for _, name in ipairs { "a", "b" } do
      local news = call(world, name, "fact", "alarm")
      assert.is_true(
        call(world, name, "join_search", { x = news.x, y = news.y, age = news.age + 1 / 60 }, TERMS)
      )
    end
    world:run(10)
    local first = call(world, "a", "claim_search", { from_self = 0.5, spacing = 4 })
    local second = call(world, "b", "claim_search", { from_self = 0.5, spacing = 4 })
    assert.same(at(10.5, 10.5), first)
    assert.near(4.5, support.distance(first, second), 0.5)
  end)

  it("is cleared by a look round, for a body that is many cells wide", function()
    local corner = {}
    for row = 1, 20 do
      corner[row] = { "#", 1, row, 21 - row, 1 }
    end
    local wide = [[return { faction = "hunters", skills = { "idle" }, body = { radius = 1 } }]]
    local world = puppets.world(
      { cell = 0.1, map = support.room(50, 50, corner) },
      { a = { 3.5, 3.5, sighted = true } },
      { ["archetypes/puppet.lua"] = wide }
    )
    assert.is_true(call(world, "a", "join_search", at(3.5, 3.5), TERMS))
    assert.truthy(call(world, "a", "claim_search"))
    world:run(6)
    for facing = 0, 315, 45 do
      call(world, "a", "face", facing)
      world:run(2.5)
    end
    assert.is_nil((call(world, "a", "claim_search")))
  end)

  it("starts from the nearest ground, and says so, if the news is on an island", function()
    local moat = { { "o", 8, 8, 5, 5 }, { ".", 9, 9, 3, 3 } }
    local world = puppets.world({ map = support.room(30, 20, moat) }, { a = { 2.5, 10.5 } })
    local joined, reason = call(world, "a", "join_search", at(9.5, 10.5), TERMS)
    assert.is_true(joined)
    assert.matches("reach", reason)
    assert.same(at(7.5, 10.5), (call(world, "a", "claim_search")))
  end)
end)

describe("hunters who search", function()
  local courtyard = arenas.load "levels/courtyard.lua"
  local scripts = support.folder(game.SEARCHER).path

  it("find one who stays put, in the open or in cover #repetitive", function()
    for _, covered in ipairs { false, true } do
      assert.is_true(support.usually(function(seed)
        local world <close> = game.start(courtyard, seed, covered)
        local found = game.seek(world, 60)
        support.assert_clean(world)
        return found
      end))
    end
  end)

  it("share the work #repetitive", function()
    local function halves_the_time(seed)
      return game.clear(courtyard, seed, 1, scripts) > 2 * game.clear(courtyard, seed, 4, scripts)
    end
    assert.is_true(support.usually(halves_the_time))
  end)

  it("keep to a course for a moment, though its goal is cleared sooner", function()
    local LOOK = [[local goal = agent:search_goal()
      return agent:travel() .. (goal and (" %g,%g"):format(goal.x, goal.y) or "")]]
    local world <close>, names = game.raise_alarm(courtyard, 1, 4, scripts)
    local courses, changes = {}, 0
    for _ = 1, 15 * 60 do
      world:step(1)
      for _, name in ipairs(names) do
        local answer, course = world:console(LOOK, name), courses[name]
        local goal = answer:match "[%d.]+,[%d.]+"
        if not answer:find "going" then
          courses[name] = nil
        elseif goal and not (course and course.goal == goal) then
          if course and course.began then
            assert.is_true(world:tick() - course.began >= 0.6 * 60)
            changes = changes + 1
          end
          courses[name] = { goal = goal, began = course and world:tick() }
        end
      end
    end
    assert.is_true(changes > 10)
  end)

  it("go on to the same hash from a save #repetitive", function()
    assert.is_true(support.sometimes(function(seed) -- a small room is soon searched
      local world <close>, names = game.raise_alarm(courtyard, seed, 4, scripts)
      world:run(5)
      local searching = world:inspect(names[1]).skill == "search"
      assert.is_true(support.survives_restore(world, 10, scripts))
      return searching
    end))
  end)
end)
