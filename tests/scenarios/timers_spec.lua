-- Named timers, and what keeps an agent from changing its mind too readily.
local faulting = require "faulting"
local support = require "support"

local memory, updating = faulting.memory, faulting.updating

describe("a timer", function()
  it("counts down and up, from a start that may be in the past", function()
    local world = faulting.start [[return { enter = function(_, agent)
      agent:start_timer("fuse", 2) agent:start_timer("old", 2, 1.5) agent:start_timer "gone"
      agent:stop_timer "gone"
    end }]]
    world:step(61)
    local function read(name)
      return world:console(("agent:time_left %q, agent:since %q"):format(name, name), "a")
    end
    assert.same({ "1, 1", "0, 2.5", "0, 1 / 0" }, { read "fuse", read "old", read "gone" })
    assert.same({ left = 1, since = 1 }, world:inspect("a").timers.fuse)
  end)

  it("is due at once, and then at intervals, across a save and a reload", function()
    local work =
      updating "if agent:every('beat', 1) then table.insert(agent.memory, skulk.time()) end"
    local world, folder = faulting.start(work)
    world:run(1.5)
    folder:write("skills/work.lua", "\n" .. work)
    assert.is_true(world:reload())
    assert.is_true(support.survives_restore(world, 2, folder.path))
    local beats = memory(world)
    assert.equal(4, #beats)
    for i = 2, 4 do
      assert.near(1, beats[i] - beats[i - 1], 1e-9)
    end
  end)

  it("says how long something has held, and starts afresh once it has not", function()
    local world =
      faulting.start(updating "agent.memory.held = agent:how_long('up', agent.memory.up)")
    for _, step in ipairs { { true, 2, 1.9 }, { false, 0.2, 0 }, { true, 1, 0.9 } } do
      world:console(("agent.memory.up = %s"):format(step[1]), "a")
      world:run(step[2])
      assert.near(step[3], memory(world).held, 1e-9)
    end
  end)

  it("ends with its owner, and is not mixed up with another's of the same name", function()
    local world = faulting.start(
      [[return { start = "a", enter = function(_, agent) agent:start_timer("t", 100) end, states = {
        a = { behavior = "inner", timeout = 1, success = "b" },
        b = { timeout = 1, success = "failed",
          enter = function(_, me) me.memory.own, me.memory.inner = me:time_left "t", me:since "only" end },
      } }]],
      {
        files = {
          ["behaviors/inner.lua"] = [[return { enter = function(_, me)
        me.memory.outer = me:time_left "t" me:start_timer("t", 5) me:start_timer "only" end }]],
        },
      }
    )
    world:run(3)
    assert.same({ outer = 100, own = 99, inner = math.huge, rested = { true } }, memory(world))
    assert.same({}, world:inspect("a").timers)
  end)

  it("can be read in can_run, but not started there", function()
    local world =
      faulting.start "return { can_run = function(_, me) return me:since 'x' and me:every('x', 1) end }"
    world:run(0.2)
    faulting.says("may change nothing", faulting.only_error(world))
  end)

  it("can be the level's", function()
    local plot = [[return { start = function(_, level) level:start_timer("siege", 2) end,
      update = function(_, level) if level:time_left "siege" == 0 then level:finish "held" end end }]]
    local world, folder =
      faulting.start("return {}", { script = "plot", files = { ["levels/plot.lua"] = plot } })
    assert.is_true(support.survives_restore(world, 1.9, folder.path))
    assert.is_nil(world:outcome())
    assert.is_true(support.survives_restore(world, 0.3, folder.path))
    assert.equal("held", world:outcome())
  end)
end)

---Sets `memory.on` to each value for its seconds, and gives the skill and state at the end of each.
local function through(world, folder, phases)
  local seen = {}
  for i, phase in ipairs(phases) do
    world:console(("agent.memory.on = %s"):format(phase[1]), "a")
    assert.is_true(support.survives_restore(world, phase[2], folder.path))
    local agent = world:inspect "a"
    seen[i] = agent.state or agent.skill
  end
  assert.same({}, world:errors())
  return table.concat(seen, " ")
end

local IS_ON = "function(_, agent) return agent.memory.on end"

describe("a skill", function()
  it("that needs confirming starts only once it has been able to for that long", function()
    local world, folder = faulting.start(
      "return { params = { sure = 1 }, confirm = 'sure', can_run = " .. IS_ON .. " }"
    )
    local phases = { { true, 0.8 }, { false, 0.2 }, { true, 0.8 }, { true, 0.4 } }
    assert.equal("rest rest rest work", through(world, folder, phases))
  end)

  describe("that is committed", function()
    local function committed(keys)
      return faulting.start("return { can_run = " .. IS_ON .. ", " .. keys .. " }", {
        files = { ["skills/rest.lua"] = "return { commit = 2 }" },
      })
    end

    it("holds off a higher one for that long, and says so", function()
      local world, folder = committed ""
      world:watch "a"
      assert.equal("rest rest", through(world, folder, { { false, 0.2 }, { true, 1.5 } }))
      faulting.says("committed", world:inspect("a").reasons.work)
      assert.equal("work", through(world, folder, { { true, 0.5 } }))
    end)

    it("gives way to one that an event wakes", function()
      local world, folder = committed "wake_on = { 'ping' }"
      world:run(0.2)
      world:send("a", "ping")
      assert.equal("work", through(world, folder, { { true, 0.2 } }))
    end)
  end)

  describe("that lingers", function()
    local WORK = ([[return { linger = 1, can_run = IS_ON, keep_running = IS_ON, start = "first",
      enter = function(_, agent) agent.memory.starts = (agent.memory.starts or 0) + 1 end,
      update = function(_, agent) assert(agent.memory.on) end,
      states = { first = { timeout = 0.5, success = "second" }, second = {} } }]]):gsub(
      "IS_ON",
      IS_ON
    )

    it("rides out a short no with nothing called, and goes on from its start", function()
      local world, folder = faulting.start(WORK)
      local phases = { { true, 1 }, { false, 0.8 }, { true, 0.3 }, { false, 0.8 }, { true, 1 } }
      assert.equal("second second first first second", through(world, folder, phases))
      assert.equal(1, memory(world).starts)
    end)

    it("stops at a long one", function()
      local world, folder = faulting.start(WORK)
      assert.equal("second rest", through(world, folder, { { true, 1 }, { false, 1.2 } }))
    end)
  end)

  it("is refused if it names a param that is missing, or is no number", function()
    for keys, message in pairs {
      ["commit = 'sur'"] = 'skills/work.lua:1: there is no param "sur". Did you mean "sure"?',
      ["linger = 'word'"] = '"linger" needs seconds, but the param "word" is no number',
    } do
      local function load()
        faulting.start("return { params = { sure = 1, word = 'a' }, " .. keys .. " }")
      end
      assert.error_matches(load, message, 1, true)
    end
  end)
end)

describe("a way out of a state", function()
  local function waiting(keys)
    return faulting.start(
      ([[return { params = { long = 1 }, start = "here", states = {
      here = { when = { { test = %s, go = "there", %s } } }, there = {} } }]]):format(
        IS_ON,
        keys
      )
    )
  end

  it("can need its test to hold for a while", function()
    local world, folder = waiting "hold = 'long'"
    local phases = { { true, 0.8 }, { false, 0.2 }, { true, 0.8 }, { true, 0.4 } }
    assert.equal("here here here there", through(world, folder, phases))
  end)

  it("can be shut for the state's first moments", function()
    local world, folder = waiting "after = 'long'"
    assert.equal(
      "here here there",
      through(world, folder, { { true, 0.7 }, { false, 0.5 }, { true, 0.1 } })
    )
  end)
end)

it("timers keep their own names, however many come and go as garbage", function()
  local world = faulting.start(faulting.updating [[
    self.round = (self.round or 0) + 1
    for i = 1, 40 do
      local name = "timer " .. self.round .. " " .. i
      assert(agent:since(name) == math.huge, name)
      agent:start_timer(name, i)
    end
    agent.memory.rounds = self.round]])
  world:run(5)
  assert.same({}, world:errors())
  assert.is_true(faulting.memory(world).rounds > 40)
  assert.is_near(40, world:inspect("a").timers["timer 1 40"].left + 5, 0.2)
end)
