-- Seeded games of hide and seek on whole maps, for the scenarios and the conformance checks.
local skulk = require "skulk"

local game = {}

local HUNTERS, FARTHEST_HIDE, BODY_RADIUS = 4, 25, 0.3
local STEP = 0.25 -- seconds between looks at a game
local OPEN = { ["."] = true, [" "] = true, ['"'] = true }

---A level file or a Moving AI map, with nobody in it and no script.
function game.arena(path)
  local level
  if path:match "%.map$" then
    local file <close> = assert(io.open(path))
    level = { map = file:read("a"):match("\nmap%s+(.*)"):gsub("\r", ""):gsub("[^.\n]", "#") }
  else
    local whole = dofile(path)
    level = { map = whole.map, legend = whole.legend, groups = whole.groups, posts = whole.posts }
  end
  local arena = { name = path:match "([^/]+)%.%a+$", level = level, rows = {}, floor = {} }
  for row in level.map:gmatch "[^\n]+" do
    for x = 1, #row do
      if OPEN[row:sub(x, x)] then
        table.insert(arena.floor, { x = x - 0.5, y = #arena.rows + 0.5 })
      end
    end
    table.insert(arena.rows, row)
  end
  return arena
end

local function symbol_at(arena, x, y)
  local row = arena.rows[math.floor(y) + 1]
  return row and row:sub(math.floor(x) + 1, math.floor(x) + 1)
end

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local function within_walk(world, from, to, metres)
  if distance(from, to) > metres then return false end
  local path, length = world:find_path(from.x, from.y, to.x, to.y, { radius = BODY_RADIUS })
  return path ~= nil and length <= metres
end

---A random floor cell that passes a test; nil if there is none.
local function pick(arena, test)
  local untried = table.move(arena.floor, 1, #arena.floor, 1, {})
  for left = #untried, 1, -1 do
    local index = math.random(left)
    if test(untried[index]) then return untried[index] end
    untried[index] = untried[left]
  end
end

---In grass, or with low cover on the side toward `from`.
local function is_covered(arena, place, from)
  local dx, dy = from.x - place.x, from.y - place.y
  local longer = math.max(math.abs(dx), math.abs(dy), 1)
  return symbol_at(arena, place.x, place.y) == '"'
    or symbol_at(arena, place.x + dx / longer, place.y + dy / longer) == "="
end

---Runs until a hunter spots the player, and gives the seconds that took; or nil after `seconds`.
local function time_to_spot(world, seconds, each_step)
  local start = world:tick()
  for _ = 1, seconds / STEP do
    if each_step then each_step() end
    world:run(STEP)
    for _, event in ipairs(world:events()) do
      if event.kind == "spotted" and event.other == "player" then
        return (event.tick - start) / 60
      end
    end
  end
end

---A world in which some hunters have just spotted the player, and the place where that was.
local function encounter(arena, seed, hunters, options)
  local world =
    skulk.world(arena.level, { seed = seed, scripts = options.scripts, params = options.params })
  world:set_param("damage", 0)
  local origin = pick(arena, function(place) return symbol_at(arena, place.x, place.y) ~= '"' end)
  world:spawn { archetype = "player", name = "player", x = origin.x, y = origin.y }
  local taken = {}
  for _ = 1, hunters do
    local at = pick(
      arena,
      function(place)
        return not taken[place]
          and distance(place, origin) >= 4
          and within_walk(world, origin, place, 10)
          and world:can_see(place.x, place.y, origin.x, origin.y)
      end
    )
    if not at then break end
    taken[at], hunters = true, hunters - 1
    local facing = math.deg(math.atan(origin.y - at.y, origin.x - at.x))
    world:spawn { archetype = "hunter", x = at.x, y = at.y, facing = facing }
  end
  if hunters > 0 or not time_to_spot(world, 3) then return world:close() end
  world:run(1)
  world:events()
  return world, origin
end

---Hides the player, crouching, anywhere in a random cell. False if it is seen there at once.
local function hide(world, arena, origin, covered)
  local spot = pick(
    arena,
    function(place)
      return is_covered(arena, place, origin) == covered
        and within_walk(world, origin, place, FARTHEST_HIDE)
    end
  )
  if not spot then return false end
  world:input("player", { crouch = true })
  world:step(2)
  local slack = 1 - 2 * BODY_RADIUS
  world:teleport(
    "player",
    spot.x + (math.random() - 0.5) * slack,
    spot.y + (math.random() - 0.5) * slack
  )
  for _, hunter in ipairs(world:agents()) do
    local open_view = not covered and world:can_see(hunter.x, hunter.y, spot.x, spot.y)
    if hunter.archetype == "hunter" and (open_view or distance(hunter, spot) < 3) then
      return false
    end
  end
  return true
end

---A world in which four hunters have just lost a player, who now crouches within 25 m's walk of
---where it was seen. `options` may have `covered`, `hunters`, `scripts` and `params`.
function game.start(arena, seed, options)
  math.randomseed(seed)
  for _ = 1, 500 do
    local world, origin = encounter(arena, seed, options.hunters or HUNTERS, options)
    if world and hide(world, arena, origin, options.covered or false) then return world, origin end
    if world then world:close() end
  end
  error(arena.name .. " has nowhere to hide")
end

game.time_to_spot = time_to_spot

return game
