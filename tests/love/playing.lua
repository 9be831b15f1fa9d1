-- Plays the example for love_spec.lua, and prints what the window shows.
local skulk = require "skulk"

local world, held = nil, {}
local make = skulk.world
function skulk.world(...)
  world = make(...)
  return world
end
function love.keyboard.isDown(key) return held[key] end
function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end
require "game"

local function play_until(keys, condition)
  held = keys
  for _ = 1, 20000 do
    if condition() then return end
    love.update(1 / 144)
  end
  error "it never happened"
end

local function photograph(title)
  print(title)
  local originals = { print = love.graphics.print, printf = love.graphics.printf }
  for name, original in pairs(originals) do
    love.graphics[name] = function(text, ...)
      print(text)
      original(text, ...)
    end
  end
  local canvas = love.graphics.newCanvas()
  canvas:renderTo(function()
    love.graphics.clear(0, 0, 0)
    love.draw()
  end)
  love.graphics.print, love.graphics.printf = originals.print, originals.printf
  return canvas:newImageData()
end

function love.run()
  love.load()
  local player, warden, porter = world:player(), world:agent "warden", world:agent "porter"
  play_until({ right = true }, function() return player:get().x > 3.8 end)
  play_until({ down = true }, function() return player:get().y > 7.2 end)
  play_until({}, function() return warden:get().awareness > 0.25 end)
  local frame, amber = photograph "when noticed:", 0
  frame:encode("png", "frame.png")
  for x = 0, 320 do
    local red, _, blue = frame:getPixel(x, 532)
    if red > 0.9 and blue < 0.4 then amber = amber + 1 end
  end
  print(("the meter is %d pixels"):format(amber))

  love.mousepressed(porter:get().x * 34, porter:get().y * 34)
  photograph "after a click:"
  love.keypressed "f5"
  love.keypressed "f9"
  porter = world:agent "porter"
  love.mousepressed(porter:get().x * 34, porter:get().y * 34)
  play_until({ k = true, up = true }, function() return porter:get().skill == "fetch_tea" end)
  photograph "with the kettle on:"
  play_until({ down = true }, function() return not world:player():get().alive end)
  photograph "in the end:"
  print("hash " .. world:hash())
  return function() return 0 end
end
