-- A few named agents in a large room, and what they do there.
local support = require "support"

local staging = {}

---A room of 50 by 30. `cast` maps names to { archetype, x, y, other keys of a spawn }.
function staging.stage(cast, level, params, files)
  level = level or {}
  level.map, level.spawns = support.room(50, 30, level.marks), {}
  level.marks = nil
  for name, entry in pairs(cast) do
    local spawn = { name = name, archetype = entry[1], x = entry[2], y = entry[3] }
    for key, value in pairs(entry) do
      if type(key) == "string" then spawn[key] = value end
    end
    table.insert(level.spawns, spawn)
  end
  table.sort(level.spawns, function(a, b) return a.name < b.name end)
  params = params or {}
  params["wander.nap_chance"] = params["wander.nap_chance"] or 0
  return support.world(level, files, { params = params })
end

---A condition for support.run_until.
function staging.doing(world, name, skill, state)
  return function()
    local agent = world:inspect(name)
    return agent.skill == skill and (not state or agent.state == state)
  end
end

---The states that an agent passes through in some seconds.
function staging.story(world, name, seconds)
  local told = {}
  support.run_until(world, seconds, function()
    local agent = world:inspect(name)
    local now = agent.skill and agent.skill .. ":" .. (agent.state or "")
    if now ~= told[#told] then told[#told + 1] = now end
  end)
  return table.concat(told, " ")
end

return staging
