-- Rewinds, edits and meddles in the real window, and reads the results from the console.
local desktop = require "desktop"

-- From runtime/tools/viewer/ui/palette.h.
local PANEL, GUARD, SLIDER, GHOST = 0x181c23, 0xeba43a, 0x5cb8f0, 0xd9c8ff

local LEVEL = [=[
return {
  map = [[
########################
#......................#
#......................#
#...........#..........#
#...........#..........#
#...........#..........#
#......................#
########################
]],
  script = "race",
  spawns = {
    { archetype = "player", name = "player", x = 2.5, y = 1.5 },
    { archetype = "dummy", name = "guard", x = 14.5, y = 4.5 },
  },
}
]=]

local RACE = [[
return {
  update = function(self, level)
    local guard = level:agent "guard"
    if level.memory.outcome or level:agent("player"):position() < 9 then return end
    level.memory.outcome = guard.memory.awake and "caught" or "escaped"
    level:finish(level.memory.outcome)
    print("outcome " .. level.memory.outcome)
  end,
}]]

local function watch(awake)
  return ([[
return {
  params = { range = { default = 10, min = 0, max = 20, doc = "Metres" } },
  enter = function() print "begun" end,
  update = function(self, agent)
    agent.memory.awake = %s
    agent:crouch(agent.memory.awake)
  end,
}]]):format(awake)
end

local server, game

