local skulk = require "skulk"

describe("the sentry", function()
  it("stops to listen to a brick, and then goes to look", function()
    local world <close> = skulk.world("level.lua", { scripts = { "." } })
    local function sentry() return world:inspect "sentry" end

    world:run(1)
    assert.are.equal("patrol", sentry().skill)

    world:noise("brick", 20.5, 7.5)
    world:run(1)
    assert.are.equal("listen", sentry().skill)

    world:run(4)
    assert.are.equal("investigate", sentry().skill)
    assert.are.same({}, world:errors())
  end)
end)
