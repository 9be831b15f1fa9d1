-- Usage: lua5.4 tests/conformance/search.lua DATA [long]
-- Hide and seek over many seeds, on the stock levels and a map from a shipped game.
package.path = "tests/scenarios/?.lua;" .. package.path
local game = require "hide_and_seek"
local load_arena = require("arenas").load
local program = require "tests.conformance.program"
local support = require "support"

local HIDES, SEEDS, LIMIT = program.seeds(24, 200), program.seeds(8, 52), 60

local data = assert(arg[1], "name the folder that holds movingai/")
local arenas = {
  load_arena "levels/depot.lua",
  load_arena "levels/courtyard.lua",
  load_arena "levels/building.lua",
  load_arena(data .. "/movingai/ht_mansion_n.map"),
}
local bare = arenas[4] -- it has no low cover or grass
local scripts = support.folder(game.SEARCHER).path
local expect, finish = program.expect, program.close_world

local function arena_for(seed) return arenas[seed % #arenas + 1] end

local function check_finding()
  local times, covered = {}, 0
  for seed = 1, HIDES do
    local cover = arena_for(seed) ~= bare and covered < seed / 3
    local world = game.start(arena_for(seed), seed, cover)
    covered = covered + (cover and 1 or 0)
    times[#times + 1] = game.seek(world, LIMIT)
    finish(world, seed)
  end
  table.sort(times)
  local claim = "one who stays put (%d in cover) is found in %d s (half in %.0f s)"
  local median = times[HIDES // 2] or math.huge
  program.expect_rate(claim:format(covered, LIMIT, median), 0.95, #times, HIDES)
end

---About one in six escapes. A sample stops at the first.
local function check_escaping()
  local escapes, tries = 0, 0
  for seed = 1, 100 do
    local arena = arena_for(seed)
    local world, origin = game.start(arena, seed, arena ~= bare)
    if game.slip_behind(world, arena, origin) then escapes = escapes + 1 end
    finish(world, seed)
    tries = seed
    if escapes > 0 and not program.long then break end
  end
  expect(escapes > 0, ("some of %d who creep back behind them escape: %d"):format(tries, escapes))
end

local function check_sharing()
  local seconds = { [1] = 0, [4] = 0 }
  for seed = 1, SEEDS do
    for _, searchers in ipairs { 1, 4 } do
      local taken, world = game.clear(arena_for(seed), seed, searchers, scripts)
      seconds[searchers] = seconds[searchers] + taken / SEEDS
      finish(world, seed)
    end
  end
  local ratio, least = seconds[1] / seconds[4], program.long and 3 or 2
  local claim = "four clear an area %d times as fast as one: %.1f s against %.1f s, %.2f times"
  expect(ratio >= least, claim:format(least, seconds[4], seconds[1], ratio))
end

local function check_saving()
  local same, searching = 0, 0
  for seed = 1, SEEDS do
    local world, names = game.raise_alarm(arena_for(seed), seed, 4, scripts)
    world:step(60 + 360 * seed // SEEDS)
    if world:inspect(names[1]).skill == "search" then searching = searching + 1 end
    if support.survives_restore(world, 10, scripts) then same = same + 1 end
    finish(world, seed)
  end
  expect(
    same == SEEDS and searching >= SEEDS / 2, -- a small room is soon searched
    ("all %d saves (%d in mid-search) go on to the same hash: %d"):format(SEEDS, searching, same)
  )
end

check_finding()
check_escaping()
check_sharing()
check_saving()
program.expect_no_faults()
program.finish()
