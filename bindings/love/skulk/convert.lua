-- Carries values between Lua and C, by the types that the declarations give them.
local ffi = require "ffi"
local here = (...):match "(.*)%."
---@module "skulk.library"
local library = require(here .. ".library")

local convert = { NONE = 0 / 0 }

local OWN_FILES = debug.getinfo(1, "S").source:match "(.*)convert" or "?"

---Raises an error at the line of the game that called the binding.
---@param message string
function convert.fail(message)
  local level, caller = 1, debug.getinfo(1, "S")
  while caller and caller.source:sub(1, #OWN_FILES) == OWN_FILES do
    level = level + 1
    caller = debug.getinfo(level, "S")
  end
  error(message, level)
end

---@param holds any
---@param name string
---@param wanted string
---@param value any
local function expect(holds, name, wanted, value)
  if holds then return end
  local found = type(value) == "string" and ("%q"):format(value) or tostring(value)
  if type(value) == "table" and not getmetatable(value) then found = "a table" end
  convert.fail(("%s must be %s, not %s"):format(name, wanted, found))
end
convert.expect = expect

---What one call needs while its arguments are in C.
---@class skulk.love.Context: { [integer]: any } Whatever C points to, so that it is not collected.
---@field world skulk.love.World

---@type table<string, fun(value: any, name: string, context: skulk.love.Context): any>
local TO_C = {}

local function whole_number(least, most)
  local wanted = ("a whole number from %.0f to %.0f"):format(least, most)
  return function(value, name)
    local whole = type(value) == "number" and value % 1 == 0
    expect(whole and value >= least and value <= most, name, wanted, value)
    return value
  end
end

TO_C.int = whole_number(-2 ^ 31, 2 ^ 31 - 1)
TO_C.unsigned = whole_number(0, 2 ^ 32 - 1)
TO_C.int64_t = whole_number(-2 ^ 53, 2 ^ 53)
TO_C.uint64_t = whole_number(0, 2 ^ 53)
TO_C.size_t = ffi.abi "64bit" and TO_C.uint64_t or TO_C.unsigned

function TO_C.double(value, name)
  expect(type(value) == "number", name, "a number", value)
  return value
end

function TO_C.bool(value, name)
  expect(type(value) == "boolean", name, "true or false", value)
  return value
end

function TO_C.char(value, name)
  expect(type(value) == "string" and #value == 1, name, "one character", value)
  return value:byte()
end

TO_C["const char *"] = function(value, name, context)
  if value == nil then return nil end
  expect(type(value) == "string", name, "a string", value)
  expect(not value:find("\0", 1, true), name, "a string with no zero byte", value)
  context[#context + 1] = value
  return value
end

TO_C["const char *const *"] = function(value, name, context)
  local listed = type(value) == "table" and (#value > 0 or next(value) == nil)
  expect(listed, name, "a list of strings", value)
  local array = ffi.new("const char *[?]", #value)
  for i = 1, #value do
    array[i - 1] = TO_C["const char *"](value[i] or false, name .. "[" .. i .. "]", context)
  end
  context[#context + 1] = array
  return array
end

function TO_C.skulk_point(value, name)
  local placed = type(value) == "table" and type(value.x) == "number" and type(value.y) == "number"
  expect(placed, name, "a table with an x and a y", value)
  return { value.x, value.y }
end

function TO_C.skulk_place(value, name, context)
  local place = TO_C.skulk_point(value, name, context)
  place[3] = TO_C.double(value.z or convert.NONE, name .. ".z", context)
  return place
end

function TO_C.skulk_agent(value, name, context)
  if value == nil then return { 0 } end
  local own = type(value) == "table" and value.id and context.world.known[value.id] == value
  expect(own, name, "an agent of this world", value)
  return { value.id }
end

local VALUE = library.enums.skulk_value_type

---A table's list, and then its names in order, so that `pairs` has no say in a run.
---@return (integer|string)[]
local function keys_in_order(value, name)
  local keys, names = {}, {}
  while value[#keys + 1] ~= nil do
    keys[#keys + 1] = #keys + 1
  end
  for key in pairs(value) do
    expect(keys[key] or type(key) == "string", "a key of " .. name, "a name or the next index", key)
    if not keys[key] then names[#names + 1] = key end
  end
  table.sort(names)
  for _, key in ipairs(names) do
    keys[#keys + 1] = key
  end
  return keys
end

---@param out any A skulk_value that is all zero, but for its key.
---@param holders table<table, true> The tables that the value is inside.
local function write_value(out, value, name, context, holders)
  local kind = type(value)
  if kind == "boolean" then
    out.type, out.number = VALUE.bool, value and 1 or 0
  elseif kind == "number" then
    out.type, out.number = VALUE.number, value
  elseif kind == "string" then
    out.type, out.text = VALUE.text, TO_C["const char *"](value, name, context)
  elseif kind == "table" and (getmetatable(value) or {}).is_skulk_agent then
    out.type, out.agent = VALUE.agent, TO_C.skulk_agent(value, name, context)
  elseif kind ~= "nil" then
    expect(kind == "table", name, "plain data", value)
    if holders[value] then convert.fail(name .. " is a table that holds itself") end
    local keys = keys_in_order(value, name)
    local items = ffi.new("skulk_value[?]", #keys) --[[@as any]]
    context[#context + 1], holders[value] = items, true
    for i, key in ipairs(keys) do
      local named = type(key) == "string"
      if named then items[i - 1].key = TO_C["const char *"](key, "a key of " .. name, context) end
      local path = named and name .. "." .. key or name .. "[" .. key .. "]"
      write_value(items[i - 1], value[key], path, context, holders)
    end
    holders[value] = nil
    out.type, out.items, out.count = VALUE.table, items, #keys
  end
end

TO_C["const skulk_value *"] = function(value, name, context)
  if value == nil then return nil end
  local made = ffi.new "skulk_value"
  context[#context + 1] = made
  write_value(made, value, name, context, {})
  return made
end

for enum, values in pairs(library.enums) do
  TO_C[enum] = function(value, name)
    if type(value) == "string" and values[value] then return values[value] end
    local words = {}
    for word in pairs(values) do
      if type(word) == "string" then words[#words + 1] = ("%q"):format(word) end
    end
    table.sort(words)
    expect(false, name, "one of " .. table.concat(words, ", "), value)
  end
end

---Checks a value, and gives what the FFI takes for it.
---@param c_type string
---@param value any
---@param name string For messages.
---@param context skulk.love.Context
---@return any
function convert.to_c(c_type, value, name, context)
  if TO_C[c_type] then return TO_C[c_type](value, name, context) end
  local struct = c_type:match "^const ([%w_]+) %*$"
  if value == nil or not library.structs[struct] then return value end
  return convert.struct(struct, value, name, context)
end

---For each struct, the members that a table can give, and the count that follows each list.
---@type table<string, table<string, { type: string, count: string? }>>
local SETTABLE = {}
for struct, members in pairs(library.structs) do
  local settable, count = {}, nil
  for i, member in ipairs(members) do
    if TO_C[member.type] and member.name ~= "size" and member.name ~= count then
      count = member.type == "const char *const *" and members[i + 1].name or nil
      settable[member.name] = { type = member.type, count = count }
    end
  end
  SETTABLE[struct] = settable
end

---Makes a struct that has C's defaults for whatever the table leaves out.
---@param struct string
---@param given table
---@param name string For messages.
---@param context skulk.love.Context
---@return any
function convert.struct(struct, given, name, context)
  expect(type(given) == "table", name, "a table", given)
  local made = ffi.new(struct) --[[@as any]]
  library.C[struct:gsub("^skulk_", "skulk_init_")](made, ffi.sizeof(made))
  for key, value in pairs(given) do
    local member = SETTABLE[struct][key]
    if not member then convert.fail(("%s has no key %q"):format(name, tostring(key))) end
    made[key] = TO_C[member.type](value, name .. "." .. key, context)
    if member.count then made[member.count] = #value end
  end
  return made
end

---@type table<string, fun(value: any, world: skulk.love.World): any>
local TO_LUA = {}

function TO_LUA.int(value) return value end
function TO_LUA.double(value) return value == value and value or nil end
TO_LUA.bool = TO_LUA.int
TO_LUA["const char *"] = function(value) return value ~= nil and ffi.string(value) or nil end

for enum, values in pairs(library.enums) do
  TO_LUA[enum] = function(value) return values[tonumber(value)] or tonumber(value) end
end

for struct, members in pairs(library.structs) do
  TO_LUA[struct] = function(value, world)
    local copy = {}
    for _, member in ipairs(members) do
      local each = TO_LUA[member.type]
      if each then copy[member.name] = each(value[member.name], world) end
    end
    return copy
  end
end

function TO_LUA.skulk_agent(value, world) return world:agent_with_id(value.id) end

local function read_value(value, world)
  local kind = VALUE[tonumber(value.type)]
  if kind == "bool" then return value.number ~= 0 end
  if kind == "number" then return value.number end
  if kind == "text" then return ffi.string(value.text) end
  if kind == "agent" then return TO_LUA.skulk_agent(value.agent, world) end
  if kind ~= "table" then return nil end
  local copy, length = {}, 0
  for i = 0, value.count - 1 do
    local item = value.items[i]
    if item.key == nil then length = length + 1 end
    copy[item.key == nil and length or ffi.string(item.key)] = read_value(item, world)
  end
  return copy
end
TO_LUA["const skulk_value *"] = read_value

---Copies a value out of C, so that nothing that the game holds points into a world. A struct's
---`size` and arrays are left out. NULL, NaN and nobody become nil.
---@param c_type string
---@param value any
---@param world skulk.love.World
---@return any
function convert.to_lua(c_type, value, world) return TO_LUA[c_type](value, world) end

---Gives the copy of a path its points.
---@param path skulk.love.Path
---@param filled any
function convert.add_corners(path, filled)
  path.points = {}
  for i = 1, filled.count do
    local point = filled.points[i - 1]
    path.points[i] = { x = point.at.x, y = point.at.y, z = point.at.z }
    path.points[i].link = point.link ~= nil and ffi.string(point.link) or nil
  end
end

return convert
