-- Going back, and running on from the past under other scripts.
local skulk = require "skulk"
local support = require "support"

local LEVEL = {
  map = support.room(40, 12),
  spawns = {
    { archetype = "player", name = "player", x = 2.5, y = 2.5 },
    { archetype = "dummy", name = "dummy", x = 35.5, y = 9.5 },
  },
}

local function act(step, more)
  return ([[
return {
  params = { step = %d },
  update = function(self, agent)
    agent.memory.total = (agent.memory.total or 0) + self.params.step
    %s
  end,
}]]):format(step, more or "")
end

local function counting(options)
  return support.world(LEVEL, {
    ["archetypes/dummy.lua"] = 'return { extends = "hunter", skills = { "act", "stand" } }',
    ["skills/act.lua"] = act(1),
  }, options)
end

local function total(world) return world:inspect("dummy").memory.total end

-- The player walks right for two seconds, and then down for two.
local function walk(world)
  world:input("player", { move_x = 1 })
  world:run(2)
  world:input("player", { move_y = 1 })
  world:run(2)
  return world:inspect "player"
end

local function markers_of(world, kind)
  local found = {}
  for _, marker in ipairs(world:markers()) do
    if marker.kind == kind then found[#found + 1] = marker end
  end
  return found
end

describe("seeking", function()
  it(
    "gives the original hash anywhere in ten minutes of the showcase, reloads and all #repetitive",
    function()
      local folder = support.folder {}
      local world <close> = skulk.world(
        "levels/showcase.lua",
        { scripts = folder.path, bot = "wander", params = { damage = 0.02 } }
      )
      math.randomseed(5)
      local hashes, ticks = {}, {}
      for i = 1, 40 do
        world:step(i * 900 - math.random(899) - world:tick())
        ticks[i], hashes[i] = world:tick(), world:hash()
        if i % 5 == 0 then
          local tuning = "return { hunter = { investigate = { look_time = %d } } }"
          folder:write("tuning.lua", tuning:format(i // 5))
          assert(world:reload())
        end
        if i % 3 == 0 then world:noise("brick", math.random(5, 40), math.random(5, 25)) end
      end
      world:step(36000 - world:tick())
      assert.equal(8, #markers_of(world, "reload"))
      for i = 1, 40 do
        local pick = i * 17 % 40 + 1
        world:seek(ticks[pick])
        assert.equal(hashes[pick], world:hash(), "tick " .. ticks[pick])
      end
    end
  )

  it("shows the past under the scripts of that time, and keeps the future", function()
    local world, folder = counting()
    world:run(3)
    folder:write("skills/act.lua", act(100))
    assert(world:reload())
    world:run(3)
    local last = world:hash()
    world:rewind(5)
    assert.equal(10, total(world))
    world:seek(360)
    assert.equal(last, world:hash())
  end)

  it("leaves the host's own queries working", function()
    local world = counting()
    for _ = 1, 3 do
      world:run(1)
      assert.equal(30, select(2, world:find_path(2.5, 2.5, 32.5, 2.5)))
      world:rewind(0.5)
    end
  end)

  it("stops at the beginning, and refuses what cannot be sought", function()
    local world = counting()
    local first = world:hash()
    world:run(1)
    world:rewind(60)
    assert.same({ 0, first }, { world:tick(), world:hash() })
    assert.error_matches(function() world:seek(61) end, "runs from 0 to 60")
    assert.error_matches(function() world:rewind(-1) end, "0 or more")
    assert.error_matches(function() counting({ history = false }):rewind(1) end, "no history")
  end)

  it("stays within its limit by thinning, and can still be sought", function()
    local limit = 1500000
    local world <close> = skulk.world("levels/depot.lua", { history = limit, bot = "wander" })
    local hashes = {}
    for minute = 1, 12 do
      world:run(60)
      hashes[minute] = world:hash()
      assert.is_true(world:history().bytes <= limit)
    end
    for minute = 11, 1, -2 do
      world:seek(minute * 3600)
      assert.equal(hashes[minute], world:hash())
    end
  end)
end)

describe("running on from the past", function()
  it("plays the recorded inputs again", function()
    local world = counting()
    walk(world)
    local last = world:hash()
    world:rewind(3)
    world:run(3)
    assert.equal(last, world:hash())
    assert.is_nil(world:history().departed)
  end)

  it("swaps in a script that is saved there, and marks the first tick that differs", function()
    local world, folder = counting()
    local player = walk(world)
    world:seek(60)
    folder:write("skills/act.lua", act(1, "agent:crouch(agent.memory.total >= 20)"))
    assert(world:reload())
    world:run(3)
    assert.same({ player.x, player.y }, { world:inspect("player").x, world:inspect("player").y })
    local departed = world:history().departed
    assert.equal(departed, markers_of(world, "departure")[1].tick)
    assert.equal("dummy", world:history().departer)
    world:seek(departed - 1)
    assert.is_false(world:inspect("dummy").crouching)
    world:seek(departed)
    assert.is_true(world:inspect("dummy").crouching)
  end)

  it("uses the current scripts and tweaks, and drops later reloads", function()
    local world, folder = counting()
    world:run(2)
    folder:write("skills/act.lua", act(5))
    assert(world:reload())
    world:run(1)
    world:set_param("act.step", 100)
    world:run(1)
    world:seek(60)
    world:run(3)
    assert.equal(10 + 30 * 100, total(world))
    assert.same({ { kind = "reload", tick = 60 } }, markers_of(world, "reload"))
  end)

  it("is not disturbed by a reload that changes nothing that runs", function()
    local world, folder = support.world("levels/courtyard.lua", {}, { bot = "fight" })
    world:run(20)
    local last = world:hash()
    world:seek(737)
    folder:write("lib/unused.lua", "return {}")
    assert(world:reload())
    world:step(1200 - 737)
    assert.same({ last }, { world:hash(), world:history().departed })
  end)

  it("lets a live input take over", function()
    local world = counting()
    walk(world)
    world:seek(60)
    world:input("player", { move_x = 1 })
    world:run(3)
    assert.equal(2.5, world:inspect("player").y)
  end)

  it("skips the commands to an agent that is gone", function()
    local world = counting()
    walk(world)
    world:seek(30)
    world:remove "player"
    world:run(4)
    assert.is_nil(world:inspect "player")
    assert.same({}, world:errors())
  end)

  it("can go round one stretch again and again", function()
    local world = counting()
    local player = walk(world)
    for step = 2, 4 do
      world:seek(60)
      world:set_param("act.step", step)
      world:run(1)
      assert.equal(10 + 10 * step, total(world))
    end
    world:run(2)
    assert.equal(player.y, world:inspect("player").y)
  end)
end)

describe("meddling", function()
  it("marks what happens, and keeps notes through a branch", function()
    local world = support.world {
      map = support.room(20, 6),
      spawns = {
        { archetype = "player", name = "player", x = 3.5, y = 3.5 },
        { archetype = "hunter", name = "gate", x = 11.5, y = 3.5, facing = 180 },
      },
    }
    world:run(20)
    world:note 'too "easy"'
    local seen = {}
    for _, marker in ipairs(world:markers()) do
      if marker.agent == "gate" then seen[marker.kind] = true end
    end
    assert.same({ skill = true, spotted = true, shot = true }, seen)
    assert.equal("player", markers_of(world, "died")[1].agent)
    world:seek(1)
    world:remove "gate"
    assert.same({}, markers_of(world, "shot"))
    assert.equal('too "easy"', markers_of(world, "note")[1].detail)
  end)

  it("answers in the console, and records only a line that changes something", function()
    local world = counting()
    world:run(2)
    world:seek(60)
    assert.equal("10, 1", world:console("agent.memory.total, self.params.step", "dummy"))
    assert.matches("console:1:", world:console("agent.nothing.here", "dummy"))
    world:seek(120)
    assert.equal(20, total(world))
    world:seek(60)
    world:console("agent.memory.total = 500", "dummy")
    world:run(1)
    world:rewind(0.5)
    assert.equal(505, total(world))
  end)

  it("forces a skill over a higher one", function()
    local world = counting()
    world:run(1)
    world:force("dummy", "stand")
    world:run(1)
    assert.equal("stand", world:inspect("dummy").skill)
    assert.error_matches(function() world:force("dummy", "stnad") end, "stand")
  end)

  it("shows a tweak in the console before any callback has run", function()
    local world = counting()
    world:run(1)
    world:set_param("act.step", 3)
    assert.equal("3", world:console("self.params.step", "dummy"))
  end)

  it("takes params from tuning.lua over those of the archetype", function()
    local world, folder = counting()
    folder:write("tuning.lua", "return { dummy = { act = { step = 7 } } }")
    assert(world:reload())
    world:run(1)
    assert.equal(70, total(world))
    folder:write("tuning.lua", "return { dummy = { act = { stpe = 7 } } }")
    assert.matches('tuning.lua:1: .*Did you mean "step"', select(2, world:reload()))
  end)
end)
