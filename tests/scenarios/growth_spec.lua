-- What an agent keeps grows with need: nothing pushes out anything else.
local faulting = require "faulting"
local puppets = require "puppets"
local support = require "support"

local call = puppets.call

it("every skill of a long list cools down for its own time", function()
  local ids, files = {}, {}
  for i = 1, 40 do
    ids[i] = ('"s%d"'):format(i)
    files[("skills/s%d.lua"):format(i)] = ([[return { enter = function(_, agent)
      agent.memory[%d] = (agent.memory[%d] or 0) + 1 agent:cool_down(%d) return "done" end }]]):format(
      i,
      i,
      i % 2 * 100 + 2
    )
  end
  files["archetypes/probe.lua"] = "return { skills = { "
    .. table.concat(ids, ", ")
    .. ', "idle" } }'
  local world, folder = support.world(faulting.level_of(1), files)
  world:run(1)
  assert.is_true(support.survives_restore(world, 2, folder.path))
  for i = 1, 40 do
    assert.equal(2 - i % 2, faulting.memory(world)[i])
  end
end)

describe("an agent who faces thirty", function()
  local function facing(prefix)
    local cast = { a = { 2.5, 10.5, sighted = true }, mate = { 1.5, 1.5 } }
    for i = 1, 30 do
      cast[prefix .. i] = { 6.5 + i % 5 * 0.7, 8.5 + i // 5 * 0.7 }
    end
    local world, folder = puppets.world({ map = support.room(20, 20) }, cast)
    world:run(3)
    return world, folder
  end

  it("enemies spots each once, and tells its allies of them all", function()
    local world, folder = facing "foe"
    assert.equal(30, #support.events(world, "spotted"))
    assert.equal(30, #call(world, "a", "beliefs"))
    assert.equal(30, #call(world, "mate", "beliefs"))
    assert.is_true(support.survives_restore(world, 1, folder.path))
  end)

  it("friends sees them all, the first time that it is asked", function()
    assert.equal(30, #call(facing "friend", "a", "contacts"))
    for i = 1, 30, 7 do
      assert.is_true(call(facing "friend", "a", "can_see", "@friend" .. i))
    end
  end)

  it("remembers each when they have gone from view, until one is removed", function()
    local world = facing "foe"
    world:teleport("a", 2.5, 10.5, 180)
    world:run(70)
    world:remove "foe3"
    assert.equal(29, #call(world, "a", "contacts"))
    assert.near(70, call(world, "a", "last_seen", "@foe30"), 0.5)
  end)

  it("bodies notices each of them once", function()
    local world = facing "friend"
    for i = 1, 30 do
      world:damage("friend" .. i, 1000)
    end
    world:run(5)
    assert.equal(30, #support.events(world, "interest"))
  end)
end)

it("a script that makes up keys for facts is refused, and those that it has are kept", function()
  local world = faulting.start(
    faulting.updating [[for _ = 1, 500 do self.n = (self.n or 0) + 1 agent:share("key" .. self.n) end]],
    { options = { history = false } }
  )
  world:run(3)
  faulting.says("knows 10008 facts already", faulting.only_error(world))
  assert.equal("true", world:console("agent:fact 'key1' ~= nil", "a"))
end)

describe("a script folder", function()
  local function opened(files) return support.world({ map = "." }, files) end

  it("is read however deep it goes", function()
    local deep = "skills/" .. ("a/"):rep(30) .. "x.lua"
    assert.error_matches(function() opened { [deep] = "not Lua" } end, deep .. ":1:", 1, true)
  end)

  it("is refused if a script's path is too long to be a name", function()
    local long = "skills/" .. ("folder/"):rep(30) .. "x.lua"
    assert.error_matches(function() opened { [long] = "return {}" } end, "shorter than 200 bytes")
  end)

  it("may hold a link to itself", function()
    local world, folder = opened { ["skills/x.lua"] = "return {}" }
    assert(os.execute(("ln -s .. %s/skills/up"):format(folder.path)))
    assert.is_true(world:reload())
    assert.same({}, world:errors())
  end)
end)
