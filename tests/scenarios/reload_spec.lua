local support = require "support"

before_each(support.leave_out_the_cast)

local LEVEL = {
  map = support.room(30, 8),
  spawns = { { archetype = "probe", name = "a", x = 2.5, y = 4.5 } },
}

local function probe(skills) return "return { skills = { " .. skills .. " } }" end

---A skill that keeps writing `expression` to `memory.said`.
local function saying(expression, preamble)
  local skill = "return { update = function(self, agent) agent.memory.said = %s end }"
  return (preamble or "") .. "\n" .. skill:format(expression)
end

---A world whose agent "a" runs the skill "work", and the folder of its scripts.
local function start(files)
  files["archetypes/probe.lua"] = files["archetypes/probe.lua"] or probe '"work"'
  local world, folder = support.world(LEVEL, files)
  world:run(0.3)
  return world, folder
end

local function memory(world) return world:inspect("a").memory end

local function said(world)
  world:run(0.2)
  return memory(world).said
end

local function edit(world, folder, name, text)
  folder:write(name, text)
  assert.same({ true }, { world:reload() })
end

local function refusal(world)
  local reloaded, message = world:reload()
  assert.is_false(reloaded)
  return message
end

local function says(part, text) assert.matches(part, text, 1, true) end

local function shell(folder, line) assert(os.execute("cd " .. folder.path .. " && " .. line)) end

describe("an agent, across a reload,", function()
  local ERRAND = [[
    return {
      role = "courier",
      enter = function(self, agent)
        agent.memory.entries = (agent.memory.entries or 0) + 1
        self.ticket = math.random(1000000)
        agent:hold_post { x = 28.5, y = 4.5, facing = 90 }
      end,
      start = "first",
      states = {
        first = { timeout = 0.1, success = "walk" },
        walk = {
          enter = function(self, agent) agent:go({ x = 28.5, y = 4.5 }, 2) end,
          update = function(self, agent) agent.memory.version = 1 end,
        },
      },
    }]]

  it("keeps its skill, state, self, memory, path, role and post", function()
    local files = {
      ["skills/work.lua"] = ERRAND,
      ["roles.lua"] = [[return {
        courier = { cap = 1, scope = "squad" },
        investigator = { cap = 1, scope = "disturbance" },
      }]],
    }
    local world, folder = start(files)
    local untouched = start(files)
    world:run(1)
    untouched:run(1)
    local before = world:inspect "a"
    assert.same({ "work", "walk", { "courier" } }, { before.skill, before.state, before.roles })
    assert.equal(28.5, before.post.x)

    edit(world, folder, "skills/work.lua", (ERRAND:gsub("version = 1", "version = 2")))
    assert.same(before, world:inspect "a")
    world:run(3)
    untouched:run(3)
    local expected = untouched:inspect "a"
    assert.is_true(expected.x > before.x + 5)
    expected.memory = { entries = 1, version = 2 }
    assert.same(expected, world:inspect "a")
    support.assert_clean(world)
  end)

  local TRACED = [[
    local function note(word)
      return function(self, agent, why)
        agent.memory.log = (agent.memory.log or "") .. word .. (why and ":" .. why or "") .. " "
      end
    end
    return {
      enter = note "enter", exit = note "exit",
      start = "old",
      states = { old = { enter = note "+old", exit = note "-old" } },
    }]]

  it("exits by the old code and chooses again if its state is gone", function()
    local world, folder = start { ["skills/work.lua"] = TRACED }
    edit(world, folder, "skills/work.lua", (TRACED:gsub("old", "new")))
    world:step(1)
    assert.equal("enter +old -old:reloaded exit:reloaded enter +new ", memory(world).log)
    assert.equal("new", world:inspect("a").state)
    support.assert_clean(world)
  end)

  it("exits and takes another skill if its skill is gone", function()
    support.bring_back_the_cast()
    local world, folder = start { ["skills/work.lua"] = TRACED }
    folder:remove "skills/work.lua"
    edit(world, folder, "archetypes/probe.lua", probe '"stand"')
    world:step(1)
    assert.equal("enter +old -old:reloaded exit:reloaded ", memory(world).log)
    assert.equal("stand", world:inspect("a").skill)
    support.assert_clean(world)
  end)

  it("keeps its skill when that moves down the list", function()
    support.bring_back_the_cast()
    local world, folder = start { ["skills/work.lua"] = TRACED }
    edit(world, folder, "archetypes/probe.lua", probe '"patrol", "chase", "work", "stand"')
    world:run(1)
    assert.equal("enter +old ", memory(world).log)
  end)

  it("keeps a live tweak, while an untweaked param takes its new default", function()
    local skill = [[return {
      params = { tweaked = %d, plain = %d },
      update = function(self, me) me.memory.said = self.params.tweaked + self.params.plain end,
    }]]
    local world, folder = start { ["skills/work.lua"] = skill:format(1, 10) }
    world:set_param("work.tweaked", 5)
    edit(world, folder, "skills/work.lua", skill:format(2, 20))
    assert.equal(25, said(world))
  end)

  it("is not left without an archetype", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:remove "archetypes/probe.lua"
    says("probe", refusal(world))
    assert.equal("work", world:inspect("a").skill)
  end)
end)

