-- Agents that run a piece of code which may fault.
local assert = require "luassert"
local support = require "support"

local function level_of(count)
  local spawns = {}
  for i = 1, count do
    spawns[i] = { archetype = "probe", name = string.char(96 + i), x = 2 * i + 0.5, y = 4.5 }
  end
  return { map = support.room(12, 8), spawns = spawns }
end

---A world whose agents "a", "b"... try the skill "work", and fall back on "rest".
local function start(work, more)
  more = more or {}
  local files = {
    ["archetypes/probe.lua"] = 'return { skills = { "work", "rest" }, fault_pause = 2 }',
    ["skills/work.lua"] = work,
    ["skills/rest.lua"] = "return { update = function(_, me) me.memory.rested = { true } end }",
  }
  for name, text in pairs(more.files or {}) do
    files[name] = text
  end
  local level = level_of(more.agents or 1)
  level.script = more.script
  return support.world(level, files, more.options)
end

---A skill whose update is `code`, which lies on line 2.
local function updating(code)
  return "return { update = function(self, agent)\n" .. code .. "\nend }"
end

local function memory(world, name) return world:inspect(name or "a").memory end

local function says(part, text) assert.matches(part, text, 1, true) end

local function only_error(world)
  local errors = world:errors()
  assert.equal(1, #errors, table.concat(errors, "\n"))
  return errors[1]
end

---Runs `code` as a skill, checks that it faults and that the agent goes on, and gives the message.
local function fault_of(code, options)
  local world <close> = start(updating(code), { options = options })
  world:run(0.5)
  local message = only_error(world)
  assert.matches("^skills/work%.lua:2: ", message)
  assert.equal("rest", world:inspect("a").skill)
  assert.same({ rested = { true } }, memory(world))
  return message
end

return {
  level_of = level_of,
  start = start,
  updating = updating,
  memory = memory,
  says = says,
  only_error = only_error,
  fault_of = fault_of,
}
