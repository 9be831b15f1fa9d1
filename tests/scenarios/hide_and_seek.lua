-- Seeded games of hide and seek on whole maps, for the scenarios and the conformance checks.
local skulk = require "skulk"
local arenas = require "arenas"
local distance = require("support").distance

local pick, symbol_at, within_walk = arenas.pick, arenas.symbol_at, arenas.within_walk

local game = {}

local HUNTERS, FARTHEST_HIDE, BODY_RADIUS = 4, 25, 0.3
local STEP = 0.25 -- seconds between looks at a game
local SETTLING = 0.5 -- seconds in which it shows whether a hiding place is one
local BERTH = 5 -- metres that a creeping player wants between its route and every searcher
local GIVEN_UP = 105 -- seconds after which stock hunters have stopped searching
local LONGEST = 600 -- seconds for which one searcher is left to clear an area

---In grass, or with low cover on the side toward `from`.
local function is_covered(arena, place, from)
  local dx, dy = from.x - place.x, from.y - place.y
  local longer = math.max(math.abs(dx), math.abs(dy), 1)
  return symbol_at(arena, place.x, place.y) == '"'
    or symbol_at(arena, place.x + dx / longer, place.y + dy / longer) == "="
end

local function hunters_in(world)
  local hunters = {}
  for _, agent in ipairs(world:agents()) do
    if agent.name ~= "player" then table.insert(hunters, agent) end
  end
  return hunters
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

---A random place that is not in grass, and four more with a view of it from 4 to 10 m away.
local function pick_scene(arena, world)
  local origin = pick(arena, function(place) return symbol_at(arena, place.x, place.y) ~= '"' end)
  local posts, taken = {}, {}
  for index = 1, HUNTERS do
    posts[index] = pick(arena, function(place)
      return not taken[place]
        and distance(place, origin) >= 4
        and within_walk(world, origin, place, 10)
        and world:can_see(place.x, place.y, origin.x, origin.y)
    end)
    if not posts[index] then return pick_scene(arena, world) end
    taken[posts[index]] = true
  end
  return origin, posts
end

local function spawn_facing(world, archetype, at, toward)
  local facing = math.deg(math.atan(toward.y - at.y, toward.x - at.x))
  return world:spawn { archetype = archetype, x = at.x, y = at.y, facing = facing }
end

---Shows the hunters the player. Gives the place, or nil if they did not spot it there.
local function meet(world, arena)
  local origin, posts = pick_scene(arena, world)
  world:spawn { archetype = "player", name = "player", x = origin.x, y = origin.y }
  for _, at in ipairs(posts) do
    spawn_facing(world, "hunter", at, origin)
  end
  world:events() -- of earlier attempts
  if not time_to_spot(world, 3) then return end
  world:run(1)
  world:events()
  return origin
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
  if time_to_spot(world, SETTLING) then return false end
  for _, hunter in ipairs(hunters_in(world)) do
    local open_view = not covered and world:can_see(hunter.x, hunter.y, spot.x, spot.y)
    if open_view or hunter.awareness == 1 then return false end
  end
  return true
end

---A world in which four hunters have just lost a player, who now crouches within 25 m's walk of
---where it was seen. Also gives that place. Their cheat is off. `options` may have `covered` and `scripts`.
function game.start(arena, seed, options)
  math.randomseed(seed)
  local world = skulk.world(arena.level, { seed = seed, scripts = options.scripts })
  world:set_param("damage", 0)
  world:set_param("gun_combat.knows_if_left", 0)
  for _ = 1, 200 do
    local origin = meet(world, arena)
    if origin and hide(world, arena, origin, options.covered or false) then return world, origin end
    for _, agent in ipairs(world:agents()) do
      world:remove(agent.name)
    end
  end
  error(arena.name .. " has nowhere to hide")
end

---The seconds from losing the player to spotting it again; nil if that takes more than `limit`.
function game.seek(world, limit)
  local seconds = time_to_spot(world, limit - SETTLING)
  return seconds and seconds + SETTLING
end

local function is_quiet(world, route)
  for _, hunter in ipairs(hunters_in(world)) do
    if hunter.skill ~= "search" then return false end
    for _, place in ipairs(route) do
      if distance(hunter, place) < BERTH then return false end
    end
  end
  return true
end

---The player waits until the searchers are well away from the route back to where it was seen, then
---creeps there. Gives whether they gave up without spotting it.
function game.double_back(world, origin)
  local player, creeping = world:inspect "player", false
  local route = assert(world:find_path(player.x, player.y, origin.x, origin.y, { smooth = false }))
  local spotted = time_to_spot(world, GIVEN_UP, function()
    creeping = creeping or is_quiet(world, route)
    player = world:inspect "player"
    if route[1] and distance(player, route[1]) < 0.5 then table.remove(route, 1) end
    local goal, input = creeping and route[1], { crouch = true }
    if goal then
      local length = distance(player, goal)
      input.move_x, input.move_y = (goal.x - player.x) / length, (goal.y - player.y) / length
    end
    world:input("player", input)
  end)
  return not spotted
end

---Scripts for a hunter that only searches, and raises an alarm when it is sent "alarm" and a place.
game.SEARCHER = {
  ["archetypes/searcher.lua"] = [[
    return {
      extends = "hunter",
      skills = { "search", "stand" },
      knowledge = { span = 600 },
      on = { alarm = function(agent, event) agent:share("alarm", event.data) end },
    }]],
}

---A world in which some searchers have been told of an alarm, and their names. `scripts` must hold
---game.SEARCHER.
function game.raise_alarm(arena, seed, searchers, scripts)
  math.randomseed(seed)
  local world = skulk.world(arena.level, { seed = seed, scripts = scripts })
  local origin, posts = pick_scene(arena, world)
  local names = {}
  for index = 1, searchers do
    names[index] = spawn_facing(world, "searcher", posts[index], origin)
    world:send(names[index], "alarm", origin)
  end
  return world, names
end

---Saves in mid-search. Gives whether the copy then goes on as the world does.
function game.survives_restore(world, seconds, scripts)
  local copy <close> = skulk.restore(world:save(), { scripts = scripts })
  world:run(seconds)
  copy:run(seconds)
  return world:hash() == copy:hash()
end

---The seconds that some searchers take to clear all the ground round an alarm, and the world.
function game.clear(arena, seed, searchers, scripts)
  local world, names = game.raise_alarm(arena, seed, searchers, scripts)
  world:set_param("search.patience", LONGEST)
  while world:tick() < LONGEST * 60 do
    world:run(STEP)
    for _, name in ipairs(names) do
      if world:inspect(name).state == "give_up" then return world:tick() / 60, world end
    end
  end
  error(("%s, seed %d: the search never ends"):format(arena.name, seed))
end

return game
