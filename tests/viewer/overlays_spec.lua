-- What the overlays tell a designer, judged by the pixels of screenshots.
local desktop = require "desktop"

local PANEL, WALL = 0x181c23, 0x3c4656

local LEVEL = [=[
return {
  map = [[
####################
#..................#
#..................#
#..................#
#..................#
#.......=..........#
#.......=..........#
#.......=..........#
#..................#
#..................#
#..................#
####################
]],
  %s
}
]=]

local GUARD = '{ archetype = "statue", name = "guard", x = 2.5, y = 6.5, facing = 0 },'

local game

local function prepare(server, contents)
  game = desktop.playtest(server)
  game:write("room.lua", LEVEL:format(contents))
  game:write("mine/skills/idle.lua", "return {}")
  game:write("mine/archetypes/statue.lua", 'return { extends = "hunter", skills = { "idle" } }')
end

local function screenshot(options)
  game:start("room.lua --scripts mine --screenshot a.png " .. options)
  assert.equal(0, game:await_exit(), game:stderr())
  return game:picture_file "a.png"
end

-- The square of 12 pixels round a place.
local function patch(picture, x, y)
  local map = picture:find(WALL, 300)
  local metre = (map.bottom - map.top) / 12
  return picture:part((map.left + x * metre) // 1 - 6, (map.top + y * metre) // 1 - 6, 12, 12)
end

-- How many of its rows are plainly not the colour of the floor.
local function tinted_rows(square)
  local rows = 0
  for y = 0, 11 do
    local r, g, b = square.bytes:byte(3 * (y * 12 + 6) + 1, 3 * (y * 12 + 6) + 3)
    rows = rows + (math.max(r - 0x1f, g - 0x25, b - 0x2e) > 30 and 1 or 0)
  end
  return rows
end

local function check_cone(picture)
  assert.equal(12, tinted_rows(patch(picture, 6.5, 6.4)))
  assert.equal(6, tinted_rows(patch(picture, 10.5, 6.4)))
  assert.equal(0, tinted_rows(patch(picture, 2.5, 1.5)))
end

describe("a field of view", function()
  after_each(function() game:discard() end)

  it("is solid where a crouching body is seen, and striped behind low cover", function()
    prepare(nil, "spawns = {" .. GUARD .. "}")
    check_cone(screenshot "--seconds 0.1")
  end)

  it("has no gap beside the cover", function()
    prepare(nil, "spawns = {" .. GUARD .. "}")
    local picture = screenshot "--seconds 0.1 --show sight"
    local function gaps(y)
      local count = 0
      for x = 14, 16, 0.25 do
        count = count + 12 - tinted_rows(patch(picture, x, 6.5 + (y - 6.5) * (x - 2.5) / 5.5))
      end
      return count
    end
    assert.same({ 0, 0 }, { gaps(5), gaps(8) })
  end)

  it("looks the same on a graphics card", function()
    local server = desktop.open()
    finally(function() desktop.close(server) end)
    prepare(server, "spawns = {" .. GUARD .. "}")
    -- Mesa leaks, and is unloaded before a leak could be traced to it.
    local variables = "LSAN_OPTIONS=detect_leaks=0 SDL_RENDER_DRIVER=opengl"
    game:start("room.lua --scripts mine --at 0.1", variables)
    game:await_window(PANEL)
    check_cone(game:picture())
    game:close()
  end)

  it("gives way in a fight, unless it is the selected agent's", function()
    prepare(
      nil,
      [[spawns = {
      { archetype = "statue", name = "guard", x = 6.5, y = 6.5, facing = 180 },
      { archetype = "statue", name = "other", faction = "neutral", x = 17.5, y = 1.5, facing = 90 },
      { archetype = "player", x = 2.5, y = 6.5 } }]]
    )
    local function cones(options)
      local picture = screenshot("--seconds 3 --show sight " .. options)
      return { tinted_rows(patch(picture, 3.5, 5.4)), tinted_rows(patch(picture, 17.5, 5.4)) }
    end
    assert.same({ 0, 12 }, cones "")
    assert.same({ 12, 0 }, cones "--watch guard")
  end)
end)

describe("a label", function()
  after_each(function() game:discard() end)

  -- How many pixels the labels change.
  local function lettering(contents, layer)
    prepare(nil, contents)
    game:write(
      "mine/skills/idle.lua",
      [[return { enter = function(self, agent)
      agent:add_interest("footsteps", { x = 12.5, y = select(2, agent:position()) }, 5)
    end }]]
    )
    local options = "--seconds 0.2 --show " .. layer
    local with, without = screenshot(options), screenshot(options .. " --hide labels")
    local function count(y)
      local a, b = patch(with, 13.5, y), patch(without, 13.5, y)
      return a.bytes == b.bytes and 0 or 1
    end
    return count(2.5) + count(9.5)
  end

  it("names once what several agents have noticed", function()
    local guards = [[spawns = {
      { archetype = "statue", x = 2.5, y = 2.5 }, { archetype = "statue", x = 2.5, y = 9.5 } }]]
    assert.equal(1, lettering(guards, "tactics"))
  end)

  it("names each of the things that lie apart", function()
    local items = [[items = {
      { kind = "smoke_bomb", x = 12.5, y = 2.5 }, { kind = "smoke_bomb", x = 12.5, y = 9.5 } }]]
    assert.equal(2, lettering(items, "things"))
  end)
end)
