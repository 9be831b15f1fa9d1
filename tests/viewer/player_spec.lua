-- Plays in the real window, by keyboard, mouse and gamepad, and reads what reaches the scripts.
local desktop = require "desktop"

-- From runtime/tools/viewer/ui/palette.h.
local PANEL, WALL, PLAYER, GUARD = 0x181c23, 0x3c4656, 0x5cb8f0, 0xeba43a
local RED, YELLOW, LIGHT = 0xff7052, 0xf2e268, 0xfff3c4

local LEVEL = [=[
return {
  map = [[
########################
#......................#
#......................#
#......................#
#......................#
#......................#
#......................#
#......................#
#......................#
########################
]],
  spawns = {
    { archetype = "subject", name = "player", x = 8.5, y = 4.5 },
    { archetype = "dummy", name = "guard", x = 14.5, y = 4.5 },
  },
}
]=]

local ACTIONS = "fire reload strike takedown use drop flashlight throw next_item"

-- A player that stands still and prints its input, and each action with where it was aimed.
local function echo(actions)
  return ([[
local on = {}
function on.input(self, agent)
  local input = agent:input()
  local held = (input.aim and "aim" or "") .. (input.crouch and "crouch" or "")
    .. (input.sprint and "sprint" or "")
  print(("held [%%s] %%.2f %%.2f"):format(held, input.move_x, input.move_y))
end
for action in (%q):gmatch "%%S+" do
  on[action] = function(self, agent, event)
    print(("did %%s %%.1f %%.1f"):format(action, event.x, event.y))
  end
end
return { enter = function() print "begun" end, on = on }
]]):format(actions)
end

local server, game

local function play(variables, options)
  game:start(
    "room.lua --scripts mine " .. (options or ""),
    "SDL_RENDER_DRIVER=software " .. (variables or "")
  )
  game:await_window(PANEL)
end

local function play_echo(variables, options)
  play(variables, options)
  game:await_line "begun"
end

local function times_done(action) return select(2, game:stdout():gsub("did " .. action, "")) end

local function await_aimed(action)
  local x, y = game:await_line("did " .. action .. " (%S+) (%S+)")
  return tonumber(x), tonumber(y)
end

local function point_at_place(x, y)
  local map = game:picture():find(WALL, 30)
  local metre = (map.bottom - map.top) / 10
  game:point_at(math.floor(map.left + x * metre), math.floor(map.top + y * metre))
end

local function inspecting()
  local picture = game:picture()
  return picture:color_at(picture.width - 4, picture.height - 130) == PANEL
end

