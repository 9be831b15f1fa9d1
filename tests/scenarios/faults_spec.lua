-- What happens when a script goes wrong.
local faulting = require "faulting"
local skulk = require "skulk"
local support = require "support"

local start = faulting.start
local updating = faulting.updating
local memory = faulting.memory
local says = faulting.says
local only_error = faulting.only_error

describe("a fault", function()
  local FAULTY = [[
    local kit = require "lib.kit"
    return {
      update = function(self, agent)
        if agent.name ~= "c" then kit.use(agent.name) end
      end,
    }]]
  local KIT =
    "local kit = {}\nfunction kit.use(name)\n  error('no use to ' .. name)\nend\nreturn kit"

  local function faulty()
    local files = { ["lib/kit.lua"] = KIT }
    return start(FAULTY, { agents = 3, files = files })
  end

  it("is reported once, with a count, file, line, agent, skill and traceback", function()
    local world = faulty()
    world:run(1)
    local message = only_error(world)
    assert.matches(
      '^lib/kit%.lua:3: no use to (%a) %(agent "%1", in "work"%) %(2 times%)\n',
      message
    )
    assert.matches("\nlib/kit%.lua:3: in function 'use'\nskills/work%.lua:4: ", message)
  end)

  it("sends its agent to the next skill, and leaves the others alone", function()
    local world = faulty()
    world:run(0.5)
    local skills = {}
    for _, agent in ipairs(world:agents()) do
      skills[agent.name] = agent.skill
    end
    assert.same({ a = "rest", b = "rest", c = "work" }, skills)
  end)

  it("is retried after a pause, and not before", function()
    local world = start(updating "error 'no'")
    world:run(5)
    local faults = support.events(world, "fault")
    assert.equal(3, #faults)
    assert.near(2.15, (faults[2].tick - faults[1].tick) / 60, 0.15)
    says("(3 times)", only_error(world))
  end)

  it("is retried at once after a reload, which clears the report", function()
    local world, folder = faulty()
    world:run(0.5)
    folder:write("lib/kit.lua", "return { use = function() end }")
    assert.is_true(world:reload())
    world:step(1)
    assert.equal(3, support.count_in_skill(world, "work"))
    assert.same({}, world:errors())
  end)

  it("is told apart from one on another line", function()
    local world =
      start(updating "if agent.name == 'a' then error 'no' end\nerror 'no'", { agents = 2 })
    world:run(0.5)
    assert.equal(2, #world:errors())
  end)

  local RAISE = "function() error 'no' end"
  local function in_state(keys) return "start = 's', states = { s = { " .. keys .. " } }" end
  for place, keys in pairs {
    ["can_run"] = "can_run = " .. RAISE,
    ["keep_running"] = "keep_running = " .. RAISE,
    ["enter"] = "enter = " .. RAISE,
    ["exit"] = "update = function() return 'success' end, exit = " .. RAISE,
    ["a handler"] = "on = { ping = " .. RAISE .. " }",
    ["args"] = in_state("behavior = 'move_to', args = " .. RAISE),
    ["a timeout"] = in_state("timeout = " .. RAISE),
    ["a wrong answer"] = "update = function() return {} end",
    ["an unknown word"] = "update = function() return 'sucess' end",
    ["an error that is no string"] = "update = function() error {} end",
  } do
    it("in " .. place .. " stops only the skill", function()
      local world = start("return {\n" .. keys .. " }")
      world:send("a", "ping")
      world:run(0.5)
      assert.matches('^skills/work%.lua:2: .*agent "a", in "work"', only_error(world))
      assert.equal("rest", world:inspect("a").skill)
    end)
  end

  it("in the last skill leaves its agent idle until the pause is over", function()
    local files = { ["archetypes/probe.lua"] = 'return { skills = { "work" }, fault_pause = 2 }' }
    local world = start(updating "error 'no'", { files = files })
    world:run(1)
    assert.is_nil(world:inspect("a").skill)
    world:run(2)
    says("(2 times)", only_error(world))
  end)

  it("in a level's script does not stop the agents", function()
    local files = { ["levels/plot.lua"] = updating "error 'no'" }
    local world =
      start(updating "agent.memory.at = skulk.time()", { files = files, script = "plot" })
    world:run(1)
    assert.matches("^levels/plot%.lua:2: no", only_error(world))
    assert.near(1, memory(world).at, 0.11)
  end)
end)

describe("exit runs once for each enter", function()
  local files = {
    ["archetypes/probe.lua"] = 'return { skills = { "urgent", "work", "rest" } }',
    ["lib/note.lua"] = [[
      return function(word, after)
        return function(self, agent, why)
          agent:emit("note", { text = word .. (why and ":" .. why or "") })
          if after then after() end
        end
      end]],
    ["skills/urgent.lua"] = "return { can_run = function(_, me) return me.memory.alarm end }",
    ["behaviors/step.lua"] = [[
      local note = require "lib.note"
      return {
        enter = note "+behavior", exit = note "-behavior",
        on = {
          finish = function(self, agent) agent.memory.over = true return "success" end,
          give_up = function() return "failure" end,
          alarm = function(self, agent) agent.memory.alarm = true end,
          crash = function() error "no" end,
          hang = function() while true do end end,
        },
      }]],
  }
  local WORK = [[
    local note = require "lib.note"
    return {
      can_run = function(self, agent) return not agent.memory.over end,
      enter = note "+skill", exit = note "-skill",
      start = "s",
      states = { s = { behavior = "step", enter = note "+state", exit = note "-state" } },
    }]]

  local function notes(work, happen)
    local world = start(work, { files = files })
    world:run(0.2)
    happen(world)
    world:run(0.5)
    local texts = {}
    for i, event in ipairs(support.events(world, "note")) do
      texts[i] = event.data.text
    end
    return table.concat(texts, " ")
  end

  local function sending(kind)
    return function(world) world:send("a", kind) end
  end

  for _, case in ipairs {
    { "the skill ends", "done", sending "finish" },
    { "the skill fails", "failed", sending "give_up" },
    { "it is interrupted", "interrupted", sending "alarm" },
    { "it faults", "fault", sending "crash" },
    { "it runs out of budget", "fault", sending "hang" },
    { "its agent dies", "died", function(world) world:damage("a", 1000) end },
    { "its agent is removed", "removed", function(world) world:remove "a" end },
    {
      "its agent dies and is then removed",
      "died",
      function(world)
        world:damage("a", 1000)
        world:step(2)
        world:remove "a"
      end,
    },
  } do
    it("when " .. case[1], function()
      local expected = "+skill +state +behavior -behavior:? -state:? -skill:?"
      assert.equal((expected:gsub("%?", case[2])), notes(WORK, case[3]))
    end)
  end

  it("when an enter faults", function()
    local work = WORK:gsub('note "%+state"', 'note("+state", error)')
    assert.equal("+skill +state -state:fault -skill:fault", notes(work, sending "nothing"))
  end)

  it("when an exit faults", function()
    local work = WORK:gsub('note "%-state"', 'note("-state", error)')
    local seen = notes(work, sending "finish"):gsub(":%a+", "")
    assert.equal("+skill +state +behavior -behavior -state -skill", seen)
  end)
end)

describe("what cannot be saved", function()
  for _, case in ipairs {
    {
      "agent.memory.plan = { steps = { 1, function() end } }",
      "memory.plan.steps[2] holds a function",
    },
    { "self.later = print", "self.later holds a function" },
    { "self.thing = setmetatable({}, {})", "self.thing has a metatable" },
    { "agent.memory.seen = { [agent] = true }", "memory.seen has a key that is not" },
    { "agent.shared.hook = function() end", "memory.hook holds a function" },
    { "local t = {} for _ = 1, 70 do t = { t } end self.deep = t", "nests more than 64" },
  } do
    it("is reported with its key path, and refused by save: " .. case[2], function()
      local world = start(updating(case[1]))
      world:run(0.3)
      assert.matches("^skills/work%.lua:%d+: ", only_error(world))
      says(case[2], only_error(world))
      local saved, message = pcall(world.save, world)
      assert.is_false(saved)
      says(case[2], message)
    end)
  end

  it("includes a module's table that only a key which is a table leads to", function()
    local world = start("local A = {} local NEXT = { [A] = {} } " .. updating "self.mode = NEXT[A]")
    world:run(0.3)
    assert.matches("^skills/work%.lua:1: self%.mode holds a module's table", only_error(world))
    assert.has_error(function() world:save() end)
  end)

  it("is reported while the world runs, even if it is gone by the end", function()
    local world = start(updating "self.later = skulk.time() < 0.5 and print or nil")
    world:run(1)
    says("self.later holds a function", only_error(world))
    assert.is_string(world:save())
  end)

  for _, case in ipairs {
    { "a local", "local count = 0", "count = count + 1", 'the local "count"' },
    { "an iterator", "local word = ('a b'):gmatch '%a'", "word()", 'the local "word"' },
    { "a local table", "local seen = {}", "seen.last = 1", '"seen.last"' },
    { "a nested table", "local all = { inner = { 1 } }", "all.inner[1] = nil", '"all.inner[' },
    { "a helper's table", "local kit = require 'lib.kit'", "kit.cache.a = 1", 'cache.a"' },
    { "a helper's closure", "local kit = require 'lib.kit'", "kit.next_id()", 'the local "id"' },
  } do
    it("includes state in " .. case[1], function()
      local kit = "local id = 0 return { cache = {}, next_id = function() id = id + 1 end }"
      local world =
        start(case[2] .. "\n" .. updating(case[3]), { files = { ["lib/kit.lua"] = kit } })
      if case[1] ~= "an iterator" then assert.same({}, world:errors()) end
      world:run(0.3)
      local message = only_error(world)
      assert.matches(
        case[2]:find "kit" and "^lib/kit%.lua:1: " or "^skills/work%.lua:%d: ",
        message
      )
      says(case[4], message)
      says("keep it in self or agent.memory", message)
    end)
  end

  it("does not include constants that are only read", function()
    local world = start("local K = { 0 / 0, { 2 } }\n" .. updating "self.k = K[2][1]")
    world:run(0.3)
    assert.same({}, world:errors())
  end)
end)

describe("a bad argument", function()
  ---Runs `code` once for the agent "a", after `before`. In it, `try` notes what a call comes to.
  local function outcomes(code, before)
    local world = start([[return {
        enter = function(self, agent) agent.shared[agent.name] = agent end,
        on = { go = function(self, agent)
          local results, other = {}, agent.shared.b
          local function try(method, ...)
            local ran, answer = pcall(agent[method], agent, ...)
            results[#results + 1] = { method, ran and (answer and "yes" or "no") or answer }
          end
          ]] .. code .. [[
          agent.memory.results = results
        end },
      }]], { agents = 2 })
    world:run(0.2)
    if before then before(world) end
    world:send("a", "go")
    world:run(1)
    assert.same({}, world:errors())
    return memory(world).results, world
  end

  it("that is a removed agent gives a no or a message, even once its slot is reused", function()
    local results = outcomes(
      [[for _, method in ipairs { "contact", "can_see", "last_seen", "relation", "set_target" } do
          try(method, other)
        end
        try("send", other, "ping")
        try("strike", other, 10, 50)
        try("true_place", other)
        results[#results + 1] = { "alive", other:alive() and "yes" or "no" }
        results[#results + 1] = { "place", select(2, pcall(other.place, other)) }
        results[#results + 1] = { "memory", select(2, pcall(function() return other.memory end)) }
      ]],
      function(world)
        world:remove "b"
        world:step(1)
        world:spawn { archetype = "probe", name = "heir", x = 4.5, y = 4.5 }
      end
    )
    assert.equal(11, #results)
    for _, result in ipairs(results) do
      if result[2] ~= "no" then says("has been removed", result[2]) end
    end
  end)

  it("that is NaN or infinite gives a message", function()
    local results, world = outcomes [[
      for _, bad in ipairs { 0 / 0, math.huge, -math.huge, 1e300 } do
        local place, here = { x = 3, y = bad }, agent:place()
        try("go", place, 1) try("go", here, bad) try("go", here, 1, bad) try("drive", bad, 0)
        try("face", bad) try("look", place) try("sleep", bad) try("can_reach", place)
        try("walk_distance", place, 5) try("walk_distance", here, bad)
        try("view_distance", bad, 5) try("view_distance", 0, bad) try("distance_to", place)
        try("find_post", "nearby", place) try("throw", "brick", place) try("pick_up", bad)
        try("add_interest", "thing", place, 1) try("add_interest", "thing", here, bad)
        try("noise", "shout", bad) try("strike", other, bad, 5)
      end
    ]]
    assert.equal(80, #results)
    for _, result in ipairs(results) do
      assert.matches("bad argument", result[2], 1, true, result[1])
    end
    assert.same({ 2.5, 4.5 }, { world:inspect("a").x, world:inspect("a").y })
  end)

  it("that is off the map gives a no", function()
    local results = outcomes [[
      for _, far in ipairs { -20, 500, 1e9, -1e9 } do
        local place = { x = far, y = far }
        try("go", place, 1) try("can_reach", place) try("walk_distance", place, 50)
        try("hold_post", place) try("add_interest", "thing", place, 1)
        local post = agent:find_post("nearby", place)
        assert(not post or agent:can_reach(post))
      end
    ]]
    assert.equal(20, #results)
    for _, result in ipairs(results) do
      assert.equal("no", result[2], result[1])
    end
  end)

  it("from the host is refused, and changes nothing", function()
    local world = start("return {}", { agents = 2 })
    world:remove "b"
    local before = world:hash()
    for _, bad in ipairs { 0 / 0, math.huge, -5, 1e300 } do
      assert.has_error(function() world:teleport("a", bad, 2) end)
      assert.has_error(function() world:noise("brick", 2, bad) end)
      assert.has_error(function() world:spawn { archetype = "probe", x = bad, y = 2 } end)
      assert.has_error(function() world:set_cell(bad, 2, "#") end)
      assert.has_error(function() world:run(bad) end)
    end
    assert.has_error(function() world:teleport("b", 2, 2) end)
    assert.is_nil(world:inspect "b")
    assert.equal(before, world:hash())
  end)

  it("in a question or an aim from the host gets a message, and no answer", function()
    local world = start "return {}"
    local function refusal(method, ...)
      local answered, message = pcall(world[method], world, ...)
      assert.is_false(answered, method)
      return message
    end
    for _, bad in ipairs { 0 / 0, math.huge, -math.huge, 1e300, -2e6, math.maxinteger } do
      for place = 1, 4 do
        local ends = { 2, 2, 3, 3 }
        ends[place] = bad
        for _, method in ipairs { "can_see", "find_path" } do
          says(
            place < 3 and "the start must" or "the end must",
            refusal(method, table.unpack(ends))
          )
        end
      end
      says("radius", refusal("find_path", 2, 2, 3, 3, { radius = bad }))
      says("aim_x", refusal("input", "a", { aim_x = bad, aim_y = 2 }))
      assert.is_nil(refusal("seek", bad):find "1073741823")
    end
  end)

  it("among a world's options is refused by name", function()
    for key, bad in pairs {
      heap_limit = -1,
      instruction_budget = -1,
      seed = 0.5,
      populate = { [{}] = 1 },
      scripts = { 1 },
      sede = 1,
    } do
      local made, message = pcall(skulk.world, { map = "..." }, { [key] = bad })
      assert.is_false(made, key)
      says('"' .. key .. '"', message)
    end
  end)
end)

describe("states that hand over for ever", function()
  local function pair(keys)
    local skill = "return { start = 'ping', states = {\nping = { %s }, pong = { %s } } }"
    return skill:format(keys:format "pong", keys:format "ping")
  end

  for how, keys in pairs {
    ["from enter"] = "enter = function() return '%s' end",
    ["through a behavior that ends at once"] = "behavior = 'instant', success = '%s'",
  } do
    it(how .. " are stopped and named", function()
      local instant = "return { enter = function() return 'success' end }"
      local world = start(pair(keys), { files = { ["behaviors/instant.lua"] = instant } })
      world:step(1)
      assert.matches("^skills/work%.lua:2: .*ping %-> pong %-> ping", only_error(world))
      assert.equal("rest", world:inspect("a").skill)
    end)
  end

  it("are left alone if each waits for an update", function()
    local world = start(pair "update = function() return '%s' end")
    world:run(10)
    assert.same({}, world:errors())
    assert.equal("work", world:inspect("a").skill)
  end)
end)
