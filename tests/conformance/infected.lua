-- Usage: lua5.4 tests/conformance/infected.lua DATA [long]
-- The infected over many seeds, on the stock levels and a map from a shipped game.
package.path = "tests/scenarios/?.lua;" .. package.path
local load_arena = require("arenas").load
local outbreak = require "outbreak"
local program = require "tests.conformance.program"
local support = require "support"

local SEEDS = program.seeds(12, 120)

local data = assert(arg[1], "name the folder that holds movingai/")
local arenas = {
  load_arena "levels/subway.lua",
  load_arena "levels/courtyard.lua",
  load_arena "levels/building.lua",
  load_arena(data .. "/movingai/ht_mansion_n.map"),
}
local finish = program.close_world

local function expect(holds, claim, ...) program.expect(holds, claim:format(...)) end

local function arena_for(seed) return arenas[seed % #arenas + 1] end

local function check_clicker(name, smoke, wanted)
  local noticed, chased = 0, 0
  for seed = 1, SEEDS do
    local world, notice, chase =
      outbreak.pass_clicker(outbreak.APPROACHES[name], seed, { smoke = smoke })
    noticed, chased = noticed + (notice and 1 or 0), chased + (chase and 1 or 0)
    finish(world, seed)
  end
  local claim = "%s near a clicker%s: noticed %d and chased %d times in %d"
  expect(
    noticed == wanted and chased == wanted,
    claim,
    name,
    smoke and " in smoke" or "",
    noticed,
    chased,
    SEEDS
  )
end

local function check_throws()
  local all_heard, all_came, pairs_lit = 0, 0, 0
  for seed = 1, SEEDS do
    local world, heard, came = outbreak.brick(arena_for(seed), seed)
    all_heard, all_came = all_heard + heard, all_came + came
    finish(world, seed)
    local scorched, lit = outbreak.molotov(seed)
    if lit == 2 then pairs_lit = pairs_lit + 1 end
    finish(scorched, seed)
  end
  expect(all_heard > 3 * SEEDS, "several of eight hear a brick: %.1f", all_heard / SEEDS)
  program.expect_rate("one who hears it comes", 0.99, all_came, all_heard)
  expect(pairs_lit == SEEDS, "a molotov among ten lights two: %d times in %d", pairs_lit, SEEDS)
end

local function canvass_all(params)
  local scripts = support.folder(outbreak.CANVASSER).path
  local least, mean_moves, orders, distinct = 1, 0, {}, 0
  for seed = 1, SEEDS do
    local world, share, moves = outbreak.canvass(arena_for(seed), seed, scripts, params)
    local order = table.concat(moves, " ")
    least, mean_moves = math.min(least, share), mean_moves + #moves / SEEDS
    if not orders[order] then distinct = distinct + 1 end
    orders[order] = true
    finish(world, seed)
  end
  return least, mean_moves, distinct
end

local function check_canvass()
  local least, moves, distinct = canvass_all {}
  local _, by_luck = canvass_all { ["canvass.whim"] = 1e6 }
  expect(least >= 0.9, "a canvass sees 90%% of the cells: %.0f%% at worst", 100 * least)
  expect(moves < by_luck, "in fewer moves than at random: %.1f against %.1f", moves, by_luck)
  if program.long then -- the gap is too small to show in a sample
    local _, by_cell = canvass_all { ["canvass.at_random"] = true }
    expect(moves < by_cell, "or than by turning to random unseen cells: %.1f", by_cell)
  end
  expect(distinct > SEEDS / 2, "and in different orders: %d in %d", distinct, SEEDS)
end

local function check_battles()
  local bloody, hunters, infected, same = 0, 0, 0, 0
  local folder = support.folder()
  for seed = 1, SEEDS do
    local world = outbreak.battle(arena_for(seed), seed, folder.path)
    world:step(240 + 570 * seed // SEEDS)
    if support.survives_restore(world, 5, folder.path) then same = same + 1 end
    folder:write("lib/edited.lua", "return " .. seed)
    assert(world:reload())
    world:run(45)
    local dead = outbreak.toll(world)
    hunters, infected = hunters + dead.hunters, infected + dead.infected
    if dead.hunters + dead.infected > 0 then bloody = bloody + 1 end
    finish(world, seed)
  end
  local claim = ("hunters and infected fight (%d and %d die)"):format(hunters, infected)
  program.expect_rate(claim, 0.95, bloody, SEEDS)
  expect(same == SEEDS, "saves in mid-fight go on to the same hash: %d of %d", same, SEEDS)
end

for _, name in ipairs { "creep", "sprint", "breathe" } do
  check_clicker(name, false, name == "creep" and 0 or SEEDS)
  check_clicker(name, true, 0)
end
check_throws()
check_canvass()
check_battles()
program.expect_no_faults()
program.finish()
