-- Usage: portability.lua SECONDS
-- Has a bot play every stock level from inside a .love, and compares that with the program's run.
package.path = "tests/love/?.lua;tests/scenarios/?.lua;" .. package.path
local json = require "dkjson"
local new_game = require "packing"
local shell = require "shell"

local MAIN = [[
local skulk = require "skulk"
function love.load(arguments)
  local world = skulk.world(arguments[1], { seed = 3 })
  local ticks = tonumber(arguments[2])
  world:player():set_bot "fight"
  world:record "run.rec"
  for tick = 1, ticks do
    world:step()
    if tick == tonumber(arguments[3]) then world:save_file "run.save" end
  end
  print(world:hash())
  love.event.quit()
end]]

local function program(format, ...)
  local output = shell.expect(0, ".", "skulk " .. format:format(...) .. " --json 2>/dev/null")
  return assert(json.decode(output))
end

local game <close> = new_game(MAIN)
game:copy("levels", "levels")
game:copy(("'%s/libskulk-import.so'"):format(shell.build), "skulk")
game:pack()
io.write((shell.expect(0, ".", "love --version")))

local failed = false
for level in shell.expect(0, ".", "ls levels/*.lua levels/*/*.tmx"):gmatch "[^\n]+" do
  local native = program("run %s --seed 3 --bot fight --seconds %s", level, arg[1])
  local halfway = native.ticks // 2
  local status, output = game:run(("%s %d %d"):format(level, native.ticks, halfway))
  assert(status == 0, output)
  local hashes = {
    { "in LÖVE", output:match "(%x+)\n$" },
    {
      "its save",
      program("run %s/run.save --seconds %f", game.saves, (native.ticks - halfway) / 60).hash,
    },
    { "its recording", program("replay %s/run.rec", game.saves).hash },
  }
  io.write(("%-28s %5d ticks  %s"):format(level, native.ticks, native.hash))
  for _, each in ipairs(hashes) do
    io.write("  ", each[1], ": ", each[2] == native.hash and "same" or tostring(each[2]))
    failed = failed or each[2] ~= native.hash
  end
  print()
end
assert(not failed, "LÖVE and the program disagree")