describe("a reload", function()
  it("takes up an edited local constant", function()
    local world, folder = start { ["skills/work.lua"] = saying("LIMIT", "local LIMIT = 1") }
    assert.equal(1, said(world))
    edit(world, folder, "skills/work.lua", saying("LIMIT", "local LIMIT = 2"))
    assert.equal(2, said(world))
  end)

  it("forgets a deleted function, of a helper and of a skill", function()
    local world, folder = start {
      ["lib/kit.lua"] = "return { tool = function() end }",
      ["skills/work.lua"] = saying("type(kit.tool)", 'local kit = require "lib.kit"'),
    }
    assert.equal("function", said(world))
    edit(world, folder, "lib/kit.lua", "return {}")
    assert.equal("nil", said(world))

    edit(world, folder, "skills/work.lua", saying "skulk.time()")
    local last = said(world)
    edit(world, folder, "skills/work.lua", "return {}")
    assert.equal(last, said(world))
  end)

  it("follows a helper of a helper to the skill that uses it", function()
    local world, folder = start {
      ["lib/inner.lua"] = "return { size = 1 }",
      ["lib/outer.lua"] = 'return { double = 2 * require("lib.inner").size }',
      ["skills/work.lua"] = saying("SIZE", 'local SIZE = require("lib.outer").double'),
    }
    edit(world, folder, "lib/inner.lua", "return { size = 21 }")
    assert.equal(42, said(world))
  end)

  it("follows a parent archetype to its children", function()
    local parent = 'return { skills = { "work" }, params = { work = { size = %d } } }'
    local world, folder = start {
      ["archetypes/parent.lua"] = parent:format(1),
      ["archetypes/probe.lua"] = 'return { extends = "parent" }',
      ["skills/work.lua"] = [[return {
        params = { size = 0 },
        update = function(self, agent) agent.memory.said = self.params.size end,
      }]],
    }
    assert.equal(1, said(world))
    edit(world, folder, "archetypes/parent.lua", parent:format(7))
    assert.equal(7, said(world))
  end)

  it("follows a selector to the skill that names it", function()
    local selector = "return { radius = 3, criteria = { { name = 'focus_distance', curve = %s } } }"
    local world, folder = start {
      ["selectors/spot.lua"] = selector:format "{ { 0, 1 }, { 4, 0.1 } }",
      ["skills/work.lua"] = saying "agent:distance_to((agent:find_post 'spot'))",
    }
    assert.is_true(said(world) < 1)
    edit(world, folder, "selectors/spot.lua", selector:format "{ { 0, 0.1 }, { 4, 1 } }")
    assert.is_true(said(world) > 2)
  end)

  it("follows a data table to the agents that it governs", function()
    local world, folder = start {
      ["skills/work.lua"] = saying "agent:relation(agent.shared.other or agent)",
      ["skills/announce.lua"] = "return { enter = function(_, me) me.shared.other = me end }",
      ["archetypes/stranger.lua"] = 'return { faction = "hunters", skills = { "announce" } }',
    }
    world:spawn { archetype = "stranger", x = 20.5, y = 4.5 }
    assert.equal("neutral", said(world))
    local factions = 'return { survivors = {}, hunters = {}, neutral = { hunters = "hostile" } }'
    edit(world, folder, "factions.lua", factions)
    assert.equal("hostile", said(world))
  end)

  it("that finds nothing new changes nothing", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    local before = world:hash()
    edit(world, folder, "skills/work.lua", saying "1")
    assert.equal(before, world:hash())
  end)
end)

