-- Usage: lua5.4 tests/conformance/meshes.lua DATA
-- Each mesh, baked with no options, has the paths that Detour finds and the sight that rays against
-- its triangles give, and can be played on.
local lfs = require "lfs"
local program = require "tests.conformance.program"
local skulk = require "skulk"

local SKULK = assert(os.getenv("SKULK"))
local ANSWERS = SKULK:gsub("[^/]*$", "mesh-answers")
local PAIRS, RADIUS, HEIGHT, STEP, EYE = 200, 0.3, 1.8, 0.5, 1.6
local SECONDS_PLAYED = 60

---The questions, each with two places and the answer of the reference.
local function questions_about(mesh, origin, radius, height)
  local words = { ANSWERS, mesh }
  for _, number in ipairs { PAIRS, 0.15, radius, height, STEP, EYE } do
    words[#words + 1] = tostring(number)
  end
  local found = { path = {}, sight = {} }
  for kind, numbers in program.execute(words):gmatch("(%a+) ([^\n]*)") do
    local next_word = numbers:gmatch("%S+")
    local function place()
      local x, up, y = tonumber(next_word()), tonumber(next_word()), tonumber(next_word())
      return { x = x - origin[1], y = y - origin[2], z = up }
    end
    local question = { from = place(), to = place(), answer = tonumber(next_word()) }
    question.for_a_speck = kind == "path" and tonumber(next_word())
    table.insert(found[kind], question)
  end
  return found
end

local function expect_share(claim, share, questions, holds)
  local hits = 0
  for _, question in ipairs(questions) do
    if holds(question) then hits = hits + 1 end
  end
  local found = ("%s: %d of %d"):format(claim, hits, #questions)
  program.expect(#questions >= PAIRS and hits >= share * #questions, found)
end

local function crosses_a_link(points)
  for _, point in ipairs(points) do
    if point.link then return true end
  end
  return false
end

---Recast keeps a body farther from edges than its radius, so a path may be as short as Detour's for
---a body of no width. One that takes a vault or a drop, which Detour lacks, may be shorter still.
local function has_a_like_path(world, radius)
  return function(question)
    local points, length = world:find_path(question.from, question.to, { radius = radius })
    if not points or length > 1.15 * question.answer + 1 then return false end
    local least = question.for_a_speck >= 0 and question.for_a_speck or math.huge
    return length >= 0.85 * math.min(least, question.answer) - 1 or crosses_a_link(points)
  end
end

local function without_links(baked)
  local file = assert(io.open(baked))
  local text = file:read("a")
  file:close()
  file = assert(io.open(baked, "w"))
  file:write("local level = (function() ", text, " end)() level.auto_links = false return level")
  file:close()
  return skulk.world(baked, { history = false })
end

local function check_answers(name, mesh, baked)
  local origin = dofile(baked).origin
  -- A navigation mesh has been kept from walls and low ceilings already, so a point can go anywhere
  -- on it.
  local is_navmesh = name:match("%.nav%.")
  local height = is_navmesh and STEP + 0.1 or HEIGHT
  local asked = questions_about(mesh, origin, RADIUS, height)
  local anywhere = is_navmesh and questions_about(mesh, origin, 0, height) or asked
  local world = skulk.world(baked, { history = false })
  local claim = name .. ": a path within 15% and 1 m of Detour's"
  expect_share(claim, 0.95, anywhere.path, has_a_like_path(world, 0))
  expect_share(claim .. ", for a body", 0.95, asked.path, has_a_like_path(world, RADIUS))
  local clear = 0
  for _, question in ipairs(anywhere.sight) do
    clear = clear + question.answer
  end
  expect_share(
    ("%s: sight agrees with the triangles, which leave %d lines clear"):format(name, clear),
    0.97,
    anywhere.sight,
    function(question) return world:can_see(question.from, question.to) == (question.answer == 1) end
  )
  world:close()
  world = without_links(baked)
  expect_share(claim .. ", walking only", 0.95, asked.path, has_a_like_path(world, RADIUS))
  world:close()
end

local function play(name, baked)
  local world = skulk.world(baked, {
    history = false,
    bot = "wander",
    populate = { hunter = 4, runner = 2, clicker = 1 },
  })
  world:run(SECONDS_PLAYED)
  program.close_world(world, 1)
  print(("%s: played for %d s"):format(name, SECONDS_PLAYED))
end

local folder = assert(arg[1], "name the folder that holds meshes/") .. "/meshes"
local names = {}
for name in lfs.dir(folder) do
  if name:match("%.obj$") or name:match("%.glb$") or name:match("%.gltf$") then
    names[#names + 1] = name
  end
end
table.sort(names)
program.expect(#names > 0, #names .. " meshes")

local scratch = os.tmpname()
local baked = scratch .. ".lua"
for _, name in ipairs(names) do
  local mesh = folder .. "/" .. name
  program.execute { SKULK, "convert", mesh, baked }
  play(name, baked)
  check_answers(name, mesh, baked)
  os.remove(baked)
end
os.remove(scratch)
program.expect_no_faults()
program.finish()
