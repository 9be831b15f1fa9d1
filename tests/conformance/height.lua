-- Usage: lua5.4 tests/conformance/height.lua DATA [long]
-- Hide and seek from floor to floor, in buildings that are made on the spot.
package.path = "tests/scenarios/?.lua;" .. package.path
local made_levels = require "tests.conformance.made_levels"
local program = require "tests.conformance.program"
local skulk = require "skulk"
local support = require "support"

local HIDES, LIMIT, HUNTERS = program.seeds(16, 100), 90, 4
local folder = support.folder()

---A random place to stand, on any floor, that passes a test.
local function pick(world, level, test)
  local rows = select(2, level.storeys[1].map:gsub("\n", "")) + 1
  local columns = #level.storeys[1].map:match "[^\n]+"
  for _ = 1, 5000 do
    local z = level.storeys[math.random(#level.storeys)].z or 0
    local place = { x = math.random(columns) - 0.5, y = math.random(rows) - 0.5, z = z }
    local path = world:find_path(place, level.links[1].from)
    if path and path[1].z == z and test(place) then return place end
  end
end

local function time_to_spot(world, seconds)
  for step = 1, seconds * 4 do
    world:run(0.25)
    for _, event in ipairs(world:events()) do
      if event.kind == "spotted" and event.other == "player" then return step / 4 end
    end
  end
end

---Shows the player to four hunters, and hides it anywhere on another floor. False if that goes wrong.
local function start(world, level)
  local origin = pick(world, level, function() return true end)
  world:spawn { archetype = "player", name = "player", x = origin.x, y = origin.y, z = origin.z }
  for _ = 1, HUNTERS do
    local at = pick(world, level, function(place)
      local metres = support.distance(place, origin)
      return place.z == origin.z and metres > 3 and metres < 10 and world:can_see(place, origin)
    end)
    if not at then return false end
    at.archetype, at.facing = "hunter", math.deg(math.atan(origin.y - at.y, origin.x - at.x))
    world:spawn(at)
  end
  if not time_to_spot(world, 3) then return false end
  world:input("player", { crouch = true })
  world:run(1)
  world:teleport("player", pick(world, level, function(place) return place.z ~= origin.z end))
  world:run(0.5)
  world:events()
  for _, agent in ipairs(world:agents()) do
    local sees = agent.name ~= "player" and world:can_see(agent, world:inspect "player")
    if sees then return false end
  end
  return true
end

local function seek(path, seed)
  local level = dofile(path)
  level.spawns, level.paths, level.script = nil, nil, nil
  math.randomseed(seed)
  while true do
    local world = skulk.world(level, { seed = seed })
    world:set_param("damage", 0)
    world:set_param("gun_combat.knows_if_left", 0)
    if start(world, level) then
      local seconds = time_to_spot(world, LIMIT)
      program.close_world(world, seed)
      return seconds
    end
    world:close()
  end
end

local times = {}
for seed = 1, HIDES do
  local path = seed % 4 == 0 and "levels/balconies.lua"
    or made_levels.storeys(folder.path .. "/made.lua", seed)
  times[#times + 1] = seek(path, seed)
end
table.sort(times)
local claim = "one who hides on another floor is found in %d s (half in %.0f s)"
program.expect_rate(claim:format(LIMIT, times[HIDES // 2] or math.huge), 0.95, #times, HIDES)
program.expect_no_faults()
program.finish()
