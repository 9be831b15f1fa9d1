local missions = require "missions"
local support = require "support"

local THREE = [[
  { text = "Pull it", use = "lever", done = function(self, level) level:unlock "V" end },
  { text = "Steal it", take = "exhibit" },
  { text = "Leave", reach = "exit", stay = 1 }]]

local function job(objectives, more, ...)
  local level = missions.vault(nil, ...)
  level.points = { { name = "lever", x = 12.5, y = 12.5 }, { name = "bell", x = 16.5, y = 12.5 } }
  local world, folder = missions.world(level, objectives, nil, more)
  world:step(1)
  return world, folder
end

local function visit(world, x, y, input)
  world:teleport("player", x, y)
  world:input("player", input or {})
  world:run(0.3)
end

local function pull(world) visit(world, 12.5, 12.5, { use = true }) end
local function steal(world) visit(world, 28.5, 3.5) end

describe("a mission", function()
  it("shows each objective in turn, tells the host, and ends with the last", function()
    local world = job(THREE)
    assert.same({ "Pull it", "Steal it", "Leave" }, missions.heard(world, "objective", "data"))
    visit(world, 16.5, 12.5, { use = true })
    assert.equal("Pull it", world:objective())
    pull(world)
    assert.equal("Steal it", world:objective())
    assert.is_false(world:inspect("player").locks[2].barred)
    steal(world)
    assert.equal("Leave", world:objective())
    visit(world, 2.5, 7.5)
    assert.same({ "Stay here" }, { world:objective(), world:outcome() })
    visit(world, 6.5, 7.5)
    assert.equal("Leave", world:objective())
    visit(world, 2.5, 7.5)
    world:run(0.6)
    assert.is_nil(world:outcome())
    world:run(0.4)
    assert.equal("escaped", world:outcome())
    assert.same({ "Pull it", "Steal it", "Leave" }, missions.heard(world, "objective_met", "data"))
    support.assert_clean(world)
  end)

  it("counts an item that was taken early, but not a point that was used early", function()
    local world = job(THREE)
    steal(world)
    pull(world)
    assert.equal("Leave", world:objective())
    world = job [[{ text = "Steal it", take = "exhibit" }, { text = "Pull it", use = "lever" }]]
    pull(world)
    steal(world)
    assert.same({ "Pull it" }, { world:objective(), world:outcome() })
  end)

  it("needs a use for each objective, and by a player", function()
    local twice = [[{ text = "Once", use = "lever" }, { text = "Twice", use = "lever" }]]
    local other = { archetype = "hunter", faction = "survivors", name = "other", x = 20, y = 3 }
    local world = job(twice, nil, other)
    world:teleport("other", 12.5, 11.8)
    world:console 'level:agent("other"):use_point(1)'
    world:run(0.2)
    assert.same({ "lever" }, missions.heard(world, "used", "detail"))
    assert.equal("Once", world:objective())
    pull(world)
    assert.same({ "Twice" }, { world:objective(), world:outcome() })
  end)

  it("takes a count, a test, an outcome and handlers of the designer's own", function()
    local world = job(
      [[{ text = "Two", take = "exhibit", count = 2 },
        { text = "Ring", test = function(self) return self.rung end, outcome = "rang" }]],
      "on = { used = function(self) self.rung = true end }"
    )
    steal(world)
    assert.equal("Two", world:objective())
    world:console 'level:agent("player"):supply("exhibit", 1)'
    world:run(0.2)
    assert.equal("Ring", world:objective())
    pull(world)
    assert.equal("rang", world:outcome())
  end)

  it("is lost with the last player", function()
    local world = job(THREE)
    world:damage("player", 1000)
    world:run(0.2)
    assert.equal("caught", world:outcome())
  end)

  it("shows its first objective, if it is lost as it starts", function()
    local world = missions.world(missions.vault(), THREE:gsub('use = "lever"', 'take = "key"'), nil)
    world:damage("player", 1000)
    world:step(1)
    assert.same({ "Pull it", "caught" }, { world:objective(), world:outcome() })
  end)

  it("keeps its place across a save, a reload and a rewind", function()
    local world, folder = job(THREE)
    local before = world:tick()
    pull(world)
    assert.is_true(support.survives_restore(world, 0.5, folder.path))
    local edited = THREE:gsub("Steal it", "Pinch it")
    folder:write(
      "levels/job.lua",
      'return require "lib.mission" { objectives = {' .. edited .. "}}"
    )
    world:reload()
    world:run(0.2)
    assert.equal("Pinch it", world:objective())
    world:seek(before)
    assert.equal("Pull it", world:objective())
  end)

  it("reports a misspelt name in any objective at the start", function()
    for slip, meant in pairs {
      ['take = "exibit"'] = "exhibit",
      ['use = "levr"'] = "lever",
      ['reach = "exot"'] = "exit",
    } do
      local world = job(THREE .. ', { text = "Last", ' .. slip .. " }")
      assert.matches(('Did you mean "%s"'):format(meant), world:errors()[1])
    end
  end)

  it("is refused if an objective makes no sense", function()
    for objective, message in pairs {
      [""] = "a mission needs a list",
      ['{ take = "key" }'] = "objective 1 needs a `text`",
      ['{ text = "Go" }'] = '"Go" needs `take`',
      ['{ text = "Go", rech = "exit" }'] = '"Go" has the unknown key "rech"',
      ['{ text = "Go", reach = "exit", use = "lever" }'] = '"Go" can have only one',
    } do
      assert.error_matches(function() job(objective) end, message)
    end
  end)
end)
