-- Usage: lua5.4 tests/conformance/buddy.lua DATA [long]
-- The buddy over many seeds: long walks through a map from a shipped game, and past stock hunters.
package.path = "tests/scenarios/?.lua;" .. package.path
local escort = require "escort"
local program = require "tests.conformance.program"
local support = require "support"

local WALKS, METRES, SNEAKS = program.seeds(8, 50), 300, program.seeds(24, 600)

local data = assert(arg[1], "name the folder that holds movingai/")
local mansion = require("arenas").load(data .. "/movingai/ht_mansion_n.map")

local function expect(holds, claim, ...) program.expect(holds, claim:format(...)) end

local function check_walks()
  local least_near, longest_block, teleports, jitters, same = 1, 0, 0, 0, 0
  for seed = 1, WALKS do
    local world, record = escort.walk(mansion, seed, METRES)
    least_near = math.min(least_near, record.near / record.seconds)
    longest_block = math.max(longest_block, record.longest_block)
    teleports, jitters = teleports + record.teleports, jitters + record.jitters
    if support.survives_restore(world, 3) then same = same + 1 end
    program.close_world(world, seed)
  end
  local claim = "in %d walks of %d m, she is within 4 m 95%% of the time: %.1f%% at worst"
  expect(least_near >= 0.95, claim, WALKS, METRES, 100 * least_near)
  expect(longest_block <= 1, "she never blocks the leader for over 1 s: %.1f s", longest_block)
  expect(teleports + jitters == 0, "nor teleports or jitters: %d and %d", teleports, jitters)
  expect(same == WALKS, "saves go on to the same hash: %d", same)
end

local function check_sneaking()
  local levels = { "levels/depot.lua", "levels/courtyard.lua", "levels/showcase.lua" }
  local scripts, first = support.folder(escort.CREEPER).path, { buddy = 0, player = 0, nobody = 0 }
  for seed = 1, SNEAKS do
    local world, spotted = escort.sneak(levels[seed % #levels + 1], seed, scripts)
    first[spotted or "nobody"] = first[spotted or "nobody"] + 1
    program.close_world(world, seed)
  end
  program.expect_rate("visible, she is not the first spotted", 0.95, SNEAKS - first.buddy, SNEAKS)
  expect(first.player > 0, "the leader sometimes is: %d", first.player)
end

check_walks()
check_sneaking()
program.expect_no_faults()
program.finish()