local function has_verdict()
  local picture = game:picture()
  return picture:color_at(picture.width // 2, 90) == PANEL
end

describe("the player", function()
  lazy_setup(function() server = desktop.open() end)
  lazy_teardown(function() desktop.close(server) end)
  after_each(function() game:discard() end)

  before_each(function()
    game = desktop.playtest(server)
    game:write("room.lua", LEVEL)
    game:write("mine/archetypes/subject.lua", 'return { extends = "player", skills = { "echo" } }')
    game:write("mine/archetypes/dummy.lua", 'return { extends = "hunter", skills = { "act" } }')
    game:write("mine/skills/echo.lua", echo(ACTIONS))
    game:write("mine/skills/act.lua", "return { update = function() end }")
  end)

  it("has a key for each order to the buddy", function()
    game:write("mine/skills/echo.lua", echo "tell_hold tell_come tell_hold_fire")
    play_echo()
    game:xdotool "key semicolon apostrophe backslash"
    game:await_line "did tell_hold_fire"
    assert.same({ 1, 1 }, { times_done "tell_hold ", times_done "tell_come" })
  end)

  it("does each action once for its key", function()
    play_echo()
    game:xdotool "key r v t e g z q space"
    game:await_line "did throw"
    game:xdotool "key c"
    game:await_line "held %[crouch%]"
    for action in ACTIONS:gmatch "%S+" do
      assert.equal(action == "fire" and 0 or 1, times_done(action), action)
    end
  end)

  it("selects with a click, and fires only with a click made while aiming", function()
    play_echo()
    point_at_place(14.5, 4.5)
    game:xdotool "mousedown 3"
    game:await_line "held %[aim%]"
    game:xdotool "mousedown 1"
    local x, y = await_aimed "fire"
    assert.near(14.5, x, 0.2)
    assert.near(4.5, y, 0.2)
    await_aimed "fire"
    game:xdotool "mouseup 3"
    game:await_line "held %[%]"
    local shots = times_done "fire"

    -- Nor does a button that was down already start to fire when the aim comes back.
    game:xdotool "mousedown 3"
    game:await_line "held %[aim%]"
    game:xdotool "mouseup 1 mouseup 3"
    game:await_line "held %[%]"
    assert.is_false(inspecting())
    game:xdotool "click 1"
    game:await("the inspector", inspecting)
    game:xdotool "key r"
    game:await_line "did reload"
    assert.equal(shots, times_done "fire")
  end)

  it("throws where the cursor was at the press, though the world was paused", function()
    play_echo()
    game:xdotool "key p"
    point_at_place(3, 7)
    game:xdotool "key space"
    point_at_place(20, 2)
    game:xdotool "key p"
    local x, y = await_aimed "throw"
    assert.near(3, x, 0.2)
    assert.near(7, y, 0.2)
  end)

  it("keeps the other buttons when inputs.lua lacks one", function()
    game:write("mine/inputs.lua", "return { sprint = false }")
    play_echo()
    game:xdotool "keydown Shift_L keydown Right"
    game:await_line "held %[%] 1.00 0.00"
    game:xdotool "key r"
    game:await_line "did reload"
    assert.equal("", game:stderr())
  end)

  it("has the usual keys for buttons that inputs.lua gives only a kind", function()
    local file = { 'return { crouch = "held", sprint = "held", aim = "held",' }
    for action in ACTIONS:gmatch "%S+" do
      file[#file + 1] = action .. ' = "action",'
    end
    game:write("mine/inputs.lua", table.concat(file, "\n") .. "}")
    play_echo(game:with_gamepad())
    game:xdotool "key x r v t e g z space q c"
    game:await_line "held %[crouch%]"
    game:gamepad "plug; righttrigger 32767; righttrigger -32768; x 1; y 1; rightstick 1; a 1"
    game:gamepad "rightshoulder 1; dpup 1; dpdown 1; dpright 1; lefttrigger 32767; leftshoulder 1"
    game:await_line "held %[aimsprint%]"
    for action in ACTIONS:gmatch "%S+" do
      assert.equal(2, times_done(action), action)
    end
    assert.equal("", game:stderr())
  end)

  it("gains a verb from inputs.lua while it plays, on a key that was the viewer's", function()
    game:write("mine/skills/echo.lua", echo "whistle use carry")
    game:write("mine/inputs.lua", 'return { whistle = "action" }')
    play_echo(game:with_gamepad())
    game:xdotool "key c"
    game:await_line "held %[crouch%]"
    game:write(
      "mine/inputs.lua",
      [[return {
        whistle = { key = "P", pad = "LB+X" },
        use = { key = "CapsLock" },
        sprint = { key = "Alt+Q" },
      }]]
    )
    game:await_line 'inputs.lua:2: whistle has taken P from the viewer. For "Pause", press Alt%+P'
    game:xdotool "key p"
    game:await_line "did whistle"
    game:xdotool "key e alt+e Caps_Lock Caps_Lock"
    game:await_line "did carry"
    game:await_line "did use"
    assert.is_nil(game:stdout():find "did use.*did carry")
    game:xdotool "keydown Alt_L keydown q keydown Right"
    game:await_line "held %[sprint%] 1.00"
    game:xdotool "keyup q keyup Alt_L keyup Right"
    game:await_line "held %[crouch%] 0.00"
    game:gamepad "plug; leftshoulder 1; x 1"
    game:await_line "did whistle"
    assert.is_nil(game:picture():above(38):find(YELLOW, 4))
    game:xdotool "key alt+p"
    game:await("the pause sign", function() return game:picture():above(38):find(YELLOW, 4) end)
    assert.equal("reloaded inputs.lua\n", game:stderr())
  end)

  it("says which key it cannot bind, and plays on", function()
    game:write("mine/inputs.lua", 'return {\n use = { key = "F5" } }')
    play_echo(game:with_gamepad())
    game:gamepad "plug; a 1"
    game:await_line "did use"
    assert.matches('^inputs.lua:2: use cannot have the key "F5"', game:stderr())
    assert.equal(0, game:close())
  end)

  it(
    "is played by a gamepad that is plugged in late, and let go when that is pulled out",
    function()
      play_echo(game:with_gamepad())
      game:gamepad "plug; leftx 3000; leftx 6000; a 1; a 0"
      game:await_line "did use"
      assert.is_nil(game:stdout():find "held %[%] 0.[1-9]", "the stick was in its dead zone")
      game:gamepad "leftx 0; lefty -20000"
      game:await_line "held %[%] 0.00 %-0.5"
      game:gamepad "lefty 0; righty 32767; lefttrigger 32767"
      game:await_line "held %[aim%] 0.00 0.00"
      game:xdotool "key p"
      for _, depth in ipairs { 10000, 32767 } do -- one squeeze, of six ticks
        game:gamepad("righttrigger " .. depth)
        game:catch_up()
        game:xdotool "key period period period"
      end
      game:gamepad "righttrigger -32768; start 1; start 0; b 1; b 0"
      game:await_line "held %[aimcrouch%]"
      assert.equal(1, times_done "fire")
      game:gamepad "b 1; b 0; righttrigger 32767"
      local x, y = await_aimed "fire"
      assert.equal(8.5, x)
      assert.is_true(y > 10)
      await_aimed "fire"

      game:gamepad "righttrigger -32768; x 1; y 1; rightstick 1; rightshoulder 1"
      game:gamepad "dpup 1; dpdown 1; dpright 1; b 1"
      game:await_line "held %[aimcrouch%]"
      for action in ACTIONS:gsub("fire", ""):gmatch "%S+" do
        assert.equal(1, times_done(action), action)
      end
      game:gamepad "leftshoulder 1; leftx 32767"
      game:await_line "held %[aimsprint%] 1.00"
      game:gamepad "unplug"
      game:await_line "held %[crouch%] 0.00"

      game:gamepad "plug; back 1"
      game:await_line "begun"
      assert.equal(0, game:close())
      assert.equal("", game:stderr())
    end
  )

  it("gives the buddy's orders by the D-pad, while the left shoulder is held", function()
    game:write("mine/skills/echo.lua", echo "tell_hold tell_come tell_hold_fire drop flashlight")
    play_echo(game:with_gamepad())
    game:gamepad "plug; leftshoulder 1; dpdown 1; dpup 1; dpleft 1; dpup 0; leftshoulder 0; dpup 1"
    game:await_line "did flashlight"
    for action in ("tell_hold tell_come tell_hold_fire flashlight"):gmatch "%S+" do
      assert.equal(1, times_done(action .. " "), action)
    end
    assert.equal(0, times_done "drop")
  end)

  it("is paused by a gamepad", function()
    play_echo(game:with_gamepad())
    assert.is_nil(game:picture():find(YELLOW, 4))
    game:gamepad "plug; start 1"
    game:await("the pause sign", function() return game:picture():find(YELLOW, 4) end)
  end)

  it("shoots a guard dead with the stock skill, and sees the magazine empty", function()
    game:write("mine/archetypes/subject.lua", 'return { extends = "player", weapon = "pistol" }')
    play()
    local function rounds() return game:picture():below(-40):find(LIGHT, 2) end
    local full = assert(rounds())
    point_at_place(14.5, 4.5)
    game:xdotool "mousedown 3 mousedown 1"
    game:await("a body", function() return not game:picture():find(GUARD, 6) end)
    local left = rounds()
    assert.is_true(not left or left.right < full.right)
  end)

  it("is shot dead by a stock hunter, loses the level, and starts it afresh with Enter", function()
    game:write("mine/archetypes/subject.lua", 'return { extends = "player" }')
    game:write("mine/archetypes/dummy.lua", 'return { extends = "hunter", weapon = "shotgun" }')
    game:write(
      "mine/levels/told.lua",
      [[local escape = require "lib.escape"
      return {
        start = function(self, level) print("health " .. level:agent("player"):health()) end,
        update = function(self, level) escape.judge(level, "exit") end,
        on = { died = function(self, level, event) print("died " .. event.agent.name) end },
      }]]
    )
    local level =
      LEVEL:gsub("x = 14.5,", "x = 12.5, facing = 180,")
        :gsub("spawns =", 'script = "told", groups = { exit = { x = 1, y = 1, w = 1, h = 1 } }, %0')
    game:write("room.lua", level)
    play()
    game:await_line "health 100"
    game:await_line "died player"
    game:await("the verdict", has_verdict)
    game:write("room.lua", (level:gsub("facing = 180", "facing = 0")))
    game:xdotool "key Return"
    game:await_line "health 100"
    game:await("a new life", function() return not has_verdict() end)
    assert.equal(0, game:close())
    assert.equal("", (game:stderr():gsub("^reloaded room.lua\n", "")))
  end)

  it("sees which side a hit came from, then that it is dead, and can start again", function()
    local function let_guard_deal(damage)
      local skill = [[return { update = function(self, agent)
        local seen = agent:threat()
        if seen then agent:strike(seen.agent, %g, 10) end
      end }]]
      game:write("mine/skills/act.lua", skill:format(damage))
    end
    let_guard_deal(0.01)
    game:write("room.lua", (LEVEL:gsub("x = 14.5,", "x = 14.5, facing = 180,")))
    play_echo(nil, "--hide sight,meters,tactics,things")
    local stage = game:await("a wound", function()
      local picture = game:picture():below(100):above(-40)
      return picture:find(RED, 3) and picture
    end)
    assert.is_true(stage:find(RED, 3).left > stage:find(PLAYER, 6).right)
    assert.is_false(has_verdict())
    let_guard_deal(1000)
    game:await("the verdict", has_verdict)
    let_guard_deal(0)
    game:xdotool "key Return"
    game:await("a new life", function() return not has_verdict() end)
  end)
end)
