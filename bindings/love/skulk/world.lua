local ffi = require "ffi"
local here = (...):match "(.*)%."
---@module "skulk.agent"
local Agent = require(here .. ".agent")
---@module "skulk.calls"
local calls = require(here .. ".calls")
---@module "skulk.convert"
local convert = require(here .. ".convert")
---@module "skulk.files"
local files = require(here .. ".files")
---@module "skulk.library"
local library = require(here .. ".library")

local call, get, list = calls.call, calls.get, calls.list

---A running level. A method that fails raises an error. What a method gives is a copy, which the
---game may keep. The fields are the binding's own.
---@class skulk.love.World
---@field handle any A `skulk_world *[1]`, which holds NULL once the world is closed.
---@field known table<integer, skulk.love.Agent> The agents that the game holds, by id.
---@field answers table<string, skulk.love.Answer>
---@field disk boolean
---@field log fun(message: string, severity: skulk.love.Severity)
---@field unlogged [string, skulk.love.Severity][]
---@field busy boolean? Whether a call is in C.
---@field raised [any]? An error that a callback has raised.
local World = {}
World.__index = World

function World:__tostring() return self.handle[0] ~= nil and "skulk world" or "closed skulk world" end

---Frees the world now, which the garbage collector would otherwise do. Raises an error if part of
---its recording could not be written. Closing it again does nothing.
function World:close()
  convert.expect(getmetatable(self) == World, "self", "a world", self)
  if self.busy then convert.fail "a world cannot be closed while it is calling the game" end
  if self.handle[0] == nil then return end
  local _, failure = calls.try(self, nil, "world_record", nil)
  calls.destroy(self.handle)
  if failure then convert.fail(failure) end
end

-- ---- Running ----

---Simulates a sixtieth of a second.
function World:step() call(self, "world_step") end

---@return integer
function World:tick() return call(self, "world_tick") end

---What the level's script finished the run with, or nil while it goes on.
---@return string?
function World:outcome() return call(self, "world_outcome") end

---What the level's script has told the player to do.
---@return string?
function World:objective() return call(self, "world_objective") end

---The events of the latest tick, and of the calls just before it.
---@return skulk.love.Event[]
function World:events()
  local events = list(self, nil, "world_event")
  for i, event in ipairs(events) do
    event.data = call(self, "world_event_data", i - 1)
  end
  return events
end

---The errors and warnings of the scripts and the level.
---@return skulk.love.Report[]
function World:reports() return list(self, nil, "world_report") end

---Swaps in the scripts and the level, where they have changed. If that fails, the old code runs on.
---@return boolean loaded
---@return string? detail The first file that has changed, or why it did not load.
function World:reload()
  local changed = ffi.new "const char *[1]"
  local function read() return convert.to_lua("const char *", changed[0], self) end
  local file, failure = calls.try(self, read, "world_reload", changed)
  return not failure, failure or file
end

---Swaps in another version of the level. Agents keep their state.
---@param level string|table A path, or a native level's table.
function World:set_level(level)
  if type(level) == "table" then
    call(self, "world_set_level_data", level)
  else
    call(self, "world_set_level", level, nil)
  end
end

-- ---- Saves and time ----

---The whole state, for `skulk.restore`.
---@return string bytes
function World:save()
  local bytes, size = ffi.new "const void *[1]", ffi.new "size_t[1]"
  local function read() return ffi.string(bytes[0], size[0]) end
  return calls.read(self, read, "world_save", bytes, size)
end

---Writes a save, which `skulk.world` and the `skulk` program can open. It replaces only a save.
---@param path string In the save directory, unless the world was made with `disk`.
function World:save_file(path) call(self, "world_save_file", files.writable(self, path)) end

---Writes the history so far to a file, and appends to it from then on.
---@param path? string As for `save_file`. Nil ends the recording.
function World:record(path) call(self, "world_record", files.writable(self, path)) end

---A digest of the whole state.
---@return string digest 16 hexadecimal digits.
function World:hash()
  local hash = ffi.new "uint64_t[1]"
  return calls.read(self, function() return bit.tohex(hash[0], 16) end, "world_hash", hash)
