-- Runs the skulk program for the conformance checks.
local json = require "dkjson"

local program = {}

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

--- What a command line prints. Raises unless it exits with 0, or with the status `allowed`.
function program.execute(words, allowed)
  local quoted = {}
  for index, word in ipairs(words) do
    quoted[index] = quote(word)
  end
  local command = table.concat(quoted, " ")
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  local succeeded, how, code = pipe:close()
  if not succeeded and not (how == "exit" and code == allowed) then
    error(("%s\nended with %s %d"):format(command, how, code), 0)
  end
  return output
end

--- The result of a command line that has `--json`.
function program.run(words) return assert(json.decode(program.execute(words))) end

local passed, failed = 0, 0

function program.expect(holds, claim)
  print((holds and "ok      " or "FAILED  ") .. claim)
  if holds then
    passed = passed + 1
  else
    failed = failed + 1
  end
end

---Whether this is the long trial of `make playtest`, and not the sample of `make conformance`.
program.long = arg[2] == "long"

function program.seeds(in_a_sample, in_a_long_trial)
  return program.long and in_a_long_trial or in_a_sample
end

---The chance of no more than `hits` in some trials, if each is a hit at the given rate.
local function chance_of_at_most(hits, trials, rate)
  local total, term = 0, rate ^ trials
  for count = trials, 0, -1 do
    if count <= hits then total = total + term end
    term = term * count / (trials - count + 1) * (1 - rate) / rate
  end
  return total
end

---Whether something happened at a promised rate. A long trial must reach it. A sample fails only
---if characters who keep the promise would do as badly less than once in a thousand.
function program.keeps_rate(rate, hits, trials)
  if program.long then return hits >= rate * trials end
  return chance_of_at_most(hits, trials, rate) >= 0.001
end

---The same for a count of rare things, which is promised to be under some number.
function program.keeps_under(count, promised)
  if program.long then return count < promised end
  local fewer, term = 0, math.exp(-promised)
  for each = 1, count do
    fewer, term = fewer + term, term * promised / each
  end
  return 1 - fewer >= 0.001
end

function program.expect_rate(claim, rate, hits, trials)
  local holds = program.keeps_rate(rate, hits, trials)
  local found = ("%s, %.0f%% of the time: %d of %d"):format(claim, 100 * rate, hits, trials)
  program.expect(holds and hits > 0, found)
end

function program.finish()
  print(("%d passed, %d failed"):format(passed, failed))
  os.exit(failed == 0)
end

local faults = 0

---Closes a world, and lists its script errors and glitches.
function program.close_world(world, seed)
  for _, message in ipairs(world:errors()) do
    faults = faults + 1
    print(("seed %d: %s"):format(seed, message))
  end
  for kind, count in pairs(world:glitches()) do
    faults = faults + count
    if count > 0 then print(("seed %d: %s"):format(seed, kind)) end
  end
  world:close()
end

function program.expect_no_faults() program.expect(faults == 0, "no error or glitch: " .. faults) end

return program
