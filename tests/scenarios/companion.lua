-- Long spells of play with the buddy, for what she says in them.
local skulk = require "skulk"
local support = require "support"

local companion = {}

local MAP = support.room(40, 24, {
  { "=", 9, 5, 1, 4 },
  { "=", 9, 15, 1, 4 },
  { "#", 15, 9, 2, 6 },
  { "=", 22, 4, 4, 1 },
  { "=", 22, 19, 4, 1 },
  { "#", 29, 8, 1, 8 },
})
local SCRATCHED = "body = { health = 1e4 }, rules = { harm = function() return 1 end }"
local TOUGH = support.folder {
  ["archetypes/tough_player.lua"] = ('return { extends = "player", %s }'):format(SCRATCHED),
  ["archetypes/tough_buddy.lua"] = ('return { extends = "buddy", %s }'):format(SCRATCHED),
}
local FOES = { "hunter", "runner", "hunter", "clicker", "hunter", "stalker" }
local ORDERS = { "hold", "come", "hold_fire", "fire_at_will" }
local WAVE = 40 -- seconds

---Takes the last enemies away, and starts again at one end of the room with three more.
local function send_wave(world, wave)
  for _, agent in ipairs(world:agents()) do
    if agent.faction ~= "survivors" then world:remove(agent.name) end
  end
  world:teleport("player", 4.5, 12.5)
  world:teleport("buddy", 3, 12.5)
  for i = 1, 3 do
    local archetype = FOES[wave % #FOES + 1]
    world:spawn {
      archetype = archetype,
      name = wave .. "." .. i,
      x = 14.5 + 4 * i,
      y = 5 * i + 2.5,
      facing = 70 * (wave + i) % 360,
    }
  end
end

---`how` has a `bot`, a `stage`, a `seed`, the `minutes`, and whether there are `enemies` and `orders`.
---Gives the world, her barks, and the first line that she said twice.
function companion.play(how)
  local world = skulk.world({
    map = MAP,
    points = { { name = "goal", x = 38, y = 12 } },
    spawns = {
      { archetype = "tough_player", name = "player", x = 4.5, y = 12.5, bot = how.bot },
      { archetype = "tough_buddy", name = "buddy", x = 3, y = 12.5 },
    },
  }, {
    scripts = { TOUGH.path },
    seed = how.seed,
    history = false,
    params = { ["buddy/attend.stage"] = how.stage },
  })
  local barks, said, twice = {}, {}, nil
  for wave = 1, how.minutes * 60 // WAVE do
    if how.enemies then send_wave(world, wave) end
    if how.enemies then world:console 'level:agent("player"):supply_rounds(30)' end
    for _, word in ipairs(ORDERS) do
      if how.orders then world:send("buddy", "order", word) end
      world:run(word == "fire_at_will" and WAVE - 9 or 3)
      for _, event in ipairs(world:events()) do
        if event.kind == "bark" and event.agent == "buddy" then
          barks[#barks + 1] = event
          twice, said[event.data] = twice or said[event.data], event.data
        end
        if how.watch then how.watch(world, event) end
      end
    end
  end
  return world, barks, twice
end

return companion