local function play(arguments)
  game:start((arguments or "room.lua") .. " --scripts mine", "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
end

local function enter(key, text)
  game:xdotool("key " .. key)
  game:xdotool(("type -- '%s'"):format(text))
  game:xdotool "key Return"
end

local function ask(code)
  enter("grave", code)
  game:await_line("> " .. code:gsub("%p", "%%%0"))
  game:xdotool "key Escape"
  return game:await_line "([^\n]+)"
end

local function run_to_the_end()
  game:await_line "begun"
  game:xdotool "keydown d"
  local outcome = game:await_line "outcome (%a+)"
  game:xdotool "keyup d"
  return outcome
end

local function centre(box) return (box.left + box.right) // 2, (box.top + box.bottom) // 2 end

local function find_guard() return game:picture():above(-120):find(GUARD, 6) end

describe("the timeline in the window", function()
  lazy_setup(function() server = desktop.open() end)
  lazy_teardown(function() desktop.close(server) end)

  before_each(function()
    game = desktop.playtest(server)
    game:write("room.lua", LEVEL)
    game:write("mine/levels/race.lua", RACE)
    game:write("mine/skills/act.lua", watch(false))
    game:write(
      "mine/archetypes/dummy.lua",
      'return { extends = "hunter", skills = { "act", "stand" } }'
    )
  end)

  after_each(function() game:discard() end)

  it("goes through the whole loop: play, rewind, edit, and see another outcome", function()
    play "room.lua --record test.rec"
    assert.equal("escaped", run_to_the_end())
    game:xdotool "key Home period period"
    assert.equal("2", ask "math.floor(skulk.time() * 60 + 0.5)")
    game:write("mine/skills/act.lua", watch(true))
    assert.equal("caught", game:await_line "outcome (%a+)")
    game:await_line "The replay has ended"
    game:await("the departure", function() return game:picture():below(-110):find(GHOST, 1) end)
    assert.equal(0, game:close())

    local world <close> = require("skulk").world(game.folder .. "/test.rec")
    world:seek(world:history().last)
    assert.equal("caught", world:outcome())
  end)

  it("scrubs with the mouse, jumps to a note, and goes round a loop", function()
    play()
    run_to_the_end()
    enter("n", "too easy")
    game:point_at(232, 700)
    game:xdotool "click 1"
    assert.equal("true", ask "level.memory.outcome == nil")
    game:xdotool "key bracketright"
    assert.equal('"escaped"', ask "level.memory.outcome")
    game:xdotool "key l plus plus"
    game:await_line "outcome escaped"
    game:await_line "outcome escaped"
  end)

  it("tunes a skill's param and the range of sight with sliders, and writes them", function()
    -- The first slider is under the tabs, which are of the same colour.
    local function drag_first_slider(to)
      local slider = game:await(
        "the slider",
        function() return game:picture():below(385):above(60):find(SLIDER, 25) end
      )
      game:point_at(slider.right - 10, 385 + slider.top + 3)
      game:xdotool "mousedown 1"
      game:point_at(to, 515)
      game:xdotool "mouseup 1"
    end
    play "room.lua --at 1 --watch guard"
    game:press(1190, 242)
    game:await("the params", function() return game:picture():color_at(925, 275) == SLIDER end)
    drag_first_slider(1275)
    assert.equal("20", ask "self.params.range")
    game:point_at(1225, 282)
    game:xdotool "click 1"
    game:await("the senses", function() return game:picture():color_at(1212, 275) == SLIDER end)
    drag_first_slider(900)
    game:xdotool "key F6"
    game:await_line "Wrote mine/tuning.lua"
    assert.same(
      { dummy = { act = { range = 20 }, senses = { sight = { range = 0 } } } },
      dofile(game.folder .. "/mine/tuning.lua")
    )
  end)

  it("drags, spawns, forces a skill, and goes back to a quick save", function()
    play "room.lua --at 1 --watch guard --pause-on stand"
    game:xdotool "key F5"
    game:await_line "Wrote skulk%-quick.save"
    local x, y = centre(game:picture():above(-120):below(150):find(GUARD, 6))
    game:point_at(x, y + 150)
    game:xdotool "mousedown 1"
    game:point_at(x + 110, y + 150)
    game:xdotool "mouseup 1"
    assert.equal("true", ask "agent:position() > 16")
    game:point_at(1240, 294)
    game:await("the button", function() return game:picture():color_at(1222, 294) ~= PANEL end)
    game:xdotool "click 1 key p"
    game:await_line "Paused: guard entered stand"
    game:point_at(300, 380)
    enter("y", "clicker")
    assert.equal('"clicker"', ask "agent.archetype")
    game:xdotool "key F9"
    game:await_line "Loaded"
    assert.equal("14.5", ask '(level:agent("guard"):position())')
  end)

  it(
    "takes all that is typed in the frame that opens a line, but for the key that opens it",
    function()
      play "room.lua --at 1"
      game:point_at(300, 380)
      game:in_one_frame("type yclicker", "key Return grave", "type agent.archetype", "key Return")
      assert.equal("clicker", game:await_line '"(%a+)"')
    end
  )

  it("steps and restarts before it takes the next key of the same frame", function()
    local TICK = "type 'math.floor(skulk.time()*60+0.5)'"
    play "room.lua --at 1"
    game:in_one_frame("key period period grave", TICK, "key Return Escape")
    assert.equal("62", game:await_line "(%d+)")
    game:in_one_frame("key Return period grave", TICK, "key Return Escape")
    assert.equal("1", game:await_line "(%d+)")
  end)

  it("runs a long paste whole, and says so of one that is too long to run", function()
    game:start(
      "room.lua --scripts mine --at 1",
      "SDL_RENDER_DRIVER=software " .. game:preloading "spy"
    )
    game:await_window(PANEL)
    game:write("clipboard", ("#[[%s]]\r\n+ 1\r\n"):format(("é"):rep(10000)))
    game:xdotool "key grave ctrl+v Return"
    game:await_line "20001"
    game:write("clipboard", ("x"):rep(100000))
    game:xdotool "key ctrl+v Return"
    game:await_line "give code of at most"
  end)

  it("keeps the reasons through a reload while paused, and says how old they are", function()
    local function napping(why)
      game:write(
        "mine/skills/nap.lua",
        ('return { can_run = function() return false, "%s" end }'):format(why)
      )
    end
    -- Whether the first skill has words beside it, and whether a warning is below the skills.
    local function panel()
      local picture, reason, warning = game:picture(), 0, false
      for x = 1040, 1200 do
        reason = reason + (picture:color_at(x, 275) == PANEL and 0 or 1)
        for y = 328, 353 do
          warning = warning
            or picture:color_at(x, y) >> 16 > 0xc0 and picture:color_at(x, y) & 0xff < 0x70
        end
      end
      return reason, warning
    end
    napping "tired"
    game:write(
      "mine/archetypes/dummy.lua",
      'return { extends = "hunter", skills = { "nap", "act", "stand" } }'
    )
    play "room.lua --at 1 --watch guard"
    local short, warned = panel()
    assert.is_true(short > 0 and not warned)
    napping "wide awake, and has been for some hours"
    game:await("the warning", function() return select(2, panel()) end)
    assert.near(short, panel(), 4)
    game:xdotool "key --repeat 6 period"
    game:await("the new reason", function()
      local reason, warning = panel()
      return reason > 3 * short and not warning
    end)
  end)

  it("hides an enemy that the player cannot see, in the player's view", function()
    play "room.lua --at 1"
    game:await("the guard", find_guard)
    game:xdotool "key o"
    game:await("the guard to go", function() return not find_guard() end)
  end)

  it("keeps the player from harm and from sight, and restarts it from the cursor", function()
    game:write("mine/archetypes/dummy.lua", 'return { extends = "hunter" }')
    play "room.lua --at 0"
    game:point_at(1000, 380)
    game:xdotool "key j"
    assert.equal("true", ask 'level:agent("player"):position() > 15')
    game:xdotool "key i u F8"
    local recording = game:await_line "Wrote (%S+rec)"
    local world <close> = require("skulk").world(game.folder .. "/" .. recording)
    world:damage("player", 50)
    world:run(5)
    assert.same({ 100, 0 }, { world:inspect("player").health, world:inspect("guard").awareness })
  end)

  it("writes over nothing of the user's, and exits with 2 if a key could not write", function()
    local taken = { "t-2.rec", "skulk-001.save", "skulk-quick.save" }
    for _, name in ipairs(taken) do
      game:write(name, "mine")
    end
    play "room.lua --record t.rec"
    game:xdotool "key F5 F7 Return"
    game:await_line "Wrote skulk%-002_spec.lua"
    game:await_line "Recording in t%-3.rec"
    assert.equal(2, game:close())
    assert.matches("skulk%-quick.save: is not a save", game:stderr())
    for _, name in ipairs(taken) do
      assert.equal("mine", game.read(game.folder .. "/" .. name))
    end
  end)

  it("writes a scenario that passes, with the inputs that followed", function()
    play()
    run_to_the_end()
    game:xdotool "key Home Tab F7"
    local spec = game:await_line "Wrote (%S+_spec.lua)"
    local text = game.read(game.folder .. "/" .. spec)
    game:write(spec, text:gsub("%-%- Say what[^\n]*", 'assert.equal("escaped", world:outcome())'))
    local busted =
      assert(io.popen(("cd %s; lua5.4 $(command -v busted) %s"):format(game.folder, spec)))
    assert.matches("1 success / 0 failures / 0 errors", busted:read "a")
    busted:close()
  end)
end)
