-- Usage: lua5.4 tests/portability/check.lua PLATFORM BUILD SECONDS [RUNNER...]
-- Runs what was built for a platform, and compares it with the program that was built for this one.
local json = require "dkjson"
local lfs = require "lfs"
local program = require "tests.conformance.program"

local platform, build, seconds = arg[1], arg[2], assert(math.tointeger(tonumber(arg[3])))
local SKULK, BUILT = build .. "/skulk", build .. "/portability/" .. platform
local WORK, FOREIGN = BUILT .. "/work", "ü夜"
local NUMBERS = "tests/portability/numbers.lua"
local ENDING = ({ windows = ".exe", msvc = ".exe", wasm = ".js" })[platform] or ""

local function expect(holds, claim) program.expect(holds, platform .. ": " .. claim) end

local function text_of(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

---All that it prints, whatever its exit status. Wine's services would hold a pipe open.
local function run_there(name, ...)
  local words = { "sh", "-c", '"$@" >"$0" 2>&1; true', WORK .. "/said", table.unpack(arg, 4) }
  table.move({ BUILT .. "/" .. name .. ENDING, ... }, 1, select("#", ...) + 1, #words + 1, words)
  program.execute(words)
  return (text_of(WORK .. "/said"):gsub("\r", ""))
end

local function write(path, text)
  program.execute { "mkdir", "-p", path:match "^(.*)/" }
  assert(assert(io.open(path, "w")):write(text)):close()
end

local function stock_levels()
  local levels = {}
  for name in lfs.dir "levels" do
    if name:find "%.lua$" then levels[#levels + 1] = "levels/" .. name end
  end
  table.sort(levels)
  return levels
end

local function check_outputs(level, here)
  local stem = WORK .. "/" .. FOREIGN
  local replay = program.run { SKULK, "replay", stem .. ".rec", "--json" }
  expect(replay.hash == here.hash and not replay.departed, level .. ": its recording replays here")
  local left = (here.ticks - here.ticks // 2) / 60
  local rest = program.run { SKULK, "run", stem .. ".save", "--seconds=" .. left, "--json" }
  expect(rest.hash == here.hash, level .. ": its save plays on here")
end

---The program stops when a level is won or lost, so it says how many ticks to play.
local function check_levels()
  local folder = platform == "nodisk" and "-" or WORK
  for _, level in ipairs(stock_levels()) do
    local here = program.run {
      SKULK,
      "run",
      level,
      "--set=damage=0",
      "--populate=hunter=4,runner=3",
      "--bot=fight",
      "--seconds=" .. seconds,
      "--json",
    }
    local there = run_there("play", folder, tostring(here.ticks), level):match "%C*"
    expect(there == here.hash, ("%s: %s after %d ticks"):format(level, there, here.ticks))
    if folder == WORK then check_outputs(level, here) end
  end
end

local function check_numbers()
  local there = run_there("play", "-", "0", NUMBERS)
  local here = program.execute({ "sh", "-c", '"$0" check "$1" 2>&1', SKULK, NUMBERS }, 2)
  local differing = {}
  for name, sum in assert(here:match "%%[^\n]+"):gmatch "(%S+)=(%x+)" do
    if not there:find(" " .. name .. "=" .. sum, 1, true) then differing[#differing + 1] = name end
  end
  expect(#differing == 0, "Lua treats numbers alike " .. table.concat(differing, " "))
end

local function check_files()
  local folder = WORK .. "/files"
  local deep = folder .. ("/" .. ("deep"):rep(25)):rep(3)
  write(folder .. "/notes.txt", "mine")
  write(folder .. "/read-only.save", "")
  write(folder .. "/" .. FOREIGN .. "/archetypes/sentry.lua", "return { extends = 'hunter' }")
  program.execute { "mkdir", "-p", deep, folder .. "/mine/archetypes" }
  program.execute { "chmod", "a-w", folder .. "/read-only.save" }
  program.execute { "cp", "tests/fixtures/format-1.save", folder .. "/linked.save" }
  assert(lfs.link(folder .. "/linked.save", folder .. "/twin.save"))

  local faults = run_there("files", folder, deep, ENDING == ".exe" and "German" or "")
  expect(faults == "fine\n", "the rules for files hold: " .. faults:gsub("\n$", ""))
  expect(lfs.attributes(folder .. "/twin.save", "nlink") == 2, "a save keeps its hard links")
  expect(lfs.attributes(deep .. "/" .. FOREIGN .. ".save"), "a long path is as it was given")
  expect(program.execute { "find", WORK, "-name", "*.part" } == "", "no draft is left behind")
end

---Of the C library, it may use only memory, text, maths, sorting, jumps, the locale and the clock.
local function check_no_disk()
  local ALLOWED = [[realloc free mem%l+ str%l+ v?snprintf qsort _?setjmp _*longjmp[_%l]* %l+locale
    clock_gettime ceil floor round sqrt fm%l+ frexp ldexp lrintf __stack_chk_fail __%l+_chk
    fe[gs]etround __ctype_%S+ __isoc%S+ __cpu_%S+ _GLOBAL_OFFSET_TABLE_ lua%S+]]
  local others = {}
  for name in program.execute({ "nm", "-u", BUILT .. "/skulk.o" }):gmatch "U (%S+)" do
    local allowed = false
    for pattern in ALLOWED:gmatch "%S+" do
      allowed = allowed or name:find("^" .. pattern .. "$") ~= nil
    end
    if not allowed then others[#others + 1] = name end
  end
  expect(#others == 0, "it calls nothing that touches a file " .. table.concat(others, " "))
  local said = run_there("play", WORK, "2", "levels/depot.lua")
  expect(said:find "built with SKULK_NO_DISK", "asked to write a file, it says why it cannot")
end

---It stops in its first tick, and so reads each request in turn.
local function check_debugger()
  local messages = {}
  for seq, request in ipairs {
    { "initialize", { adapterID = "skulk" } },
    { "launch", { level = "depot", stopOnEntry = true } },
    { "configurationDone" },
    { "evaluate", { expression = "tick + 41" } },
    { "disconnect" },
  } do
    local text =
      json.encode { seq = seq, type = "request", command = request[1], arguments = request[2] }
    messages[seq] = ("Content-Length: %d\r\n\r\n%s"):format(#text, text)
  end
  write(WORK .. "/requests", table.concat(messages))
  local words =
    { "sh", "-c", '"$@" debug <"$0/requests" >"$0/said" 2>&1; true', WORK, table.unpack(arg, 4) }
  words[#words + 1] = BUILT .. "/skulk" .. ENDING
  program.execute(words)
  expect(
    text_of(WORK .. "/said"):find '%d\r\n\r\n{[^\r]*"result":"42"',
    "skulk debug stops and evaluates"
  )
end

local function check_program()
  local there, here = WORK .. "/" .. FOREIGN, WORK .. "/here"
  run_there("skulk", "new", there .. "/mine")
  program.execute { SKULK, "new", here .. "/mine" }
  expect(program.execute({ "diff", "-r", here, there }, 1) == "", "skulk new makes the same folder")

  local recording = there .. "/a.rec"
  local said = run_there("skulk", "run", "depot", "--seconds=2", "--record", recording, "--json")
  local replay = program.run { SKULK, "replay", recording, "--json" }
  expect(said:find(replay.hash) and not replay.departed, "skulk run records what replays here")
  expect(run_there("skulk", "replay", recording, "--json"):find(replay.hash), "skulk replay")
  said =
    run_there("skulk", "check", there .. "/mine/level.lua", "--scripts", there .. "/mine", "--json")
  expect(said:find('"errors": []', 1, true), "skulk check takes a designer's folder")
  run_there("skulk", "convert", "depot", there .. "/depot.lua")
  program.execute { SKULK, "convert", "depot", here .. "/depot.lua" }
  expect(text_of(there .. "/depot.lua") == text_of(here .. "/depot.lua"), "skulk convert")
  check_debugger()
  said = run_there("skulk", "check", "--plugin", BUILT .. "/plugin.dll", "--json")
  expect(said:find "skulk_plugin%(%) gave NULL", "a plugin's function is found and called")

  local function sweep(run, folder, seeds)
    return run("sweep", "depot", "--bot=sneak", "--seconds=2", seeds, "--out", folder .. "/a.jsonl")
  end
  local function run_ported(...) return run_there("skulk", ...) end
  said = sweep(run_ported, there, "--seeds=1-2") .. sweep(run_ported, there, "--seeds=1-3")
  expect(
    said:find "3 runs %(1 new%)",
    "skulk sweep goes on where it stopped: " .. said:gsub("\n", "; ")
  )
  sweep(function(...) return program.execute { SKULK, ... } end, here, "--seeds=1-3")
  local hashes = {}
  for _, folder in ipairs { here, there } do
    hashes[folder] = {}
    for line in io.lines(folder .. "/a.jsonl") do
      local result = json.decode(line)
      hashes[folder][result.seed] = result.hash
    end
  end
  expect(
    #hashes[there] == 3 and table.concat(hashes[there]) == table.concat(hashes[here]),
    "its workers give the same hashes"
  )
  run_there("skulk", "report", there .. "/a.jsonl", "--out", there .. "/a.html")
  program.execute { SKULK, "report", there .. "/a.jsonl", "--out", here .. "/a.html" }
  expect(
    text_of(there .. "/a.html") == text_of(here .. "/a.html"),
    "skulk report writes the same page"
  )
end

program.execute { "rm", "-rf", WORK }
program.execute { "mkdir", "-p", WORK }
check_levels()
if platform ~= "msvc" then check_numbers() end -- there they differ, as the manual says
if platform == "nodisk" then check_no_disk() end
if platform ~= "nodisk" and platform ~= "wasm" then check_files() end
if platform == "windows" then check_program() end
program.finish()
