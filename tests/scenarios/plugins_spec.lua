-- Extensions loaded from shared libraries. Their sources are in tests/plugins.
local shell = require "shell"
local skulk = require "skulk"
local support = require "support"

local PLUGINS = shell.build .. "/plugins/"

describe("a plugin", function()
  local folder

  before_each(function()
    folder = support.folder {
      ["level.lua"] = [[
        return { map = "...", spawns = { { archetype = "sum", name = "sum", x = 1.5, y = 0.5 } } }]],
      ["archetypes/sum.lua"] = 'return { extends = "hunter", skills = { "add" } }',
      ["skills/add.lua"] = [[
        local sum = skulk.double(20) + skulk.halve(4)
        return { enter = function(self, agent) agent.memory.sum = agent:id() > 0 and sum end }]],
    }
    shell.expect(0, folder.path, ("cp '%s'*.so ."):format(PLUGINS))
  end)

  for _, first in ipairs { "doubling.so", "linked.so" } do
    it("serves every command that makes a world: " .. first, function()
      local options = " --scripts . --plugin " .. first .. " --plugin ./halving.so"
      for _, command in ipairs {
        "run level.lua --seconds 1 --record run.rec",
        "replay run.rec",
        "check",
        "convert level.lua copy.lua",
        "play level.lua --seconds 0.2",
      } do
        shell.expect(0, folder.path, "skulk " .. command .. options)
      end
      assert.matches("double", shell.expect(1, folder.path, "skulk check --scripts ."))
    end)

    it("serves the Lua module, in a program of its own: " .. first, function()
      folder:write(
        "program",
        ([[
        local skulk, options = require "skulk", { scripts = ".", plugins = { %q, "halving.so" } }
        local world = skulk.restore(skulk.world("level.lua", options):save(), options)
        world:run(1)
        print(world:inspect("sum").memory.sum)]]):format(first)
      )
      assert.equal(42, tonumber(shell.expect(0, folder.path, "lua5.4 program")))
    end)
  end

  it("is loaded once, however often it is named", function()
    local twice = " --plugin doubling.so --plugin halving.so --plugin ./doubling.so"
    assert.matches("no errors", shell.expect(0, folder.path, "skulk check --scripts ." .. twice))
  end)

  it("is refused with the reason", function()
    for file, reason in pairs {
      [PLUGINS .. "missing.so"] = "cannot open the plugin: No such file",
      ["libm.so.6"] = "cannot open the plugin: No such file",
      [folder.path .. "/level.lua"] = "cannot load the plugin: ",
      [shell.build .. "/libskulk-import.so"] = "this is not a plugin. It must export",
      [PLUGINS .. "empty.so"] = "skulk_plugin() gave NULL",
    } do
      local said = shell.expect(2, folder.path, ("skulk run level.lua --plugin '%s'"):format(file))
      assert.matches(file .. ": " .. reason, said, 1, true)
      assert.error_matches(
        function() skulk.world({ map = "." }, { plugins = { file } }) end,
        reason,
        1,
        true
      )
    end
    assert.error_matches(
      function() skulk.world({ map = "." }, { plugins = { 7 } }) end,
      "must be a list"
    )
  end)
end)
