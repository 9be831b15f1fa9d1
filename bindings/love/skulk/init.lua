-- Skulk for LÖVE, or for any LuaJIT. docs/programmer/love.md says how to use it.
local ffi = require "ffi"
local here = (...):gsub("%.init$", "")
---@module "skulk.calls"
local calls = require(here .. ".calls")
---@module "skulk.convert"
local convert = require(here .. ".convert")
---@module "skulk.files"
local files = require(here .. ".files")
---@module "skulk.library"
local library = require(here .. ".library")
---@module "skulk.world"
local World = require(here .. ".world")

local C = library.C

local skulk = {
  ---The library's release, as "major.minor.patch".
  version = ffi.string(C.skulk_version()),
  ---The seconds that one step simulates.
  TICK = 1 / 60,
}

local EXTENSIONS = ffi.new("const skulk_extension *[1]", C.skulk_stock_bindings())

local COMPILED_IN = "<stock>"

---@param disk boolean
---@return string
local function stock_folder(disk)
  local path = ffi.new "char[4096]"
  local found = C.skulk_stock_scripts(path, 4096) and ffi.string(path)
  if not disk and found ~= COMPILED_IN then return library.folder .. "/scripts" end
  if not found then
    convert.fail "libskulk has no stock scripts. Name their folder in options.stock."
  end
  return found --[[@as string]]
end

---@param options skulk.love.Options
---@param disk boolean
---@return string[]
local function script_folders(options, disk)
  local added = options.scripts or {}
  if type(added) ~= "table" then added = { added } end
  local folders = { options.stock or stock_folder(disk), unpack(added) }
  for i, folder in ipairs(folders) do
    convert.expect(type(folder) == "string", "a folder of scripts", "a string", folder)
    local advice = i == 1 and "Copy Skulk's scripts/ there." or "Paths are love.filesystem's."
    if not disk and folder ~= COMPILED_IN then files.expect_folder(folder, advice) end
  end
  return folders
end

---@param message string
---@param severity skulk.love.Severity
local function print_message(message, severity)
  print(severity == "printed" and message or severity .. ": " .. message)
end

-- The rest of the options are members of the def.
local OWN_OPTIONS = { scripts = true, stock = true, disk = true, log = true, answers = true }

---@param level? string|table
---@param options? skulk.love.Options
---@param open fun(world: skulk.love.World, def: any, out: ffi.cdata*, failure: ffi.cdata*): any
---@return skulk.love.World
local function create(level, options, open)
  options = options or {}
  convert.expect(type(options) == "table", "options", "a table", options)
  local world = setmetatable({
    known = setmetatable({}, { __mode = "v" }),
    handle = ffi.gc(ffi.new "skulk_world *[1]", calls.destroy),
    answers = options.answers or {},
    disk = options.disk or not (love and love.filesystem),
    log = options.log or print_message,
    unlogged = {},
  }, World)
  convert.expect(type(world.log) == "function", "options.log", "a function", world.log)
  convert.expect(type(world.answers) == "table", "options.answers", "a table", world.answers)

  local members = {}
  for key, value in pairs(options) do
    if not OWN_OPTIONS[key] then members[key] = value end
  end
  members.script_folders = script_folders(options, world.disk)
  local context = { world = world }
  local def = convert.struct("skulk_world_def", members, "options", context)
  if type(level) == "table" then
    def.level_data = convert.to_c("const skulk_value *", level, "level", context)
  else
    def.level = convert.to_c("const char *", level, "level", context)
  end
  def.extensions, def.extension_count = EXTENSIONS, 1
  def.importer = library.import and library.import.skulk_standard_importer()
  def.log.write = calls.log
  if options.answers then def.answerer.answer = calls.answer end
  if not world.disk then
    def.reader.read, def.reader.list = files.read, files.list
  end

  local failure = ffi.new "skulk_error" --[[@as any]]
  local status = open(world, def, world.handle, failure)
  context.world = nil -- It is in use up to here.
  if status ~= C.SKULK_OK then world.handle[0] = nil end
  calls.settle(world)
  if status ~= C.SKULK_OK then convert.fail(ffi.string(failure.message)) end
  return world
end

---Makes a world at its first tick.
---@param level string|table The path of a level, a save or a recording; or a native level's table.
---@param options? skulk.love.Options
---@return skulk.love.World
function skulk.world(level, options)
  convert.expect(
    type(level) == "string" or type(level) == "table",
    "level",
    "a path or a table",
    level
  )
  return create(
    level,
    options,
    function(world, def, ...) return calls.enter(world, C.skulk_world_create, def, ...) end
  )
end

---Makes a world from a save, which has its own level, seed and difficulty.
---@param save string What `world:save()` gave.
---@param options? skulk.love.Options
---@return skulk.love.World
function skulk.restore(save, options)
  convert.expect(type(save) == "string", "save", "a string", save)
  return create(
    nil,
    options,
    function(world, def, ...)
      return calls.enter(world, C.skulk_world_restore, def, save, #save, ...)
    end
  )
end

return skulk
