-- Usage: lua5.4 tests/conformance/fights.lua DATA [long]
-- Gunfights and thrown bricks over many seeds, on the stock levels and a map from a shipped game.
package.path = "tests/scenarios/?.lua;" .. package.path
local arenas = require "arenas"
local firefight = require "firefight"
local program = require "tests.conformance.program"
local skulk = require "skulk"
local support = require "support"

local SEEDS = program.seeds(12, 120)

local data = assert(arg[1], "name the folder that holds movingai/")
local with_cover = {
  arenas.load "levels/courtyard.lua",
  arenas.load "levels/building.lua",
  arenas.load "levels/depot.lua",
}
local all = { arenas.load(data .. "/movingai/ht_mansion_n.map"), table.unpack(with_cover) }
local expect, tally = program.expect, firefight.tally()
local HARMLESS = { damage = 0 }

---Calls `trial(arena, seed)` for every seed, and gives its true results in ascending order.
local function over_seeds(maps, trial)
  local results = {}
  for seed = 1, SEEDS do
    results[#results + 1] = trial(maps[seed % #maps + 1], seed) or nil
  end
  table.sort(results)
  return results
end

local function expect_nearly_all(claim, seconds)
  local median, worst = seconds[#seconds // 2] or 0, seconds[#seconds] or 0
  claim = ("%s (median %.1f s, worst %.1f s)"):format(claim, median, worst)
  program.expect_rate(claim, 0.97, #seconds, SEEDS)
end

local function one_goes(arena, seed)
  math.randomseed(seed)
  local world <close> = skulk.world(arena.level, { seed = seed })
  local brick = arenas.pick(arena, function() return true end)
  local taken, homes, goers = {}, {}, 0
  for _ = 1, 5 do
    local spot = arenas.pick(
      arena,
      function(place)
        return not taken[place]
          and arenas.within_walk(world, brick, place, 14)
          and world:can_see(place.x, place.y, brick.x, brick.y)
      end
    )
    taken[spot] = true
    homes[world:spawn { archetype = "hunter", x = spot.x, y = spot.y }] = spot
  end
  world:step(seed)
  world:noise("brick", brick.x, brick.y)
  world:step(1)
  for name in pairs(homes) do
    assert(world:inspect(name).interest, "a hunter did not hear the brick")
  end
  world:run(25)
  for _, event in ipairs(support.events(world, "skill")) do
    if event.detail == "investigate" then goers = goers + 1 end
  end
  return goers == 1 and goers
end

local function dies_in_the_open(arena, seed)
  local world <close> = firefight.start(arena, seed, {})
  return firefight.referee(world, 10, tally, function(_, player) return not player.alive end)
end

local function is_flanked(arena, seed)
  local world <close>, facing = firefight.start(arena, seed, { covered = true, params = HARMLESS })
  return firefight.referee(world, 30, tally, firefight.camper(world, facing))
end

local function survives_restore_and_reload(arena, seed)
  local world <close> = firefight.start(arena, seed, { hunters = 4, params = HARMLESS })
  local play = firefight.skirmisher(world)
  firefight.referee(world, 4 + seed % 9, tally, play)
  local same = firefight.survives_restore(world, 4)
  firefight.reload_without_flanking(world)
  firefight.referee(world, 6, tally, play)
  return same and firefight.ends_with_nothing_held(world) and seed
end

local function skirmish(arena, seed)
  local world <close> = firefight.start(arena, seed, { hunters = 5 })
  firefight.referee(world, 40, tally, firefight.skirmisher(world))
end

local goers = #over_seeds(all, one_goes)
expect(goers == SEEDS, ("five hear a brick, and exactly one goes: %d of %d"):format(goers, SEEDS))
expect_nearly_all("one who stands in the open is dead in 10 s", over_seeds(all, dies_in_the_open))
expect_nearly_all("one who keeps to the same cover is flanked", over_seeds(with_cover, is_flanked))
local whole = #over_seeds(all, survives_restore_and_reload)
expect(whole == SEEDS, ("a restore and a reload in mid-fight lose nothing: %d"):format(whole))
over_seeds(all, skirmish)

local function expect_none(claim, count, out_of)
  expect(count == 0 and out_of > 0, ("%s: %d of %d"):format(claim, count, out_of))
end
local crossings = tally.crossed_vector + tally.swept_by_vector
print(("flankers' steps that cross the vector: %d of %d"):format(crossings, tally.flank_steps))
expect_none("none of those had room to stop", tally.crossed_vector, tally.flank_steps)
expect_none("no shot passes through an ally", tally.through_ally, tally.shots)
print(table.concat(tally.faults, "\n"))
expect(#tally.faults == 0, "no error or glitch: " .. #tally.faults)
print(("steps across an ally's line of fire: %d"):format(tally.crossed_fire))
print(
  ("somebody aims when anybody could: %.0f%%"):format(100 * tally.chances_taken / tally.chances)
)
program.finish()
