-- The examples that are written in C, run as their comments say.
local shell = require "shell"
local support = require "support"

local EXAMPLES = shell.build .. "/examples/"

describe("the example", function()
  local scratch

  before_each(function() scratch = support.folder {} end)

  it("smallest has its guard speak and catch the player, in under 60 lines", function()
    local output = shell.expect(0, scratch.path, EXAMPLES .. "smallest")
    assert.matches('^"%u[^\n]+"\n', output)
    assert.matches("\nCaught after 1%d%.%d m\n$", output)
    local lines = shell.expect(0, ".", "wc -l < docs/examples/smallest/smallest.c")
    assert.is_true(tonumber(lines) < 60)
  end)

  it("game moves and hurts its own bodies, and its recording plays without it", function()
    local recording = scratch.path .. "/demo.rec"
    local output = shell.expect(0, "docs/examples/game", EXAMPLES .. "game --demo " .. recording)
    assert.matches("Shot.\n$", output)
    assert.matches("the same as recorded", shell.expect(0, scratch.path, "skulk replay demo.rec"))
    local summary = shell.expect(0, scratch.path, "skulk run demo.rec --seconds 10")
    assert.matches("stretch %d", summary)

    local world, vaults = require("skulk").world(recording), 0
    world:run(10)
    for _, event in ipairs(world:events()) do
      assert.not_equal("glitch", event.kind)
      if event.kind == "crossed" and event.detail == "vault" then vaults = vaults + 1 end
    end
    assert.is_true(vaults > 0)
  end)

  describe("smell", function()
    local RUN = "skulk run level.lua --scripts . --plugin " .. EXAMPLES .. "smell.so "

    it(
      "lets a blind and deaf dog catch the fugitive",
      function() assert.matches("outcome +caught", shell.expect(0, "docs/examples/smell", RUN)) end
    )

    it("is all that the dog goes by", function()
      local scentless = support.folder {
        ["archetypes/fugitive.lua"] = [[
          return { extends = "player", skills = { "patrol" }, params = { patrol = { speed = 3 } } }]],
      }
      local command = RUN .. "--seconds 40 --scripts " .. scentless.path
      assert.not_matches("caught", shell.expect(0, "docs/examples/smell", command))
    end)

    it("is recorded, so that a replay has the same trail", function()
      local recording = scratch.path .. "/hunt.rec"
      shell.expect(0, "docs/examples/smell", RUN .. "--record " .. recording)
      local replay = "skulk replay hunt.rec --plugin " .. EXAMPLES .. "smell.so"
      assert.matches("the same as recorded", shell.expect(0, scratch.path, replay))
    end)
  end)
end)
