-- Seeded trials of the infected, for the scenarios and the conformance checks.
local arenas = require "arenas"
local skulk = require "skulk"
local support = require "support"

local distance = support.distance

local outbreak = {}

local CLICKER = { x = 20.5, y = 15.5 }

local function toward(from, degrees, metres)
  local angle = math.rad(degrees)
  return { x = from.x + metres * math.cos(angle), y = from.y + metres * math.sin(angle) }
end

---How the player comes near a clicker: metres in front of it, and what it presses.
outbreak.APPROACHES = {
  creep = { gap = 3, input = { crouch = true }, seconds = 12, run_up = 8 },
  sprint = { gap = 10, input = { sprint = true }, seconds = 4, run_up = 8 },
  breathe = { gap = 0.9, input = { crouch = true }, seconds = 6, run_up = 0 },
}

---Gives the seconds before a clicker that is awake, and keeps its place, first takes notice and
---first gives chase. `options` may have `smoke` and `difficulty`.
function outbreak.pass_clicker(approach, seed, options)
  math.randomseed(seed)
  local facing = 360 * math.random()
  local start = toward(toward(CLICKER, facing, approach.gap), facing + 90, -approach.run_up)
  local stick = toward({ x = 0, y = 0 }, facing + 90, approach.run_up > 0 and 1 or 0)
  local world = skulk.world({
    map = support.room(40, 30),
    paths = { spot = { { CLICKER.x, CLICKER.y, wait = 100, facing = facing } } },
    spawns = {
      { archetype = "clicker", name = "clicker", x = CLICKER.x, y = CLICKER.y, path = "spot" },
      { archetype = "player", name = "player", x = 3.5, y = 3.5 },
    },
    items = { { kind = "smoke_bomb", x = 3.5, y = 3.5 } },
  }, { seed = seed, difficulty = options.difficulty, params = { ["wander.nap_chance"] = 0 } })
  world:step(20 + seed % 54) -- so that steps and breaths fall differently
  if options.smoke then outbreak.throw(world, "smoke_bomb", CLICKER) end
  world:input("player", approach.input)
  world:step(2)
  world:teleport("player", start.x, start.y)
  world:input("player", {
    move_x = stick.x,
    move_y = stick.y,
    crouch = approach.input.crouch,
    sprint = approach.input.sprint,
  })
  world:events()
  local began, noticed, chased = world:tick(), nil, nil
  world:run(options.smoke and math.min(approach.seconds, 9) or approach.seconds)
  for _, event in ipairs(world:events()) do
    local seconds = event.agent == "clicker" and (event.tick - began) / 60 or nil
    if event.kind == "interest" then noticed = noticed or seconds end
    if event.kind == "skill" and event.detail == "chase" then chased = chased or seconds end
  end
  return world, noticed, chased
end

---The player, who must be carrying one, throws an item from 12 m away, and waits for its effect.
function outbreak.throw(world, item, at)
  while world:inspect("player").in_hand ~= item do
    world:input("player", { next_item = true, crouch = true })
    world:step(2)
  end
  world:teleport("player", at.x - 12, at.y)
  world:input("player", { throw = true, aim_x = at.x, aim_y = at.y, crouch = true })
  world:run(1.7)
end

local KINDS = { "runner", "stalker", "clicker", "bloater" }

local function spawn(world, archetype, at)
  return world:spawn { archetype = archetype, x = at.x, y = at.y, facing = 360 * math.random() }
end

local function empty_world(arena, seed, scripts)
  math.randomseed(seed)
  return skulk.world(arena.level, { seed = seed, scripts = scripts }),
    arenas.pick(arena, function() return true end)
end

