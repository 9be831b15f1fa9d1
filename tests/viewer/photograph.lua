-- Usage: lua5.4 tests/viewer/photograph.lua inspector RECORDING PICTURE, or editor LEVEL PICTURE,
-- or window LEVEL PICTURE, or loop FOLDER ANIMATION.
-- Takes those of the manual's pictures that need the real window.
package.path = "tests/viewer/?.lua;" .. package.path
local desktop = require "desktop"

local PANEL = 0x181c23

local scenes = {}

-- What a newcomer sees, with the whole map in view.
function scenes.window(game, level, picture)
  game:start(level .. " --at 5", "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  game:xdotool "key m sleep 2 key F12"
  local taken = game.folder .. "/" .. game:await_line "Wrote (%S+)"
  assert(os.execute(("convert %s -strip %s"):format(taken, picture)))
end

-- Four of its pages, side by side.
function scenes.inspector(game, recording, picture)
  game:start(("%s --at 14 --watch terrace"):format(recording), "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  local pages = {}
  for i, keys in ipairs { "", "k", "k k k", "k" } do
    game:xdotool(("key %s F12"):format(keys))
    pages[i] = game.folder .. "/" .. game:await_line "Wrote (%S+)"
  end
  local join = "convert %s -crop 384x618+896+72 +repage +append -strip %s"
  assert(os.execute(join:format(table.concat(pages, " "), picture)))
end

function scenes.editor(game, level, picture)
  game:start(level, "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  game:xdotool "key F10 m sleep 3"
  game:point_at(542, 380)
  game:xdotool "click 1 key Tab Tab Tab Tab Tab sleep 2 key F12"
  local taken = game.folder .. "/" .. game:await_line "Wrote (%S+)"
  assert(os.execute(("convert %s -strip %s"):format(taken, picture)))
end

-- The whole loop. Time is stepped, so that the frames do not depend on the machine's speed.
function scenes.loop(game, folder, animation)
  local WIDTH, HEIGHT, ABOVE, BELOW, RULER = 900, 388, 72, 40, 400
  local frames = {}
  local function shoot(caption, count, hundredths, orders, drawing)
    for _ = 1, count do
      game:xdotool((orders or "") .. " sleep 0.3")
      local file = ("%s/%03d.ppm"):format(game.folder, #frames)
      local grab = "DISPLAY=%s import -silent -window %s -depth 8 -crop %dx%d+0+%d +repage %s"
      assert(os.execute(grab:format(game.display, game.window, WIDTH, HEIGHT, ABOVE, file)))
      local frame = "-delay %d '(' %s -splice 0x40 -annotate +16+26 '%s' %s ')'"
      frames[#frames + 1] = frame:format(hundredths, file, caption, drawing or "")
    end
  end
  local NINE_TICKS = "key" .. (" period"):rep(9)

  assert(os.execute(("cp -r %s %s/mine"):format(folder, game.folder)))
  local arguments = "mine/level.lua --scripts mine --bot stroll --at 0.9 --watch guard --show sight"
  game:start(arguments, "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  game:resize(WIDTH, ABOVE + HEIGHT + BELOW)
  game:xdotool "key m minus minus minus sleep 2"
  shoot("1  A guard sees a thief, and walks on", 26, 15, NINE_TICKS)
  game:point_at(331, RULER)
  game:xdotool "mousedown 1"
  shoot("2  Drag time back", 8, 15, "mousemove_relative -- -7 0")
  local RING = "-draw 'fill none stroke #f2e268 stroke-width 2 roundrectangle 530,250 884,272 5,5'"
  shoot("3  Read why it made no arrest", 1, 280, "mouseup 1 mousemove 2 2", RING)
  shoot("4  Fix arrest.lua, and save:   range = 2   →   range = 9", 1, 220, "", RING)
  local skill = "mine/skills/arrest.lua"
  game:write(skill, (game.read(game.folder .. "/" .. skill):gsub("range = 2", "range = 9")))
  game:await("the reload", function() return game:stderr():find "reloaded" end)
  local again = "5  The same moment plays again. The ghost is the old run"
  shoot(again, 14, 15, NINE_TICKS)
  shoot(again, 1, 220)

  local encode = "convert -background '#0b0d11' -fill white -font DejaVu-Sans-Bold -pointsize 17 %s"
    .. " +dither -colors 96 +map -loop 0 -fuzz 3%% -layers Optimize %s"
  assert(os.execute(encode:format(table.concat(frames, " "), animation)))
end

local server = desktop.open()
local game = desktop.playtest(server)
local drawn, why = pcall(scenes[arg[1]], game, arg[2], arg[3])
game:discard()
desktop.close(server)
assert(drawn, why)
