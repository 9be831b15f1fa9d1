-- What a level's script can do, and that it lives through faults, reloads and saves.
local skulk = require "skulk"
local support = require "support"

local function stage(script, spawns)
  local level = {
    map = support.room(12, 5),
    script = "plot",
    spawns = spawns or { { archetype = "extra", name = "a", x = 2.5, y = 2.5 } },
  }
  return support.world(level, {
    ["levels/plot.lua"] = script,
    ["archetypes/extra.lua"] = [[return { skills = { "listen" } }]],
    ["skills/listen.lua"] = [[return {
      update = function(_, agent) agent.memory.count = agent.shared.count end,
      exit = function(_, agent, why) agent.shared.count = why end,
      on = { order = function(_, agent, event) agent:emit("reply", { n = event.data.n + 1 }) end },
    }]],
  })
end

local function count(world) return world:inspect("a").memory.count end

local COUNTER = [[return {
  start = function(self) self.count = 0 end,
  update = function(self, level) self.count = self.count + %d level.memory.count = self.count end,
}]]

describe("a level script", function()
  it("starts once, and spawns agents that think", function()
    local world = stage [[return { start = function(_, level)
      level:spawn { archetype = "extra", x = 6.5, y = 2.5 }.memory.made = true
    end }]]
    world:run(1)
    local agents = world:agents()
    assert.equal(2, #agents)
    assert.same({ 6.5, "listen", true }, { agents[2].x, agents[2].skill, agents[2].memory.made })
  end)

  it("wakes dormant spawns by squad or by name, once each", function()
    local world = stage(
      [[return {
        start = function(_, level) level:sleep(1) end,
        update = function(_, level) level:wake "wave" level:wake "boss" end,
      }]],
      {
        { archetype = "extra", x = 2.5, y = 2.5, dormant = true, squad = "wave" },
        { archetype = "extra", x = 4.5, y = 2.5, dormant = true, squad = "wave" },
        { archetype = "extra", x = 6.5, y = 2.5, dormant = true, name = "boss" },
        { archetype = "extra", x = 8.5, y = 2.5, dormant = true, name = "spare" },
      }
    )
    world:run(0.9)
    assert.equal(0, #world:agents())
    world:run(1)
    assert.equal(3, #world:agents())
    assert.is_nil(world:inspect "spare")
  end)

  it("removes an agent, whose exit is told so", function()
    local world = stage [[return { update = function(_, level)
      if level:agent "b" then level:remove(level:agent "b") end
    end }]]
    world:spawn { archetype = "extra", name = "b", x = 6.5, y = 2.5 }
    world:run(0.5)
    assert.is_nil(world:inspect "b")
    assert.equal("removed", count(world))
    support.assert_clean(world)
  end)

  it("sends orders, and hears what agents emit", function()
    local world = stage [[return {
      start = function(_, level) level:send(level:agent "a", "order", { n = 1 }) end,
      on = { reply = function(_, level, event) level:finish(event.other.name .. event.data.n) end },
    }]]
    world:step(3)
    assert.equal("a2", world:outcome())
  end)

  for _, cell in ipairs { 1, 0.5 } do
    it(("changes the cell at a place in metres, where cells are %g m"):format(cell), function()
      local world = support.world({ map = support.room(24, 10), cell = cell, script = "plot" }, {
        ["levels/plot.lua"] = [[return {
          start = function(_, level) level:set_cell({ x = 6.25, y = 2.25 }, "#") end }]],
      })
      assert.is_true(world:can_see(4.25, 2.25, 8.25, 2.25))
      world:step(1)
      assert.is_false(world:can_see(4.25, 2.25, 8.25, 2.25))
    end)
  end

  for place, cause in pairs { ["{ x = 99, y = 2 }"] = "off the map", ["6, 2"] = "x and y" } do
    it("is refused a cell at " .. place, function()
      local script = 'return { start = function(_, level) level:set_cell(%s, "#") end }'
      local world = stage(script:format(place))
      world:step(1)
      assert.matches(cause, world:errors()[1])
    end)
  end

  it("sets an objective that the host can read", function()
    local world = stage [[return { start = function(_, level) level:set_objective "Get out" end }]]
    assert.is_nil(world:objective())
    world:step(1)
    assert.equal("Get out", world:objective())
  end)

  it("finishes with the first outcome that it gives", function()
    local world = stage [[return { on = { died = function(_, level, event)
      level:finish(event.agent.name .. " fell")
      level:finish "too late"
    end } }]]
    world:run(0.5)
    assert.is_nil(world:outcome())
    world:damage("a", 1000)
    world:step(1)
    assert.equal("a fell", world:outcome())
    assert.equal(1, #support.events(world, "finished"))
  end)

  it("is updated once in the tick that ends its sleep", function()
    local world = stage [[return {
      think_rate = 60,
      start = function(_, level) level:sleep(0.5) end,
      update = function(self, level)
        if self.last == skulk.time() then level:finish "twice" end
        self.last, level.memory.count = skulk.time(), 1
      end,
    }]]
    world:run(1)
    assert.equal(1, count(world))
    assert.is_nil(world:outcome())
  end)

  it("shares memory with agents, and keeps its self across a reload", function()
    local world, folder = stage(COUNTER:format(1))
    world:run(1)
    folder:write("levels/plot.lua", COUNTER:format(100))
    assert(world:reload())
    world:run(0.5)
    assert.equal(410, count(world)) -- agents think first, so they read it one update late
  end)

  it("pauses after a fault without starting over, until a reload mends it", function()
    local world, folder = stage(COUNTER:format(1))
    world:run(1)
    folder:write("levels/plot.lua", "return { update = function() error 'oops' end }")
    assert(world:reload())
    world:run(1)
    assert.equal(1, #support.events(world, "fault"))
    folder:write("levels/plot.lua", COUNTER:format(100))
    assert(world:reload())
    world:run(0.5)
    assert.equal(410, count(world))
  end)

  it("cannot be reloaded away", function()
    local world, folder = stage(COUNTER:format(1))
    folder:remove "levels/plot.lua"
    assert.matches("still needs it", select(2, world:reload()))
    world:run(1)
    assert.equal(9, count(world))
  end)

  it("goes on from a save exactly as it would have", function()
    local world, folder = stage [[return { update = function(self, level)
      self.wave = (self.wave or 0) + 1
      level:spawn { archetype = "extra", x = 4 + self.wave, y = 1.5 + 3 * math.random() }
      level.memory.count = self.wave
      level:sleep(0.7)
    end }]]
    world:run(1)
    local restored = skulk.restore(world:save(), { scripts = { folder.path } })
    world:run(2)
    restored:run(2)
    assert.equal(5, count(restored))
    assert.equal(world:hash(), restored:hash())
  end)
end)
