-- `skulk debug`, as an editor uses it. The tests tagged #protocol cover every kind of message between
-- them, and `make test-debug` checks theirs against the specification.
local debugging = require "debugging"
local json = require "dkjson"
local shell = require "shell"
local skulk = require "skulk"
local support = require "support"

local COUNT = [[
local STEP = { size = 2 }

local function double(n)
  local twice = n * STEP.size
  return twice
end

local function last(n)
  return double(n)
end

return {
  params = { top = { default = 3, min = 0, max = 9, doc = "Unused" } },
  update = function(self, agent)
    local before = agent.memory.count or 0
    -- A line with no code.
    local after = double(before) // 2 + 1
    local function bump() after = after + 1 end
    agent.memory.count = after
    self.trail = { last = last(after), roll = math.random(1000), deep = { "a\255" } }
    if after == 2 then print(agent.name, "has \255 two") end
    return after < 0 and bump() or nil
  end,
}
]]

local LEVEL = [[return {
  map = "..........\n..........\n..........",
  spawns = {
    { archetype = "counter", name = "ann", x = 1.5, y = 1.5 },
    { archetype = "counter", name = "bob", x = 8.5, y = 1.5 },
  },
}]]

local function project(skill, more)
  local folder = support.folder {
    ["mine/skills/count.lua"] = skill or COUNT,
    ["mine/archetypes/counter.lua"] = 'return { skills = { "count" } }',
    ["level.lua"] = LEVEL,
  }
  for name, text in pairs(more or {}) do
    folder:write(name, text)
  end
  return folder
end

local function launch(folder, more)
  local settings = { level = "level.lua", scripts = { "mine" }, seconds = 6 }
  for key, value in pairs(more or {}) do
    settings[key] = value
  end
  return debugging.start(folder.path):launch(settings)
end

local function hash_of(folder, arguments)
  local command = "skulk run --json 2>/dev/null "
    .. (arguments or "level.lua --scripts mine --seconds 6")
  return assert(json.decode((select(2, shell.run(folder.path, command)))).hash)
end

local SKILL = "mine/skills/count.lua"
local STOCK = shell.build .. "/share/skulk/scripts"

