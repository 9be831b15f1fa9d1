-- What scripts and level files cannot do, and how much work they may.
local faulting = require "faulting"
local skulk = require "skulk"
local support = require "support"

local start = faulting.start
local updating = faulting.updating
local memory = faulting.memory
local says = faulting.says
local only_error = faulting.only_error
local fault_of = faulting.fault_of

describe("the instruction budget", function()
  local SPIN = "function() while true do end end"
  for place, code in pairs {
    ["by itself"] = "while true do end",
    ["of tail calls"] = "local function f() return f() end f()",
    ["inside pcall"] = "pcall(" .. SPIN .. ") agent.memory.escaped = true",
    ["of pcalls"] = "while true do pcall(" .. SPIN .. ") end",
    ["inside xpcall"] = "xpcall(" .. SPIN .. ", function() agent.memory.escaped = true end)",
    ["in an xpcall handler"] = "xpcall(error, " .. SPIN .. ") agent.memory.escaped = true",
    ["in a sort callback"] = "pcall(table.sort, { 2, 1 }, " .. SPIN .. ")",
    ["in a gsub callback"] = "pcall(string.gsub, 'a', 'a', " .. SPIN .. ")",
    ["in a metamethod"] = "tostring(setmetatable({}, { __tostring = " .. SPIN .. " }))",
  } do
    it("stops an endless loop " .. place, function() says("budget", fault_of(code)) end)
  end

  it("starts afresh for each callback", function()
    local code = "for _ = 1, 6000 do end agent.memory.turns = (agent.memory.turns or 0) + 1"
    local world = start(updating(code), { agents = 3, options = { instruction_budget = 10000 } })
    world:run(1.1)
    assert.same({}, world:errors())
    assert.is_true(memory(world).turns >= 10)
    says("10000 instructions", fault_of("for _ = 1, 20000 do end", { instruction_budget = 10000 }))
  end)

  it("can be turned off", function()
    local code = "for _ = 1, 2000000 do end agent.memory.through = true agent:sleep()"
    local world = start(updating(code), { options = { instruction_budget = 0 } })
    world:run(0.3)
    assert.same({ through = true }, memory(world))
  end)

  it("leaves pcall to catch ordinary errors", function()
    local world = start(updating "agent.memory.caught = select(2, pcall(error, 'mine', 0))")
    world:run(0.3)
    assert.same({ caught = "mine" }, memory(world))
    assert.same({}, world:errors())
  end)
end)

describe("work done in C is bounded:", function()
  for _, case in ipairs {
    { "a pattern", "string.find(('a'):rep(40), ('a*'):rep(20) .. 'b')", "budget" },
    { "string.rep", "string.rep('a', 1 << 40)", "string too long" },
    { "doubling a string", "local s = 'a' for _ = 1, 60 do s = s .. s end", "string too long" },
    { "table.move", "table.move({}, 1, 1 << 50, 2)", "budget" },
    { "table.unpack", "table.unpack({}, 1, 1 << 30)", "budget" },
    { "recursion", "local function f() return 1 + f() end f()", "stack overflow" },
    { "post queries", "for _ = 1, 2000 do agent:find_post 'nearby' end", "budget" },
    { "sounds", "for _ = 1, 2000 do agent:noise 'shout' end", "budget" },
    { "printing", "for _ = 1, 2000 do print 'a' end", "budget" },
  } do
    it(case[1], function() says(case[3], fault_of(case[2])) end)
  end

  it("the heap, which is whole again once the skill has gone", function()
    local hoard = "for i = 1, 200 do self[#self + 1] = pcall(string.rep, 'a', 1) and "
      .. "('a'):rep(60000) .. i end"
    local options = { heap_limit = 2 << 20, instruction_budget = 100000000 }
    says("out of memory", fault_of(hoard, options))
  end)

  it("messages that breed", function()
    local world = start [[return { on = { ping = function(self, agent)
      agent:send(agent, "ping")
      agent:send(agent, "ping")
    end } }]]
    world:send("a", "ping")
    world:run(0.5)
    says("too many messages", world:errors()[1])
  end)
end)

