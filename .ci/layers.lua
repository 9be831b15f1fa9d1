-- Usage: lua5.4 .ci/layers.lua FILE...
-- Given every C file under runtime/ and bindings/, checks that those of runtime/ include only what
-- their folder may depend on, that only world/ reads the world's grid, and that the manual
-- shows the same folders in the same order.

-- A folder of the library may include itself and those before it. The public headers come first.
local LIBRARY = [[skulk base output grid world movement combat senses tactics brain
  sandbox source script level sim timeline api import]]

-- The program is a client of the library like any other. Beside the public headers and its own, each
-- of these may include the headers that start like this.
local CLIENTS = {
  ["tools/os"] = {},
  ["plugin"] = {},
  ["tools/viewer/ui"] = {},
  ["tools/viewer/stage"] = { "tools/viewer/ui/", "tools/viewer/[%w_]+%.h" },
  ["tools/viewer/inspector"] = { "tools/viewer/ui/", "tools/viewer/[%w_]+%.h" },
  ["tools/viewer/editor"] = { "tools/viewer/ui/", "tools/viewer/stage/", "tools/viewer/[%w_]+%.h" },
  ["tools/viewer"] = { "tools/viewer/" },
  ["tools/cli"] = { "plugin/", "tools/viewer/viewer%.h" },
  ["tools/debug"] = { "tools/cli/" },
  ["tools/sweep"] = { "tools/cli/" },
  ["tools/report"] = { "tools/cli/", "tools/sweep/" },
}

local LUA_HEADERS = { ["lua.h"] = true, ["lauxlib.h"] = true, ["lualib.h"] = true }

-- Only base/os.c and tools/os/ may ask more of the system than ISO C offers. This lists the usual ways.
local SYSTEM_HEADERS = [[dirent dlfcn fcntl io link locale poll pthread sched signal strings time
  unistd windows]]

local rank = {}
for position, folder in LIBRARY:gmatch("()(%a+)") do
  rank[folder] = position
end

local function client_objection(folder, header, target)
  if target == "skulk" or target == "tools/os" or target == folder then return nil end
  for _, pattern in ipairs(CLIENTS[folder]) do
    if header:find("^" .. pattern) then return nil end
  end
  return rank[target] and "it may use only the public headers" or "that is not a layer below it"
end

local function objection(folder, header, quoted)
  local target = header:match "^(skulk)/" or header:match("^(.+)/")
  if LUA_HEADERS[header] then
    local knows_lua = folder == "skulk" or (rank[folder] and rank[folder] >= rank.sandbox)
    return not knows_lua and "it knows no Lua" or nil
  end
  if not quoted and not rank[target] and not CLIENTS[target] then return nil end
  if not target or header:find("..", 1, true) then return "name it by its path from runtime/" end
  if CLIENTS[folder] then return client_objection(folder, header, target) end
  if not rank[target] or rank[target] > rank[folder] then return "that is not a layer below it" end
  if folder == "sandbox" and target ~= folder and rank[target] > rank.base then
    return "it knows nothing of agents"
  end
end

local faults = 0

local function report(place, message)
  io.stderr:write(place, ": ", message, "\n")
  faults = faults + 1
end

local function is_of_the_system(header)
  local stem = header:match "^(%l+)%.h$"
  return header:find "^sys/" or (stem and SYSTEM_HEADERS:find("%f[%l]" .. stem .. "%f[%L]"))
end

local function check(file, folder)
  local number = 0
  for line in io.lines(file) do
    number = number + 1
    local opening, header = line:match('^%s*#%s*include%s*(["<])([^">]+)')
    local reason = header and objection(folder, header, opening == '"')
    if opening == "<" and is_of_the_system(header) and not file:find "/os[./]" then
      reason = "calls to the system belong in base/os.c or tools/os/"
    end
    if reason then
      report(file .. ":" .. number, ("%s/ must not include %s: %s."):format(folder, header, reason))
    end
  end
end

---Outside the importer, only the world has a member of that name.
local function check_grid(file, folder)
  if folder == "world" or folder == "import" then return end
  local number = 0
  for line in io.lines(file) do
    number = number + 1
    if line:find "%->%s*grid%f[^%w_]" or line:find "[%w_)%]]%.grid%f[^%w_]" then
      report(file .. ":" .. number, "only world/ may read the grid. Ask world/space.h instead.")
    end
  end
end

local PAGE = "docs/programmer/architecture.md"

---`text` must name each folder that is `present` and no other, and the library's from the top down.
local function check_page(part, text, pattern, present)
  local shown, above = {}, nil
  for folder in text:gsub("include/", ""):gmatch(pattern) do
    shown[folder] = true
    if not present[folder] then
      report(PAGE, ("the %s has %s/, which holds no C."):format(part, folder))
    elseif rank[folder] and folder ~= "skulk" then
      if above and rank[folder] > rank[above] then
        report(PAGE, ("the %s must have %s/ above %s/."):format(part, folder, above))
      end
      above = folder
    end
  end
  for folder in pairs(present) do
    if not shown[folder] then report(PAGE, ("the %s lacks %s/."):format(part, folder)) end
  end
end

local present = {}
for _, file in ipairs(arg) do
  local folder = file:match "^runtime/include/(skulk)/" or file:match("^runtime/(.+)/")
  check_grid(file, folder)
  if folder then present[folder] = true end
  if rank[folder] or CLIENTS[folder] then
    check(file, folder)
  elseif not file:find "^bindings/" then
    report(file, "its folder has no place among the layers. Add it to " .. arg[0] .. ".")
  end
end

local page = assert(io.open(PAGE)):read "a"
check_page("diagram", page:match "```text(.-)```", "([%l/]+)/%s", present)
check_page("table of folders", page, "\n| `([%l/]+)/` |", present)
os.exit(faults == 0)
