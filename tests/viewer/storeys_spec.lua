-- A level with two storeys in the real window: which is shown, and where the pointer reaches.
local desktop = require "desktop"

-- From runtime/tools/viewer/ui/palette.h.
local PANEL, WALL, GRASS, BLUE, RED = 0x181c23, 0x3c4656, 0x213a34, 0x5cb8f0, 0xff7052

-- Only the loft has grass, and both storeys have the same outer wall.
local LEVEL = [=[
return {
  storeys = {
    { name = "yard", map = [[
####################
#..................#
#..................#
#..................#
#..................#
#..................#
#..................#
####################
]] },
    { name = "loft", z = 3, map = [[
####################
#_________.....""""#
#_________.....""""#
#_________.........#
#_________.........#
#_________.........#
#_________.........#
####################
]] },
  },
  links = { { kind = "ladder", from = { 9.5, 2.5, 0 }, to = { 10.5, 2.5, 3 } } },
  spawns = {
    { archetype = "player", name = "player", x = 9, y = 2.5 },
    { archetype = "dummy", name = "above", x = 10.5, y = 5.5, z = 3 },
  },
}
]=]

local server, game, map

local function shows_loft() return game:picture():find(GRASS, 10) ~= nil end

local function await_loft() game:await("the loft", shows_loft) end

local function await_yard()
  game:await("the yard", function() return not shows_loft() end)
end

local function settle()
  map = game:await_still(
    "the camera to settle",
    function(picture) return picture:find(WALL, 30) end
  )
end

local function play(options, variables)
  game:start(
    "loft.lua --scripts mine --hide sight,sound " .. (options or ""),
    "SDL_RENDER_DRIVER=software " .. (variables or "")
  )
  game:await_window(PANEL)
  settle()
end

local function point_at(x, y)
  local metre = (map.bottom - map.top) / 8
  game:point_at(math.floor(map.left + x * metre), math.floor(map.top + y * metre))
end

local function click(x, y)
  point_at(x, y)
  game:xdotool "click 1"
end

describe("a level with storeys", function()
  lazy_setup(function() server = desktop.open() end)
  lazy_teardown(function() desktop.close(server) end)
  after_each(function() game:discard() end)

  before_each(function()
    game = desktop.playtest(server)
    game:write("loft.lua", LEVEL)
    game:write("mine/archetypes/dummy.lua", 'return { extends = "hunter", skills = { "act" } }')
    game:write(
      "mine/skills/act.lua",
      [[return {
      enter = function(self, agent) print(("at %g"):format(agent:place().z)) end,
      on = { hurt = function(self, agent) print("hit " .. agent.name) end },
    }]]
    )
  end)

  it("is shown by the keys, by the picker, and wherever the selected agent is", function()
    play()
    assert.is_false(shows_loft())
    game:xdotool "key shift+Prior"
    await_loft()
    local lit = game:picture():below(75):above(70):find(BLUE, 100)
    game:point_at(lit.right - 10, lit.bottom + 10 + 75)
    game:xdotool "click 1"
    await_yard()
    click(10.5, 5.5)
    await_loft()
  end)

  it("follows the player up a ladder, which a key or a gamepad climbs", function()
    play("", game:with_gamepad())
    game:xdotool "key plus plus h"
    await_loft()
    game:xdotool "key Return"
    await_yard()
    game:gamepad "plug; leftshoulder 1; b 1"
    await_loft()
  end)

  it("lets the player shoot somebody on the floor above", function()
    game:write("loft.lua", (LEVEL:gsub("x = 9, y = 2.5", "x = 3.5, y = 5.5")))
    play()
    point_at(10.5, 5.5)
    game:xdotool "key x"
    game:await_line "hit above"
  end)

  it("spawns on the floor that is shown, or on the one that is seen through it", function()
    play "--storey loft"
    game:await_line "at 3"
    for _, case in ipairs { { 13.5, "3" }, { 4.5, "0" } } do
      settle()
      point_at(case[1], 4.5)
      game:xdotool "key y d u m m y Return"
      assert.equal(case[2], game:await_line "at (%d)")
      game:xdotool "key Escape"
    end
  end)

  for z, does in pairs {
    [0] = "leaves a level sight line plain",
    [3] = "marks a sight line from above",
  } do
    it(does, function()
      game.display = nil
      local level = LEVEL:gsub("x = 9, y = 2.5", "x = 3.5, y = 5.5")
      game:write("loft.lua", (level:gsub("5.5, z = 3", "5.5, facing = 180, z = " .. z)))
      game:start "loft.lua --scripts mine --seconds 4 --show sight --hide meters --screenshot a.png"
      assert.equal(0, game:await_exit())
      assert.equal(z > 0, game:picture_file("a.png"):above(-100):count(RED, 4) > 0)
    end)
  end

  it("refuses to show a storey that it lacks", function()
    game:start "loft.lua --scripts mine --storey roof"
    assert.equal(2, game:await_exit())
    assert.matches('no storey "roof". It has 1 (yard), 2 (loft).', game:stderr(), 1, true)
  end)

  it("is edited on the storey that is shown, and a link joins two", function()
    play()
    game:xdotool "key F10 m"
    game:await_line "Editing"
    settle()
    game:xdotool "key l"
    click(12.5, 4.5)
    game:xdotool "key shift+Prior"
    click(17.5, 4.5)
    game:xdotool "key 7"
    click(13.5, 6.5)
    game:xdotool "key 2 q q q q q q q"
    click(16.5, 4.5)
    game:xdotool "key ctrl+s"
    game:await_line "Wrote loft.lua"
    local text = game.read(game.folder .. "/loft.lua")
    assert.matches(
      '{ kind = "stairs", from = { x = 12.5, y = 4.5 }, to = { x = 17.5, y = 4.5, z = 3 } }',
      text,
      1,
      true
    )
    assert.matches("x = 13.5, y = 6.5, z = 3 }", text, 1, true)
    assert.matches("#_________......_..#", text, 1, true)
  end)
end)
