-- Seeded gunfights on whole maps, and a referee who watches them from outside.
local arenas = require "arenas"
local skulk = require "skulk"
local support = require "support"

local firefight = {}

local distance = support.distance

local STEP = 3 -- ticks between the referee's looks
local BRAKING = { looks = 10, metres = 0.5 }

-- Shows the referee the combat vector and the path that a hunter has in mind.
local OBSERVED = {
  ["archetypes/observed.lua"] = [[
    return { extends = "hunter", monitors = { "combat_sense", "confide" } }]],
  ["behaviors/confide.lua"] = [[return { update = function(self, agent)
    local foe = agent:belief()
    agent.memory.vector, agent.memory.path = agent:combat_vector(), agent:path()
    agent.memory.clear_shot = foe and foe.visible and not foe.covered and agent:has_shot(foe)
  end }]],
}
local folder -- holds those
local edits -- a folder that each fight starts empty

local function angle(from, to) return math.deg(math.atan(to.y - from.y, to.x - from.x)) end

local function angle_off(a, b) return math.abs((a - b + 180) % 360 - 180) end

local function side(a, b, p) return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) end

local function cross(a, b, c, d)
  return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
end

local function distance_to_line(p, a, b)
  local along = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / distance(a, b) ^ 2
  return along > 0 and along < 1 and math.abs(side(a, b, p)) / distance(a, b) or math.huge
end

---The direction of the low cover beside a place, if it has some.
local function cover_side(arena, at)
  for _, facing in ipairs { 0, 90, 180, 270 } do
    local x, y = at.x + math.cos(math.rad(facing)), at.y + math.sin(math.rad(facing))
    if arenas.symbol_at(arena, x, y) == "=" then return facing end
  end
end

---Spawns hunters in front of a place, in plain view of it. False if there is no room for them.
local function line_up(world, arena, at, facing, count)
  local taken = {}
  for i = 1, count do
    local spot = arenas.pick(arena, function(place)
      local metres = distance(place, at)
      return not taken[place]
        and metres >= 8
        and metres <= 14
        and angle_off(angle(at, place), facing) <= 30
        and world:can_see(place.x, place.y, at.x, at.y)
        and arenas.within_walk(world, at, place, 22)
    end)
    if not spot then return false end
    taken[spot] = true
    world:spawn {
      archetype = "observed",
      name = "h" .. i,
      x = spot.x,
      y = spot.y,
      facing = angle(spot, at),
    }
  end
  return true
end

---A world with a standing player and hunters facing it. `options` may have `covered` (low cover is
---in front of the player), `hunters`, `params` and `scripts`. Also gives the way the player faces.
function firefight.start(arena, seed, options)
  folder, edits = folder or support.folder(OBSERVED), edits or support.folder()
  os.remove(edits.path .. "/skills/flank.lua")
  math.randomseed(seed)
  for _ = 1, 200 do
    local at = arenas.pick(
      arena,
      function(place)
        return arenas.symbol_at(arena, place.x, place.y) == "."
          and (cover_side(arena, place) ~= nil) == (options.covered or false)
      end
    )
    local facing = cover_side(arena, at) or math.random(360)
    local scripts = { folder.path, edits.path, options.scripts }
    local in_daylight =
      { map = arena.level.map, legend = arena.level.legend, posts = arena.level.posts }
    local world =
      skulk.world(in_daylight, { seed = seed, scripts = scripts, params = options.params })
    world:spawn { archetype = "player", name = "player", x = at.x, y = at.y, facing = facing }
    if line_up(world, arena, at, facing, options.hunters or 3) then return world, facing end
    world:close()
  end
  error(arena.name .. " has nowhere to fight")
end

local function vector_ends(vector)
  local turn = math.rad(vector.facing)
  return vector,
    { x = vector.x + vector.length * math.cos(turn), y = vector.y + vector.length * math.sin(turn) }
end

local function judge_shots(world, tally, hunters)
  for _, event in ipairs(world:events()) do
    local shooter = event.kind == "shot" and hunters[event.agent]
    if shooter and event.tick > world:tick() - STEP then
      tally.shots = tally.shots + 1
      for _, ally in pairs(hunters) do
        local through = ally ~= shooter and distance_to_line(ally, shooter, event) < 0.3
        if through then tally.through_ally = tally.through_ally + 1 end
      end
    end
    if event.kind == "glitch" then
      table.insert(
        tally.faults,
        ("%s: %s at tick %d"):format(event.agent, event.detail, event.tick)
      )
    end
  end
end

local function judge_moves(tally, hunters, before, earlier, player)
  for name, now in pairs(hunters) do
    local was = before[name]
    if was and was.state == "go_round" and now.state == "go_round" and now.memory.vector then
      tally.flank_steps = tally.flank_steps + 1
      if cross(was, now, vector_ends(now.memory.vector)) then
        -- A vector that has just swung into its way, as the target turns, leaves no room to stop.
        local old = earlier[name] and earlier[name].memory.vector
        local swung = old and distance_to_line(now, vector_ends(old)) > BRAKING.metres
        local count = swung and "swept_by_vector" or "crossed_vector"
        tally[count] = tally[count] + 1
      end
    end
    for _, ally in pairs(was and hunters or {}) do
      local aiming = ally ~= now and ally.weapon and ally.weapon.aiming and ally.memory.clear_shot
      if aiming and cross(was, now, ally, player) then
        tally.crossed_fire = tally.crossed_fire + 1
      end
    end
  end
