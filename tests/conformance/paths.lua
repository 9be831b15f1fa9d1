-- Usage: lua5.4 tests/conformance/paths.lua DATA
-- Every query of every Moving AI scenario file has its published optimal length.
local skulk = require "skulk"

local FAILURES_SHOWN = 20

local function scenario_files(folder)
  local quoted = "'" .. folder:gsub("'", [['\'']]) .. "'"
  local listing = assert(io.popen("ls -- " .. quoted))
  local files = {}
  for name in listing:lines() do
    if name:match("%.scen$") then files[#files + 1] = folder .. "/" .. name end
  end
  listing:close()
  return files
end

--- Nil if the line's query has the published length; otherwise what is wrong.
local function fault_in(world, line)
  -- A bucket, the map's name, its width and its height come first.
  local x1, y1, x2, y2, published = line:match("(%d+)%s+(%d+)%s+(%d+)%s+(%d+)%s+([%d.]+)%s*$")
  if not published then return "this is not a query" end
  local points, length = world:find_path(x1 + 0.5, y1 + 0.5, x2 + 0.5, y2 + 0.5, { smooth = false })
  if not points then return "no path: " .. length end
  -- Some files give two decimals, and some six significant digits.
  if math.abs(length - published) <= 0.006 + 0.00001 * published then return nil end
  return ("the length is %.5f, not %s"):format(length, published)
end

local passed, failed = 0, 0

local function fail(place, fault)
  failed = failed + 1
  if failed <= FAILURES_SHOWN then print(("%s: %s"):format(place, fault)) end
end

local function check_file(path)
  local map = path:gsub("%.scen$", "")
  local world = skulk.world(map, { history = false })
  local number, queries = 0, 0
  for line in io.lines(path) do
    number = number + 1
    if line:match("%S") and not line:match("^version") then
      queries = queries + 1
      local fault = fault_in(world, line)
      if fault then
        fail(path .. ":" .. number, fault)
      else
        passed = passed + 1
      end
    end
  end
  if queries == 0 then fail(path, "there are no queries") end
  print(("%s: %d queries"):format(path:match("[^/]*$"), queries))
end

local folder = assert(arg[1], "name the folder that holds movingai/") .. "/movingai"
local files = scenario_files(folder)
if #files == 0 then fail(folder, "there are no .scen files") end
for _, path in ipairs(files) do
  check_file(path)
end

print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0)
