-- Finds and loads libskulk, and reads the declarations for what the FFI does not tell: the names
-- and types of members and parameters.
local ffi = require "ffi"
local here = (...):match "(.*)%."
---@module "skulk.declarations"
local declarations = require(here .. ".declarations")

---A member of a struct, or a parameter.
---@class skulk.love.Slot
---@field name string
---@field type string As C spells it, such as "const char *".

---@class skulk.love.Signature: { [integer]: skulk.love.Slot }
---@field result string

local library = {
  ---@type table<string, skulk.love.Slot[]>
  structs = {},
  ---@type table<string, skulk.love.Signature>
  functions = {},
  ---Each maps words to numbers, and numbers to words: SKULK_SHAPE_FAN is "fan".
  ---@type table<string, table<string|integer, any>>
  enums = {},
  ---The binding's own folder, as love.filesystem knows it.
  ---@type string
  folder = here:gsub("%.", "/"),
}

-- A type can be declared only once in a Lua state, and a game may load this module again.
if not pcall(ffi.typeof, "skulk_world_def") then ffi.cdef(declarations) end

---@param text string Such as "const char *name, *archetype".
---@param slots skulk.love.Slot[] Added to.
local function read_slots(text, slots)
  local base
  for each in text:gmatch "[^,]+" do
    local before, name = each:match "^%s*(.-)([%w_]+)%s*$"
    if not name then return end
    base = base or before:match "^(.-)%s*%**$"
    slots[#slots + 1] = { name = name, type = (base .. " " .. before:match "%**$"):match "(.-) ?$" }
  end
end

for name, body in declarations:gmatch "struct ([%w_]+) (%b{})" do
  library.structs[name] = {}
  for member in body:sub(2):gmatch "([^;]+);" do
    if not member:find "%(" then read_slots(member, library.structs[name]) end
  end
end

for result, name, parameters in declarations:gmatch "\n([%w_ ]+[ *])(skulk_[%w_]+)(%b());" do
  local signature = { result = result:match "(.-) ?$" }
  for parameter in parameters:sub(2, -2):gmatch "[^,]+" do
    if parameter ~= "void" then read_slots(parameter, signature) end
  end
  library.functions[name] = signature
end

for name, body in declarations:gmatch "typedef enum ([%w_]+) (%b{})" do
  local prefix = body:match "SKULK_[%w_]*_" or "SKULK_"
  for constant in body:gmatch "SKULK_[%w_]+" do
    while constant:sub(1, #prefix) ~= prefix do
      prefix = prefix:gsub("[^_]+_$", "")
    end
  end
  library.enums[name] = {}
  for constant in body:gmatch "SKULK_[%w_]+" do
    local word, number = constant:sub(#prefix + 1):lower(), ffi.C[constant]
    library.enums[name][word], library.enums[name][number] = number, word
  end
end

local FILE_NAMES = {
  Windows = { "%s.dll", "lib%s.dll" },
  OSX = { "lib%s.dylib" },
  other = { "lib%s.so.0", "lib%s.so" },
}

---The binding's folder, the folder that holds the game, and then wherever the system looks.
---@return string[]
local function folders_to_search()
  local files = love and love.filesystem
  local root = files and files.getRealDirectory(library.folder .. "/library.lua")
  if not root then return { debug.getinfo(1, "S").source:match "^@(.*[/\\])" or "./", "" } end
  return { root .. "/" .. library.folder .. "/", files.getSourceBaseDirectory() .. "/", "" }
end

---@param name string
---@return any? loaded
---@return string detail Its path; or what the loader said of each path.
local function load(name)
  local refusals = {}
  for _, folder in ipairs(folders_to_search()) do
    for _, pattern in ipairs(FILE_NAMES[ffi.os] or FILE_NAMES.other) do
      local path = folder .. pattern:format(name)
      local loaded, result = pcall(ffi.load, path)
      if loaded then return result, path end
      refusals[#refusals + 1] = result
    end
  end
  return nil, table.concat(refusals, "\n")
end

local C, detail = load "skulk"
if not C then
  local advice = "cannot load libskulk. Put it in %s/, or beside the game's .love file.\n%s"
  error(advice:format(library.folder, detail), 0)
end
for name in pairs(library.functions) do
  if name ~= "skulk_standard_importer" and not pcall(function() return C[name] end) then
    error(("%s has no %s. Use the library that came with this binding."):format(detail, name), 0)
  end
end

library.C = C
---Nil if the game has no libskulk-import.
library.import = load "skulk-import"

return library
