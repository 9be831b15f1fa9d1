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
    local replayed = shell.expect(0, scratch.path, "skulk replay demo.rec --json")
    assert.equal(assert(output:match "the hash is (%x+)"), replayed:match '"hash": ?"(%x+)"')
    local summary = shell.expect(0, scratch.path, "skulk run demo.rec --seconds 10")
    assert.matches("stretch %d", summary)
    assert.matches("blackout %d", summary)

    local world, vaults = require("skulk").world(recording), 0
    world:run(10)
    for _, event in ipairs(world:events()) do
      assert.not_equal("glitch", event.kind)
      if event.kind == "crossed" and event.detail == "vault" then vaults = vaults + 1 end
    end
    assert.is_true(vaults > 0)
  end)

  it("game plays the same at any frame rate", function()
    local function demo(fps)
      return shell.expect(0, "docs/examples/game", EXAMPLES .. "game --demo --fps " .. fps)
    end
    local slow = demo(7)
    assert.matches("the hash is %x+", slow)
    assert.equal(slow, demo(144))
  end)

  it(
    "game's recording, under scripts that ask something new, says that it cannot answer",
    function()
      shell.expect(
        0,
        "docs/examples/game",
        EXAMPLES .. "game --demo " .. scratch.path .. "/demo.rec"
      )
      local replay = "skulk replay " .. scratch.path .. "/demo.rec --scripts docs/examples/game "
      local function under(question)
        local edit = support.folder {
          ["skills/blackout.lua"] = ([[
          local function is_dark() return skulk.ask "%s" == false end
          return { calm = true, still = true, senses = { sight = 0.3 }, can_run = is_dark,
            keep_running = is_dark, start = "wait",
            states = { wait = { enter = function(_, agent) agent:crouch() end } } }]]):format(
            question
          ),
        }
        return replay .. "--scripts " .. edit.path .. " 2>&1"
      end
      local same = shell.expect(0, ".", under "power")
      assert.matches("the same as recorded", same)
      assert.not_matches("no answer", same)
      local other = shell.expect(1, ".", under "lights")
      assert.matches('the game was asked "lights", and the recording has no answer', other)
      assert.matches("departs at tick 3%d%d", other)
    end
  )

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