describe("a broken save", function()
  it("shows file and line, lets the old code run, and is cleared by the next good one", function()
    local world, folder = start { ["skills/work.lua"] = saying "skulk.time()" }
    folder:write("skills/work.lua", "return {\n  update = function()\n    local = 1\n  end }")
    local message = refusal(world)
    assert.matches("^skills/work%.lua:3: ", message)
    assert.equal(message, refusal(world))
    assert.same({ message }, world:errors())
    assert.is_true(said(world) < said(world))

    edit(world, folder, "skills/work.lua", saying "'mended'")
    assert.same({}, world:errors())
    assert.equal("mended", said(world))
  end)

  it("is cleared by undoing the edit", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:write("skills/work.lua", "return {")
    refusal(world)
    edit(world, folder, "skills/work.lua", saying "1")
    assert.same({}, world:errors())
  end)

  for stage, text in pairs {
    ["does not compile"] = "\nreturn {{",
    ["raises as it loads"] = "\nerror 'no'",
    ["never finishes loading"] = "\nwhile true do end",
    ["requires what is not there"] = "\nrequire 'lib.absent'\nreturn {}",
    ["has an unknown key"] = "return {\n  updaet = function() end }",
    ["names a missing state"] = "return { start = 'a',\n  states = { a = { success = 'b' } } }",
  } do
    it("that " .. stage .. " holds back the good edits made with it", function()
      local world, folder = start { ["skills/work.lua"] = saying "'old'" }
      local before = world:hash()
      folder:write("skills/work.lua", saying "'new'")
      folder:write("skills/zeal.lua", text)
      assert.matches("^skills/zeal%.lua:2: ", refusal(world))
      assert.equal(before, world:hash())
      assert.equal("old", said(world))
      edit(world, folder, "skills/zeal.lua", "return {}")
      assert.equal("new", said(world))
    end)
  end

  it("shows file and line at start-up too", function()
    local started, message = pcall(start, { ["skills/work.lua"] = "return {\n\n  = }" })
    assert.is_false(started)
    says("skills/work.lua:3: ", message)
  end)
end)

describe("a file that returns nothing", function()
  local FILES = {
    ["lib/kit.lua"] = "local kit = {}\nkit.word = 'old'\nreturn kit",
    ["skills/work.lua"] = saying("kit.word", 'local kit = require "lib.kit"'),
  }

  for _, case in ipairs {
    { "an empty skill", "skills/work.lua", "" },
    { "a skill cut between statements", "skills/work.lua", 'local kit = require "lib.kit"\n' },
    { "a helper cut between statements", "lib/kit.lua", "local kit = {}\nkit.word = 'new'\n" },
    { "an empty archetype", "archetypes/probe.lua", "" },
    { "an empty table", "sounds.lua", "" },
  } do
    it("is neither a new version nor an error: " .. case[1], function()
      local world, folder = start(FILES)
      folder:write(case[2], case[3])
      says(case[2] .. ":1: returns nothing yet", refusal(world))
      assert.equal("old", said(world))
      assert.same({}, world:errors())
    end)
  end

  it("does not hold up other saves if it has just been created", function()
    local world, folder = start(FILES)
    folder:write("skills/draft.lua", "")
    edit(world, folder, "lib/kit.lua", "return { word = 'new' }")
    assert.equal("new", said(world))
    says("skills/draft.lua:1: returns nothing yet", world:warnings()[1])
    edit(world, folder, "skills/draft.lua", "return {}")
    assert.same({}, world:warnings())
  end)

  it("is never taken for a version, wherever the write was cut #repetitive", function()
    local whole = saying("word", "local word = 'new'\nlocal unused = {}\n-- a comment")
    local world, folder = start(FILES)
    for size = 0, #whole - 1 do
      folder:write("skills/work.lua", whole:sub(1, size))
      refusal(world)
    end
    assert.equal("old", said(world))
    edit(world, folder, "skills/work.lua", whole)
    assert.equal("new", said(world))
  end)
end)

