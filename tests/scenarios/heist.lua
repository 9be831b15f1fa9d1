-- What the scenarios of guards, civilians and thieves share.
local assert = require "luassert"
local support = require "support"

local heist = {}

---A hall of 40 by 20 cells. Its east half is private, and admits a uniform. The thief is in the
---south-west corner unless `player` says otherwise.
function heist.world(spawns, more, files)
  local level = {
    map = support.room(40, 20, more and more.marks),
    groups = {
      office = { x = 21, y = 0, w = 21, h = 22, data = { private = true, admits = "uniform" } },
    },
    spawns = { { archetype = "thief", name = "player", x = 1.5, y = 20.5 } },
  }
  for key, value in pairs(more or {}) do
    if key ~= "marks" and key ~= "player" then level[key] = value end
  end
  for key, value in pairs(more and more.player or {}) do
    level.spawns[1][key] = value
  end
  table.move(spawns, 1, #spawns, 2, level.spawns)
  local world, folder = support.world(level, files or {}, { history = true })
  world:input("player", {})
  return world, folder
end

---One who stands still and does not glance about.
function heist.sentry(name, x, y, facing, more)
  local spawn = { archetype = "guard", name = name, x = x, y = y, facing = facing }
  spawn.params = { stand = { sweep = 0 } }
  for key, value in pairs(more or {}) do
    spawn[key] = value
  end
  return spawn
end

function heist.press(world, action)
  world:input("player", { [action] = true })
  world:run(0.2)
  world:input("player", {})
end

---Walks the thief straight to a place.
function heist.walk(world, x, y)
  assert(support.run_until(world, 30, function()
    local at = world:inspect "player"
    local metres = support.distance(at, { x = x, y = y })
    world:input("player", { move_x = (x - at.x) / metres, move_y = (y - at.y) / metres })
    return metres < 0.2
  end))
  world:input("player", {})
end

---Takes a guard down from behind.
function heist.knock_out(world, name)
  local victim = world:inspect(name)
  local angle = math.rad(victim.facing)
  world:teleport("player", victim.x - math.cos(angle), victim.y - math.sin(angle), victim.facing)
  heist.press(world, "takedown")
  world:run(1)
  assert.is_true(world:inspect(name).unconscious)
end

function heist.relation(world, name)
  return world:console("agent:relation(level:agent 'player')", name):match "%a+"
end

function heist.until_skill(world, name, skill, seconds)
  return support.run_until(world, seconds, function() return world:inspect(name).skill == skill end)
end

---The kinds of bark since the events were last read, as a set.
function heist.barks(world)
  local said = {}
  for _, event in ipairs(support.events(world, "bark")) do
    said[event.detail] = true
  end
  return said
end

---Asserts that the next seconds come out the same after a save, a rewind and a reload.
function heist.assert_durable(world, folder, seconds)
  local tick = world:tick()
  assert.is_true(support.survives_restore(world, seconds, folder.path))
  local hash = world:hash()
  world:seek(tick)
  world:run(seconds)
  assert.equal(hash, world:hash())
  local cast = world:agents()
  world:seek(tick)
  folder:write("lib/unused.lua", "return {}")
  assert.is_true(world:reload())
  world:run(seconds)
  assert.same(cast, world:agents())
  assert.same({}, world:errors())
end

return heist
