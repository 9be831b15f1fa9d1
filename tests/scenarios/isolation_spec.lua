-- What one script does wrong costs the others nothing.
local faulting = require "faulting"
local skulk = require "skulk"
local support = require "support"

local says = faulting.says

-- It uses the heap, the queue of messages and the table of names at every think.
local NEIGHBOUR = [[return { update = function(self, agent)
  local memory = agent.memory
  memory.thinks = (memory.thinks or 0) + 1
  memory.note = ("x"):rep(20000) .. memory.thinks
  agent.shared.visits = memory.thinks
  agent:send(agent, "hello")
end }]]

local function beside_a_neighbour(work, culprits, options)
  local world = faulting.start(work, {
    agents = 0,
    options = options,
    files = {
      ["archetypes/neighbour.lua"] = 'return { skills = { "live" } }',
      ["skills/live.lua"] = NEIGHBOUR,
    },
  })
  for i = 1, culprits do
    world:spawn { archetype = "probe", x = i % 10 + 1.5, y = i // 10 + 1.5 }
  end
  world:spawn { archetype = "neighbour", name = "neighbour", x = 9.5, y = 7.5 }
  return world
end

local function assert_undisturbed(world, seconds)
  world:run(seconds)
  local faults = 0
  for _, fault in ipairs(support.events(world, "fault")) do
    assert.not_equal("neighbour", fault.agent)
    faults = faults + 1
  end
  assert.near(10 * seconds, world:inspect("neighbour").memory.thinks, 1)
  return table.concat(world:errors(), "\n"), faults
end

describe("a script that only ever adds to", function()
  local OPTIONS = { heap_limit = 3 << 20, history = false }
  local PIECE = '("x"):rep(200) .. math.random(1e9)'
  local function adding(list) return ("local t = %s t[#t + 1] = %s"):format(list, PIECE) end
  local function field_of(owner)
    return ("%s.log = %s.log or {} "):format(owner, owner) .. adding(owner .. ".log")
  end

  for _, case in ipairs {
    { "its memory", adding "agent.memory", "what was added to memory" },
    { "a list in its memory", field_of "agent.memory", "memory.log" },
    { "the shared table", field_of "agent.shared", "agent.shared.log" },
    { "its self", field_of "self", "self.log" },
    { "its memory's keys", "agent.memory[" .. PIECE .. "] = true", "what was added to memory" },
    {
      "a chain",
      "agent.memory.last = { agent.memory.last or false, " .. PIECE .. " }",
      "memory.last",
    },
    { "a table of its module's", adding "LOG", '"LOG[...]" has changed' },
  } do
    it(case[1] .. " is named, and the others think on", function()
      local work = "local LOG = {} " .. faulting.updating("for _ = 1, 200 do " .. case[2] .. " end")
      local world <close> = beside_a_neighbour(work, 1, OPTIONS)
      says(case[3], (assert_undisturbed(world, 12)))
    end)
  end

  it("the shared table's keys is the one blamed, and the keys of the others stay", function()
    local work = faulting.updating("for _ = 1, 400 do agent.shared[" .. PIECE .. "] = true end")
    local world <close> = beside_a_neighbour(work, 1, OPTIONS)
    world:console "level.memory.note = 7"
    assert.matches(
      '^skills/work%.lua:1: .* added to agent%.shared.* in "work"',
      (assert_undisturbed(world, 6))
    )
    assert.equal("7", world:console "level.memory.note")
  end)

  it("its memory, in many agents who each keep less than an innocent one", function()
    local work = faulting.updating("for _ = 1, 2 do " .. field_of "agent.memory" .. " end")
    local world <close> = beside_a_neighbour(work, 50, OPTIONS)
    world:console(
      'agent.memory.map = {} for i = 1, 9 do agent.memory.map[i] = ("y"):rep(30000 + i) end',
      "neighbour"
    )
    says("memory.log", (assert_undisturbed(world, 15)))
    assert.equal(9, #world:inspect("neighbour").memory.map)
  end)
end)

it("a flood of messages faults only its senders", function()
  local world <close> = beside_a_neighbour(
    [[local function flood(_, agent) for _ = 1, 3000 do pcall(agent.send, agent, agent, "ping") end
        agent:send(agent, "ping") end
      return { update = flood, data = {} }]],
    12
  )
  local errors, faults = assert_undisturbed(world, 3)
  says("too many messages", errors)
  assert.is_true(faults > 0)
end)

describe("a flaw in data too large to look through at every tick", function()
  local WORK = [[return { enter = function(self)
    self.big = {} for i = 1, 5000 do self.big[i] = { i } end self.big[4000][1] = print
  end }]]

  it("is reported when errors are asked for, and refused by a save", function()
    local world = faulting.start(WORK, { options = { history = false } })
    world:run(0.3)
    assert.error_matches(function() world:save() end, "self.big[4000][1] holds a function", 1, true)
    says("self.big[4000][1] holds a function", faulting.only_error(world))
  end)
end)

describe("a script that is still empty", function()
  local LEVEL = { map = "...", spawns = { { archetype = "hunter", x = 0.5, y = 0.5 } } }

  it("gets a warning, and holds up neither a start nor a restore", function()
    local files = {}
    for _, folder in ipairs { "skills", "behaviors", "archetypes", "lib", "bots", "levels" } do
      files[folder .. "/draft.lua"] = ""
    end
    files["weapons.lua"] = "-- to do"
    local world, folder = support.world(LEVEL, files)
    assert.equal(7, #world:warnings())
    assert.is_true(support.survives_restore(world, 1, folder.path))
    assert.same({}, world:errors())
  end)

  for _, file in ipairs {
    "skills/patrol.lua",
    "behaviors/move_to.lua",
    "archetypes/hunter.lua",
    "lib/route.lua",
  } do
    it("is blamed when it is needed: " .. file, function()
      local function start() support.world(LEVEL, { [file] = "" }) end
      assert.error_matches(start, file .. ":1: returns nothing yet", 1, true)
    end)
  end

  it("does not keep a seek from a time before it was written", function()
    local world, folder = support.world(LEVEL, { ["skills/draft.lua"] = "" })
    world:run(1)
    local hash = world:hash()
    world:run(2)
    folder:write("skills/draft.lua", "return {}")
    assert.is_true(world:reload())
    world:run(3)
    world:seek(60)
    assert.equal(hash, world:hash())
  end)
end)

it("the stock cast carries on when those that they know are removed #repetitive", function()
  local CAST =
    { "player", "buddy", "hunter", "runner", "clicker", "stalker", "bloater", "echolocator" }
  math.randomseed(1)
  local world <close> = skulk.world(
    { map = support.room(16, 12, { { "=", 7, 4, 1, 4 } }) },
    { history = false, params = { damage = 0.2 } }
  )
  local present = {}
  for round = 1, 600 do
    local place = math.random(12)
    if present[place] then world:remove(present[place]) end
    local archetype = CAST[place] or "hunter"
    present[place] = archetype .. round
    world:spawn {
      archetype = archetype,
      name = present[place],
      x = math.random(6) + math.random(0, 1) * 9 + 0.5,
      y = math.random(12) + 0.5,
      bot = place == 1 and ({ "fight", "sneak", "run" })[math.random(3)] or nil,
    }
    world:step(math.random(30))
  end
  assert.same({}, world:errors())
end)
