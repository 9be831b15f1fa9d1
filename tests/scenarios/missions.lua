-- Small missions, for the specs of objectives and of the bots that follow them.
local support = require "support"

local missions = {}

missions.HEIST = [[{ text = "Steal it", take = "exhibit" }, { text = "Leave", reach = "exit" }]]

---A world of a level whose script is a mission with these objectives, given as Lua text.
function missions.world(level, objectives, options, more)
  level.script = "job"
  local script = ([[return require "lib.mission" { objectives = { %s }, %s }]]):format(
    objectives or missions.HEIST,
    more or ""
  )
  return support.world(level, { ["levels/job.lua"] = script }, options)
end

function missions.item(kind, x, y, z) return { kind = kind, x = x, y = y, z = z } end

---The player starts in the exit, at the west end of a hall. The exhibit is in a vault at the east
---end, whose door "V" needs the vault key. The door "K" of a closet in the north needs the plain key.
function missions.vault(items, ...)
  local walls = {
    { "#", 24, 1, 1, 14 },
    { "V", 24, 7 },
    { "#", 6, 1, 5, 4 },
    { ".", 7, 1, 3, 3 },
    { "K", 8, 4 },
  }
  return {
    map = support.room(30, 14, walls),
    legend = { V = { needs = { key = "vault_key" } }, K = { needs = { key = "key" } } },
    groups = { exit = { x = 1, y = 6, w = 3, h = 3 } },
    items = { missions.item("exhibit", 28.5, 3.5), table.unpack(items or {}) },
    spawns = { { archetype = "player", name = "player", x = 2.5, y = 7.5 }, ... },
  }
end

---The `key` of each unread event of a kind.
function missions.heard(world, kind, key)
  local found = {}
  for i, event in ipairs(support.events(world, kind)) do
    found[i] = event[key]
  end
  return found
end

---Reads all the events.
function missions.was_spotted(world)
  for _, event in ipairs(support.events(world, "spotted")) do
    if event.other == "player" then return true end
  end
  return false
end

return missions
