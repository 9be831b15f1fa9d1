-- The one way into C and back. A function's name here is C's, less "skulk_".
local ffi = require "ffi"
local here = (...):match "(.*)%."
---@module "skulk.library"
local library = require(here .. ".library")
---@module "skulk.convert"
local convert = require(here .. ".convert")

local C = library.C
local calls = {}

---The world whose call is in C, which is the one that any callback is about.
---@type skulk.love.World?
local current

---Makes a C function of a Lua one. LuaJIT has few of these and never collects them, so each is made
---once and serves every world. An error must not unwind through C, so it is raised afterwards.
---@param c_type string
---@param on_error any What C is given if `action` raises.
---@param action fun(world: skulk.love.World, ...): any
---@return ffi.cdata*
function calls.callback(c_type, on_error, action)
  return ffi.cast(c_type, function(...)
    local world = current
    if not world then return on_error end -- The collector is freeing one.
    local succeeded, result = pcall(action, world, ...)
    if succeeded then return result end
    world.raised = world.raised or { result }
    return on_error
  end)
end

---Messages wait until C has returned, so that the game's log may call Skulk.
calls.log = calls.callback(
  "void (*)(void *, skulk_severity, const char *)",
  nil,
  function(world, _, severity, message)
    local word = convert.to_lua("skulk_severity", severity, world)
    table.insert(world.unlogged, { ffi.string(message), word })
  end
)

---Runs a C function that may call back, with arguments that are ready for it.
---@param world skulk.love.World
---@param c_function function
---@return any
function calls.enter(world, c_function, ...)
  local outer, was_busy = current, world.busy
  current, world.busy = world, true
  local entered, result = pcall(c_function, ...)
  current, world.busy = outer, was_busy
  if not entered then convert.fail(result) end
  return result
end

-- LuaJIT aborts the program if C calls back into Lua from code that it has compiled.
jit.off(calls.enter)

---Frees the world in a handle, if there is one. The handle is emptied, because the game's own
---finalizers may run after the handle's.
---@param handle any
function calls.destroy(handle)
  C.skulk_world_destroy(handle[0])
  handle[0] = nil
end
jit.off(calls.destroy)

---Passes on what the callbacks left, once the outermost call has returned and been read.
---@param world skulk.love.World
function calls.settle(world)
  if world.busy then return end
  local raised = world.raised
  world.raised = nil
  while world.unlogged[1] do
    world.log(unpack(table.remove(world.unlogged, 1)))
  end
  if raised then error(raised[1], 0) end
end

---Checks and converts the arguments, and calls a function whose first parameter is the world.
---@param world skulk.love.World
---@param name string
---@return any result As C gave it. The caller must copy it, and then settle.
---@return string result_type
local function invoke(world, name, ...)
  convert.expect(type(world) == "table" and world.known, "self", "a world or an agent", world)
  if world.handle[0] == nil then convert.fail "this world has been closed" end
  name = "skulk_" .. name
  local signature, context, arguments = library.functions[name], { world = world }, { ... }
  for i = 2, #signature do
    local slot = signature[i]
    arguments[i - 1] = convert.to_c(slot.type, arguments[i - 1], slot.name, context)
  end
  local result = calls.enter(world, C[name], world.handle[0], unpack(arguments, 1, #signature - 1))
  context.world = nil -- It is in use up to here.
  return result, signature.result
end

---@param world skulk.love.World
---@return string
local function latest_error(world) return ffi.string(C.skulk_world_error(world.handle[0])) end

---Calls a function, and copies what `read` takes from C before any of the game's code can run.
---@param world skulk.love.World
---@param read? fun(): any
---@param name string
---@return any result What `read` gave, or else the function's own result.
---@return string? failure The world's error, if the function gave a bad status.
function calls.try(world, read, name, ...)
  local result, result_type = invoke(world, name, ...)
  local failure
  if result_type == "skulk_status" and result ~= C.SKULK_OK then
    result, failure = nil, latest_error(world)
  elseif read and result ~= false then
    result = read()
  elseif result_type ~= "void" then
    result = convert.to_lua(result_type, result, world)
  end
  calls.settle(world)
  return result, failure
end

---The same, but a bad status raises the world's error.
---@param world skulk.love.World
---@param read? fun(): any
---@param name string
---@return any
function calls.read(world, read, name, ...)
  local result, failure = calls.try(world, read, name, ...)
  if failure then convert.fail(failure) end
  return result
end

---@param world skulk.love.World
---@param name string
---@return any
function calls.call(world, name, ...) return calls.read(world, nil, name, ...) end

---Calls a function whose last parameter is something for it to fill in, and gives a copy of that.
---@param world skulk.love.World
---@param finish? fun(copy: any, filled: any) Adds to the copy, as from the struct's arrays.
---@param name string
---@return any copy False if the function gave false.
function calls.get(world, finish, name, ...)
  local signature = library.functions["skulk_" .. name]
  local c_type = signature[#signature].type:match "^[%w_]+"
  local out = ffi.new(c_type .. "[1]") --[[@as any]]
  local members = library.structs[c_type]
  if members and members[1].name == "size" then out[0].size = ffi.sizeof(c_type) end
  local function read()
    local copy = convert.to_lua(c_type, out[0], world)
    if finish then finish(copy, out[0]) end
    return copy
  end
  local arguments = { ... }
  arguments[#signature - 1] = out
  return calls.read(world, read, name, unpack(arguments, 1, #signature - 1))
end

---The same, for each index that the function has. The index is its last parameter but one.
---@param world skulk.love.World
---@param finish? fun(copy: any, filled: any)
---@param name string
---@return any[]
function calls.list(world, finish, name, ...)
  local copies, arguments, last = {}, { ... }, #library.functions["skulk_" .. name] - 2
  while true do
    arguments[last] = #copies
    local copy = calls.get(world, finish, name, unpack(arguments, 1, last))
    if not copy then return copies end
    copies[#copies + 1] = copy
  end
end

calls.answer = calls.callback(
  "void (*)(void *, skulk_world *, const char *, const skulk_value *)",
  nil,
  function(world, _, handle, question, about)
    world.handle[0] = handle -- A world may ask while it is being made.
    local answer = world.answers[ffi.string(question)]
    if not answer then return end
    local answered = answer(convert.to_lua("const skulk_value *", about, world), world)
    calls.call(world, "world_answer", answered)
  end
)

return calls
