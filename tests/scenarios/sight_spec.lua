local support = require "support"

-- A guard that only looks, at (2.5, 20.5) and facing along +x.
local function lookout(x, y, marks, skill)
  return (
    support.world({
      map = support.room(40, 40, marks),
      spawns = {
        { archetype = "statue", name = "guard", x = 2.5, y = 20.5, facing = 0 },
        { archetype = "player", name = "player", x = x, y = y },
      },
    }, {
      ["archetypes/statue.lua"] = [[
        return { extends = "hunter", skills = { "stare" }, monitors = {} }]],
      ["skills/stare.lua"] = skill or "return {}",
    })
  )
end

local function awareness(world) return world:inspect("guard").awareness end

local function seen(world)
  world:run(3)
  return awareness(world) == 1
end

local function crouched(world)
  world:input("player", { crouch = true })
  return world
end

local function time_to_notice(world)
  return support.run_until(world, 10, function() return awareness(world) == 1 end)
end

describe("sight", function()
  it("is all round at arm's length, wide nearby and narrow far away", function()
    assert.is_true(seen(lookout(1.7, 20.5)))
    assert.is_false(seen(lookout(1.4, 22.5)))
    assert.is_true(seen(lookout(4, 23.1))) -- 60 degrees off, at 3 m
    assert.is_false(seen(lookout(8.5, 30.9))) -- 60 degrees off, at 12 m
    assert.is_true(seen(lookout(20.5, 21.5)))
    assert.is_false(seen(lookout(23.5, 20.5)))
  end)

  it("takes one angle for every distance, but only with a range", function()
    local function sentry(sight, x)
      local guard = { archetype = "sentry", name = "guard", x = 2.5, y = 5.5 }
      local spawns = { guard, { archetype = "player", x = x, y = 5.5 } }
      local text = ('return { extends = "hunter", senses = { sight = { %s } } }'):format(sight)
      local files = { ["archetypes/sentry.lua"] = text }
      return (support.world({ map = support.room(40, 10), spawns = spawns }, files))
    end
    assert.is_true(seen(sentry("angle = 90, range = 30", 30.5)))
    assert.is_false(seen(sentry("range = 5", 8.5)))
    assert.error_matches(function() sentry("angle = 90", 8.5) end, "sentry.lua:1: .* needs a range")
  end)

  it("is stopped by a wall, and not by a window", function()
    assert.is_false(seen(lookout(9.5, 20.5, { { "#", 6, 20 } })))
    assert.is_true(seen(crouched(lookout(9.5, 20.5, { { "o", 6, 20 } }))))
  end)

  it("finds someone standing behind low cover or in grass, but not crouching", function()
    for _, mark in ipairs { { "=", 8, 20 }, { '"', 9, 20 } } do
      assert.is_true(seen(lookout(9.5, 20.5, { mark })))
      assert.is_false(seen(crouched(lookout(9.5, 20.5, { mark }))))
    end
  end)

  it("aims at the chest, and in combat at the head", function()
    local cover, combat = { { "=", 9, 20 } }, "return { senses = { combat = true } }"
    assert.is_false(seen(crouched(lookout(12.5, 20.5, cover))))
    assert.is_true(seen(crouched(lookout(12.5, 20.5, cover, combat))))
    assert.is_false(seen(crouched(lookout(10.4, 20.5, cover, combat))))
  end)

  it("does not pass between two walls that touch at a corner", function()
    local world = lookout(30.5, 30.5, { { "#", 5, 4 }, { "#", 4, 5 } })
    assert.is_false(world:can_see(3.5, 3.5, 6.5, 6.5))
    assert.is_true(world:can_see(3.5, 3.5, 4.5, 4.5))
  end)
end)

describe("awareness", function()
  it("takes a calm hunter 1 to 2 seconds, longer from afar", function()
    local times = {}
    for i, distance in ipairs { 2, 8, 17 } do
      times[i] = time_to_notice(support.world {
        map = support.room(40, 40),
        spawns = {
          { archetype = "hunter", name = "guard", x = 2.5, y = 20.5 },
          { archetype = "player", x = 2.5 + distance, y = 20.5 },
        },
      })
      assert.is_near(1.5, times[i], 0.5)
    end
    assert.is_true(times[1] < times[2] and times[2] < times[3])
  end)

  it("takes only the reaction time in combat", function()
    local world = lookout(12.5, 20.5, nil, "return { senses = { combat = true } }")
    assert.is_near(0.35, time_to_notice(world), 0.051)
  end)

  it("depends on the running skill", function()
    local usual = time_to_notice(lookout(8.5, 20.5))
    local dozy = time_to_notice(lookout(8.5, 20.5, nil, "return { senses = { notice = 3 } }"))
    assert.is_near(3 * usual, dozy, 0.5)
  end)

  it("drains out of sight", function()
    local world = lookout(8.5, 20.5)
    assert.is_true(seen(world))
    world:teleport("player", 2.5, 2.5)
    world:run(3)
    assert.is_near(0.5, awareness(world), 0.05)
    world:run(3.2)
    assert.equal(0, awareness(world))
  end)

  it("is kept for each target, and only for hostile ones", function()
    local world = lookout(
      8.5,
      20.5,
      nil,
      [[return { update = function(_, agent)
      for _, contact in ipairs(agent:contacts()) do
        agent.memory[contact.agent.name] = contact.awareness
      end
    end }]]
    )
    world:spawn { archetype = "statue", name = "friend", x = 8.5, y = 22.5 }
    world:run(3)
    world:spawn { archetype = "player", name = "late", x = 8.5, y = 18.5 }
    world:run(0.7)
    local known = world:inspect("guard").memory
    assert.equal(1, known.player)
    assert.equal(0, known.friend)
    assert.is_near(0.45, known.late, 0.15)
  end)

  it("registers a hit after half a second", function()
    local world = lookout(2.5, 2.5)
    world:run(1)
    world:damage("guard", 10, "player")
    local delay = support.run_until(world, 2, function() return world:inspect("guard").interest end)
    assert.equal(0.5, delay)
    assert.same({ kind = "hurt", x = 2.5, y = 2.5 }, world:inspect("guard").interest)
  end)

  it("is told to a script, with what it sees and where it last saw it", function()
    local world = lookout(8.5, 20.5)
    local function ask(code) return world:console((code:gsub("@", "level:agent 'player'")), "guard") end
    local ALL =
      "agent:can_see(@), agent:awareness(@), agent:awareness(), (agent:contact(@) or {}).x or false"
    assert.equal("false, 0, 0, false", ask(ALL))
    world:run(3)
    assert.equal("true, 1, 1, 8.5", ask(ALL))
    world:teleport("player", 2.5, 38.5)
    world:run(0.5)
    assert.equal("false, 8.5", ask "agent:can_see(@), agent:contact(@).x")
  end)

  it("keeps a script from asking where an enemy really is", function()
    local world = lookout(
      8.5,
      20.5,
      nil,
      [[return { update = function(_, agent)
      local threat = agent:threat()
      if threat then threat.agent:position() end
    end }]]
    )
    world:run(1)
    assert.matches("skills/stare.lua:3: guard knows only what it has perceived", world:errors()[1])
  end)
end)
