-- Usage: SKULK=build/skulk lua5.4 tests/conformance/mansion.lua DATA
-- Twenty hunters and a wandering player spend two minutes in a map from a shipped game.
local program = require "tests.conformance.program"

local HUNTERS, SECONDS, LEAST_METRES = 20, 120, 50

local data = assert(arg[1], "name the folder that holds movingai/")
local map = data .. "/movingai/ht_mansion_n.map"
local command = {
  assert(os.getenv("SKULK"), "set SKULK to the program's path"),
  "run",
  map,
  "--populate=hunter=" .. HUNTERS,
  "--bot=wander",
  "--seconds=" .. SECONDS,
  "--json",
}

local function count_fighters(run)
  local count = 0
  for _, agent in ipairs(run.cast) do
    if agent.skill_seconds.gun_combat then count = count + 1 end
  end
  return count
end

-- The player may wander for the whole time without meeting anybody.
local run
local seed_index = #command + 1
for seed = 1, 10 do
  command[seed_index] = "--seed=" .. seed
  run = program.run(command)
  if count_fighters(run) > 0 or #run.errors + #run.first_glitches > 0 then break end
end
local again, fighters = program.run(command), count_fighters(run)

local glitches = 0
for _, count in pairs(run.glitches) do
  glitches = glitches + count
end
for _, glitch in ipairs(run.first_glitches) do
  print(("tick %d: %s (%s)"):format(glitch.tick, glitch.kind, glitch.agent))
end

local hunters, shortest = 0, math.huge
for _, agent in ipairs(run.cast) do
  if agent.archetype == "hunter" then
    hunters = hunters + 1
    shortest = math.min(shortest, agent.travelled)
  end
end

local expect = program.expect
expect(run.ticks == SECONDS * 60, ("the run lasts %d s: %d ticks"):format(SECONDS, run.ticks))
expect(hunters == HUNTERS, ("all %d hunters are there: %d"):format(HUNTERS, hunters))
expect(#run.errors == 0, "no error: " .. #run.errors)
expect(glitches == 0, "no glitch: " .. glitches)
expect(run.hash == again.hash, ("the same hash twice: %s, %s"):format(run.hash, again.hash))
expect(
  shortest >= LEAST_METRES,
  ("every hunter travels %d m: the least is %.1f"):format(LEAST_METRES, shortest)
)
expect(fighters > 0, "some fight: " .. fighters)
program.finish()
