-- Packs games as .love files, and runs them in the real LÖVE.
local shell = require "shell"

local Game = {}
Game.__index = Game

-- LÖVE would show an error in its window, and wait.
local CONF = [[
function love.errorhandler(message) print(message) os.exit(1) end
function love.conf(settings)
  settings.identity = "test"
  for _, module in ipairs { "audio", "graphics", "joystick", "window" } do
    settings.modules[module] = false
  end
end]]

function Game:write(name, text)
  shell.expect(0, self.source, ("mkdir -p \"$(dirname '%s')\""):format(name))
  local file <close> = assert(io.open(self.source .. "/" .. name, "w"))
  file:write(text)
end

function Game:copy(from, to)
  shell.expect(0, ".", ("cp -RL %s '%s/%s'"):format(from, self.source, to))
end

---Zips it, and puts the library beside it, as a game is shipped.
function Game:pack()
  shell.expect(0, self.source, "mv skulk/libskulk* .. && zip -qr ../game.love .")
  self.path = self.folder .. "/game.love"
end

---Gives the exit status and the output. `under` is a command that runs LÖVE.
function Game:run(arguments, under)
  local command = "env -u LD_LIBRARY_PATH XDG_DATA_HOME='%s' timeout 300 %s love '%s' %s"
  return shell.run("/", command:format(self.folder, under or "", self.path, arguments or ""))
end

function Game:__close() shell.expect(0, ".", ("rm -r '%s'"):format(self.folder)) end

---A game with no window, which has the binding, and whose main.lua is this.
return function(main)
  local folder = shell.expect(0, ".", "mktemp -d"):match "[^\n]+"
  local game = setmetatable({ folder = folder, source = folder .. "/my game" }, Game)
  game.path, game.saves = game.source, folder .. "/love/test"
  shell.expect(0, folder, "mkdir 'my game'")
  game:write("conf.lua", CONF)
  game:write("main.lua", main)
  game:copy(("'%s/love/skulk'"):format(shell.build), "skulk")
  return game
end
