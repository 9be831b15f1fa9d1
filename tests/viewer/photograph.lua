-- Usage: lua5.4 tests/viewer/photograph.lua inspector RECORDING PICTURE, or editor LEVEL PICTURE
-- Takes those of the manual's pictures that need the real window.
package.path = "tests/viewer/?.lua;" .. package.path
local desktop = require "desktop"

local PANEL = 0x181c23

local scenes = {}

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

local server = desktop.open()
local game = desktop.playtest(server)
local drawn, why = pcall(scenes[arg[1]], game, arg[2], arg[3])
game:discard()
desktop.close(server)
assert(drawn, why)
