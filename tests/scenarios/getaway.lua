-- Plans an escape from a search, by playing the search once with the player out of the way.
local skulk = require "skulk"
local arenas = require "arenas"
local support = require "support"

local getaway = {}

local LOOKS = 4 -- at the searchers, each second
local LONGEST = 110 -- seconds
local BERTH = 2.2 -- metres
local STEPS = { { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---An arena's level, with one walled cell added below it.
function getaway.with_cell(arena)
  local level, wall = {}, ("#"):rep(#arena.rows[1])
  for key, value in pairs(arena.level) do
    level[key] = value
  end
  level.map =
    table.concat({ table.concat(arena.rows, "\n"), wall, "#." .. wall:sub(3), wall }, "\n")
  return level
end

---For each second of the search, every pose that the hunters take in it.
local function rehearse(world, arena)
  local copy <close> = skulk.restore(world:save())
  copy:teleport("player", 1.5, #arena.rows + 1.5)
  local seconds = {}
  repeat
    local poses, calm = {}, true
    for _ = 1, LOOKS do
      copy:run(1 / LOOKS)
      for _, agent in ipairs(copy:agents()) do
        if agent.name ~= "player" then
          poses[#poses + 1] = agent
          calm = calm and agent.skill == "stand"
        end
      end
    end
    seconds[#seconds + 1] = poses
  until calm or #seconds == LONGEST
  return seconds
end

---Errs on the safe side: the view is wider than a hunter's, and low cover hides nobody.
local function is_safe(world, arena, poses, place)
  local in_grass = arenas.symbol_at(arena, place.x, place.y) == '"'
  for _, hunter in ipairs(poses) do
    local gap = support.distance(hunter, place)
    if gap < BERTH then return false end
    local bearing = math.deg(math.atan(place.y - hunter.y, place.x - hunter.x)) - hunter.gaze
    local ahead = math.abs((bearing + 180) % 360 - 180) < 100 - 4.4 * gap
    if ahead and not in_grass and world:can_see(hunter.x, hunter.y, place.x, place.y) then
      return false
    end
  end
  return true
end

local function key_of(x, y) return y * 10000 + x end

local function route_to(last)
  local route = {}
  while last.before do
    table.insert(route, 1, last.place)
    last = last.before
  end
  return route
end

---A place for each second, a cell apart at most, that no searcher will see; or nil. All of them
---are `in_bounds`.
function getaway.plan(world, arena, in_bounds)
  local player, floor = world:inspect "player", {}
  for _, place in ipairs(arena.floor) do
    if in_bounds(place) then floor[key_of(place.x, place.y)] = place end
  end
  local ends = { { place = { x = player.x // 1 + 0.5, y = player.y // 1 + 0.5 } } }
  for _, poses in ipairs(rehearse(world, arena)) do
    local longer, tried = {}, {}
    for _, last in ipairs(ends) do
      for _, step in ipairs(is_safe(world, arena, poses, last.place) and STEPS or {}) do
        local place = floor[key_of(last.place.x + step[1], last.place.y + step[2])]
        if place and not tried[place] and is_safe(world, arena, poses, place) then
          longer[#longer + 1] = { place = place, before = last }
        end
        if place then tried[place] = true end
      end
    end
    ends = longer
  end
  return ends[1] and route_to(ends[1])
end

return getaway
