-- Usage: lua5.4 tests/conformance/import.lua DATA
-- Real Tiled and LDtk files load as expected.tsv says, and large or hostile ones cost what they may.
local json = require "dkjson"
local program = require "tests.conformance.program"
local skulk = require "skulk"

local DATA = assert(arg[1], "name the folder that holds expected.tsv")
local SKULK = assert(os.getenv("SKULK"), "set SKULK to the program's absolute path")
local MOST_KB = 256 * 1024

local REASONS = { "a tileset, not a map", "a template, not a map", "only orthogonal", "be square" }

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

local function shell(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read "a"
  return pipe:close() == true, output
end

local function check(path)
  local _, output = shell(("(%s check --json %s 2>/dev/null)"):format(quote(SKULK), quote(path)))
  return assert(json.decode(output), output)
end

local scratch = select(2, shell "mktemp -d"):match "[^\n]+"

local function write(name, ...)
  local file <close> = assert(io.open(scratch .. "/" .. name, "wb"))
  assert(file:write(...))
  return scratch .. "/" .. name
end

-- ---- Real files ----

for line in io.lines(DATA .. "/expected.tsv") do
  local file, layer, width, height, count = line:match "^(.-)\t(.-)\t(%d+)\t(%d+)\t(%d+)"
  if file then
    local imported, found = check(DATA .. "/" .. file).imported or { findings = {} }, nil
    for _, finding in ipairs(imported.findings) do
      if finding.what:find "layer" and finding.name == layer then found = found or finding.count end
    end
    local got = ("%s x %s, %s cells"):format(imported.width, imported.height, found)
    local wanted = ("%s x %s, %s cells"):format(width, height, count)
    program.expect(got == wanted, ('%s, "%s": %s'):format(file, layer, got))
  end
end

local function convert(path, name)
  local out = scratch .. "/" .. name
  os.remove(out)
  local converted, output =
    shell(("%s convert %s %s"):format(quote(SKULK), quote(path), quote(out)))
  if not converted then return nil, output end
  local file <close> = assert(io.open(out, "rb"))
  return file:read "a", out
end

local function spawns_of(path)
  local world <close> = skulk.world(path, { history = false })
  local spawns = {}
  for index, agent in ipairs(world:agents()) do
    spawns[index] = ("%s %s %a %a %a"):format(
      agent.name,
      agent.archetype,
      agent.x,
      agent.y,
      agent.facing
    )
  end
  return table.concat(spawns, "\n")
end

local function is_listed(message)
  for _, reason in ipairs(REASONS) do
    if message:find(reason, 1, true) then return true end
  end
  return false
end

local loaded, refused, wrong = 0, 0, 0
local endings = "-name '*.tmx' -o -name '*.tmj' -o -name '*.json' -o -name '*.ldtk'"
for path in select(2, shell(("find %s %s"):format(quote(DATA .. "/"), endings))):gmatch "[^\n]+" do
  local text, result = convert(path, "first.lua")
  if text and text == convert(result, "second.lua") and spawns_of(path) == spawns_of(result) then
    loaded = loaded + 1
  elseif not text and is_listed(result) then
    refused = refused + 1
  else
    wrong = wrong + 1
    print(("%s: %s"):format(path, text and "differs once converted" or result))
  end
end
program.expect(
  loaded > 0 and wrong == 0,
  ("%d maps load, and are the same once converted; %d files are rightly refused"):format(
    loaded,
    refused
  )
)

local function play(path, options)
  local world = skulk.world(DATA .. "/" .. path, options)
  local counts = {}
  for _, agent in ipairs(world:agents()) do
    counts[agent.archetype] = (counts[agent.archetype] or 0) + 1
  end
  world:run(30)
  local clean = #world:errors() == 0 and world:glitches().in_wall == 0
  world:close()
  return clean and counts.player == 1 and check(DATA .. "/" .. path).cells.wall >= 147 and counts
end

local counts = play("kidscancode/tilemap/working/maps/level1.tmx", { bot = "wander" })
program.expect(
  counts and counts.runner == 30,
  "level1.tmx plays with its walls, player and 30 zombies"
)
counts = play(
  "ldtk/app/extraFiles/samples/Typical_TopDown_example.ldtk",
  { bot = "wander", populate = { hunter = 4 } }
)
program.expect(counts and counts.hunter == 4, "Typical_TopDown_example.ldtk plays when populated")

-- ---- Size ----

---Loads a level in a process of its own. Gives the peak of its memory in KB, the seconds, and the
---refusal if there was one.
local function measure(path)
  local code = ([[
    local _, result = pcall(require("skulk").world, %q, { history = false })
    local peak = io.open("/proc/self/status"):read("a"):match("VmHWM:%%s*(%%d+)")
    print(peak, os.clock(), type(result) == "string" and result or "")]]):format(path)
  local _, output = shell("lua5.4 -e " .. quote(code))
  local peak, seconds, message = output:match "^(%d+)\t(%S+)\t([^\n]*)"
  return assert(tonumber(peak), output), tonumber(seconds), message
end

local HEAD = '<map width="%d" height="%d" tilewidth="16" tileheight="16"><layer name="walls">'

local function rooms(side)
  local rows = {}
  for y = 1, side do
    rows[y] = (
      y % 16 == 0 and "1,1,1,1,1,1,1,0,0,1,1,1,1,1,1,1,"
      or ("0,"):rep(15) .. (y % 16 == 8 and "0," or "1,")
    ):rep(side // 16)
  end
  local csv = table.concat(rows, "\n"):sub(1, -2)
  return write(
    side .. ".tmx",
    HEAD:format(side, side),
    '<data encoding="csv">',
    csv,
    "</data></layer></map>"
  )
end

local base = measure(rooms(16))
local small, small_seconds, small_refusal = measure(rooms(320))
local large, large_seconds, large_refusal = measure(rooms(1024))
program.expect(
  small_refusal .. large_refusal == "" and large - base <= 1.5 * (1024 / 320) ^ 2 * (small - base),
  ("320 a side takes %d KB more than 16 does, and %.2f s; 1,024 takes %d KB and %.2f s"):format(
    small - base,
    small_seconds,
    large - base,
    large_seconds
  )
)

local function expect_refusal(what, path, reason)
  local peak, seconds, message = measure(path)
  program.expect(
    message:find(reason, 1, true) and peak < MOST_KB,
    ("%s is refused in %d MB and %.2f s"):format(what, peak // 1024, seconds)
  )
  os.remove(path)
end

local cells = ("0,"):rep(5000 * 5000 - 1) .. "0"
local path = write(
  "vast.tmx",
  HEAD:format(5000, 5000),
  '<data encoding="csv">',
  cells,
  "</data></layer></map>"
)
expect_refusal("XML of 5,000 a side", path, "limit is 4096")
path = write(
  "vast.tmj",
  '{"layers":[{"type":"tilelayer","data":[',
  cells,
  ']}],"width":5000,"height":5000}'
)
expect_refusal("JSON of 5,000 a side", path, "limit is 4096")

local _, bomb = shell "head -c 400000000 /dev/zero | gzip -1 | base64"
path = write(
  "bomb.tmx",
  HEAD:format(4096, 4096),
  '<data encoding="base64" compression="gzip">',
  bomb,
  "</data></layer></map>"
)
expect_refusal("a layer that inflates to 400 MB", path, "inflates to more")

shell("rm -r " .. quote(scratch))
program.finish()
