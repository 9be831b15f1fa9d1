-- Edits a level in the real window, and reads the results from its file.
local desktop = require "desktop"

-- From runtime/tools/viewer/ui/palette.h.
local PANEL, WALL_EDGE, DOOR = 0x181c23, 0x7c8aa0, 0xc98b4f
local BLUE, YELLOW, RED = 0x5cb8f0, 0xf2e268, 0xff7052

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

local function edit(level)
  game:write("yard.lua", level or LEVEL)
  game:start("yard.lua", "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  game:xdotool "key F10 m"
  game:await_line "Editing yard.lua"
  floor = game:await_still("the whole map", function(picture)
    local box = picture:find(WALL_EDGE, 100)
    return box and box.left > 30 and box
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

local function await_in_panel(what, color, run)
  return game:await(what, function()
    local whole = game:picture()
    local left = whole.width - 300
    local box = whole:part(left, 75, 300, whole.height - 110):find(color, run)
    return box and { x = left + (box.left + box.right) // 2, y = 75 + (box.top + box.bottom) // 2 }
  end)
end

local function type_in(text) game:xdotool(("type '%s'"):format(text)) end

local function assert_has(text, part) assert.matches(part, text, 1, true) end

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

  it("takes values in fields, and keeps a bad one there to be put right", function()
    edit()
    game:xdotool "key 9"
    click(6.5, 3.5)
    game:xdotool "key Tab"
    local name = await_in_panel("the open field", BLUE, 100)
    game:xdotool "key Escape"
    game:point_at(name.x, name.y)
    game:xdotool "click 1"
    type_in 'a "safe'
    game:xdotool "key Home Delete Delete End quotedbl 2 Tab"
    type_in "7,5"
    game:xdotool "key Return"
    await_in_panel("the error", RED, 100)
    click(12.5, 3.5) -- which adds nothing while the value is wrong
    game:xdotool "key Left BackSpace period Tab Tab Tab Tab Tab"
    type_in "loot.worth = 500"
    assert_has(
      saved(),
      [[{ x = 7.5, y = 3.5, name = "\"safe\"2", data = { loot = { worth = 500 } } },
  },]]
    )
    game:xdotool "key ctrl+z"
    assert_has(saved(), [[name = "\"safe\"2" }]])
  end)

  it("takes what is typed in the frame that opens a field or a line", function()
    edit()
    game:xdotool "key 9"
    click(6.5, 3.5)
    game:in_one_frame("key Tab", "type safe", "key Return Return", "type x=7.5", "key Return")
    assert_has(saved(), '{ x = 7.5, y = 3.5, name = "safe" }')
  end)

  it("follows a stroke round a corner that it turns within a frame", function()
    edit()
    game:xdotool "key 2"
    game:in_one_frame(pixel(4.5, 1.5), "mousedown 1", pixel(4.5, 3.5), pixel(7.5, 3.5), "mouseup 1")
    assert_has(saved(), "#...#..............#\n#...#..............#\n#...####...........#")
  end)

  it("follows a stroke of hundreds of moves within a frame", function()
    edit()
    game:xdotool "key 2"
    local moves = {}
    for step = 0, 299 do
      moves[#moves + 1] = step < 200 and pixel(4.5 + step / 20, 1.5) or pixel(14.5, step / 50 - 2.5)
    end
    game:in_one_frame(moves[1], "mousedown 1", table.concat(moves, " "), "mouseup 1")
    assert_has(saved(), "#...###########....#\n#.............#....#\n#.............#....#\n#...")
  end)

  it("places freely with Shift, though that is let go in the same frame", function()
    edit()
    game:xdotool "key 7"
    game:in_one_frame(pixel(4.2, 5.8), "keydown Shift_L click 1 keyup Shift_L")
    click(8.2, 5.8)
    assert.matches("x = 4.2, y = 5.8 },%s+{ kind = %S+ x = 8.5, y = 5.5 }", saved())
  end)

  it("draws and reshapes a polygon, and hangs a lamp", function()
    edit()
    game:xdotool "key 3 q"
    for _, corner in ipairs { { 5, 2 }, { 11, 2 }, { 11, 6 }, { 7, 6 }, { 5, 2 } } do
      click(table.unpack(corner))
    end
    drag(11, 4, 13, 4)
    click(7, 6)
    game:xdotool "key Delete b"
    click(15.5, 1.5)
    drag(15.5 + 6 / math.sqrt(2), 1.5 + 6 / math.sqrt(2), 15.5, 4.5)
    local text = saved()
    assert_has(text, "group1 = { polygon = { { 5, 2 }, { 11, 2 }, { 13, 4 }, { 11, 6 } } }")
    assert_has(text, "{ x = 15.5, y = 1.5, radius = 3 }")
  end)

  it("paints the level's own characters, which keep their looks in play", function()
    local legend = "  legend = { R = { needs = true, look = { color = 0x12ab34 } } },\n  spawns"
    edit((LEVEL:gsub("  spawns", legend)))
    game:xdotool "key 2 w q q q q q q q q"
    drag(6.5, 2.5, 8.5, 3.5)
    assert_has(saved(), "#..................#\n#.....RRR..........#\n#.....RRR..........#\n#...")
    game:xdotool "key F10"
    game:await_line "Playing the edited level"
    game:await("the door", function()
      local picture = game:picture()
      return not picture:find(YELLOW, 3) and picture:find(0x12ab34, 20)
    end)
  end)

  it("resizes the map by a corner, and refuses to cut off the player", function()
    edit()
    game:xdotool "key r"
    local function drag_corner(across, down, width)
      game:point_at(2, 2) -- since an edge under the pointer is white
      local frame = game:await_still("the frame to settle", function(picture)
        local box = picture:below(75):find(YELLOW, 7)
        if not box or box.left < 100 or box.right - box.left < 300 then return false end
        return box.bottom - box.top >= 0.38 * (box.right - box.left) and box
      end)
      local x, y, side = frame.left + 4, frame.top + 79, (frame.right - frame.left - 4) / width
      local move = ("mousemove --window %s %%.0f %%.0f"):format(game.window)
      game:xdotool(move:format(x, y) .. " mousedown 1")
      game:xdotool(move:format(x + across * side, y + down * side) .. " mouseup 1")
    end
    drag_corner(4, 0, 20)
    game:await("the refusal", function() return game:stderr():find 'cut off the spawn "player"' end)
    drag_corner(-2, -1, 20)
    game:await_line "The map is 22 by 9"
    assert_has(saved(), '{ archetype = "player", x = 4.5, y = 2.5 }, -- by the gate')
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