describe("the debugger", function()
  local folder, usual_hash

  setup(function()
    folder = project()
    usual_hash = hash_of(folder)
  end)

  local function stopped_at(breakpoint, more)
    local client = launch(folder, more)
    client:breakpoints(SKILL, { breakpoint })
    return client, client:go "configurationDone"
  end

  local function assert_ends_as_usual(client)
    client:breakpoints(SKILL, {})
    assert.equal(usual_hash, (client:finish()))
  end

  describe("has breakpoints that", function()
    it("move to the next line with code, or are refused outside any function #protocol", function()
      local client <close> = launch(folder)
      local placed = client:breakpoints(SKILL, { 16, 3, 14, 2, 13, 99 })
      assert.same({ 17, 4, 15 }, { placed[1].line, placed[2].line, placed[3].line })
      for i, each in ipairs(placed) do
        assert.equal(i <= 3, each.verified)
      end
      assert.matches("in no function", placed[4].message)
    end)

    it("find the right line in a long function", function()
      local text = "return { update = function(...)\n"
        .. ("  math.abs(1.5 + #'%s')\n"):format(("x"):rep(300)):rep(200)
        .. ("\n"):rep(300)
        .. "  math.abs(7)\nend }"
      local client <close> = launch(project(text))
      local placed = client:breakpoints(SKILL, { 1, 150, 250 })
      assert.same({ 2, 150, 502 }, { placed[1].line, placed[2].line, placed[3].line })
    end)

    it("go by whatever path the editor has, and give it back", function()
      shell.expect(0, folder.path, "ln -sfn mine linked")
      local client <close> = launch(folder)
      for _, path in ipairs { "./mine/../" .. SKILL, folder.path .. "/linked/skills/count.lua" } do
        assert.is_true(client:breakpoints(path, { 15 })[1].verified)
      end
      assert.matches("^count.lua:15 ", (client:go "configurationDone"))
      assert.equal(folder.path .. "/linked/skills/count.lua", client:stack()[1].source.path)
      assert_ends_as_usual(client)
    end)

    it("say why a file is not the one that runs", function()
      local own = project(nil, { ["mine/skills/idle.lua"] = "return {}", ["other.lua"] = COUNT })
      local client <close> = launch(own)
      local function refusal(path) return client:breakpoints(path, { 15 })[1].message end
      assert.matches("uses .*mine/skills/idle.lua in place", refusal(STOCK .. "/skills/idle.lua"))
      assert.matches("does not load this file", refusal "other.lua")
      own:write(SKILL, "\n" .. COUNT)
      assert.matches("another version", refusal(SKILL))
    end)

    it("may be set before the launch, and count lines from 0 #protocol", function()
      local client <close> = debugging.start(folder.path)
      client:ask("initialize", { adapterID = "skulk", linesStartAt1 = false })
      assert.equal("pending", client:breakpoints(SKILL, { 15 })[1].reason)
      client:ask "configurationDone"
      client:ask("launch", { level = "level.lua", scripts = { "mine" } })
      assert.same({ id = 1, line = 16, verified = true }, client:await("breakpoint").breakpoint)
      assert.same({ 1 }, client:await("stopped").hitBreakpointIds)
      assert.equal(16, client:stack()[1].line)
    end)

    it("stop only when their condition holds", function()
      local client <close> =
        stopped_at { line = 19, condition = "agent.name == 'bob' and after == 5" }
      assert.equal('"bob", 4', client:evaluate "agent.name, before")
      assert.equal(usual_hash, (client:finish()))
      assert.not_matches("undone", client.said)
    end)

    it("stop, and say so, when their condition fails", function()
      local client <close> = stopped_at { line = 19, condition = "aftr > 1" }
      assert.matches('`aftr > 1` has failed: "aftr" is not declared', client.said)
    end)

    it("keep to the agent that the launch names", function()
      local client <close> = stopped_at(19, { agent = "bob" })
      for count = 1, 3 do
        assert.equal('"bob", ' .. count, client:evaluate "agent.name, after")
        client:go "continue"
      end
    end)

    it("warn that nobody has the name that the launch keeps them to", function()
      local client <close> = launch(folder, { agent = "bbo" })
      assert.matches('only the agent "bbo", and nobody has that name', client.said)
    end)
  end)

  it("shows the stack, and each call's variables #protocol", function()
    local client <close> = stopped_at { line = 5, condition = "n == 2 and self.trail.last == 4" }
    local stack = client:stack()
    assert.same(
      { "double", 5, "update", 17 },
      { stack[1].name, stack[1].line, stack[2].name, stack[2].line }
    )
    assert.matches("^%a+ in count, tick %d+$", stack[3].name)
    assert.equal("4", client:scope("Locals").twice.value)
    assert.equal("{ size = 2 }", client:scope("Upvalues").STEP.value)
    assert.equal("2", client:evaluate("before", stack[2].id))
    local own = client:scope "Agent"
    assert.equal("2", client:variables(own.memory).count.value)
    local self = client:variables(own.self)
    assert.equal("3", client:variables(self.params).top.value)
    assert.matches('^"a.+"$', client:variables(client:variables(self.trail).deep)["[1]"].value)
    assert.equal('"counter"', client:variables(client:scope("Locals", 2).agent).archetype.value)
  end)

  it(
    "steps over, into and out of calls, and on to the same agent's next callback #protocol",
    function()
      local client <close> = stopped_at(17, { agent = "bob" })
      client:breakpoints(SKILL, {})
      local lines = {}
      for command in
        ("stepIn next stepOut next next stepIn next stepOut stepOut next next next"):gmatch "%a+"
      do
        lines[#lines + 1] = assert(client:go(command):match "^count.lua:(%d+) bob ")
      end
      assert.equal("4 5 18 19 20 9 21 15 15 17 18 19", table.concat(lines, " "))
      assert_ends_as_usual(client)
    end
  )

  it("steps back through the very places and values that it stepped forward through", function()
    local client <close> = stopped_at { line = 15, condition = "tick > 105" }
    client:breakpoints(SKILL, {})
    local function seen(place) return place .. client:evaluate "memory.count, self.trail.roll" end
    local trail = {}
    for i = 1, 30 do
      trail[i] = seen(client:go "next")
    end
    assert.is_true(tonumber(client:evaluate "tick") > 120) -- past a keyframe
    for i = 29, 1, -1 do
      assert.equal(trail[i], seen(client:go "stepBack"))
    end
    assert_ends_as_usual(client)
    assert.not_matches("undone", client.said)
  end)

  it("continues in reverse to the last breakpoint, or else to the start #protocol", function()
    local client <close> = stopped_at({ line = 19, condition = "tick > 300" }, { agent = "ann" })
    client:breakpoints(SKILL, { { line = 21, condition = "after <= 2" } })
    for count = 2, 1, -1 do
      assert.matches("^count.lua:21 ann", (client:go "reverseContinue"))
      assert.equal(tostring(count), client:evaluate "after")
    end
    local start, stopped = client:go "reverseContinue"
    assert.equal("entry", stopped.reason)
    assert.equal(start, (client:go "stepBack"))
    assert_ends_as_usual(client)
    assert.equal(1, select(2, client.said:gsub("ann\thas \u{FFFD} two\n", "")))
  end)

  it("goes back exactly even when a script keeps state where no keyframe has it", function()
    local own = project [[local calls = 0
      return { update = function(self, agent)
        calls = calls + 1
        agent.memory.calls = calls
      end }]]
    local client <close> = launch(own)
    client:breakpoints(SKILL, { { line = 4, condition = "tick > 200" } })
    client:go "configurationDone"
    local calls = tonumber(client:evaluate "calls")
    client:breakpoints(SKILL, { 4 })
    client:go "reverseContinue"
    assert.equal(calls - 1, tonumber(client:evaluate "calls"))
    client:breakpoints(SKILL, {})
    assert.equal(hash_of(own), (client:finish()))
  end)

  it("stops on entry, and pauses a long run #protocol", function()
    local client <close> = launch(folder, { stopOnEntry = true, seconds = 1000000 })
    assert.equal("entry", select(2, client:go "configurationDone").reason)
    client:ask("continue", { threadId = 1 })
    assert.same({ { id = 1, name = "Skulk" } }, client:ask("threads").threads)
    assert.matches("not stopped", client:refused("stackTrace", { threadId = 1 }))
    assert.equal("pause", select(2, client:go "pause").reason)
    client:ask "terminate"
    client:await "terminated"
  end)

  it("refuses to launch once it has been terminated", function()
    local client <close> = debugging.start(folder.path)
    client:ask("initialize", { adapterID = "skulk" })
    client:ask "terminate"
    assert.matches("has ended", client:refused("launch", { level = "level.lua" }))
  end)

  it("shows what is printed as soon as its line has run", function()
    local client <close> = stopped_at { line = 21, condition = "after == 2" }
    assert.equal("", client.said)
    client:go "next"
    assert.matches("has \u{FFFD} two\n$", client.said)
  end)

  describe("evaluates", function()
    it("expressions and statements, whose results can be opened", function()
      local client <close> = stopped_at(21)
      assert.equal("42", client:evaluate "double(20) + after + self.params.top - 2")
      assert.equal(
        "6",
        client:evaluate "local sum = 0 for i = 1, 3 do sum = sum + i end return sum"
      )
      assert.equal("true", client:evaluate "agent.memory == memory")
      assert.equal("nil", client:evaluate "print('hello')")
      assert.equal("hello\n", client.said)
      local position = client:ask(
        "evaluate",
        { expression = "{ y = select(2, agent:position()) }", context = "hover" }
      )
      assert.equal("1.5", client:variables(position).y.value)
      local long = client:ask("evaluate", { expression = "{ ('x'):rep(3000):byte(1, -1) }" })
      assert.is_table(client:variables(long)["..."])
      local page = { variablesReference = long.variablesReference, start = 2998, count = 5 }
      assert.equal(2, #client:ask("variables", page).variables)
      assert_ends_as_usual(client)
    end)

    it("inside the sandbox and its limits, and refuses to change anything", function()
      local client <close> = stopped_at(21)
      for code, why in pairs {
        ["os.exit()"] = "not available to scripts",
        ["while true do pcall(function() while true do end end) end"] = "budget",
        ["local function f() return f() + 1 end f()"] = "stack overflow",
        ["local t = {} while true do t[#t + 1] = ('x'):rep(1000) .. #t end"] = "Look for",
        ["after = 7"] = "const variable 'after'",
        ["self.trail.last = 1"] = "may change nothing",
        ["table.insert(self.trail.deep, 1)"] = "may change nothing",
        ["agent.memory.count = 1"] = "may change nothing",
        ["shared.alarm = 1"] = "may change nothing",
        ["agent:go { x = 5, y = 1 }"] = "may change nothing",
        ["math.random()"] = "cannot be used here",
        ["1 +"] = "near",
      } do
        assert.matches(why, client:refused("evaluate", { expression = code }))
      end
      assert_ends_as_usual(client)
      assert.not_matches("undone", client.said)
    end)

    it("in the level's script, which may not act either", function()
      local own = project(nil, {
        ["level.lua"] = LEVEL:gsub("map =", 'script = "idle", map ='),
        ["mine/levels/idle.lua"] = "return { update = function(self, level)\nlevel.memory.n = 1\nend }",
      })
      local client <close> = launch(own)
      client:breakpoints("mine/levels/idle.lua", { 3 })
      assert.matches("^idle.lua:3 the level", (client:go "configurationDone"))
      assert.equal("1, 2, <bob>", client:evaluate "memory.n, #level:agents(), level:agent 'bob'")
      assert.matches(
        "may change nothing",
        client:refused("evaluate", { expression = "level:finish 'won'" })
      )
    end)

    it("and undoes, aloud, a change that it could not refuse", function()
      local client <close> = stopped_at(19, { agent = "ann" })
      client:evaluate "bump()"
      assert.equal("2", client:evaluate "after")
      assert.matches("^count.lua:20 ann", (client:go "next"))
      assert.matches("undone", client.said)
      assert.equal("1, 1", client:evaluate "after, memory.count")
      client:go "continue"
      assert.equal("1", client:evaluate "before")
      client:breakpoints(SKILL, { { line = 19, condition = "bump()" } })
      assert.matches("^the level, after tick", (client:go "continue"))
      assert_ends_as_usual(client)
    end)

    it("and goes back and undoes, though the script has been edited meanwhile", function()
      local own = project()
      local client <close> = launch(own, { agent = "ann" })
      client:breakpoints(SKILL, { { line = 19, condition = "after == 30" } })
      client:go "configurationDone"
      own:write(SKILL, "return {")
      client:evaluate "bump()"
      client:go "next"
      assert.matches("^skills/count.lua:19 ann", (client:go "stepBack"))
      assert.equal(usual_hash, (client:finish()))
    end)

    it("without touching the budget of the script that is stopped", function()
      local own = project [[return { update = function(self, agent)
        local memory, keys = agent.memory, { a = 1, b = 2, c = 3 }
        if memory.turns then return end
        for key in next, keys do
          memory.key = key
        end
        while true do memory.turns = (memory.turns or 0) + 1 end
      end }]]
      local client <close> = launch(own)
      client:ask("setExceptionBreakpoints", { filters = {} })
      client:breakpoints(
        SKILL,
        { { line = 5, condition = "next(keys, next(keys)) and key == 'b'" } }
      )
      client:go "configurationDone"
      client:refused("evaluate", { expression = "while true do end" })
      client:go "continue"
      assert.same({ hash_of(own), 1 }, { client:finish() })
      assert.not_matches("undone", client.said)
    end)
  end)

  describe("stops on", function()
    local function faulting(body)
      local own =
        project("return { update = function(self, agent)\nlocal clue = 7\n" .. body .. "\nend }")
      local client = launch(own, { seconds = 1 })
      local place, stopped = client:go "configurationDone"
      assert.equal("exception", stopped.reason)
      assert.equal(stopped.text, client:ask("exceptionInfo", { threadId = 1 }).description)
      return client, place .. " " .. stopped.text
    end

    it("a fault that no script catches, with its locals #protocol", function()
      local client <close>, found = faulting "pcall(error, 'caught')\nerror('bad \\255')"
      assert.matches("^count.lua:4 .*count.lua:4: bad \u{FFFD}$", found)
      assert.equal("7", client:evaluate "clue")
      assert.matches("^count.lua:4 ", (client:go "stepBack"))
      assert.matches("^count.lua:3 ", (client:go "stepBack"))
      local fault = client:go "continue"
      assert.not_equal(fault, (client:go "continue"))
      assert.equal(fault, (client:go "reverseContinue"))
    end)

    it("an endless loop or recursion", function()
      local looping <close>, found = faulting "while clue do end"
      assert.matches("^count.lua:3 .*budget", found)
      assert.equal("7", looping:evaluate "clue")
      local deep <close>, overflow = faulting "local function f(n) return f(n + 1) + 1 end f(1)"
      assert.matches("stack overflow", overflow)
      assert.equal("true", deep:evaluate "n > 1000")
    end)

    it("a lack of memory, and still ends as usual", function()
      local own = project [[local kept, text = {}, ("x"):rep(60000)
      return { update = function(self, agent)
        for i = 1, agent.memory.tried and 0 or 700 do
          agent.memory.tried, kept[#kept + 1] = i, text .. i
        end
      end }]]
      local client <close> = launch(own, { seconds = 1 })
      assert.matches("out of memory", select(2, client:go "configurationDone").text)
      client:scope("Agent")
      client:ask("setExceptionBreakpoints", { filters = {} })
      assert.equal(hash_of(own, "level.lua --scripts mine --seconds 1"), (client:finish()))
    end)

    it("a bad result, at its function", function()
      local client <close>, found = faulting "return clue"
      assert.matches("^count.lua:1 .*must return", found)
      assert.equal('"counter"', client:evaluate "agent.archetype")
      assert.matches("^count.lua:3 ", (client:go "stepBack"))
    end)

    it("a glitch, from which it steps back into the agent's script", function()
      local own = project(nil, {
        ["level.lua"] = LEVEL:gsub("map =", 'script = "walls", map ='),
        ["mine/levels/walls.lua"] = [[return { update = function(self, level)
          for cell = 0, skulk.time() > 1 and 29 or -1 do
            level:set_cell({ x = cell % 10, y = cell // 10 }, "#")
          end
        end }]],
      })
      local client <close> = launch(own, { seconds = 2 })
      client:ask("setExceptionBreakpoints", { filters = { "faults", "glitches" } })
      local place, stopped = client:go "configurationDone"
      assert.matches("^ann in count, after tick", place)
      assert.matches("^ann: in_wall", stopped.text)
      assert.equal(
        client:evaluate "memory.count",
        client:variables(client:scope("Agent").memory).count.value
      )
      assert.matches("^count.lua:22 ann", (client:go "stepBack"))
      assert.equal(place, (client:go "continue"))
    end)
  end)

  describe("ends on the hash of an undebugged run", function()
    it("of the stock cast, whatever is done to it", function()
      local client <close> = debugging.start(folder.path):launch {
        level = "depot",
        seconds = 8,
        seed = 5,
        bot = "fight",
        difficulty = "hard",
        populate = { hunter = 2 },
        params = { damage = 0 },
        stopOnEntry = true,
      }
      client:go "configurationDone"
      local COMMANDS = { "next", "next", "stepIn", "stepIn", "stepOut", "stepBack" }
      math.randomseed(1)
      for _ = 1, 60 do
        client:go(COMMANDS[math.random(#COMMANDS)])
        for _, variable in pairs(client:scope "Locals") do
          if variable.variablesReference > 0 then client:variables(variable) end
          client:evaluate(variable.name)
        end
      end
      local same =
        "depot --seconds 8 --seed 5 --bot fight --difficulty hard --populate hunter=2 --set damage=0"
      assert.equal(hash_of(folder, same), (client:finish()))
      assert.not_matches("undone", client.said)
    end)

    it("of a recording, whose own scripts it shows #protocol", function()
      shell.expect(
        0,
        folder.path,
        "skulk run level.lua --scripts mine --seconds 6 --record own.rec"
      )
      local client <close> =
        debugging.start(folder.path):launch { level = "own.rec", stopOnEntry = true }
      client:go "configurationDone"
      local source = client:stack()[1].source
      assert.is_nil(source.path)
      assert.equal(
        COUNT,
        client:ask("source", { sourceReference = source.sourceReference }).content
      )
      local wanted = { source = source, breakpoints = { { line = 19, condition = "after == 20" } } }
      client:ask("setBreakpoints", wanted)
      client:go "continue"
      assert.matches("^skills/count.lua:18 ", (client:go "stepBack"))
      client:ask("setBreakpoints", { source = source, breakpoints = {} })
      assert.equal(usual_hash, (client:finish()))
    end)

    it("of a game's recording, in which a script was reloaded", function()
      local own = project()
      local game <close> =
        skulk.world(own.path .. "/level.lua", { scripts = { own.path .. "/mine" } })
      game:record(own.path .. "/game.rec")
      game:run(1)
      own:write(SKILL, "\n" .. COUNT)
      game:reload()
      game:run(1)
      game:noise("brick", 3, 1)
      game:record()
      local client <close> =
        debugging.start(own.path):launch { level = "game.rec", stopOnEntry = true }
      local place = client:go "configurationDone"
      while tonumber(client:evaluate "tick") <= 60 do
        assert.matches(":15 ", place)
        place = client:go "stepOut"
      end
      local reloaded = client:stack()[1]
      assert.equal(16, reloaded.line)
      assert.matches(":22 ", (client:go "stepBack"))
      assert.not_equal(reloaded.source.sourceReference, client:stack()[1].source.sourceReference)
      assert.equal(game:hash(), (client:finish()))
      assert.not_matches("undone", client.said)
    end)

    it("of a recording under edited scripts", function()
      local own = project()
      shell.expect(0, own.path, "skulk run level.lua --scripts mine --seconds 6 --record own.rec")
      own:write(SKILL, "\n" .. COUNT:gsub("// 2 %+ 1", "// 2 + 3"))
      local client <close> =
        debugging.start(own.path):launch { level = "own.rec", scripts = { "mine" } }
      client:breakpoints(SKILL, { { line = 20, condition = "after == 90" } })
      assert.matches("^count.lua:20 ", (client:go "configurationDone"))
      client:breakpoints(SKILL, { { line = 20, condition = "after == 3" } })
      assert.matches("^count.lua:20 ", (client:go "reverseContinue"))
      client:breakpoints(SKILL, {})
      assert.equal(hash_of(own, "own.rec --scripts mine --seconds 6"), (client:finish()))
      assert.not_matches("undone", client.said)
    end)
  end)

  it("shows the run in a viewer, which ends with it and leaves no file", function()
    local own = project(nil, { ["temporary/.keep"] = "" })
    local recording = own.path .. "/temporary/skulk-debug.rec"
    local function viewers()
      return select(
        2,
        shell.run(
          own.path,
          "grep -las '" .. recording:gsub("rec$", "re[c]") .. "' /proc/[0-9]*/cmdline | wc -l"
        )
      )
    end
    do
      local client <close> =
        debugging.start(own.path, "SDL_VIDEODRIVER=dummy TMPDIR=" .. own.path .. "/temporary")
      client:launch { level = "level.lua", scripts = { "mine" }, viewer = true }
      client:breakpoints(SKILL, { { line = 15, condition = "tick > 20" } })
      client:go "configurationDone"
      assert.equal("1\n", viewers())
      local replayed = json.decode(
        shell.expect(0, own.path, "skulk replay --json " .. recording .. " 2>/dev/null")
      )
      assert.equal(client:evaluate "tick - 1", tostring(replayed.ticks))
    end
    assert.equal("0\n", viewers())
    assert.equal("", shell.expect(0, own.path, "ls temporary"))
  end)

  describe("says what is wrong with", function()
    it("a request, and goes on #protocol", function()
      local client <close> = debugging.start(folder.path)
      assert.matches('"initialize" must come first', client:refused("launch", { level = "depot" }))
      client:ask("initialize", { adapterID = "skulk" })
      assert.matches('"launch" must come first', client:refused("next", { threadId = 1 }))
      assert.matches('no request "dance"', client:refused "dance")
      for why, settings in pairs {
        ['"level" is missing'] = { scripts = {} },
        ['"level" must be text'] = { level = 3 },
        ['"scripts" must be a list%.'] = { level = "depot", scripts = "mine" },
        ['"scripts" must be a list of paths'] = { level = "depot", scripts = { 1 } },
        ['"seed": "%-1" is not a whole number'] = { level = "depot", seed = -1 },
        ['"cwd": nowhere'] = { level = "depot", cwd = "nowhere" },
        ["absent.lua"] = { level = "absent.lua" },
        ["an object was expected"] = 7,
      } do
        assert.matches(why, client:refused("launch", settings))
      end
      client:ask(
        "launch",
        { level = "../level.lua", cwd = "mine", scripts = { "." }, stopOnEntry = true }
      )
      client:go "configurationDone"
      for _, case in ipairs {
        { "launch", { level = "depot" }, "already" },
        { "scopes", { frameId = 99 }, "no frame 99" },
        { "scopes", { frameId = "1" }, "whole number" },
        { "evaluate", { expression = "1", frameId = 2 ^ 31 // 1 }, "whole number" },
        { "variables", { variablesReference = 0 }, "no variable 0" },
        { "variables", { variablesReference = 2147483645 }, "no variable" },
        { "source", { sourceReference = 99999 }, "no source" },
        { "exceptionInfo", { threadId = 1 }, "no fault" },
        { "setBreakpoints", { source = { name = "a" } }, '"path"' },
        { "setBreakpoints", { source = { path = "a" }, breakpoints = { 4 } }, "object" },
        { "setExceptionBreakpoints", { filters = { 1 } }, "the filters are" },
      } do
        assert.matches(case[3], client:refused(case[1], case[2]))
      end
    end)

    it("a message that is no request, and goes on", function()
      local client <close> = debugging.start(folder.path)
      for text, why in pairs {
        [""] = "not JSON",
        ["{ \255"] = "not JSON",
        [("["):rep(100000)] = "not JSON",
        ["[]"] = "an object was expected",
        ["null"] = '"seq" is missing',
        ['{"seq":1,"type":"request","command":5}'] = '"command" must be text',
        ['{"seq":1,"type":"response","command":"a"}'] = "not a request",
      } do
        client:write(debugging.frame(text))
        assert.matches(why, client:await("output").output)
      end
    end)

    it("a header, and exits", function()
      for text, why in pairs {
        ["hello\r\n"] = '"hello" is not a header',
        ['{"seq": 1}\n'] = "is not a header",
        ["Content-Type: json\r\n\r\n"] = "no length",
        ["Content-Length: -1\r\n\r\n"] = "not a whole number",
        ["Content-Length: 1e3\r\n\r\n"] = "not a whole number",
        ["Content-Length: 99999999999999999999999\r\n\r\n"] = "not a whole number",
        [("\0"):rep(2000)] = "longer than",
      } do
        local client = debugging.start(folder.path)
        client:write(text)
        assert.matches(why, client:await("output").output)
        local status, errors = client:leave()
        assert.equal(2, status)
        assert.matches(why, errors)
      end
    end)
  end)

  it("exits with a message when its client vanishes, whatever it is doing", function()
    local function assert_leaves(why, client, keep_input)
      local status, errors = client:leave(keep_input)
      assert.matches(why, errors)
      assert.equal(2, status)
    end
    assert_leaves("gone without disconnecting", debugging.start(folder.path))
    assert_leaves("gone without disconnecting", (stopped_at(4)))

    local running = launch(folder, { seconds = 1000000 })
    running:ask "configurationDone"
    running:write "Content-Length: 50\r\n\r\n{"
    assert_leaves("in the middle of a message", running)

    local reversing = stopped_at { line = 19, condition = "tick > 300" }
    reversing:send("reverseContinue", { threadId = 1 })
    assert_leaves("gone", reversing)

    local chatty =
      launch(project "return { update = function() print 'hi' end }", { seconds = 1000000 })
    chatty:ask "configurationDone"
    assert_leaves("no longer reads", chatty, true)
  end)
end)
