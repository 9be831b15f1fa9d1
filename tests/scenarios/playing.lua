-- Plays a level by input, as a person would.
local assert = require "luassert"
local support = require "support"

local playing = {}

---Steers the player through each { x, y } in turn, holding the buttons of `input`.
function playing.walk(world, input, ...)
  for _, goal in ipairs { ... } do
    local arrived = support.run_until(world, 40, function()
      local me = world:inspect "player"
      local left = support.distance(me, { x = goal[1], y = goal[2] })
      input.move_x, input.move_y = (goal[1] - me.x) / left, (goal[2] - me.y) / left
      world:input("player", input)
      return left < 0.15 or world:outcome()
    end)
    if not arrived then break end
  end
  world:input("player", { crouch = input.crouch })
end

function playing.creep(world, ...) playing.walk(world, { crouch = true }, ...) end

---Waits for a patrol to come to a place on its route.
function playing.wait_until_at(world, name, x, y)
  local function there() return support.distance(world:inspect(name), { x = x, y = y }) < 0.6 end
  assert.truthy(support.run_until(world, 90, there))
end

---How many times the player has been spotted, by the unread events.
function playing.times_spotted(world)
  local count = 0
  for _, event in ipairs(support.events(world, "spotted")) do
    if event.other == "player" then count = count + 1 end
  end
  return count
end

return playing
