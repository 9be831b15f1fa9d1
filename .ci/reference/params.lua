-- Usage: lua5.4 .ci/reference/params.lua FOLDER
-- Loads a folder of scripts, and prints the params of each module as Markdown.
local markdown = dofile((arg[0]:gsub("[^/]*$", "markdown.lua")))
local paragraph, prose, write_table = markdown.paragraph, markdown.prose, markdown.write_table

local root = assert(arg[1], "name the folder of scripts")
package.path = root .. "/?.lua"

local INTRODUCTION = [[
# The stock scripts' params

A *param* is a value that you can tune without editing the script that uses it. This page lists the
stock scripts, with the default, range and meaning of each param. Each of these lines makes patrols faster:

```sh
skulk play depot --set patrol.speed=3
```

```lua
params = { patrol = { speed = 3 } }   -- in an archetype, or in one spawn of a level
level:set_param("patrol.speed", 3)    -- in a level's script, while it runs
```

Some stock [archetypes](#archetypes) replace these defaults with values of their own.
[The numbers of an archetype](../designer/tuning.md#the-numbers-of-an-archetype), such as its health and its
range of sight, are params too. [`defaults.lua`](../../scripts/defaults.lua) lists those.

`make reference` writes this page from [the scripts](../../scripts), so make changes there.]]

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map or {}) do
    if type(key) == "string" then keys[#keys + 1] = key end
  end
  table.sort(keys)
  return keys
end

local function literal(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "number" then return ("%.10g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for index, item in ipairs(value) do
    parts[index] = literal(item)
  end
  for _, key in ipairs(sorted_keys(value)) do
    parts[#parts + 1] = key .. " = " .. literal(value[key])
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

local function code(text) return "`" .. text .. "`" end

local function range(param)
  if param.min and param.max then return literal(param.min) .. " to " .. literal(param.max) end
  if param.min then return literal(param.min) .. " or more" end
  return param.max and literal(param.max) .. " or less" or ""
end

---@param prefix string What comes before a param's name in `--set`.
local function write_params(module, prefix)
  local rows = {}
  for index, name in ipairs(sorted_keys(module.params)) do
    local param = module.params[name]
    if type(param) ~= "table" or param.default == nil then param = { default = param } end
    rows[index] =
      { code(prefix .. name), code(literal(param.default)), range(param), prose(param.doc or "") }
  end
  write_table({ "Param", "Default", "Range", "Meaning" }, rows)
end

local function write_overrides(archetype)
  local rows = {}
  local function add(overrides, difficulty)
    for _, module in ipairs(sorted_keys(overrides)) do
      for _, name in ipairs(sorted_keys(overrides[module])) do
        local value = code(literal(overrides[module][name]))
        rows[#rows + 1] = { code(module .. "." .. name), value, difficulty }
      end
    end
  end
  add(archetype.params, "Any")
  for _, difficulty in ipairs(sorted_keys(archetype.difficulty)) do
    add(archetype.difficulty[difficulty].params, code(difficulty))
  end
  if archetype.extends then
    paragraph(("It extends `%s`, and inherits the values set there."):format(archetype.extends))
  end
  write_table({ "Param", "Value", "Difficulty" }, rows)
end

-- In the order of the page. The names of skills' and behaviors' params leave out the folder.
local PARTS = {
  { title = "Skills", folder = "skills", prefix = "" },
  { title = "Behaviors", folder = "behaviors", prefix = "" },
  { title = "Selectors", folder = "selectors", prefix = "selectors/" },
  { title = "Bots", folder = "bots", prefix = "bots/" },
  { title = "Level scripts", folder = "levels", prefix = "levels/" },
  { title = "Archetypes", folder = "archetypes", write = write_overrides },
}

local function opening_comment(path)
  local lines = {}
  for line in io.lines(path) do
    local text = line:match "^%-%- (.*)" or line == "--" and ""
    if not text then break end
    lines[#lines + 1] = text
  end
  return table.concat(lines, "\n")
end

local function write_module(level, id, prefix, write)
  local path = ("%s/%s.lua"):format(root, id)
  paragraph(("%s [%s](../../scripts/%s.lua)"):format(level, markdown.escaped(id), id))
  paragraph(prose(opening_comment(path)))
  write(dofile(path), prefix)
end

local ids = {}
local listing = assert(io.popen(("cd '%s' && find . -name '*.lua'"):format(root)))
for path in listing:lines() do
  ids[path:match "^%./(.*)%.lua$"] = true
end
assert(listing:close())

local contents = {}
for index, part in ipairs(PARTS) do
  contents[index] = ("[%s](%s)"):format(part.title, markdown.anchor(part.title))
end
print(INTRODUCTION)
paragraph(table.concat(contents, " · "))
if ids.settings then write_module("##", "settings", "", write_params) end

for _, part in ipairs(PARTS) do
  paragraph("## " .. part.title)
  for _, id in ipairs(sorted_keys(ids)) do
    local name = id:match("^" .. part.folder .. "/(.+)")
    if name then
      write_module("###", id, (part.prefix or "") .. name .. ".", part.write or write_params)
    end
  end
end