local FORBIDDEN = {
  "io",
  "os",
  "debug",
  "package",
  "load",
  "loadfile",
  "dofile",
  "coroutine",
  "collectgarbage",
  "_G",
  "rawset",
  "string.dump",
}
local METAMETHODS = { "__gc", "__close", "__mode" }

describe("a script", function()
  for _, name in ipairs(FORBIDDEN) do
    it(
      "has no " .. name,
      function() says('"' .. name .. '" is not available', fault_of("local _ = " .. name)) end
    )
  end

  for _, name in ipairs(METAMETHODS) do
    it(
      "cannot use " .. name,
      function() says(name, fault_of("setmetatable({}, { " .. name .. " = 'k' })")) end
    )
  end

  it("cannot require outside its folders", function()
    local outside = support.folder { ["secret.lua"] = "return {}" }
    local world, folder = start "return {}"
    local sibling = "../" .. outside.path:match "[^/]*$"
    for _, name in ipairs { outside.path .. "/secret", sibling .. "/secret", "os", "skulk" } do
      folder:write("skills/work.lua", ("require %q return {}"):format(name))
      assert.matches("^skills/work%.lua:1: cannot require", select(2, world:reload()))
    end
  end)

  it(
    "cannot read an undeclared global",
    function() says('"pirnt" is not declared. Did you mean "print"?', fault_of "pirnt 'a'") end
  )

  it("cannot write a global, new or old", function()
    says('cannot set the global "count"', fault_of "count = 1")
    says('cannot set the global "print"', fault_of "print = nil")
  end)

  it("cannot write a global as it loads", function()
    local world, folder = start "return {}"
    folder:write("skills/work.lua", "\nfunction helper() end\nreturn {}")
    assert.matches('^skills/work%.lua:2: cannot set the global "helper"', select(2, world:reload()))
  end)

  it("cannot change a library, or its params", function()
    local targets = { "math.pi", "string.rep", "skulk.time", "self.params.a", "self.params" }
    for _, target in ipairs(targets) do
      says("read-only", fault_of(target .. " = 1"))
    end
  end)

  it("cannot change anything in can_run", function()
    for _, code in ipairs { "self.a = 1", "me.memory.a = 1", "me:stop()", "math.random()" } do
      local world <close> = start("return { can_run = function(self, me)\n" .. code .. " end }")
      world:run(0.2)
      assert.matches("^skills/work%.lua:2: ", only_error(world))
    end
  end)
end)

describe("a level file", function()
  local folder = support.folder()

  local function open(code)
    return pcall(skulk.world, folder:write("level.lua", "\n" .. code .. "\nreturn { map = '...' }"))
  end

  local function refusal(code)
    local opened, message = open(code)
    assert.is_false(opened)
    says("level.lua:2: ", message)
    return message
  end

  it("may compute", function() assert.is_true((open "local _ = ('.'):rep(math.max(1, 2))")) end)

  it("has none of what scripts lack, nor require", function()
    for _, name in ipairs(FORBIDDEN) do
      says('"' .. name .. '" is not available', refusal("local _ = " .. name))
    end
    for _, name in ipairs(METAMETHODS) do
      says(name, refusal("setmetatable({}, { " .. name .. " = 'k' })"))
    end
    says("cannot require", refusal "require 'lib.route'")
  end)

  it("has strict globals", function()
    says("cannot set the global", refusal "width = 3")
    says("is not declared", refusal "local _ = width")
  end)

  it("is stopped if it never ends, or builds without bound", function()
    says("endless loop", refusal "while true do pcall(table.move, {}, 1, 1 << 50, 2) end")
    says("string too long", refusal "string.rep('.', 1 << 40)")
  end)

  it("may not be bytecode", function()
    local path = folder:write("level.lua", string.dump(assert(load "return { map = '...' }")))
    local opened, message = pcall(skulk.world, path)
    assert.is_false(opened)
    assert.is_truthy(message:find "bytecode" or message:find "binary", message)
  end)
end)