end

---The ticks that can be sought, or nil if the world keeps no history.
---@return integer? first
---@return integer? last
function World:span()
  local first, last = ffi.new "int[1]", ffi.new "int[1]"
  if call(self, "world_span", first, last) then return first[0], last[0] end
end

---Puts the world as it was after a tick. Agents stay good.
---@param tick integer
function World:seek(tick) call(self, "world_seek", tick) end

---After a seek, forgets all that came later, so that none of it plays again.
function World:drop_future() call(self, "world_drop_future") end

-- ---- Agents ----

---The agent that has an id, as when the game has kept that in a save of its own.
---@param id integer
---@return skulk.love.Agent? agent Nil for 0.
function World:agent_with_id(id)
  if id == 0 then return nil end
  local agent = self.known[id]
  if not agent then
    agent = setmetatable({ world = self, id = convert.to_c("unsigned", id, "id", {}) }, Agent)
    self.known[id] = agent
  end
  return agent
end

---@param name string
---@return skulk.love.Agent?
function World:agent(name) return call(self, "world_find_agent", name) end

---The first playable agent.
---@return skulk.love.Agent?
function World:player() return call(self, "world_player") end

---Every agent, living or dead.
---@return skulk.love.Agent[]
function World:agents()
  local agents = {}
  repeat
    local agent = call(self, "world_next_agent", agents[#agents])
    agents[#agents + 1] = agent
  until not agent
  return agents
end

local IN_SPAWN_DEF = { archetype = 1, name = 1, path = 1, x = 1, y = 1, z = 1, facing = 1 }

---@param spawn skulk.love.Spawn
---@return skulk.love.Agent
function World:spawn(spawn)
  convert.expect(type(spawn) == "table", "spawn", "a table", spawn)
  local def = { more_data = {} }
  for key, value in pairs(spawn) do
    local into = IN_SPAWN_DEF[key] and def or def.more_data
    into[key] = value
  end
  return get(self, nil, "world_spawn", def)
end

---Scatters agents over the map, each with a patrol route.
---@param archetype string
---@param count integer
function World:populate(archetype, count) call(self, "world_populate", archetype, count) end

-- ---- Changing the world ----

---@param kind string A key of sounds.lua.
---@param at skulk.love.Place
---@param maker? skulk.love.Agent With none, it concerns everybody.
function World:noise(kind, at, maker) call(self, "world_noise_3d", maker, kind, at) end

---Sends scripts an event.
---@param to skulk.love.Agent? Nil for the level's script alone.
---@param kind string
---@param data? skulk.love.Data
function World:send(to, kind, data) call(self, "world_send_data", to, kind, data) end

---Gives a cell the terrain that a map character stands for.
---@param column integer From 0.
---@param row integer From 0.
---@param symbol string
---@param storey? integer From 0, the lowest, which is the default.
function World:set_cell(column, row, symbol, storey)
  call(self, "world_set_cell_3d", column, row, storey or 0, symbol)
end

---@param lamp string The name of a lamp, or of a whole circuit.
---@param on boolean
function World:set_lamp_on(lamp, on) call(self, "world_set_lamp_on", lamp, on) end

---Breaks or mends, without a sound.
---@param lamp string The name of a lamp, or of a whole circuit.
---@param broken boolean
function World:set_lamp_broken(lamp, broken) call(self, "world_set_lamp_broken", lamp, broken) end

---Adds or moves something that bodies cannot walk through.
---@param id integer Any number that the game likes.
---@param obstacle? skulk.love.Obstacle Nil removes it.
function World:set_obstacle(id, obstacle) call(self, "world_set_obstacle", id, obstacle) end

---@param param string As in "patrol.speed", or "hunter:senses.sight.range" for one archetype.
---@param value number|boolean|string
---@param agent? skulk.love.Agent For all if left out.
function World:set_param(param, value, agent)
  if type(value) == "number" then value = ("%.17g"):format(value) end
  if type(value) == "boolean" then value = tostring(value) end
  call(self, "world_set_param", agent, param, value)
end

---Has the game decide the lines of sight of the next tick. Call it after giving the poses.
---@param is_clear fun(ray: skulk.love.Ray): boolean? Nil leaves that ray to Skulk's map.
function World:answer_rays(is_clear)
  convert.expect(type(is_clear) == "function", "is_clear", "a function", is_clear)
  local count = get(self, nil, "world_list_rays")
  local answers, ANSWER = ffi.new("skulk_answer[?]", count), library.enums.skulk_answer
  for i, ray in ipairs(list(self, nil, "world_ray")) do
    local clear = is_clear(ray)
    if clear ~= nil then answers[i - 1] = clear and ANSWER.clear or ANSWER.blocked end
  end
  call(self, "world_answer_rays", answers, count)
end

-- ---- Looking ----

---Whether a standing eye at one place sees a standing eye at another, at any range.
---@param from skulk.love.Place
---@param to skulk.love.Place
---@return boolean
function World:can_see(from, to) return call(self, "world_can_see_3d", from, to) end

---@param from skulk.love.Place
---@param to skulk.love.Place
---@param radius? number Of the body that must fit. 0, the default, fits any gap of one cell.
---@param smooth? boolean False gives every cell of the shortest path. True if left out.
---@return skulk.love.Path
function World:find_path(from, to, radius, smooth)
  if smooth == nil then smooth = true end
  return get(self, convert.add_corners, "world_find_path", from, to, radius or 0, smooth)
end

---Picks the one agent whose reasons are collected, and whose view some layers show.
---@param agent? skulk.love.Agent
function World:watch(agent) call(self, "world_watch", agent) end

---Who has noticed whom, the greatest awareness first.
---@param observer? skulk.love.Agent Anybody if left out.
---@param target? skulk.love.Agent Anybody if left out.
---@return skulk.love.Contact[]
function World:contacts(observer, target)
  get(self, nil, "world_list_contacts", observer, target)
  return list(self, nil, "world_contact")
end

---How the mission stands, and what the level's script holds.
---@return skulk.love.Row[]
function World:explain()
  get(self, nil, "world_explain")
  return list(self, nil, "world_row")
end

---The groups of params that belong to no agent.
---@return skulk.love.ParamGroup[]
function World:param_groups() return list(self, nil, "agent_param_group", nil) end

---@param group string
---@return skulk.love.Param[]
function World:params(group) return list(self, nil, "agent_param", nil, group) end

---Starts or stops timing the scripts.
---@param running boolean
function World:profile(running) call(self, "world_profile", running) end

---@return skulk.love.ScriptCost[]
function World:script_costs() return list(self, nil, "world_script_cost") end

local function add_outline(shape, filled)
  local points, heights = {}, {}
  for i = 1, filled.count do
    local point = filled.points[i - 1]
    points[2 * i - 1], points[2 * i], heights[i] = point.x, point.y, filled.heights[i - 1]
  end
  local color = library.C.skulk_shape_color(filled)
  local function channel(shift) return bit.band(bit.rshift(color, shift), 255) / 255 end
  shape.points, shape.heights, shape.color =
    points, heights, { channel(16), channel(8), channel(0) }
end

local LEAST, MOST = { x = -math.huge, y = -math.huge }, { x = math.huge, y = math.huge }

---The viewer's overlays, as shapes to draw.
---@param layers skulk.love.Layer[]
---@param min? skulk.love.Place With `max`, the box that they must touch. Everywhere if left out.
---@param max? skulk.love.Place
---@return skulk.love.Shape[]
function World:shapes(layers, min, max)
  convert.expect(type(layers) == "table", "layers", "a list of layers' names", layers)
  local mask = 0
  for _, layer in ipairs(layers) do
    mask = bit.bor(mask, convert.to_c("skulk_layer", layer, "a layer", {}))
  end
  call(self, "world_draw", mask, min or LEAST, max or MOST)
  return list(self, add_outline, "world_shape")
end

return World
