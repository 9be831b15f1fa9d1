local support = require "support"

local function yard(spawns, marks, paths, seed)
  local level = { map = support.room(40, 24, marks), spawns = spawns, paths = paths }
  return (support.world(level, nil, { seed = seed }))
end

local function hunter(name, x, y, facing, path)
  return { archetype = "hunter", name = name, x = x, y = y, facing = facing, path = path }
end

local function player(x, y) return { archetype = "player", name = "player", x = x, y = y } end

local function five_hunters(seed)
  local spawns = {}
  for i = 1, 5 do
    spawns[i] = hunter("h" .. i, 4.5 + 2 * i, 14.5, 90)
  end
  return yard(spawns, nil, nil, seed)
end

local function wait_for(world, name, skill, seconds)
  return support.run_until(world, seconds, function() return world:inspect(name).skill == skill end)
end

-- The numbers of the waypoints that the hunter passes, in order.
local function visits(path, seconds)
  local world, order = yard({ hunter("h", 5.5, 5.5, nil, "p") }, nil, { p = path }), {}
  support.run_until(world, seconds, function()
    local h = world:inspect "h"
    for i, stop in ipairs(path) do
      local near = support.distance(h, { x = stop[1], y = stop[2] }) < 0.5
      if near and order[#order] ~= i then order[#order + 1] = i end
    end
  end)
  support.assert_clean(world)
  return table.concat(order)
end

describe("a hunter", function()
  local function skills_entered(world, name)
    local skills = {}
    for _, event in ipairs(support.events(world, "skill")) do
      if event.agent == name then skills[#skills + 1] = event.detail end
    end
    return table.concat(skills, " ")
  end

  it("goes straight to a noise that is its to check, without first turning to watch", function()
    local world = yard { hunter("h", 5.5, 5.5, 0) }
    world:run(1)
    world:noise("brick", 12, 12)
    world:run(2)
    assert.equal("stand investigate", skills_entered(world, "h"))
  end)

  it("reloads and stays on guard for a few seconds after a kill", function()
    local world = yard { hunter("h", 5.5, 5.5, 0), player(12.5, 5.5) }
    assert.truthy(wait_for(world, "h", "stand_ready", 20))
    assert.is_false(world:inspect("player").alive)
    assert.near(4, wait_for(world, "h", "stand", 10), 2.25) -- it draws from 2 to 6
    assert.equal(8, world:inspect("h").weapon.rounds)
  end)

  it("does not set out to flank a target that has never taken cover #repetitive", function()
    for seed = 1, 10 do
      local spawns = { hunter("a", 5.5, 11.5, 0), hunter("b", 5.5, 13.5, 0), player(15.5, 12.5) }
      local world = yard(spawns, { { "=", 16, 6, 3, 1 }, { "=", 16, 18, 3, 1 } }, nil, seed)
      assert.is_nil(
        support.run_until(
          world,
          5,
          function() return support.count_in_skill(world, "flank") > 0 end
        )
      )
    end
  end)
end)

describe("a calm hunter", function()
  it("keeps its place and facing, and goes back to them", function()
    local world = yard { hunter("h", 5.5, 5.5, 135) }
    world:run(5)
    local h = world:inspect "h"
    assert.same({ "stand", 5.5, 5.5, 135 }, { h.skill, h.x, h.y, h.facing })
    world:teleport("h", 12.5, 9.5, 0)
    world:run(12)
    h = world:inspect "h"
    assert.is_near(0, support.distance(h, { x = 5.5, y = 5.5 }), 0.2)
    assert.is_near(135, h.facing, 1)
  end)

  it("starts out facing its path", function()
    local world = yard(
      { hunter("h", 5.5, 5.5, nil, "p") },
      nil,
      { p = { { 5.5, 5.5 }, { 5.5, 15.5 } } }
    )
    assert.equal(90, world:inspect("h").facing)
  end)

  it("walks a loop round, and any other path back and forth", function()
    assert.matches(
      "^12312",
      visits({ loop = true, { 5.5, 5.5 }, { 10.5, 5.5 }, { 10.5, 10.5 } }, 20)
    )
    assert.matches("^123212", visits({ { 5.5, 5.5 }, { 10.5, 5.5 }, { 10.5, 10.5 } }, 22))
  end)

  it("waits where the path says to", function()
    local path = { { 5.5, 5.5 }, { 8.5, 5.5, wait = 4 } }
    local world = yard({ hunter("h", 5.5, 5.5, nil, "p") }, nil, { p = path })
    support.run_until(world, 5, function() return world:inspect("h").state == "wait" end)
    local wait = support.run_until(
      world,
      9,
      function() return world:inspect("h").state == "walk" end
    )
    assert.is_near(4, wait, 0.05)
  end)

  it("carries on past a waypoint that has been walled off", function()
    local path = { loop = true, { 5.5, 5.5 }, { 10.5, 5.5 }, { 10.5, 10.5 } }
    local world = yard({ hunter("h", 5.5, 5.5, nil, "p") }, nil, { p = path })
    world:run(1)
    world:set_cell(10, 5, "#")
    assert.truthy(support.run_until(world, 12, function() return world:inspect("h").y > 10 end))
    support.assert_clean(world)
  end)
end)

describe("a brick", function()
  it(
    "draws the nearest hunter alone, however many heard it, and the rest watch #repetitive",
    function()
      for seed = 1, 6 do
        local world = five_hunters(seed)
        world:step(seed)
        world:noise("brick", 12.5, 4.5)
        world:run(2)
        assert.equal("investigate", world:inspect("h4").skill)
        assert.equal(4, support.count_in_skill(world, "watch"))
        assert.is_near(301, world:inspect("h1").facing, 2)
        assert.is_nil(
          support.run_until(
            world,
            20,
            function() return support.count_in_skill(world, "investigate") > 1 end
          )
        )
      end
    end
  )

  it("is looked at from a post near it, and then everyone goes back", function()
    local world = five_hunters()
    world:noise("brick", 12.5, 4.5)
    assert.truthy(
      support.run_until(world, 12, function() return world:inspect("h4").state == "look" end)
    )
    assert.is_near(1.5, support.distance(world:inspect "h4", { x = 12.5, y = 4.5 }), 0.8)
    world:run(14)
    assert.equal(5, support.count_in_skill(world, "stand"))
    assert.is_near(0, support.distance(world:inspect "h4", { x = 12.5, y = 14.5 }), 0.3)
    support.assert_clean(world)
  end)

  it("is not given up on while it is still sounding", function()
    local ghost = { archetype = "ghost", x = 9.5, y = 5.5 }
    local world = support.world(
      { map = support.room(20, 10), spawns = { hunter("h", 5.5, 5.5), ghost } },
      {
        ["archetypes/ghost.lua"] = [[return { extends = "player", body = { kind = "none" },
        sounds = { brick = { every = 0.5, carry = 1 } } }]],
      }
    )
    world:run(20)
    local entries = 0
    for _, event in ipairs(support.events(world, "skill")) do
      if event.detail == "investigate" then entries = entries + 1 end
    end
    assert.equal(1, entries)
  end)

  it("is checked from as near as can be, when it lands out of reach", function()
    local world = yard({ hunter("h", 5.5, 5.5, 90) }, { { "o", 12, 1, 1, 24 } })
    world:noise("brick", 18.5, 5.5)
    assert.truthy(
      support.run_until(world, 12, function() return world:inspect("h").state == "look" end)
    )
    assert.is_true(world:inspect("h").x > 9)
    assert.truthy(wait_for(world, "h", "stand", 10))
  end)
end)

describe("a hunter that sees the player", function()
  it("turns to look part-way up the meter", function()
    local world = yard { hunter("h", 5.5, 5.5, 0), player(9.5, 9.5) }
    world:run(1)
    local h = world:inspect "h"
    assert.is_true(h.awareness < 1)
    assert.is_near(45, h.facing, 3)
  end)

  it("opens fire, and its shout brings another into the fight", function()
    local world =
      yard { hunter("h", 5.5, 5.5, 0), hunter("other", 5.5, 14.5, 180), player(17.5, 5.5) }
    assert.truthy(wait_for(world, "h", "gun_combat", 2))
    assert.equal("player", world:inspect("h").target)
    assert.truthy(wait_for(world, "other", "gun_combat", 1))
    assert.truthy(
      support.run_until(world, 10, function() return not world:inspect("player").alive end)
    )
    world:run(40)
    assert.equal(2, support.count_in_skill(world, "stand"))
    support.assert_clean(world)
  end)

  it("catches one who walks away, and not one who sprints, if it has no gun", function()
    for _, sprint in ipairs { false, true } do
      local spawns = { hunter("h", 4.5, 4.5, 0), player(10.5, 4.5) }
      spawns[1].weapon = false
      local world = support.world { map = support.room(140, 9), spawns = spawns }
      assert.truthy(wait_for(world, "h", "melee", 2))
      world:input("player", { move_x = 1, sprint = sprint })
      world:run(20)
      assert.equal(sprint, world:inspect("player").alive)
      support.assert_clean(world)
    end
  end)

  it("turns on someone else who hits it from behind", function()
    local world = yard({ hunter("h", 5.5, 5.5, 0), player(15.5, 5.5) }, { { "o", 12, 1, 1, 24 } })
    world:run(6)
    world:spawn { archetype = "player", name = "other", x = 8.5, y = 5.5 }
    world:damage("h", 10, "other")
    world:run(2)
    assert.equal("other", world:inspect("h").target)
  end)
end)

describe("the player", function()
  it("crouches, walks and sprints, each faster than the last", function()
    for speed, input in pairs { [1.3] = { crouch = true }, [2.4] = {}, [5] = { sprint = true } } do
      local world = yard { player(5.5, 5.5) }
      input.move_x = 1
      world:input("player", input)
      world:run(1)
      assert.is_near(speed, world:inspect("player").speed, 0.01)
      assert.equal(input.crouch == true, world:inspect("player").crouching)
    end
  end)

  it("throws once for each press, short of a wall, and can pick the brick up again", function()
    local world = yard({ player(5.5, 5.5) }, { { "#", 10, 1, 1, 24 } })
    world:input("player", { throw = true, aim_x = 15.5, aim_y = 5.5 })
    world:run(2)
    local landed = support.events(world, "landed")
    assert.equal(1, #landed)
    assert.is_near(9.8, landed[1].x, 0.15)
    assert.equal(0, world:inspect("player").items.brick)
    world:input("player", { move_x = 1 })
    world:run(2)
    assert.equal(1, world:inspect("player").items.brick)
  end)

  it("is not the only agent that can take input", function()
    local world = yard { hunter("h", 5.5, 5.5, 0) }
    world:run(1)
    world:input("h", { move_y = 1 })
    world:run(2)
    assert.is_true(world:inspect("h").y > 9)
    world:input("h", nil)
    assert.truthy(wait_for(world, "h", "stand", 0.2))
  end)
end)
