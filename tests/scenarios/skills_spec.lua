-- How a skill is chosen, and how its state machine runs.
local support = require "support"

-- Scripts tell the test what they did with `note`. A `traced` node notes its enter and exit.
local PRELUDE = [[
local function note(agent, text) agent:emit("note", { text = text }) end
local function traced(name, node)
  node.enter = function(_, agent) note(agent, "enter " .. name) end
  node.exit = function(_, agent, why) note(agent, "exit " .. name .. " " .. why) end
  return node
end
local function flag(key) return function(_, agent) return agent.memory[key], "no " .. key end end
]]

local SUBJECT = [[return { skills = { %s }, %s
  on = { set = function(agent, event)
    for key, value in pairs(event.data) do agent.memory[key] = value end
  end },
}]]

---A world with one agent, "a". `modules` are skills, unless their ids begin with "behaviors/".
local function stage(skills, modules, archetype)
  local files = {
    ["archetypes/subject.lua"] = SUBJECT:format(skills:gsub("%S+", '"%0",'), archetype or ""),
    ["skills/idle.lua"] = "return {}",
  }
  for id, text in pairs(modules) do
    files[(id:find "/" and id or "skills/" .. id) .. ".lua"] = PRELUDE .. text
  end
  local spawns = { { archetype = "subject", name = "a", x = 2.5, y = 2.5 } }
  return support.world({ map = support.room(14, 6), spawns = spawns }, files)
end

local function notes(world)
  local texts, ticks = {}, {}
  for i, event in ipairs(support.events(world, "note")) do
    texts[i], ticks[i] = event.data.text, event.tick
  end
  return texts, ticks
end

---The notes made in the fifth of a second after some of the agent's memory is set.
local function set(world, memory)
  world:events()
  world:send("a", "set", memory)
  world:run(0.2)
  return (notes(world))
end

local function skill(world) return world:inspect("a").skill end

