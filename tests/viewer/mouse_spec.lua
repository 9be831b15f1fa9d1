-- Does with the mouse alone what the keys do, by the menus and the inspector's panels.
local desktop = require "desktop"

local PANEL, RAISED, BLUE, HUNTER = 0x181c23, 0x272e39, 0x5cb8f0, 0xeba43a
local TITLES = { [0] = 25, 69, 117, 171, 232, 295 } -- where the menus are

local LEVEL = [=[
return {
  map = [[
################
#..............#
#..............#
#..............#
################
]],
  script = "alarm",
  spawns = {
    { archetype = "player", name = "player", x = 2.5, y = 1.5 },
    { archetype = "aardvark", name = "first", x = 12.5, y = 1.5 },
    { archetype = "aardvark", name = "second", x = 13.5, y = 3.5 },
  },
}
]=]

local server, game

local function entries(topic)
  local all = {}
  local line = "(%d+) (%d+) (%d+) (%d+) ([^\n]+)"
  for action, menu, above, rules, label in game:key_report(topic):gmatch(line) do
    local x, y = TITLES[tonumber(menu)], 58 + 24 * above + 9 * rules
    all[#all + 1] = { action = tonumber(action), x = x, y = y, label = label }
  end
  return all
end

local function choose(label)
  for _, entry in ipairs(entries "menus") do
    if entry.label:find(label, 1, true) == 1 then
      game:press(entry.x, 20)
      return game:press(entry.x + 10, entry.y)
    end
  end
  error("no menu has " .. label)
end

local function play(arguments)
  game:start("room.lua --scripts mine " .. (arguments or "--at 1"), "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
end

local function recorded()
  choose "Save a recording"
  local world = require("skulk").world(game.folder .. "/" .. game:await_line "Wrote (%S+rec)")
  world:seek(world:history().last)
  return world
end

describe("with the mouse", function()
  lazy_setup(function() server = desktop.open "1920x1080" end)
  lazy_teardown(function() desktop.close(server) end)
  after_each(function() game:discard() end)

  before_each(function()
    game = desktop.playtest(server)
    game:write("room.lua", LEVEL)
    game:write("mine/archetypes/aardvark.lua", 'return { extends = "hunter", skills = { "act" } }')
    game:write(
      "mine/skills/act.lua",
      'return { enter = function(self, agent) print("at", agent:position()) end }'
    )
    game:write(
      "mine/levels/alarm.lua",
      [[return {
        params = { delay = { default = 10, min = 0, max = 20, doc = "Seconds" } },
        update = function(self)
          if self.params.delay ~= self.said then print("delay " .. self.params.delay) end
          self.said = self.params.delay
        end,
      }]]
    )
  end)

  it("every action is in a menu, or belongs to something on the screen", function()
    local offered, actions = {}, {}
    for _, topic in ipairs { "menus", "editor_menus" } do
      for _, entry in ipairs(entries(topic)) do
        offered[entry.action] = true
      end
    end
    local header = game.read "runtime/tools/viewer/ui/keys.h"
    for name in header:match("(\n    ACTION_PAUSE =.-)ACTION_TOOL,"):gmatch "\n    ACTION_([%u_]+)" do
      actions[#actions + 1] = name
    end
    -- Each has buttons of its own, apart from pasting, which is a part of typing.
    local pointed = [[ MENU PICK SHOW_STOREY SCRUB MARK_LOOP PAUSE_ON FORCE TUNE SHOW_PAGE
      SHOW_PARAMS SELECT CHOOSE BRUSH ADD_CHARACTER GROW OPEN_FIELD CLEAR_FIELD SUGGEST
      DELETE_SUBJECT SAVE_AND_QUIT DISCARD_AND_QUIT PASTE ]]
    local missing = {}
    for number, name in ipairs(actions) do
      if not offered[number - 1] and not pointed:find("%s" .. name .. "%s") then
        missing[#missing + 1] = name
      end
    end
    assert.is_true(#actions > 50)
    assert.same({}, missing)
  end)

  it("one steps time, and spawns an agent where one clicks", function()
    play()
    choose "A tick on"
    choose "Spawn an agent"
    game:point_at(640, 380)
    game:xdotool "click 1"
    game:press(
      45,
      game:await("the archetypes", function()
        local panel = game:picture():part(2, 400, 1, 250):find(PANEL, 1)
        return panel and 400 + panel.top + 42
      end)
    )
    local world <close> = recorded()
    assert.equal(61, world:history().last)
    local spawned = world:agents()[4]
    assert.equal("aardvark", spawned.archetype)
    assert.near(8, spawned.x, 1)
  end)

  it("one opens another level, which a restart then keeps to", function()
    game:write("a.lua", (LEVEL:gsub("x = 12.5", "x = 7.5")))
    play "--bot sneak"
    choose "Open"
    game:press(80, 635) -- after the way up to the parent folder
    game:await_line "Opened a.lua"
    game:await_line "at%s+7.5"
    assert.matches("^a.lua", game:xdotool("getwindowname " .. game.window))
    choose "Restart"
    game:await_line "at%s+7.5"
    choose "Quit"
    assert.equal(0, game:await_exit())
  end)

  it("a file that does not open leaves the run as it was, and so do unsaved edits", function()
    game:write("bad.lua", "return {")
    play()
    choose "Open"
    game:xdotool "type bad.lua"
    game:xdotool "key Return Escape"
    game:await("the cause", function() return game:stderr():find "bad%.lua:1:" end)
    local world <close> = recorded()
    assert.equal(60, world:history().last)

    game:xdotool "key F10 Insert F10"
    game:await_line "Playing the edited level"
    choose "Open"
    game:xdotool "type depot"
    game:xdotool "key Return"
    game:await_line "room.lua has unsaved edits"
    game:xdotool "key Return"
    game:await_line "Opened depot"
  end)

  it("one selects an agent from the list", function()
    play()
    choose "The list of agents"
    game:press(1200, 180)
    choose "Lua console"
    game:xdotool "type agent.name"
    game:xdotool "key Return"
    game:await_line '"second"'
  end)

  it("one can type in the frame of the click that opens a line", function()
    play()
    choose "Spawn an agent"
    game:point_at(640, 380)
    game:in_one_frame("click 1", "type clicker", "key Return")
    local world <close> = recorded()
    assert.equal("clicker", world:agents()[4].archetype)
  end)

  it("a click shows the running skill, however far down, until one scrolls away", function()
    local skills = {}
    for i = 1, 60 do
      skills[i] = ('"idle%d"'):format(i)
      game:write(
        ("mine/skills/idle%d.lua"):format(i),
        'return { can_run = function() return false, ("a long reason "):rep(5) end }'
      )
    end
    table.insert(skills, 40, '"act"')
    game:write(
      "mine/archetypes/aardvark.lua",
      ('return { extends = "hunter", skills = { %s } }'):format(table.concat(skills, ", "))
    )
    -- The running skill is the only row with a ground of its own.
    local function running_row()
      local row = game:picture():part(900, 270, 380, 420):find(RAISED, 300)
      return row and row.top
    end
    local function await_row_gone()
      game:await("the row to go", function() return not running_row() end)
    end
    local function click_first()
      local body = game:await(
        "an agent",
        function() return game:picture():part(0, 100, 890, 560):find(HUNTER, 8) end
      )
      game:point_at(body.left + 8, 100 + body.top + 8)
      game:xdotool "click 1"
    end

    game:write("room.lua", (LEVEL:gsub("x = 12.5", "x = 6.5"):gsub('[^\n]*"second"[^\n]*', "")))
    play "--at 1 --hide sight,labels,meters"
    click_first()
    local shown_at = game:await("the running skill", running_row)
    game:point_at(1000, 400)
    game:xdotool "click 5"
    game:await("it to move up", function() return running_row() == shown_at - 40 end)
    game:xdotool "click --repeat 5 --delay 1 4"
    await_row_gone()
    game:point_at(2, 2)
    game:xdotool "key period F12"
    game:await_line "Wrote"
    assert.is_nil(running_row())

    game:point_at(937, 242) -- the page's own tab
    game:xdotool "click 1"
    game:await("the running skill again", running_row)
  end)

  it("one tunes the level's script, and keeps that for the next run", function()
    play "--set damage=0"
    game:await_line "delay 10"
    choose "The level's script"
    local slider = game:await(
      "the slider",
      function() return game:picture():part(900, 120, 380, 300):find(BLUE, 60) end
    )
    game:point_at(900 + slider.right - 10, 120 + slider.top + 3)
    game:xdotool "mousedown 1 mousemove_relative 150 0 mouseup 1"
    game:await_line "delay 20"
    choose "Save the tuned params"
    game:await_line "Wrote mine/tuning.lua"
    local tuning = dofile(game.folder .. "/mine/tuning.lua")
    assert.same({ ["*"] = { ["levels/alarm"] = { delay = 20 } } }, tuning)
    game:write("mine/tuning.lua", 'return { ["*"] = { ["levels/alarm"] = { delay = 7 } } }')
    game:await_line "delay 7"
    choose "Restart"
    game:await_line "delay 7"
  end)

  it("the text and the bars grow with the window, and still answer", function()
    local function bar() return game:picture():part(2, 0, 1, 200):find(PANEL, 1).bottom end
    game:start("room.lua --scripts mine --at 1", "SDL_RENDER_DRIVER=software SKULK_SCALE=")
    game:await_window(PANEL)
    local usual = bar()
    game:resize(1920, 1080)
    game:await("larger bars", function() return bar() >= 1.2 * usual end)
    game:press(31, 25)
    game:press(44, 376)
    assert.equal(0, game:await_exit())
  end)
end)
