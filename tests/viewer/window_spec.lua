-- Drives the real window, and watches it as a designer would: by its pixels and its terminal.
local desktop = require "desktop"

-- From runtime/tools/viewer/ui/palette.h.
local PANEL, FAULT_PANEL, WALL, PLAYER, GUARD = 0x181c23, 0x2b1b1a, 0x3c4656, 0x5cb8f0, 0xeba43a
local WARNING, TOP_BAR = GUARD, 38

local LEVEL = [=[
return {
  script = "observer",
  map = [[
########################
#...............#......#
#...............#......#
#...............#......#
#...............#......#
#...............#......#
#...............#......#
#...............#......#
#...............#......#
########################
]],
  spawns = {
    { archetype = "player", name = "player", x = 8.5, y = 4.5 },
    { archetype = "subject", name = "guard", x = 20.5, y = 4.5 },
  },
}
]=]

local OBSERVER = [[
return {
  update = function(self, level)
    local player = level:players()[1]
    local x, y = player:position()
    print("player", skulk.time(), x, y, player:speed(), player:crouching() and 1 or 0,
      player:carrying("brick"))
  end,
}
]]

-- A skill that walks the guard up or down the screen, and says where it is.
local function walker(speed)
  return ([[
return {
  update = function(self, agent)
    agent:drive(0, %g)
    print("guard", select(2, agent:position()))
  end,
}
]]):format(speed)
end

local BROKEN_ON_LINE_3 = "return {\n  update = function(self, agent)\n    if then\n  end,\n}\n"
local FAILS_ON_LINE_3 = "return {\n  update = function(self)\n    return self.no.such\n  end,\n}\n"

local server, game

local function prepare(on)
  game = desktop.playtest(on)
  game:write("room.lua", LEVEL)
  game:write("mine/levels/observer.lua", OBSERVER)
  game:write("mine/archetypes/subject.lua", 'return { extends = "hunter", skills = { "probe" } }')
  game:write("mine/skills/probe.lua", walker(0))
end

local function save_skill(text) game:write("mine/skills/probe.lua", text) end

