-- A changed param reaches whatever is running.
local faulting = require "faulting"
local skulk = require "skulk"
local support = require "support"

local memory = faulting.memory

describe("a patrol in the middle of a long leg takes a new speed", function()
  local function corridor(params)
    return {
      map = support.room(60, 3),
      paths = { p = { { 1.5, 1.5 }, { 58.5, 1.5 } } },
      spawns = {
        { archetype = "hunter", name = "g", x = 1.5, y = 1.5, path = "p", params = params },
      },
    }
  end

  for how, change in pairs {
    ["from a tweak"] = function(world) world:set_param("patrol.speed", 4) end,
    ["from a tweak for it alone"] = function(world) world:set_param("patrol.speed", 4, "g") end,
    ["from the level"] = function(world) world:console 'level:set_param("patrol.speed", 4)' end,
    ["from tuning.lua"] = function(world, folder)
      folder:write("tuning.lua", "return { hunter = { patrol = { speed = 4 } } }")
      assert.is_true(world:reload())
    end,
  } do
    it(how .. ", across a save too", function()
      local world, folder = support.world(corridor(), {})
      world:run(2)
      change(world, folder)
      assert.is_true(support.survives_restore(world, 1, folder.path))
      assert.near(4, world:inspect("g").speed, 0.01)
    end)
  end

  it("from a restore under edited scripts", function()
    local world, folder = support.world(corridor(), {})
    world:run(2)
    folder:write("tuning.lua", "return { hunter = { patrol = { speed = 4 } } }")
    local copy <close> = skulk.restore(world:save(), { scripts = folder.path })
    copy:run(1)
    assert.near(4, copy:inspect("g").speed, 0.01)
  end)
end)

describe("a changed param", function()
  local COUNTED = [[return { params = { own = 1 },
    enter = function(self, agent)
      agent.memory.starts, agent.memory.got = (agent.memory.starts or 0) + 1, self.args.n + self.params.own
    end,
    exit = function(_, agent, why) agent.memory.why = why end,
    interruptible = FREE }]]

  local function tuned(state, param, free)
    local work = ([[return { params = { n = 2, other = 2 }, start = "s", states = { s = { %s },
      over = { enter = function(_, agent) agent.memory.over = skulk.time() end } } }]]):format(
      state
    )
    local counted = COUNTED:gsub("FREE", tostring(free ~= false))
    local world = faulting.start(work, { files = { ["behaviors/counted.lua"] = counted } })
    world:run(1)
    world:set_param(param, 3)
    world:run(3)
    assert.same({}, world:errors())
    return memory(world), world
  end

  local RUNS = 'behavior = "counted", args = function(self) return { n = self.params.n } end'

  it("starts a behavior over if its args read it, or its own enter did", function()
    assert.same({ starts = 2, got = 4, why = "interrupted" }, (tuned(RUNS, "work.n")))
    assert.same({ starts = 2, got = 5, why = "interrupted" }, (tuned(RUNS, "counted.own")))
  end)

  it("leaves alone a behavior that did not read it, or that cannot be interrupted", function()
    assert.same({ starts = 1, got = 3 }, (tuned(RUNS, "work.other")))
    assert.same({ starts = 1, got = 3 }, (tuned(RUNS, "work.n", false)))
  end)

  it("moves the end of a timeout, and not its start", function()
    for _, timeout in ipairs { "function(self) return self.params.n end", '"n"' } do
      assert.near(3, tuned('success = "over", timeout = ' .. timeout, "work.n").over, 0.05)
    end
  end)

  it("gives a state's order to move again", function()
    local _, world =
      tuned("enter = function(self, agent) agent:drive(0, self.params.n / 10) end", "work.n")
    assert.near(0.3, world:inspect("a").speed, 0.01)
  end)

  it("never has a state do a deed twice", function()
    local state =
      "enter = function(self, me) me.memory.dealt = (me.memory.dealt or 0) + self.params.n end"
    assert.equal(2, tuned(state, "work.n").dealt)
  end)

  it("nor one that it does before it sleeps or runs a behavior", function()
    local DEED = 'enter = function(self, me) me:emit("deed", self.params.n) '
    for _, state in ipairs { DEED .. "me:sleep(self.params.n) end", DEED .. "end, " .. RUNS } do
      local _, world = tuned(state, "work.n")
      assert.equal(1, #support.events(world, "deed"))
    end
  end)

  it("wakes an update that gave an order to move and slept", function()
    local state =
      "update = function(self, agent) agent:drive(0, self.params.n / 10) agent:sleep() end"
    assert.near(0.3, select(2, tuned(state, "work.n")):inspect("a").speed, 0.01)
  end)

  it("reaches a behavior by way of its state's enter", function()
    local state = [[enter = function(self) self.n = self.params.n end,
      behavior = "counted", args = function(self) return { n = self.n } end]]
    assert.equal(4, tuned(state, "work.n").got)
  end)

  it("has the agent choose afresh, with no fault, if the args no longer make sense", function()
    local state =
      [[enter = function(self) self.goal = { n = 1 } end, update = function(self) self.goal = nil end,
      behavior = "counted", args = function(self) return { n = self.params.n + self.goal.n } end]]
    assert.same({ starts = 2, got = 5, why = "interrupted" }, (tuned(state, "work.n")))
  end)
end)
