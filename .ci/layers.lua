-- Usage: lua5.4 .ci/layers.lua FILE...
-- Checks that each file under runtime/ includes only what its folder may depend on.

-- A folder may include itself and those before it. The public headers are included as "skulk/".
local LAYERS =
  "skulk base output grid world senses tactics brain script level sim timeline api import"

-- The tools are clients of the library like any other.
local CLIENTS = {
  viewer = { "^skulk/", "^viewer/" },
  cli = { "^skulk/", "^cli/", "^viewer/viewer%.h$" },
  sweep = { "^skulk/", "^cli/", "^sweep/" },
  report = { "^skulk/", "^cli/", "^sweep/", "^report/" },
}

local LUA_HEADERS = { ["lua.h"] = true, ["lauxlib.h"] = true, ["lualib.h"] = true }

local rank = {}
for position, folder in LAYERS:gmatch("()(%a+)") do
  rank[folder] = position
end

local function client_objection(folder, header)
  for _, pattern in ipairs(CLIENTS[folder]) do
    if header:find(pattern) then return nil end
  end
  return "it may use only the public headers"
end

local function objection(folder, header, quoted)
  local target = header:match("^([^/]+)/")
  if LUA_HEADERS[header] then
    local knows_lua = folder == "skulk" or (rank[folder] and rank[folder] >= rank.script)
    return not knows_lua and "it knows no Lua" or nil
  end
  if not quoted and not rank[target] and not CLIENTS[target] then return nil end
  if not target or header:find("..", 1, true) then return "name it by its path from runtime/" end
  if CLIENTS[folder] then return client_objection(folder, header) end
  if not rank[target] or rank[target] > rank[folder] then return "that is not a layer below it" end
end

local faults = 0

local function report(place, message)
  io.stderr:write(place, ": ", message, "\n")
  faults = faults + 1
end

local function check(file, folder)
  local number = 0
  for line in io.lines(file) do
    number = number + 1
    local opening, header = line:match('^%s*#%s*include%s*(["<])([^">]+)')
    local reason = header and objection(folder, header, opening == '"')
    if reason then
      report(file .. ":" .. number, ("%s/ must not include %s: %s."):format(folder, header, reason))
    end
  end
end

for _, file in ipairs(arg) do
  local folder = file:match("([^/]+)/[^/]+$")
  if rank[folder] or CLIENTS[folder] then
    check(file, folder)
  else
    report(file, "its folder has no place among the layers. Add it to " .. arg[0] .. ".")
  end
end
os.exit(faults == 0)
