-- Games in C that have another Lua beside Skulk's.
local shell = require "shell"

local LUAJIT = "-l:libluajit-5.1.so.2"
local SHARED = ("-L'%s' -Wl,-rpath,'%s' -lskulk"):format(shell.build, shell.build)
local STATIC = ("'%s/libskulk.a'"):format(shell.build)

local SCRIPT = [[
local function fill(entry, key)
  entry[key] = #key
  return entry
end

return {
  update = function(self)
    local made = skulk.map(50, fill)
    assert(not pcall(skulk.map, "many") and not pcall(skulk.map, 1, error))
    self.sum = (self.sum or 0) + made[50]["key 50"]
  end,
}]]

describe("a game with another Lua", function()
  local folder

  local function write(name, text)
    local file <close> = assert(io.open(folder .. "/" .. name, "w"))
    file:write(text)
  end

  local function play(status, libraries, arguments)
    local objects = shell.build .. "/objects/tests/"
    local link = "cc -o %s/game '%slove/game.c.o' '%splugins/mapping.c.o' -Wl,--no-as-needed %s -lm"
    shell.expect(0, ".", link:format(folder, objects, objects, libraries))
    return shell.expect(status, ".", ("%s/game %s/mine %s"):format(folder, folder, arguments))
  end

  local function native_hash(arguments)
    local command = ("skulk run %s --scripts %s/mine --seconds 10 --json"):format(arguments, folder)
    return shell.expect(0, ".", command):match '"hash": *"(%x+)"' .. "\n"
  end

  local extended

  setup(function()
    folder = shell.expect(0, ".", "mktemp -d"):match "%S+"
    shell.expect(0, folder, "mkdir -p mine/levels")
    write("mine/levels/mapping.lua", SCRIPT)
    write("level.lua", "return { map = '...', script = 'mapping' }")
    extended = folder .. "/level.lua extended"
  end)

  teardown(function() shell.expect(0, ".", "rm -r " .. folder) end)

  it("plays as the program does, with LuaJIT's names first", function()
    local hash = play(0, LUAJIT .. " " .. SHARED .. " -llua5.4", "levels/depot.lua")
    assert.equal(native_hash "levels/depot.lua", hash)
  end)

  it("runs an extension that calls the system's Lua 5.4, as the program runs it", function()
    local plugin = ("%s/level.lua --plugin '%s/plugins/mapping.so'"):format(folder, shell.build)
    local hash = native_hash(plugin)
    for _, skulk in ipairs { SHARED, STATIC } do
      assert.equal(hash, play(0, skulk .. " -llua5.4 " .. LUAJIT, extended))
    end
    assert.equal(hash, play(0, SHARED .. " -l:liblua5.4.a", extended))
  end)

  it("is told that its extension would call LuaJIT", function()
    local message = play(1, SHARED .. " " .. LUAJIT .. " -llua5.4", extended)
    assert.matches('the extension "mapping" needs Lua 5.4, but its calls would go', message)
  end)

  it("is told that its extension would call another release of 5.4", function()
    write("release.c", 'const char lua_ident[] = "$LuaVersion: Lua 5.4.0";')
    local message = play(1, ("%s/release.c %s -llua5.4"):format(folder, SHARED), extended)
    assert.matches('the extension "mapping" would call this program\'s Lua, which is not', message)
  end)

  it("is told when the static library has been linked to LuaJIT", function()
    local message = play(1, STATIC .. " " .. LUAJIT .. " -llua5.4", "levels/depot.lua")
    assert.matches("Skulk needs Lua 5.4, but another Lua in this program", message)
  end)

  it("is told when the static library has been linked to a later Lua", function()
    write("later.c", "double lua_version(void *L) { return 505; }")
    local message = play(1, ("%s/later.c %s -llua5.4"):format(folder, STATIC), "levels/depot.lua")
    assert.matches("Skulk needs Lua 5.4", message)
  end)
end)
