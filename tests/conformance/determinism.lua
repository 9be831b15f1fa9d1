-- Usage: lua5.4 tests/conformance/determinism.lua LEVEL PROGRAM...
-- Differently built programs must agree on every bit, whichever maths routines glibc picks, and
-- with or without vector code.
local program = require "tests.conformance.program"

local SEEDS = { 1, 2, 3 }
local WITHOUT_FMA = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2"

local level, builds = arg[1], { table.unpack(arg, 2) }
assert(#builds > 1, "name a level, and at least two programs to compare")

local function run(build, seed, environment)
  return program.run {
    "env",
    environment or "GLIBC_TUNABLES=",
    build,
    "run",
    level,
    "--populate=hunter=12",
    "--bot=wander",
    "--set=damage=0",
    "--seed=" .. seed,
    "--json",
  }
end

local seen = {}
for _, seed in ipairs(SEEDS) do
  local first = run(builds[1], seed)
  local title = ("seed %d, %d ticks, %s"):format(seed, first.ticks, first.hash)
  program.expect(not seen[first.hash], title .. ": unlike the other seeds")
  seen[first.hash] = true
  for index = 2, #builds do
    program.expect(run(builds[index], seed).hash == first.hash, title .. ": " .. builds[index])
  end
  local last = builds[#builds]
  program.expect(run(last, seed, WITHOUT_FMA).hash == first.hash, title .. ": without FMA")
end
program.finish()