local function numbers_in(line)
  local numbers = {}
  for word in (line or ""):gmatch "%S+" do
    numbers[#numbers + 1] = tonumber(word)
  end
  return table.unpack(numbers)
end

-- The numbers on the last whole line that a script printed under a name.
local function latest(name)
  return numbers_in(("\n" .. game:stdout():sub(-2000)):match(".*\n" .. name .. "%s([^\n]*)\n"))
end

local function sighting(time, x, y, speed, crouching, bricks)
  return { time = time, x = x, y = y, speed = speed, crouching = crouching == 1, bricks = bricks }
end

local function player() return sighting(latest "player") end

-- Reads on from where the last wait ended, so that a slow machine cannot miss a brief state.
local function await_player(what, condition)
  return game:await(what, function()
    for line, after in game:stdout():gmatch("player%s([^\n]*)\n()", game.read_up_to) do
      game.read_up_to = after
      local now = sighting(numbers_in(line))
      if condition(now) then return now end
    end
  end)
end

local function let_time_pass(seconds)
  local start = game:await("the first tick", function() return player().time end)
  return await_player("time to pass", function(now) return now.time >= start + seconds end)
end

local function await_guard(what, condition)
  game:await(what, function()
    local y = latest "guard"
    return y and condition(y)
  end)
end

local function await_picture(what, condition)
  return game:await(what, function() return condition(game:picture()) end)
end

local function fault_panel(picture) return picture:find(FAULT_PANEL, 200) end

local function await_fault_panel() return await_picture("the fault panel", fault_panel) end

local function await_no_fault_panel()
  await_picture("the fault panel to go", function(picture) return not fault_panel(picture) end)
end

local function times_said(pattern) return select(2, game:stderr():gsub(pattern, "")) end

local function await_said(pattern, times)
  game:await(pattern, function() return times_said(pattern) >= (times or 1) end)
end

local function middle(box) return (box.left + box.right) // 2, (box.top + box.bottom) // 2 end

local SOFTWARE = "SDL_RENDER_DRIVER=software"

local function open_window(arguments, variables)
  game:start("room.lua --scripts mine " .. (arguments or ""), variables or SOFTWARE)
  game:await_window(PANEL)
end

local function play(arguments, variables)
  open_window(arguments, variables)
  let_time_pass(0)
end

describe("the window", function()
  lazy_setup(function() server = desktop.open() end)
  lazy_teardown(function() desktop.close(server) end)
  before_each(function() prepare(server) end)
  after_each(function() game:discard() end)

  it("moves the player while a key is held, and stops it when the key is let go", function()
    play()
    game:xdotool "keydown d"
    local east = await_player("a walk east", function(now) return now.x > 9.5 end)
    assert.near(4.5, east.y, 0.01)
    game:xdotool "keyup d"
    await_player("a stop", function(now) return now.speed == 0 end)
    game:xdotool "keydown Up"
    await_player("a walk north", function(now) return now.y < 3.5 end)
    assert.equal(0, game:close())
    assert.equal("", game:stderr())
  end)

  it("says when ticks cannot keep up, and still answers the keys", function()
    local function says_slow(picture) return picture:above(TOP_BAR):find(WARNING, 1) end
    save_skill "return { update = function() for _ = 1, 800000 do end end }"
    play "--populate subject=60"
    game:xdotool "key equal equal equal equal"
    await_picture("the warning", says_slow)
    game:xdotool "key p"
    await_picture("the warning to go", function(picture) return not says_slow(picture) end)
    assert.equal(0, game:close())
  end)

  it("crouches by a toggle, and sprints out of the crouch", function()
    play()
    game:xdotool "key c"
    await_player("a crouch", function(now) return now.crouching end)
    assert.is_true(let_time_pass(0.3).crouching)
    game:xdotool "keydown Shift_L keydown Left"
    await_player("a sprint", function(now) return now.speed > 4 and not now.crouching end)
    game:xdotool "keyup Left keyup Shift_L"
    await_player("the crouch again", function(now) return now.crouching end)
  end)

  it("throws one brick for one press of Space, and it lands at the cursor", function()
    local pockets = 'return { extends = "player", inventory = { brick = 3 } }'
    game:write("mine/archetypes/thrower.lua", pockets)
    game:write("room.lua", (LEVEL:gsub('archetype = "player"', 'archetype = "thrower"')))
    game:write(
      "mine/archetypes/subject.lua",
      [[
      return { extends = "hunter", skills = { "probe" }, senses = { hearing = { muffle = 0 } } }
    ]]
    )
    save_skill [[
      return {
        update = function(self, agent)
          local heard = agent:interest()
          if heard then print("heard", heard.x, heard.y) end
        end,
      }
    ]]
    play()
    local map = game:picture():find(WALL, 30)
    local metre = (map.bottom - map.top) / 10
    game:point_at(math.floor(map.left + 14 * metre), math.floor(map.top + 7 * metre))
    game:xdotool "key space"
    game:await("the guard to hear it", function() return latest "heard" end)
    local x, y = latest "heard"
    assert.near(14, x, 0.3)
    assert.near(7, y, 0.3)
    assert.equal(2, let_time_pass(0.5).bricks)
  end)

  it("follows a skill as it is rewritten, broken and mended, and never stops", function()
    play()
    save_skill(walker(1))
    await_guard("a walk south", function(y) return y > 5 end)
    assert.equal(1, times_said "reloaded skills/probe%.lua")
    assert.is_nil(fault_panel(game:picture()))

    save_skill(BROKEN_ON_LINE_3)
    await_fault_panel()
    await_guard("the old code to go on", function(y) return y > 7 end)
    local broken = let_time_pass(0.5)
    assert.equal(1, times_said "skills/probe%.lua:3:")

    save_skill(walker(-2))
    await_no_fault_panel()
    await_guard("a walk north", function(y) return y < 4 end)
    assert.is_true(player().time > broken.time)
    assert.equal(0, game:close())
  end)

  it("shows a fault in a running skill once, and exits with 1 while it stands", function()
    play()
    save_skill(FAILS_ON_LINE_3)
    await_fault_panel()
    let_time_pass(3)
    assert.equal(1, game:close())
    assert.equal(1, times_said "skills/probe%.lua:3:[^\n]*guard")
  end)

  it("takes an emptied file for a save in progress, not for an error", function()
    save_skill(walker(0.05))
    play()
    save_skill ""
    let_time_pass(0.5)
    local y = latest "guard"
    await_guard("the old code to go on", function(now) return now > y end)
    assert.is_nil(fault_panel(game:picture()))
    assert.equal("", game:stderr())
  end)

  it("opens on a script that is broken at the start, and plays once it is mended", function()
    save_skill(BROKEN_ON_LINE_3)
    open_window()
    await_fault_panel()
    assert.equal("", game:stdout())
    save_skill(walker(1))
    await_guard("a walk south", function(y) return y > 5 end)
    await_no_fault_panel()
    assert.equal(0, game:close())
    assert.equal(1, times_said "skills/probe%.lua:3:")
  end)

  it("shows an error that is not UTF-8", function()
    save_skill 'return { update = function() error("\\xff\\xe2\\x82 日本語 " .. ("m"):rep(400)) end }'
    play()
    await_fault_panel()
    assert.equal(1, game:close())
  end)

  it("reloads while paused, and then steps one tick at a time", function()
    play()
    -- Keys are handled in order, so the screenshot shows that the pause has taken hold.
    game:xdotool "key p key F12"
    game:await("the screenshot", function() return game:stdout():find "skulk%-001%.png" end)
    local paused, said = player().time, game:stdout()
    save_skill(walker(1))
    await_said "reloaded"
    assert.equal(said, game:stdout())
    assert.truthy(game:picture_file("skulk-001.png"):find(PLAYER, 6))

    -- The observer reports on every sixth tick.
    game:xdotool "key --repeat 12 period key F12"
    game:await("the screenshot", function() return game:stdout():find "skulk%-002%.png" end)
    assert.near(paused + 12 / 60, player().time, 1e-6)
  end)

  it("restarts, but keeps the running world if the level has been broken", function()
    play()
    game:xdotool "keydown a"
    await_player("a walk west", function(now) return now.x < 7 end)
    game:write("room.lua", "return {")
    game:xdotool "keyup a key Return"
    await_said "room%.lua:1:"
    assert.is_true(let_time_pass(0.2).x < 7)
    game:write("room.lua", LEVEL)
    game:xdotool "key Return"
    await_player("the start", function(now) return now.x == 8.5 end)
  end)

  it("opens a panel for the agent that is clicked, until Escape", function()
    local function inspector(picture)
      return picture:color_at(picture.width - 4, picture.height - 130) == PANEL
    end
    play()
    assert.is_false(inspector(game:picture()))
    game:point_at(middle(game:picture():find(GUARD, 6)))
    game:xdotool "click 1"
    await_picture("the inspector", inspector)
    game:xdotool "key Escape"
    await_picture("the inspector to go", function(picture) return not inspector(picture) end)
  end)

  it("pans with a drag, and zooms about the cursor", function()
    local function guard(picture) return picture:find(GUARD, 6) end
    play()
    local before = guard(game:picture())
    local x, y = middle(before)
    game:point_at(600, 300)
    game:xdotool "mousedown 1 mousemove_relative -- -200 50 mouseup 1"
    await_picture("a pan", function(picture) return guard(picture).left == before.left - 200 end)

    game:point_at(x - 200, y + 50)
    game:xdotool "click --repeat 4 4"
    local after = await_picture("a zoom", function(picture)
      local now = guard(picture)
      return now.bottom - now.top > 1.9 * (before.bottom - before.top) and now
    end)
    local zoomed_x, zoomed_y = middle(after)
    assert.near(x - 200, zoomed_x, 8)
    assert.near(y + 50, zoomed_y, 8)
  end)

  -- Mesa leaks, and is unloaded before a leak could be traced to it.
  local renderers = {
    OpenGL = "LSAN_OPTIONS=detect_leaks=0 SDL_RENDER_DRIVER=opengl",
    ["whatever it finds"] = "LSAN_OPTIONS=detect_leaks=0",
    software = SOFTWARE,
  }
  for name, variables in pairs(renderers) do
    it("lays itself out again when resized, drawing with " .. name, function()
      save_skill(FAILS_ON_LINE_3)
      play("", variables)
      for _, size in ipairs { { 640, 420 }, { 1300, 820 } } do
        game:resize(table.unpack(size))
        await_picture("a panel along the new bottom edge", function(picture)
          local panel = fault_panel(picture)
          return picture.width == size[1]
            and panel
            and panel.bottom == size[2] - 110
            and picture:color_at(size[1] - 2, panel.bottom - 2) == FAULT_PANEL
        end)
      end
    end)
  end

  it("draws twice as large at twice the density", function()
    save_skill(FAILS_ON_LINE_3)
    play("", SOFTWARE .. " SKULK_SCALE=2")
    assert.equal(220, game:picture().height - await_fault_panel().bottom)
  end)

  it("takes its density from Xft.dpi, unless SKULK_SCALE gives one", function()
    save_skill(FAILS_ON_LINE_3)
    game:write("resources", "Xft.dpi: 144\n")
    play("", SOFTWARE .. " XENVIRONMENT=resources SKULK_SCALE=")
    assert.equal(165, game:picture().height - await_fault_panel().bottom)
    game:close()
    play("", SOFTWARE .. " XENVIRONMENT=resources")
    assert.equal(110, game:picture().height - await_fault_panel().bottom)
  end)

  it("draws nothing while it is out of sight, and plays on", function()
    local function frames() return times_said "frame\n" end
    play("", SOFTWARE .. " " .. game:preloading "spy")
    game:xdotool("windowunmap --sync " .. game.window)
    let_time_pass(0.6) -- which takes several frames, however slow the machine
    local drawn = frames()
    assert.is_true(drawn > 0)
    let_time_pass(0.3)
    assert.equal(drawn, frames())
    game:xdotool("windowmap " .. game.window)
    game:await("another frame", function() return frames() > drawn end)
  end)

  it("keeps the player's keys from any input method, even after a line has been typed", function()
    play("", SOFTWARE .. " " .. game:preloading "spy")
    game:in_one_frame "key w a s d"
    assert.equal(0, times_said "text\n")
    game:xdotool "key n a Escape"
    local typed = times_said "text\n"
    assert.is_true(typed > 0)
    game:in_one_frame "key w a s d"
    assert.equal(typed, times_said "text\n")
  end)

  describe("while paused", function()
    -- A resting window draws single frames, so two in a row show that it has woken.
    local AWAKE = "frame\nlook\nframe\n"
    -- It draws one every half second, which leaves no time for five slow looks.
    local RESTING = ("look\n"):rep(os.getenv "SKULK_TEST_LAG" and 2 or 5)

    local function await_next(what, pattern)
      game.heard_up_to = game:await(
        what,
        function() return game:stderr():match(pattern .. "()", game.heard_up_to) end
      )
    end

    before_each(function()
      open_window("--at 1", SOFTWARE .. " " .. game:preloading "spy")
      game.heard_up_to = #game:stderr()
      await_next("a rest", RESTING)
    end)

    it("rests, and wakes in the very frame that a key or a saved script comes", function()
      game:xdotool "key F1"
      await_next("the key to wake it", "key\nlook\n" .. AWAKE)
      await_next("a rest", RESTING)
      for speed = 1, 2 do -- the second leaves the same notice up
        save_skill(walker(speed))
        await_next("the script to wake it", "reloaded[^\n]*\n" .. AWAKE)
        await_next("a rest", RESTING)
      end
      save_skill(BROKEN_ON_LINE_3)
      await_next("the fault to wake it", "probe%.lua:3:[^\n]*\n" .. AWAKE)
    end)

    it("rests under a notice that stays up, and still draws now and then", function()
      save_skill ""
      await_next("the notice to wake it", AWAKE)
      await_next("a frame in a rest", RESTING .. "frame\n" .. RESTING)
    end)
  end)

  it("closes by itself when the time is up, leaving a screenshot", function()
    game:start("room.lua --scripts mine --seconds 0.5 --screenshot end.png", SOFTWARE)
    assert.equal(0, game:await_exit())
    assert.near(0.5, player().time, 0.11)
    assert.truthy(game:picture_file("end.png"):find(PLAYER, 6))
  end)
end)

describe("with no display, the viewer", function()
  before_each(function() prepare(nil) end)
  after_each(function() game:discard() end)

  it("plays ten seconds, writes a screenshot and says so", function()
    game:start "room.lua --scripts mine"
    assert.equal(0, game:await_exit())
    assert.near(10, player().time, 0.11)
    assert.matches("No display.*skulk%.png", game:stdout())
    assert.equal("", game:stderr())
    local picture = game:picture_file "skulk.png"
    assert.is_true(picture:find(PLAYER, 6).right < picture:find(GUARD, 6).left)
  end)

  it("draws every bark whole, however close together the speakers stand", function()
    local PAPER = 0xf4f0e4
    game:write(
      "mine/archetypes/subject.lua",
      'return { extends = "hunter", skills = { "probe" }, faction = "survivors" }'
    )
    local chat = 'chat = { earshot = 0.1, lines = { "Nothing ever happens on this side of it." } },'
    game:write("mine/barks.lua", "return {" .. chat .. "}")
    save_skill 'return { enter = function(self, agent) agent:bark "chat" end }'
    local function paper(speakers)
      local spawns = {}
      for i = 1, speakers do
        spawns[i] = ('{ archetype = "subject", x = %g, y = 2.5 },'):format(8 + i * 0.8)
      end
      game:write("room.lua", (LEVEL:gsub('{ archetype = "subject"[^\n]*', table.concat(spawns))))
      game:start "room.lua --scripts mine --seconds 0.5 --screenshot barks.png"
      assert.equal(0, game:await_exit(), game:stderr())
      return game:picture_file("barks.png"):count(PAPER, 1)
    end
    local one = paper(1)
    assert.is_true(one > 1000)
    assert.near(5 * one, paper(5), one / 20)
  end)

  it("does not wait for a broken script", function()
    save_skill(BROKEN_ON_LINE_3)
    game:start "room.lua --scripts mine"
    assert.equal(1, game:await_exit())
    assert.equal(1, times_said "skills/probe%.lua:3:")
  end)

  it("refuses a level that it cannot read", function()
    game:start "nowhere.lua"
    assert.equal(2, game:await_exit())
    assert.matches("nowhere%.lua", game:stderr())
  end)

  it("says when it cannot write the screenshot", function()
    game:start "room.lua --scripts mine --seconds 0.1 --screenshot nowhere/end.png"
    assert.equal(2, game:await_exit())
    assert.matches("nowhere/end%.png", game:stderr())
  end)
end)
