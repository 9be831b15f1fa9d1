local support = require "support"

-- A blind guard that stays at (5.5, 20.5).
local function listener(setup)
  setup = setup or {}
  return (
    support.world({
      map = support.room(130, 40, setup.marks),
      emitters = setup.emitters,
      spawns = { { archetype = "ear", name = "guard", x = 5.5, y = 20.5 } },
    }, {
      ["archetypes/ear.lua"] = ([[return { extends = "hunter", skills = { "listen" }, monitors = {},
      senses = { sight = { angle = 0 }, hearing = { %s } } }]]):format(setup.hearing or ""),
      ["skills/listen.lua"] = setup.skill or "return {}",
    })
  )
end

local function interest(world) return world:inspect("guard").interest end

local function hears_brick(distance, setup)
  local world = listener(setup)
  world:step(1)
  world:noise("brick", 5.5 + distance, 20.5)
  world:step(1)
  return interest(world) ~= nil
end

-- Whether a player who goes by at this distance is heard.
local function hears_passing(distance, input)
  local world = listener()
  world:spawn { archetype = "player", name = "player", x = 5.5 + distance, y = 10.5 }
  input.move_y = 1
  world:input("player", input)
  world:run(16)
  return interest(world) ~= nil
end

describe("hearing", function()
  it("has a range that the archetype and the skill both scale", function()
    assert.is_true(hears_brick(17))
    assert.is_false(hears_brick(21))
    assert.is_true(hears_brick(100, { hearing = "factor = 6" }))
    local dull = "return { senses = { hearing = 0.5 } }"
    assert.is_true(hears_brick(50, { hearing = "factor = 6", skill = dull }))
    assert.is_false(hears_brick(61, { hearing = "factor = 6", skill = dull }))
  end)

  it("is muffled by a wall, more by a thick one, and little by a pillar", function()
    assert.is_false(hears_brick(10, { marks = { { "#", 8, 1, 1, 40 } } }))
    assert.is_true(hears_brick(6, { marks = { { "#", 8, 1, 1, 40 } } }))
    assert.is_false(hears_brick(6, { marks = { { "#", 7, 1, 3, 40 } } }))
    assert.is_true(hears_brick(10, { marks = { { "#", 14, 20 } } }))
  end)

  it("can go by path instead, and then needs a route that fits in the radius", function()
    local by_path = "by_path = true"
    assert.is_true(hears_brick(12, { hearing = by_path, marks = { { "#", 8, 18, 4, 5 } } }))
    assert.is_false(hears_brick(4, { hearing = by_path, marks = { { "#", 8, 2, 1, 39 } } }))
  end)

  it("needs a merely noticeable sound to go on", function()
    local world = listener()
    world:noise("footstep", 13.5, 20.5)
    world:run(3)
    assert.is_nil(interest(world))
    for step = 1, 5 do
      world:noise("footstep", 13.5, 20.5)
      world:run(0.4)
      assert.equal(step >= 4, interest(world) ~= nil)
    end
  end)

  it(
    "lets a skill set what counts as loud",
    function() assert.is_false(hears_brick(10, { skill = "return { senses = { loud = 4 } }" })) end
  )

  it("hears footsteps from farther the faster they are", function()
    assert.is_false(hears_passing(1.5, { crouch = true }))
    assert.is_true(hears_passing(1.5, {}))
    assert.is_false(hears_passing(6, {}))
    assert.is_true(hears_passing(6, { sprint = true }))
  end)

  it("finds a still player by their breathing, with keen ears and from very close", function()
    for _, case in ipairs { { 1, 6, "breath" }, { 5, 6 }, { 1, 1 } } do
      local world = listener { hearing = "factor = " .. case[2] }
      world:spawn { archetype = "player", x = 5.5 + case[1], y = 20.5 }
      world:run(4)
      assert.equal(case[3], (interest(world) or {}).kind)
    end
  end)

  it("hears a level's emitter, and a thrown brick where it lands", function()
    local world = listener { emitters = { { sound = "generator", x = 8.5, y = 20.5 } } }
    world:spawn { archetype = "player", name = "player", x = 25.5, y = 20.5 }
    world:run(3)
    assert.equal("generator", interest(world).kind)
    world:input("player", { throw = true, aim_x = 15.5, aim_y = 22.5 })
    world:run(1.5)
    assert.same({ kind = "brick", x = 15.5, y = 22.5 }, interest(world))
  end)
end)

describe("an interest", function()
  it("gives way to one of equal or higher priority, and not to a lower", function()
    local world = listener()
    for _, case in ipairs {
      { "brick", 7, 7 },
      { "footstep", 6, 7 },
      { "brick", 9, 9 },
      { "shout", 11, 11 },
    } do
      world:noise(case[1], case[2], 20.5)
      world:step(1)
      assert.equal(case[3], interest(world).x)
    end
  end)

  it("is one for a whole fight, however many join in", function()
    local world = listener()
    world:set_param("damage", 0)
    world:spawn { archetype = "player", x = 10.5, y = 20.5 }
    world:spawn { archetype = "hunter", x = 12.5, y = 20.5, facing = 180, weapon = false }
    world:spawn { archetype = "hunter", x = 10.5, y = 22.5, facing = 270, weapon = false }
    world:run(4)
    assert.equal("blow", interest(world).kind)
    world:events()
    world:run(4)
    for _, event in ipairs(support.events(world, "interest")) do
      assert.are_not.equal("guard", event.agent)
    end
  end)

  it("is noticed once, if it is a body or an emitter", function()
    for _, kind in ipairs { "body", "generator" } do
      local world = support.world {
        map = support.room(20, 10),
        emitters = { kind == "generator" and { sound = kind, x = 8.5, y = 5.5 } or nil },
        spawns = { { archetype = "hunter", name = "guard", x = 3.5, y = 5.5 } },
      }
      if kind == "body" then
        world:damage(world:spawn { archetype = "hunter", x = 8.5, y = 5.5 }, 1000)
      end
      world:run(25)
      world:spawn { archetype = "hunter", name = "newcomer", x = 12.5, y = 5.5, facing = 180 }
      world:run(25)
      local noticed = support.events(world, "interest")
      assert.equal(1, #noticed)
      assert.equal(kind, noticed[1].detail)
      assert.equal("stand", world:inspect("guard").skill)
    end
  end)
end)
