-- What a designer is told of a run: the reasons of a watched agent, and the marks of detections.
local support = require "support"

local function never(why)
  return ([[return {
    params = { range = 5 },
    can_run = function() return false, "%s" end,
    update = function() end,
  }]]):format(why)
end

local function archetype(skills, more)
  return ('return { extends = "hunter", skills = { %s }, %s }'):format(skills, more or "")
end

local function level(width)
  return ([=[return {
    map = [[%s]],
    spawns = {
      { archetype = "dummy", name = "one", x = 2.5, y = 2.5 },
      { archetype = "dummy", name = "two", x = 6.5, y = 2.5 },
    },
  }]=]):format(support.room(width, 5))
end

local REASONS = { eat = "not hungry", nap = "not tired" }

local function stage(more)
  local folder = support.folder { ["room.lua"] = level(10) }
  local world, scripts = support.world(folder.path .. "/room.lua", {
    ["archetypes/dummy.lua"] = archetype('"eat", "nap", "stand"', more),
    ["skills/eat.lua"] = never(REASONS.eat),
    ["skills/nap.lua"] = never(REASONS.nap),
  })
  return world, scripts, folder
end

local function reasons(world, name) return world:inspect(name or "one").reasons end

describe("a watched agent's reasons", function()
  local changes = {
    ["a reload"] = function(world, scripts)
      scripts:write("skills/eat.lua", never "on a diet")
      assert(world:reload())
    end,
    ["a reload that reorders its skills"] = function(world, scripts)
      scripts:write("archetypes/dummy.lua", archetype '"nap", "eat", "stand"')
      assert(world:reload())
    end,
    ["a reload that fails"] = function(world, scripts)
      scripts:write("skills/eat.lua", "return { if }")
      assert.is_false((world:reload()))
    end,
    ["a change of a param"] = function(world) world:set_param("eat.range", 9) end,
    ["a new version of the level"] = function(world, _, folder)
      folder:write("room.lua", level(14))
      assert(world:reload())
      assert.is_true(world:can_see(2.5, 2.5, 13.5, 2.5))
    end,
  }
  for name, change in pairs(changes) do
    it("outlast " .. name .. ", and can then be had for another agent", function()
      local world, scripts, folder = stage()
      world:watch "one"
      world:run(3)
      change(world, scripts, folder)
      assert.same(REASONS, reasons(world))
      local hash, errors = world:hash(), world:errors()
      world:watch "two"
      world:seek(world:tick())
      assert.same(REASONS, reasons(world, "two"))
      assert.equal(hash, world:hash())
      assert.same(errors, world:errors())
    end)
  end

  it("are those of the new code after the next think, and none is made up before", function()
    local world, scripts = stage()
    world:watch "one"
    world:run(1)
    scripts:write("skills/eat.lua", never "on a diet")
    scripts:write("skills/sing.lua", never "hoarse")
    scripts:write("archetypes/dummy.lua", archetype '"sing", "eat", "stand"')
    assert(world:reload())
    assert.same({ eat = "not hungry" }, reasons(world))
    world:step(6)
    assert.same({ sing = "hoarse", eat = "on a diet" }, reasons(world))
  end)

  it("of old code go at the next think, even for a skill that is not asked again", function()
    local world, scripts = stage()
    local function waiting(why) return (never(why):gsub("params", 'wake_on = { "hurt" }, params')) end
    scripts:write("skills/eat.lua", waiting "not hungry")
    assert(world:reload())
    world:watch "one"
    world:run(1)
    scripts:write("skills/eat.lua", waiting "on a diet")
    assert(world:reload())
    assert.equal("not hungry", reasons(world).eat)
    world:step(6)
    assert.equal("waiting for an event", reasons(world).eat)
  end)

  it("leave a broken file reported, though finding them loads older scripts", function()
    local world, scripts = stage()
    world:run(1)
    scripts:write("skills/eat.lua", never "on a diet")
    assert(world:reload())
    scripts:write("skills/eat.lua", "return { if }")
    world:reload()
    world:seek(world:tick())
    assert.matches("skills/eat.lua:1:", world:errors()[1], 1, true)
  end)

  it("do not come back from an earlier time of being watched", function()
    local world = stage()
    world:watch "one"
    world:run(1)
    world:watch(nil)
    world:run(1)
    world:watch "one"
    assert.same({}, reasons(world))
  end)

  it("do not come back from before a skill ran", function()
    local world, scripts = stage()
    world:watch "one"
    world:run(1)
    world:force("one", "eat")
    scripts:write("archetypes/dummy.lua", archetype '"nap", "stand"')
    assert(world:reload())
    assert.same({}, reasons(world))
  end)

  it("are found at any tick for one that seldom thinks", function()
    local world = stage "think_rate = 0.4"
    world:run(8)
    world:watch "one"
    for tick = 480, 20, -20 do
      world:seek(tick)
      assert.same(REASONS, reasons(world), tick)
    end
  end)
end)

describe("a detection is marked", function()
  -- Who saw whom, as events and as markers, when the first looks at the back of the second.
  local function sightings(looker, seen, others)
    local world = support.world({
      map = support.room(20, 9, { { "#", 1, 6, 20 } }),
      spawns = {
        { archetype = looker, name = "looker", x = 2.5, y = 2.5, facing = 0 },
        { archetype = seen, name = "seen", x = 7.5, y = 2.5, facing = 0 },
        others and { archetype = others, x = 2.5, y = 8.5 },
      },
    }, {
      ["archetypes/guard.lua"] = archetype '"stand"',
      ["archetypes/friend.lua"] = archetype('"stand"', 'faction = "survivors"'),
      ["archetypes/monster.lua"] = archetype('"stand"', 'faction = "infected"'),
      ["archetypes/rival.lua"] = 'return { extends = "player", faction = "hunters" }',
    })
    world:run(3)
    assert.equal("looker", support.events(world, "spotted")[1].agent)
    local marked = {}
    for _, marker in ipairs(world:markers()) do
      if marker.kind == "spotted" then
        table.insert(marked, marker.agent .. " " .. marker.detail)
      end
    end
    return marked
  end

  it("when the player, its friend or a third side is seen by an enemy", function()
    assert.same({ "looker seen" }, sightings("guard", "player"))
    assert.same({ "looker seen" }, sightings("rival", "player"))
    assert.same({ "looker seen" }, sightings("guard", "friend", "player"))
    assert.same({ "looker seen" }, sightings("guard", "monster", "player"))
    assert.same({ "looker seen" }, sightings("friend", "guard"))
  end)

  it("never when the player or its friend sees an enemy", function()
    assert.same({}, sightings("player", "guard"))
    assert.same({}, sightings("friend", "guard", "player"))
  end)
end)