describe("watching the folders", function()
  it("sees a save by rename", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    for version = 2, 3 do
      local temporary = folder:write("skills/work.lua.tmp", saying(version))
      assert(os.rename(temporary, folder.path .. "/skills/work.lua"))
      assert.is_true(world:reload())
      assert.equal(version, said(world))
    end
  end)

  it("sees an edit that changes neither size nor time", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    shell(folder, "touch -r skills/work.lua .stamp")
    folder:write("skills/work.lua", saying "2")
    shell(folder, "touch -r .stamp skills/work.lua")
    assert.is_true(world:reload())
    assert.equal(2, said(world))
  end)

  it("ignores dotfiles, backups, swap files and dangling links", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    local litter = ".work.lua ._work.lua work.lua~ ~work.lua .work.lua.swp #work.lua# .old/work.lua"
    for name in litter:gmatch "%S+" do
      folder:write("skills/" .. name, "not Lua")
    end
    shell(folder, "ln -s nowhere 'skills/.#work.lua' && ln -s nowhere skills/locked.lua")
    edit(world, folder, "skills/work.lua", saying "2")
    assert.equal(2, said(world))
    assert.same({}, world:errors())
  end)

  it("sees a new file in a new folder, with effect at the next tick", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:write("skills/night/shift/prowl.lua", "return {}")
    edit(world, folder, "archetypes/probe.lua", probe '"night/shift/prowl", "work"')
    world:step(1)
    assert.equal("night/shift/prowl", world:inspect("a").skill)
  end)

  it("sees a deleted file, and names what still needs it", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:remove "skills/work.lua"
    assert.matches('^archetypes/probe%.lua:1: .*"work"', refusal(world))
  end)

  it("goes back to the stock file when the one laid over it is deleted", function()
    support.bring_back_the_cast()
    local world, folder = start {
      ["archetypes/probe.lua"] = probe '"stand"',
      ["skills/stand.lua"] = "return { start = 'mine', states = { mine = {} } }",
    }
    assert.equal("mine", world:inspect("a").state)
    folder:remove "skills/stand.lua"
    assert.is_true(world:reload())
    world:step(1)
    assert.equal("stand", world:inspect("a").skill)
    assert.not_equal("mine", world:inspect("a").state)
  end)
end)

describe("a thousand reloads", function()
  it("leak nothing and run no handler twice #repetitive", function()
    local skill = [[
      local VERSION = %d
      local function count(agent, key) agent.memory[key] = (agent.memory[key] or 0) + 1 end
      return {
        enter = function(self, agent) count(agent, "entries") end,
        on = { ping = function(self, agent)
          count(agent, "pings")
          agent.memory.version = VERSION
        end },
      }]]
    local world, folder = start { ["skills/work.lua"] = skill:format(0) }
    local settled
    for version = 1, 1000 do
      local broken = version % 10 == 5
      folder:write("skills/work.lua", broken and "return { no = 1 }" or skill:format(version))
      assert.equal(not broken, (world:reload()))
      world:send("a", "ping")
      world:step(1)
      if version == 50 then settled = { world:usage() } end
    end
    assert.same({ entries = 1, pings = 1000, version = 1000 }, memory(world))
    local bytes, lua_bytes = world:usage()
    assert.near(settled[2], lua_bytes, 4096)
    assert.is_true(bytes < 1.25 * settled[1], bytes .. " bytes, from " .. settled[1])
  end)
end)

