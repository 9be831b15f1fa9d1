-- Runs the skulk program for the conformance checks.
local json = require "dkjson"

local program = {}

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

--- What a command line prints. Raises unless it exits with 0.
function program.execute(words)
  local quoted = {}
  for index, word in ipairs(words) do
    quoted[index] = quote(word)
  end
  local command = table.concat(quoted, " ")
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  local succeeded, how, code = pipe:close()
  if not succeeded then error(("%s\nended with %s %d"):format(command, how, code), 0) end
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
