-- Usage: lua5.4 tests/viewer/photograph.lua RECORDING PICTURE
-- Turns the inspector's pages in the real window, and sets four of them side by side.
package.path = "tests/viewer/?.lua;" .. package.path
local desktop = require "desktop"

local PANEL = 0x181c23

local server = desktop.open()
local game = desktop.playtest(server)
local drawn, why = pcall(function()
  game:start(("%s --at 14 --watch terrace"):format(arg[1]), "SDL_RENDER_DRIVER=software")
  game:await_window(PANEL)
  local pages = {}
  for i, keys in ipairs { "", "k", "k k k", "k" } do
    game:xdotool(("key %s F12"):format(keys))
    pages[i] = game.folder .. "/" .. game:await_line "Wrote (%S+)"
  end
  local join = "convert %s -crop 384x618+896+72 +repage +append -strip %s"
  assert(os.execute(join:format(table.concat(pages, " "), arg[2])))
end)
game:discard()
desktop.close(server)
assert(drawn, why)
