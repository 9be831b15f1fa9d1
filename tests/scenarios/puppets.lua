-- Agents that decide nothing, so that a test can call their methods itself.
local assert = require "luassert"
local support = require "support"

local puppets = {}

local FILES = {
  ["archetypes/puppet.lua"] = [[return { faction = "hunters", skills = { "idle" },
    weapon = "pistol", knowledge = { near = 10, group_every = 1, span = 30 } }]],
  ["archetypes/blind_puppet.lua"] = [[return { extends = "puppet",
    senses = { sight = { range = 0 }, hearing = { factor = 0 } } }]],
  ["skills/idle.lua"] = "return {}",
  ["levels/strings.lua"] = [[return { on = { pull = function(_, level, event)
    local agent, args = level:agent(event.data.name), event.data.args
    for i, arg in ipairs(args) do
      if type(arg) == "string" and arg:sub(1, 1) == "@" then args[i] = level:agent(arg:sub(2)) end
    end
    local first, second = agent[event.data.method](agent, table.unpack(args))
    agent:emit("answer", { first = first, second = second })
  end } }]],
}

---A world of `level`. `cast` maps names to `{ x, y, z =, facing =, sighted = }`. Those whose names
---begin with "foe" are hostile to the rest. All but the sighted are blind and deaf.
function puppets.world(level, cast, files, options)
  local all, names = {}, {}
  for _, layer in ipairs { FILES, files or {} } do
    for path, text in pairs(layer) do
      all[path] = text
    end
  end
  for name in pairs(cast) do
    names[#names + 1] = name
  end
  table.sort(names)
  level.script, level.spawns = "strings", {}
  for i, name in ipairs(names) do
    local entry = cast[name]
    level.spawns[i] = {
      name = name,
      archetype = entry.sighted and "puppet" or "blind_puppet",
      faction = name:find "^foe" and "survivors" or "hunters",
      x = entry[1],
      y = entry[2],
      z = entry.z,
      facing = entry.facing or 0,
    }
  end
  local world, folder = support.world(level, all, options)
  world:step(1)
  return world, folder
end

---Calls an agent's method, which takes a tick, and gives two results. "@name" stands for an agent.
function puppets.call(world, name, method, ...)
  world:send(nil, "pull", { name = name, method = method, args = { ... } })
  world:step(1)
  assert.same({}, world:errors())
  local answer = support.events(world, "answer")[1].data or {}
  return answer.first, answer.second
end

function puppets.at(x, y) return { x = x, y = y } end

---Has an agent go after "foe", and believe that it is where it is.
function puppets.engage(world, name)
  local foe = world:inspect "foe"
  puppets.call(world, name, "set_target", "@foe")
  puppets.call(world, name, "believe", "@foe", puppets.at(foe.x, foe.y))
end

return puppets
