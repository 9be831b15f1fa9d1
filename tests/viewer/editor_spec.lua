-- Edits a level in the real window, and reads the results from its file.
local desktop = require "desktop"

-- From runtime/tools/viewer/ui/palette.h.
local PANEL, WALL_EDGE, DOOR = 0x181c23, 0x7c8aa0, 0xc98b4f

local LEVEL = [=[
-- My yard.
return {
  map = [[
####################
#..................#
#..................#
#..................#
#..................#
#..................#
#..................#
####################
]],
  spawns = {
    { archetype = "player", x = 2.5, y = 1.5 }, -- by the gate
  },
}
]=]

local server, game, floor

local function edit()
  game:write("yard.lua", LEVEL)
  game:start("yard.lua", "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  game:xdotool "key F10 m"
  game:await_line "Editing yard.lua"
  -- The camera has settled once the room is whole, and where it was in the picture before.
  game:await("the whole map", function()
    local before = floor
    floor = game:picture():find(WALL_EDGE, 100)
    return before
      and floor
      and floor.left == before.left
      and floor.top == before.top
      and floor.left > 30
      and floor.bottom == before.bottom
  end)
end

local function pixel(x, y)
  local side = (floor.bottom - floor.top) / 6
  return ("mousemove --window %s %.0f %.0f"):format(
    game.window,
    floor.left + (x - 1) * side,
    floor.top + (y - 1) * side
  )
end

local function click(x, y) game:xdotool(pixel(x, y) .. " click 1") end

local function drag(x, y, to_x, to_y)
  game:xdotool(("%s mousedown 1 %s mouseup 1"):format(pixel(x, y), pixel(to_x, to_y)))
end

local function saved()
  game:xdotool "key ctrl+s"
  game:await_line "Wrote yard.lua"
  return game.read(game.folder .. "/yard.lua")
end

describe("the editor", function()
  setup(function() server = desktop.open() end)
  teardown(function() desktop.close(server) end)
  before_each(function()
    game, floor = desktop.playtest(server), nil
  end)
  after_each(function() game:discard() end)

  it("lays out an encounter, and saves it among the designer's comments", function()
    edit()
    game:xdotool "key 2"
    drag(10.5, 1.5, 10.5, 4.5)
    game:xdotool "key 3"
    drag(12, 2, 16, 5)
    game:xdotool "key 4"
    click(13.5, 5.5)
    click(17.5, 5.5)
    game:xdotool "key 6"
    drag(8.5, 2.5, 8.5, 4.5)
    game:xdotool "key 7"
    click(4.5, 5.5)
    game:xdotool "key Delete ctrl+z ctrl+z ctrl+y 1"
    drag(2.5, 1.5, 3.5, 3.5)
    local side = (floor.bottom - floor.top) / 6
    drag(3.5 - 19 / side, 3.5 - 19 / side, 17.5, 5.5)
    local expected = LEVEL:gsub("(\n#%.%.%.%.%.%.%.%.%.)%.", "%1#", 4)
      :gsub("x = 2.5, y = 1.5", 'x = 3.5, y = 3.5, path = "path1", waypoint = 2')
      :gsub(
        "}\n$",
        [[
  groups = {
    group1 = { x = 12, y = 2, w = 4, h = 3 },
  },
  paths = {
    path1 = { { 13.5, 5.5 }, { 17.5, 5.5 } },
  },
  posts = {
    { x = 8.5, y = 2.5, facing = 90 },
  },
  items = {
    { kind = "bottle", x = 4.5, y = 5.5 },
  },
}
]]
      )
    assert.equal(expected, saved())
    assert.equal(0, game:close())
  end)

  it("plays the edits before they are saved, and asks before they are lost", function()
    edit()
    game:xdotool "key 2 q q q q q"
    click(3.5, 1.5)
    game:xdotool "key F10"
    game:await_line "Playing the edited level"
    game:xdotool "key Return"
    game:await("the door", function() return game:picture():find(DOOR, 20) end)
    for _, answer in ipairs { "Escape", "s" } do
      os.execute("kill " .. game.pid)
      game:await_line "There are unsaved edits"
      assert.equal(LEVEL, game.read(game.folder .. "/yard.lua"))
      game:xdotool("key " .. answer)
      if answer == "Escape" then
        game:xdotool "key F12"
        game:await_line "Wrote"
      end
    end
    assert.equal(0, game:await_exit())
    assert.matches("\n#%.%.%+%.", game.read(game.folder .. "/yard.lua"))
  end)

  it("is not needed for a level that is saved elsewhere to be swapped in", function()
    game:write("yard.lua", LEVEL)
    game:start("yard.lua", "SDL_RENDER_DRIVER=software")
    game:await_window(PANEL)
    game:write("yard.lua", (LEVEL:gsub("\n#%.", "\n#", 1)))
    game:await("the error", function() return game:stderr():find "yard.lua:5: row 2 of the map" end)
    game:write("yard.lua", (LEVEL:gsub("\n#%.%.%.%.%.", "\n#....+", 1)))
    game:await("the door", function() return game:picture():find(DOOR, 20) end)
    assert.equal(0, game:close())
  end)
end)
