-- Seeded games of hide and seek on whole maps, for the scenarios and the conformance checks.
local skulk = require "skulk"
local arenas = require "arenas"
local distance = require("support").distance
local getaway = require "getaway"

local pick, symbol_at, within_walk = arenas.pick, arenas.symbol_at, arenas.within_walk

local game = {}

local HUNTERS, FARTHEST_HIDE, BODY_RADIUS = 4, 25, 0.3
local STEP = 0.25 -- seconds between looks at a game
local SETTLING = 0.5 -- seconds in which it shows whether a hiding place is one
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
    posts[index] = pick(
      arena,
      function(place)
        return not taken[place]
          and distance(place, origin) >= 4
          and within_walk(world, origin, place, 10)
          and world:can_see(place.x, place.y, origin.x, origin.y)
      end
    )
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
---where it was seen. Also gives that place. Their cheat is off.
---`covered` hides it in grass or behind low cover.
function game.start(arena, seed, covered)
  math.randomseed(seed)
  local world = skulk.world(getaway.with_cell(arena), { seed = seed })
  world:set_param("damage", 0)
  world:set_param("gun_combat.knows_if_left", 0)
  for _ = 1, 200 do
    local origin = meet(world, arena)
    if origin and hide(world, arena, origin, covered) then return world, origin end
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

---The player creeps along a route that keeps behind the searchers, and within the ground that they
---search. Gives whether there is such a route, and they then give up without spotting it.
function game.slip_behind(world, arena, origin)
  local function in_bounds(place) return within_walk(world, origin, place, FARTHEST_HIDE) end
  local route, start = getaway.plan(world, arena, in_bounds), world:tick()
  if not route then return false end
  return not time_to_spot(world, GIVEN_UP, function()
    local player = world:inspect "player"
    local goal = route[math.min((world:tick() - start) // 60 + 1, #route)]
    local length = math.max(distance(player, goal), 0.4)
    world:input("player", {
      crouch = true,
      move_x = (goal.x - player.x) / length,
      move_y = (goal.y - player.y) / length,
    })
  end)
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
