-- Dear work is spread over ticks, and comes to the same.
local support = require "support"

local CROWD = 40

-- It floods much of the room, which is about a tick's budget.
local DEAR = "agent:walk_distance({ 1.5, 1.5 }, 150)"

local function crowd(skills, files)
  local spawns = { { archetype = "idler", name = "idler", x = 50.5, y = 50.5 } }
  for i = 1, CROWD do
    spawns[i + 1] = { archetype = "worker", name = "w" .. i, x = 2 * i + 0.5, y = 30.5 }
  end
  files["archetypes/worker.lua"] = ("return { skills = { %s } }"):format(skills)
  files["archetypes/idler.lua"] = 'return { skills = { "count" } }'
  files["skills/count.lua"] = [[return { calm = true,
    update = function(_, agent) agent.memory.thinks = (agent.memory.thinks or 0) + 1 end }]]
  return support.world({ map = support.room(100, 100), spawns = spawns }, files)
end

local function thinks_in(world, name, seconds)
  local before = world:inspect(name).memory.thinks or 0
  world:run(seconds)
  return (world:inspect(name).memory.thinks or 0) - before
end

describe("a ballot with dear fitness", function()
  local function contest()
    return crowd('"job", "count"', {
      ["skills/job.lua"] = 'return { role = "lead" }',
      ["roles.lua"] = ("return { lead = { cap = 1, fitness = function(_, agent) return %s end } }"):format(
        DEAR
      ),
    })
  end

  it("takes many ticks, and still goes to the fittest", function()
    local world = contest()
    world:step(CROWD)
    assert.equal(0, support.count_in_skill(world, "job"))
    world:run(1)
    assert.equal(1, support.count_in_skill(world, "job"))
    assert.equal("job", world:inspect("w" .. CROWD).skill)
  end)

  it("can be saved while it is being counted", function()
    local world, folder = contest()
    world:step(CROWD / 2)
    assert.is_true(support.survives_restore(world, 2, folder.path))
  end)

  it("passes over one who has died since being weighed", function()
    local world = contest()
    world:step(CROWD / 2)
    world:damage("w1", 1000)
    world:damage("w" .. CROWD, 1000)
    world:run(1.5)
    assert.equal("job", world:inspect("w" .. CROWD - 1).skill)
  end)
end)

describe("thinks that are all dear", function()
  local function toilers()
    return crowd('"toil"', {
      ["skills/toil.lua"] = [[return { update = function(_, agent)
        agent:walk_distance({ agent:position(), 52.5 }, 23)
        agent.memory.thinks = (agent.memory.thinks or 0) + 1
      end }]],
    })
  end

  it("are put off at first, but not for good", function()
    local world = toilers()
    assert.is_true(thinks_in(world, "w7", 1) < 9)
    world:run(8)
    assert.is_near(20, thinks_in(world, "w7", 2), 1)
  end)

  it("never hold up one who is calm", function()
    local world = toilers()
    world:step(1)
    assert.equal(10, thinks_in(world, "idler", 1))
  end)

  it("go the same way after a restore", function()
    local world, folder = toilers()
    world:run(1.5)
    assert.is_true(support.survives_restore(world, 1, folder.path))
  end)
end)