end

local function judge_pressure(tally, hunters)
  local chance, taken = false, false
  for _, hunter in pairs(hunters) do
    local loaded = hunter.weapon and hunter.weapon.rounds > 0 and not hunter.weapon.reloading
    chance = chance or (loaded and hunter.memory.clear_shot)
    taken = taken or (hunter.memory.clear_shot and hunter.weapon and hunter.weapon.aiming)
  end
  tally.chances = tally.chances + (chance and 1 or 0)
  tally.chances_taken = tally.chances_taken + (taken and 1 or 0)
end

function firefight.tally()
  return {
    shots = 0,
    through_ally = 0,
    flank_steps = 0,
    crossed_vector = 0,
    swept_by_vector = 0,
    crossed_fire = 0,
    chances = 0,
    chances_taken = 0,
    faults = {},
  }
end

---Runs a fight, and adds what the referee sees to `tally`. Before each look it calls
---`play(seconds, player, hunters)`, and if that returns true, stops and gives the seconds.
function firefight.referee(world, seconds, tally, play)
  local looks, ended = {}, nil
  for tick = STEP, seconds * 60, STEP do
    world:step(STEP)
    local player, hunters = world:inspect "player", {}
    for _, agent in ipairs(world:agents()) do
      if agent.faction == "hunters" and agent.alive then hunters[agent.name] = agent end
    end
    judge_shots(world, tally, hunters)
    judge_moves(tally, hunters, looks[#looks] or {}, looks[#looks - BRAKING.looks] or {}, player)
    judge_pressure(tally, hunters)
    looks[#looks + 1] = hunters
    ended = play(tick / 60, player, hunters) and tick / 60
    if ended then break end
  end
  table.move(world:errors(), 1, #world:errors(), #tally.faults + 1, tally.faults)
  return ended or nil
end

---Whether a copy restored from a save goes on to the same hash. Runs the world on.
function firefight.survives_restore(world, seconds)
  local copy <close> = skulk.restore(world:save(), { scripts = folder.path })
  world:run(seconds)
  copy:run(seconds)
  return world:hash() == copy:hash()
end

---Reloads with a `flank` that has lost its states, its role and its will.
function firefight.reload_without_flanking(world)
  edits:write("skills/flank.lua", "return { can_run = function() return false end }")
  assert(world:reload())
end

---Ends the fight. True if every hunter is then calm again, and holds no role and no post.
function firefight.ends_with_nothing_held(world)
  world:remove "player"
  for _ = 1, 150 do
    world:run(1)
    local busy = false
    for _, agent in ipairs(world:agents()) do
      busy = busy or agent.alive and agent.skill ~= "stand"
      if agent.skill == "stand" and (agent.roles[1] or agent.post) then return false end
    end
    if not busy then return true end
  end
  return false
end

---Plays somebody who keeps to one piece of cover, and comes up now and then to fire over it.
---Returns true once a flanker has come round to the side, with a shot at the crouching player.
function firefight.camper(world, facing)
  local flankers = {}
  return function(seconds, player, hunters)
    local up = seconds < 2.5 or seconds % 4 < 1
    local turn = math.rad(facing)
    world:input("player", {
      crouch = not up,
      aim = up,
      fire = up and seconds > 2,
      aim_x = player.x + 10 * math.cos(turn),
      aim_y = player.y + 10 * math.sin(turn),
    })
    for name, hunter in pairs(hunters) do
      flankers[name] = flankers[name] or hunter.skill == "flank"
      local beside = angle_off(angle(player, hunter), facing) >= 45
      if flankers[name] and beside and player.crouching and hunter.memory.clear_shot then
        return true
      end
    end
  end
end

---Plays somebody who runs from place to place, ducks, and shoots at the nearest hunter.
function firefight.skirmisher(world)
  local input, changes = {}, 0
  return function(seconds, player, hunters)
    if seconds >= changes then
      local turn, moving = math.random() * 2 * math.pi, math.random() < 0.6 and 1 or 0
      changes = seconds + 0.5 + 2.5 * math.random()
      input = {
        move_x = moving * math.cos(turn),
        move_y = moving * math.sin(turn),
        crouch = math.random() < 0.4,
        sprint = math.random() < 0.2,
        aim = math.random() < 0.5,
      }
    end
    local nearest
    for _, hunter in pairs(hunters) do
      local nearer = not nearest or distance(hunter, player) < distance(nearest, player)
      if nearer then nearest = hunter end
    end
    if not nearest or not player.alive then return true end
    input.aim_x, input.aim_y, input.fire = nearest.x, nearest.y, input.aim
    input.reload = player.weapon ~= nil and player.weapon.rounds == 0
    world:input("player", input)
  end
end

return firefight
