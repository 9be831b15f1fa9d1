-- What a busy agent is not told of, and what it is not asked again.
local faulting = require "faulting"
local support = require "support"

describe("a skill that ignores", function()
  ---The disturbances that a guard notices in two seconds, by kind.
  local function noticed(ignores, other, act)
    other.name, other.x, other.y = "other", other.x or 2.5, 4.5
    local world = support.world({
      map = support.room(20, 8),
      spawns = { { archetype = "busy", name = "guard", x = 6.5, y = 4.5, facing = 0 }, other },
    }, {
      ["archetypes/busy.lua"] = 'return { faction = "hunters", skills = { "work" } }',
      ["archetypes/extra.lua"] = 'return { skills = { "idle" } }',
      ["skills/work.lua"] = ([[return {
        senses = { combat = true, ignores = { %s } },
        on = { interest = function(_, agent, event)
          agent.memory[event.detail] = (agent.memory[event.detail] or 0) + 1
          agent:dismiss_interest()
        end },
      }]]):format(ignores),
    })
    world:step(1)
    if act then world:console(act, "other") end
    world:run(2)
    assert.same({}, world:errors())
    return world:inspect("guard").memory
  end

  local function extra(faction, x) return { archetype = "extra", faction = faction, x = x } end
  local SHOUT = 'agent:noise "shout"'

  it("allies is not disturbed by one's noise, but is by anybody else's", function()
    assert.equal(1, noticed("", extra "hunters", SHOUT).shout)
    assert.is_nil(noticed("allies = true", extra "hunters", SHOUT).shout)
    assert.equal(1, noticed("allies = true", extra "survivors", SHOUT).shout)
    assert.equal(1, noticed("allies = true", extra "neutral", SHOUT).shout)
  end)

  it("the spotted is disturbed by the first glimpse of an enemy, and then no more", function()
    assert.is_true(noticed("", extra("survivors", 12.5)).sighting > 15)
    local glimpses = noticed("spotted = true", extra("survivors", 12.5)).sighting
    assert.is_true(glimpses >= 1 and glimpses <= 3)
  end)
end)

describe("a monitor that says to carry on", function()
  local CALM = "return { on = { ping = function(_, agent) agent:carry_on() end } }"

  ---Whether "work" starts in the tick of an event. The agent thinks once a second.
  local function starts_at_once(work, first, second)
    local world = faulting.start(
      ("return { %s can_run = function(_, agent) return agent.memory.on end }"):format(work),
      {
        files = {
          ["archetypes/probe.lua"] = [[return { think_rate = 1, skills = { "work", "rest" },
            monitors = { "first", "second" } }]],
          ["behaviors/first.lua"] = first,
          ["behaviors/second.lua"] = second or "return {}",
        },
      }
    )
    world:step(10)
    world:console("agent.memory.on = true", "a")
    world:send("a", "ping")
    world:step(1)
    local at_once = world:inspect("a").skill == "work"
    world:run(1)
    assert.same({}, world:errors())
    assert.equal("work", world:inspect("a").skill)
    return at_once
  end

  it("puts off the choice of a skill until the next think", function()
    assert.is_true(starts_at_once("", "return {}"))
    assert.is_false(starts_at_once("", CALM))
    assert.is_false(starts_at_once("", CALM, CALM))
  end)

  it("does not speak for another monitor, or for a skill that the event wakes", function()
    local other = "return { on = { ping = function() end } }"
    assert.is_true(starts_at_once("", CALM, other))
    assert.is_true(starts_at_once("", other, CALM))
    assert.is_true(starts_at_once("wake_on = { 'ping' },", CALM))
  end)
end)