describe("choosing a skill", function()
  local RANKED = {
    high = [[return traced("high", { can_run = flag "high" })]],
    low = [[return traced("low", { can_run = flag "low" })]],
  }

  it("takes the first that can run, and lets no lower one interrupt", function()
    local world = stage("high low idle", RANKED)
    world:step(1)
    assert.equal("idle", skill(world))
    assert.same({ "enter high" }, set(world, { high = true, low = true }))
  end)

  it("leaves the running skill before a higher one enters", function()
    local world = stage("high low idle", RANKED)
    set(world, { low = true })
    assert.same({ "exit low interrupted", "enter high" }, set(world, { high = true }))
  end)

  it("does not ask the running skill's can_run again", function()
    local world = stage("high low idle", RANKED)
    set(world, { high = true })
    assert.same({}, set(world, { high = false }))
    assert.equal("high", skill(world))
  end)

  it("stops a skill when keep_running says no, with no cooldown", function()
    local world = stage("job idle", {
      job = [[return traced("job", { can_run = flag "go", keep_running = flag "go" })]],
    })
    set(world, { go = true })
    assert.same({ "exit job stopped" }, set(world, { go = false }))
    assert.same({ "enter job" }, set(world, { go = true }))
  end)

  -- A callback that ran with `go` unset would raise an error.
  for callback, state in pairs {
    ["an update"] = "update = rely",
    ["a when test"] = 'when = { { test = rely, go = "s" } }',
    ["a timeout"] = 'enter = rely, timeout = 1 / 60, on_timeout = "s"',
    ["an event handler"] = "on = { set = rely }",
  } do
    it("asks keep_running before " .. callback .. ", on whichever tick that falls", function()
      local world = stage("job idle", {
        job = ([[local function rely(_, agent) assert(agent.memory.go) end
          return traced("job", { can_run = flag "go", keep_running = flag "go",
            start = "s", states = { s = { %s } } })]]):format(state),
      })
      for _ = 1, 6 do
        set(world, { go = true })
        world:step(1)
        assert.same({ "exit job stopped" }, set(world, { go = false }))
      end
      assert.same({}, world:errors())
    end)
  end

  for needs, case in pairs {
    interest = { "nothing noticed", 'agent:add_interest("odd", agent:place(), 1)' },
    news = { "has had no news", 'agent:share "rumour"' },
    enemy = { "knows of no enemy", "agent:believe(event.other, agent:place())" },
  } do
    it("passes over a skill that needs " .. needs .. ", without asking can_run", function()
      local world = stage("job wait", {
        job = ([[return { needs = %q,
          can_run = function(_, agent) return assert(agent.memory.ready) end }]]):format(
          needs
        ),
        wait = ([[return { on = { hurt = function(_, agent, event)
          %s
        end } }]]):format(case[2]),
      }, 'faction = "hunters",')
      world:watch "a"
      world:run(0.3)
      assert.equal(case[1], world:inspect("a").reasons.job)
      world:spawn { archetype = "player", name = "foe", x = 12.5, y = 5.5 }
      world:teleport("a", 2.5, 2.5, 180)
      world:send("a", "set", { ready = true })
      world:damage("a", 1, "foe")
      world:run(0.7)
      assert.equal("job", skill(world))
      assert.same({}, world:errors())
    end)
  end

  for _, case in ipairs { { "the archetype's", "", 3 }, { "its own", "cooldown = 1,", 1 } } do
    it("rests a failed skill for " .. case[1] .. " cooldown", function()
      local job = [[return { %s enter = function(_, a) note(a, "try") return "failure" end }]]
      local world = stage("job idle", { job = job:format(case[2]) }, "cooldown = 3,")
      world:run(4)
      local _, ticks = notes(world)
      assert.near(case[3] * 60 + 3, ticks[2] - ticks[1], 3)
    end)
  end

  it("runs the last skill whatever it says, and however often it fails", function()
    local world = stage("last", {
      last = [[return traced("last", { can_run = flag "never",
        update = function() return "failure" end })]],
    })
    world:run(0.5)
    local first = { table.unpack(notes(world), 1, 3) }
    assert.same({ "enter last", "exit last failed", "enter last" }, first)
    assert.equal("last", skill(world))
  end)

  it("lets a skill that ends well rest itself, from its exit", function()
    local job = [[return {
      enter = function(_, a) note(a, "try") return "success" end,
      exit = function(_, a) a:cool_down(2) end,
    }]]
    local world = stage("job idle", { job = job })
    world:run(3)
    local _, ticks = notes(world)
    assert.equal(2, #ticks)
    assert.near(120, ticks[2] - ticks[1], 7)
  end)

  it("keeps one skill's cooldown while the last fails over and over", function()
    local world = stage("job last", {
      job = [[return { cooldown = 9, enter = function(_, a) note(a, "try") return "failure" end }]],
      last = [[return { update = function() return "failure" end }]],
    })
    world:run(5)
    assert.same({ "try" }, (notes(world)))
  end)

  it("asks a skill with wake_on only after those events", function()
    local world =
      stage("job idle", { job = [[return { wake_on = { "bell" }, can_run = flag "go" }]] })
    world:send("a", "bell")
    world:step(1)
    set(world, { go = true })
    assert.equal("idle", skill(world))
    world:send("a", "bell")
    world:step(1)
    assert.equal("job", skill(world))
  end)

  it("gives the watched agent, and no other, a reason for each skill not running", function()
    local world = stage("high broken low idle", {
      high = RANKED.high,
      low = RANKED.low,
      broken = [[return { enter = function() return "failure" end }]],
    })
    set(world, { low = true })
    assert.same({}, world:inspect("a").reasons)
    world:watch "a"
    world:run(0.2)
    assert.same({
      high = "no high",
      broken = "cooling down",
      idle = "a higher skill is running",
    }, world:inspect("a").reasons)
  end)

  for _, change in ipairs {
    "agent.memory.x = 1",
    "agent.shared.x = 1",
    "self.x = 1",
    "self.params.x = 2",
    "agent:crouch()",
    "agent:send(agent, 'hello')",
    "math.random()",
  } do
    it("refuses a can_run that tries " .. change, function()
      local job =
        "return { params = { x = 1 }, can_run = function(self, agent) %s return true end }"
      local world = stage("job idle", { job = job:format(change) })
      world:run(0.2)
      assert.equal("idle", skill(world))
      assert.same({}, world:inspect("a").memory or {})
      assert.matches("skills/job.lua:8:", world:errors()[1], 1, true)
    end)
  end

  it("pauses a skill that faults, and falls to the next", function()
    local job = [[return traced("job", { update = function() error "oops" end })]]
    local world = stage("job idle", { job = job }, "fault_pause = 1, cooldown = 9,")
    world:run(0.9)
    assert.same({ "enter job", "exit job fault" }, (notes(world)))
    assert.equal("idle", skill(world))
    world:run(0.5)
    assert.equal("enter job", notes(world)[1])
    assert.equal(1, #world:errors())
  end)
end)

describe("thinking", function()
  it("updates at the archetype's rate, with the time since the last update", function()
    local job = [[return { update = function(_, agent, dt) note(agent, dt) end }]]
    for _, rate in ipairs { 2, 10, 60 } do
      local world = stage("job", { job = job }, rate ~= 10 and ("think_rate = %d,"):format(rate))
      world:run(1)
      world:events()
      world:run(2)
      local steps = notes(world)
      assert.equal(2 * rate, #steps)
      assert.near(1 / rate, steps[#steps], 1e-9)
    end
  end)

  it("makes no call to a sleeper until the very tick that it asked for", function()
    local job = [[return { update = function(_, agent) note(agent, "up") agent:sleep(1.25) end }]]
    local world = stage("job", { job = job })
    world:run(3)
    local _, ticks = notes(world)
    assert.same({ ticks[1], ticks[1] + 75, ticks[1] + 150 }, ticks)
  end)

  it("wakes an endless sleep only for an event that it handles", function()
    local world = stage("job", {
      job = [[return {
        enter = function(_, agent) agent:sleep() end,
        update = function(_, agent) note(agent, "up") agent:sleep() end,
        on = { bell = function() end },
      }]],
    })
    assert.same({}, set(world, { other = true }))
    world:send("a", "bell")
    world:run(1)
    assert.same({ "up" }, (notes(world)))
  end)

  it("delivers a message on the next tick, with its sender and data", function()
    local world = stage("job", {
      job = [[return {
        enter = function(_, agent)
          if agent.shared.first then
            note(agent, "sent")
            agent:send(agent.shared.first, "hello", { word = "psst" })
          end
          agent.shared.first = agent
        end,
        on = { hello = function(_, agent, event)
          note(agent, event.other.name .. " to " .. agent.name .. ": " .. event.data.word)
        end },
      }]],
    })
    world:spawn { archetype = "subject", name = "b", x = 9.5, y = 2.5 }
    world:run(0.2)
    local texts, ticks = notes(world)
    assert.same({ "sent", "b to a: psst" }, texts)
    assert.equal(ticks[1] + 1, ticks[2])
  end)
end)

describe("states", function()
  it("nest behaviors, each with its own self and args, and pass results outward", function()
    local world = stage("job idle", {
      job = [[return traced("job", { start = "one", cooldown = 99, states = {
        one = traced("one", { behavior = "outer", args = { n = 20 }, failure = "two" }),
        two = traced("two", { update = function() return "failure" end }),
      } })]],
      ["behaviors/outer"] = [[return traced("outer", { start = "only", states = { only = {
        behavior = "inner",
        args = function(self) self.mine = true return { n = self.args.n + 1 } end,
      } } })]],
      ["behaviors/inner"] = [[return { update = function(self, agent)
        note(agent, self.args.n .. " " .. tostring(self.mine))
        return "failure"
      end }]],
    })
    world:run(1)
    assert.same({
      "enter job",
      "enter one",
      "enter outer",
      "21 nil",
      "exit outer failed",
      "exit one failed",
      "enter two",
      "exit two failed",
      "exit job failed",
    }, (notes(world)))
  end)

  local ROUTES = {
    job = [[return { start = "wait", states = {
      wait = traced("wait", {
        behavior = "hold",
        on = { bell = "rung" },
        when = { { test = flag "ready", go = "ready" } },
        timeout = 0.75,
        on_timeout = "late",
      }),
      rung = {}, ready = {}, late = {},
    } }]],
    ["behaviors/hold"] = [[return traced("hold", {})]],
  }

  for state, provoke in pairs {
    rung = function(world) world:send("a", "bell") end,
    ready = function(world) world:send("a", "set", { ready = true }) end,
  } do
    it("go to '" .. state .. "' on its event or condition, innermost exit first", function()
      local world = stage("job", ROUTES)
      set(world, { ready = false })
      provoke(world)
      world:run(0.1)
      assert.same({ "exit hold interrupted", "exit wait interrupted" }, (notes(world)))
      assert.equal(state, world:inspect("a").state)
    end)
  end

  it("time out to the tick", function()
    local world = stage("job", ROUTES)
    world:run(1)
    local texts, ticks = notes(world)
    assert.equal("exit wait timeout", texts[4])
    assert.equal(45, ticks[4] - ticks[1])
    assert.equal("late", world:inspect("a").state)
  end)

  it("can refuse interruption for as long as they last", function()
    local world = stage("high job", {
      high = [[return { can_run = flag "high" }]],
      job = [[return { start = "swing", states = {
        swing = { interruptible = false, timeout = 1, success = "rest" }, rest = {},
      } }]],
    })
    world:watch "a"
    set(world, { high = true })
    assert.equal("job", skill(world))
    assert.matches("refuses interruption", world:inspect("a").reasons.high)
    world:run(1)
    assert.equal("high", skill(world))
  end)

  it("that hand over for ever are a fault that names them", function()
    local world = stage("job idle", {
      job = [[return { start = "ping", states = {
        ping = { enter = function() return "pong" end },
        pong = { enter = function() return "ping" end },
      } }]],
    })
    world:step(1)
    assert.matches("ping -> pong", world:errors()[1], 1, true)
    assert.equal("idle", skill(world))
  end)

  for why, cause in pairs {
    done = function(world) world:send("a", "finish") end,
    died = function(world) world:damage("a", 1000) end,
    reloaded = function(world, folder)
      folder:write("archetypes/subject.lua", [[return { skills = { "idle" } }]])
      assert(world:reload())
    end,
  } do
    it("tell exit '" .. why .. "', once", function()
      local world, folder = stage("job idle", {
        job = [[return {
          on = { finish = "success" },
          exit = function(_, agent, why) agent.memory.why = (agent.memory.why or "") .. why end,
        }]],
      })
      world:step(1)
      cause(world, folder)
      world:run(0.5)
      assert.equal(why, world:inspect("a").memory.why)
    end)
  end
end)

describe("the plainest skills", function()
  it("count, keeping self for the activation and memory for life", function()
    local world = stage("high count", {
      high = [[return { can_run = flag "high", keep_running = flag "high" }]],
      count = [[
return {
  params = { step = 1 },
  update = function(self, agent, dt)    -- returns "success", "failure", or nothing to go on
    self.turns = (self.turns or 0) + 1
    agent.memory.total = (agent.memory.total or 0) + self.params.step
  end,
}
]],
    })
    world:run(2)
    assert.equal(20, world:inspect("a").self.turns)
    set(world, { high = true })
    set(world, { high = false })
    local agent = world:inspect "a"
    assert.is_true(agent.self.turns <= 2)
    assert.equal(20 + agent.self.turns, agent.memory.total)
  end)

  it("investigate a noise, look around and let it go", function()
    local world = stage("investigate idle", {
      investigate = [[
---@type skulk.Skill
return {
  params = { look_time = { default = 3, min = 0, max = 20, doc = "Seconds spent looking around" } },
  role = "investigator",          -- the runtime asks for it before entry and gives it back on exit
  can_run = function(self, agent)
    return agent:interest() ~= nil, "nothing noticed"   -- the reason shows in the inspector
  end,
  start = "approach",
  states = {
    approach = {
      behavior = "move_to",
      args = function(self, agent) return { post = agent:find_post("investigate") } end,
      success = "look",
      failure = "look",
    },
    look = {
      behavior = "look_around",
      args = function(self) return { seconds = self.params.look_time } end,
      exit = function(self, agent) agent:retire_interest() end,
      success = "done",
    },
  },
}
]],
    })
    world:noise("brick", 11.5, 3.5)
    assert.truthy(
      support.run_until(world, 10, function() return world:inspect("a").state == "look" end)
    )
    assert.is_true(support.distance(world:inspect "a", { x = 11.5, y = 3.5 }) < 2.5)
    assert.near(3, support.run_until(world, 5, function() return skill(world) == "idle" end), 0.1)
    assert.is_nil(world:inspect("a").interest)
    support.assert_clean(world)
  end)
end)