---Spawns at free places within a walk of `middle`. Gives the names.
local function scatter(world, arena, middle, kinds, count, nearest, farthest)
  local names, taken = {}, {}
  for index = 1, count do
    local at = arenas.pick(
      arena,
      function(place)
        return not taken[place]
          and distance(place, middle) >= nearest
          and arenas.within_walk(world, middle, place, farthest)
      end
    )
    if not at then break end
    taken[at], names[index] = true, spawn(world, kinds[index % #kinds + 1], at)
  end
  return names
end

---Drops a brick among eight. Gives how many heard it, and how many of those came to it.
function outbreak.brick(arena, seed)
  local world, spot = empty_world(arena, seed)
  scatter(world, arena, spot, KINDS, 8, 5, 18)
  world:run(1)
  world:noise("brick", spot.x, spot.y)
  world:step(2)
  local waiting, heard, came = {}, 0, 0
  for _, event in ipairs(support.events(world, "interest")) do
    waiting[event.agent], heard = true, heard + 1
  end
  for _ = 1, 100 do
    world:run(0.25)
    for name in pairs(waiting) do
      if distance(world:inspect(name), spot) < 3 then
        waiting[name], came = nil, came + 1
      end
    end
  end
  return world, heard, came
end

---Throws a molotov into a knot of ten. Gives how many catch fire.
function outbreak.molotov(seed)
  math.randomseed(seed)
  local world = skulk.world({
    map = support.room(40, 30),
    spawns = { { archetype = "player", name = "player", x = 3.5, y = 3.5 } },
    items = { { kind = "molotov", x = 3.5, y = 3.5 } },
  }, { seed = seed })
  world:run(0.3)
  for index = 1, 10 do
    spawn(world, KINDS[index % 3 + 1], toward(CLICKER, 36 * index, 1.2 + 0.6 * math.random()))
  end
  outbreak.throw(world, "molotov", CLICKER)
  world:run(8)
  local lit = 0
  for _, event in ipairs(world:events()) do
    if event.kind == "skill" and event.detail == "on_fire" then lit = lit + 1 end
  end
  return world, lit
end

outbreak.CANVASSER = {
  ["archetypes/canvasser.lua"] = 'return { extends = "runner", skills = { "once", "idle" } }',
  ["skills/once.lua"] = [[return {
    enter = function(_, agent) agent:cool_down(1000) end,
    start = "canvass",
    states = { canvass = { behavior = "canvass", args = { seconds = 120 } } },
  }]],
}

local RADIUS, HALF_ARC = 5, 35

---Watches one canvass from outside. Gives the share of the open cells in view that the agent's gaze
---passed over, and its moves. `scripts` must hold outbreak.CANVASSER.
function outbreak.canvass(arena, seed, scripts, params)
  math.randomseed(seed)
  local world = skulk.world(arena.level, { seed = seed, scripts = scripts, params = params })
  local middle = arenas.pick(arena, function() return true end)
  local name, unseen, open = spawn(world, "canvasser", middle), {}, 0
  for _, place in ipairs(arena.floor) do
    if
      place ~= middle
      and distance(place, middle) <= RADIUS
      and world:can_see(middle.x, middle.y, place.x, place.y)
    then
      unseen[place], open = true, open + 1
    end
  end
  local seen, moves = 0, {}
  repeat
    local agent = world:inspect(name)
    for place in pairs(unseen) do
      local turn = math.deg(math.atan(place.y - agent.y, place.x - agent.x)) - agent.gaze
      if
        math.abs((turn + 180) % 360 - 180) <= HALF_ARC
        and world:can_see(agent.x, agent.y, place.x, place.y)
      then
        unseen[place], seen = nil, seen + 1
      end
    end
    for _, event in ipairs(support.events(world, "animation")) do
      moves[#moves + 1] = event.data
    end
    world:step(3)
  until agent.skill == "idle"
  return world, open > 0 and seen / open or 1, moves
end

---Four hunters and six infected, with no player, drawn together by a bottle.
function outbreak.battle(arena, seed, scripts)
  local world, middle = empty_world(arena, seed, scripts)
  scatter(world, arena, middle, { "hunter" }, 4, 0, 6)
  scatter(
    world,
    arena,
    middle,
    { "runner", "runner", "runner", "stalker", "clicker", "bloater" },
    6,
    9,
    22
  )
  world:noise("bottle", middle.x, middle.y)
  return world
end

---How many of each faction are dead.
function outbreak.toll(world)
  local dead = { hunters = 0, infected = 0, survivors = 0 }
  for _, agent in ipairs(world:agents()) do
    if not agent.alive then dead[agent.faction] = dead[agent.faction] + 1 end
  end
  return dead
end

return outbreak