describe("the text of a script", function()
  local MARK = "\xEF\xBB\xBF"

  it("may have a byte-order mark and CRLF, and keeps its line numbers", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    edit(world, folder, "skills/work.lua", MARK .. saying("2", "-- two"):gsub("\n", "\r\n"))
    assert.equal(2, said(world))
    folder:write("skills/work.lua", MARK .. "return {\r\n\r\n  updaet = 1,\r\n}\r\n")
    assert.matches("^skills/work%.lua:3: ", refusal(world))
    folder:write("skills/work.lua", MARK .. "return {\r\n\r\n  = 1,\r\n}\r\n")
    assert.matches("^skills/work%.lua:3: ", refusal(world))
  end)

  it("may not be bytecode, with or without a mark", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    for _, prefix in ipairs { "", MARK } do
      folder:write("skills/work.lua", prefix .. string.dump(assert(load "return {}")))
      local message = refusal(world)
      assert.matches("^skills/work%.lua:", message)
      assert.is_truthy(message:find "bytecode" or message:find "binary", message)
    end
  end)
end)

describe("a cycle", function()
  it("of requires is named, with its members and the line that closes it", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:write("lib/a.lua", 'return { require "lib.b" }')
    folder:write("lib/b.lua", 'return { require "lib.c" }')
    folder:write("lib/c.lua", 'return { require "lib.d" }')
    for _, closing in ipairs { 'require "lib.b"', 'pcall(require, "lib.b")' } do
      folder:write("lib/d.lua", "\n\nlocal b = " .. closing .. "\nreturn {}")
      local message = refusal(world)
      assert.matches("^lib/d%.lua:3: ", message)
      says("cycle: lib/b.lua -> lib/c.lua -> lib/d.lua -> lib/b.lua", message)
    end
  end)

  it("of one file that requires itself is named", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:write("lib/a.lua", '\nreturn require "lib.a"')
    assert.matches("^lib/a%.lua:2: .*lib/a%.lua %-> lib/a%.lua", refusal(world))
  end)

  it("is not confused with a chain that is only too long", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    for link = 10, 50 do
      folder:write(
        ("lib/n%d.lua"):format(link),
        ('\nreturn { require "lib.n%d" }'):format(link + 1)
      )
    end
    assert.matches("^lib/n41%.lua:2: requires nest more than 32 deep", refusal(world))
  end)

  it("of extends is named, with its members", function()
    local world, folder = start { ["skills/work.lua"] = saying "1" }
    folder:write("archetypes/ant.lua", 'return { extends = "bee" }')
    folder:write("archetypes/bee.lua", 'return { extends = "cat" }')
    folder:write("archetypes/cat.lua", 'return {\n  extends = "bee" }')
    local message = refusal(world)
    assert.matches("^archetypes/cat%.lua:2: ", message)
    says("cycle: bee -> cat -> bee", message)
  end)
end)

describe("a script in the wrong place", function()
  it("gets a warning, while a level or a test beside the scripts does not", function()
    support.bring_back_the_cast()
    local files = { ["patrol.lua"] = "", ["skill/mine.lua"] = "", ["a.lua"] = "", ["t/b.lua"] = "" }
    files["weapon.lua"] = ""
    assert.same({
      "patrol.lua:1: is never loaded. Should it be skills/patrol.lua in the script folder?",
      "skill/mine.lua:1: is never loaded. Should it be skills/mine.lua in the script folder?",
      "weapon.lua:1: is never loaded. Should it be weapons.lua in the script folder?",
    }, support.world({ map = "." }, files):warnings())
  end)
end)
