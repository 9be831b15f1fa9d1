-- Seeded walks with the buddy, judged from outside, for the scenarios and the conformance checks.
local arenas = require "arenas"
local skulk = require "skulk"
local support = require "support"

local distance = support.distance

local escort = {}

local TICKS = 6 -- between looks
local STEP = TICKS / 60
local NEAR, FASTEST = 4, 7.5 -- metres; metres a second
local PACES =
  { { speed = 2.4 }, { speed = 2.4 }, { sprint = true, speed = 5 }, { crouch = true, speed = 1.3 } }

---A jitter is a fourth start or about-turn within a second and a half. Three can be sense: stepping
---aside, stepping again as the leader veers, and following.
local function judge_step(record, before, now)
  local step = { x = now.x - before.x, y = now.y - before.y, length = distance(now, before) }
  if step.length > FASTEST * STEP then record.teleports = record.teleports + 1 end
  if step.length < 0.01 then record.stood = true end
  if step.length <= 0.03 then return end
  local last = record.step or step
  local turned = step.x * last.x + step.y * last.y < -0.5 * step.length * last.length
  if turned or record.stood then table.insert(record.changes, record.seconds) end
  record.step, record.stood = step, false
  if record.seconds - (record.changes[#record.changes - 3] or -math.huge) < 1.5 then
    record.jitters, record.changes = record.jitters + 1, {}
  end
end

local function advance(world, record, input, speed)
  world:input("player", input)
  world:step(TICKS)
  local player, buddy = world:inspect "player", world:inspect "buddy"
  local gap, went = distance(player, buddy), distance(player, record.player)
  record.seconds, record.metres = record.seconds + STEP, record.metres + went
  if gap <= NEAR then record.near = record.near + STEP end
  record.blocked = went < speed * STEP / 3 and gap < 0.7 and record.blocked + STEP or 0
  record.longest_block = math.max(record.longest_block, record.blocked)
  judge_step(record, record.buddy, buddy)
  record.player, record.buddy = player, buddy
end

---Walks to a place at one pace, or until `seconds` are up.
local function walk_to(world, record, goal, pace, seconds)
  local from = record.player
  local way = world:find_path(from.x, from.y, goal.x, goal.y, { radius = 0.3 }) or {}
  for _ = 1, seconds / STEP do
    while way[1] and distance(record.player, way[1]) < 0.15 + pace.speed * STEP do
      table.remove(way, 1)
    end
    if not way[1] then return end
    local at, length = record.player, distance(record.player, way[1])
    advance(world, record, {
      move_x = (way[1].x - at.x) / length,
      move_y = (way[1].y - at.y) / length,
      sprint = pace.sprint,
      crouch = pace.crouch,
    }, pace.speed)
  end
end

---The leader walks, sprints and creeps from place to place; stops; and doubles back through the
---buddy. Gives the world, and a record of how she did.
function escort.walk(arena, seed, metres)
  math.randomseed(seed)
  local world = skulk.world(arena.level, { seed = seed })
  local start = arenas.pick(arena, function() return true end)
  local beside = arenas.pick(
    arena,
    function(place) return place ~= start and arenas.within_walk(world, start, place, 2) end
  )
  world:spawn { archetype = "player", name = "player", x = start.x, y = start.y }
  world:spawn { archetype = "buddy", name = "buddy", x = beside.x, y = beside.y }
  local record = {
    seconds = 0,
    metres = 0,
    near = 0,
    blocked = 0,
    longest_block = 0,
    teleports = 0,
    jitters = 0,
    changes = {},
    player = start,
    buddy = beside,
  }
  while record.metres < metres do
    local pace = PACES[math.random(#PACES)]
    local goal = arenas.pick(
      arena,
      function(place) return arenas.within_walk(world, record.player, place, 40) end
    )
    walk_to(world, record, goal, pace, 20)
    for _ = 1, math.random(0, 1) * math.random(30) do
      advance(world, record, { crouch = pace.crouch }, 0)
    end
    if math.random(3) == 1 then walk_to(world, record, record.buddy, PACES[1], 3) end
  end
  return world, record
end

---A bot that creeps to the level's goal, and waits while the next few steps are in an enemy's view.
escort.CREEPER = {
  ["bots/creeper.lua"] = [[return {
    enter = function(self) self.go_at, self.waited = 40 * math.random(), 0 end,
    update = function(self, agent, dt)
      local way = agent:path_to(skulk.points("goal")[1], 150) or {}
      if way[2] and agent:distance_to(way[1]) < 0.3 then table.remove(way, 1) end
      local input, here = { crouch = true }, agent:place()
      if way[1] and skulk.time() > self.go_at then
        local angle = agent:angle_to(way[1])
        local risky = agent:exposed(skulk.toward(here, angle, 1.5), true) and not agent:exposed(here, true)
        self.waited = risky and self.waited + dt or 0
        if not risky or self.waited > 20 then
          local stick = skulk.toward({ x = 0, y = 0 }, angle, 1)
          input.move_x, input.move_y = stick.x, stick.y
        end
      end
      agent:set_input(input)
    end,
  }]],
}

---Creeps through a level with a buddy whom the hunters can see, and who throws nothing. Gives the
---world, and whom they spot first, if either. `scripts` must hold escort.CREEPER.
function escort.sneak(path, seed, scripts)
  local params = { ["buddy/attend.invisible"] = false, ["buddy/attend.stage"] = 1 }
  local world =
    skulk.world(path, { seed = seed, scripts = scripts, bot = "creeper", params = params })
  local player = world:inspect "player"
  if not world:inspect "buddy" then
    world:spawn { archetype = "buddy", name = "buddy", x = player.x - 1, y = player.y }
  end
  while world:tick() < 180 * 60 and not world:outcome() do
    world:run(0.5)
    for _, event in ipairs(support.events(world, "spotted")) do
      if event.other == "buddy" or event.other == "player" then return world, event.other end
    end
  end
  return world
end

return escort
