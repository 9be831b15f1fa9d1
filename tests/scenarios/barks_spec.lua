local skulk = require "skulk"
local support = require "support"

-- Each of these lines takes a second.
local BARKS = [[
  local function kind(def)
    def.pace, def.pause, def.earshot = 2, 0, 10
    return def
  end
  return {
    count = kind { lines = { "c1", "c2", "c3", "c4" }, voices = { gruff = { "g1" }, shy = {} } },
    chat = kind { lines = { "hi" }, priority = 1, cooldown = 5, voices = { late = { "yo" } } },
    reply = kind { lines = { "ok" }, priority = 1, patience = 1.5 },
    aside = kind { lines = { "hm" }, patience = 1.5 },
    alarm = kind { lines = { "go" }, priority = 2, sound = "brick" },
  }]]

local TALKER = [[
  return { faction = "hunters", skills = { "idle" }, on = {
    say = function(agent, event) agent.memory.answer = { agent:bark(event.data) } end,
    voice = function(agent, event) agent:set_voice(event.data) end,
    interest = function(agent, event) agent.memory.noticed = event.detail end,
    bark_ended = function(agent, event) agent.memory.said = event.amount end,
  } }]]

---Ann, Bob and Cat are in earshot of each other, and Far is not.
local function talkers(files, seed)
  local all = {
    ["barks.lua"] = BARKS,
    ["skills/idle.lua"] = "return {}",
    ["archetypes/talker.lua"] = TALKER,
    ["archetypes/gruff.lua"] = 'return { extends = "talker", voice = "gruff" }',
    ["archetypes/mute.lua"] = 'return { extends = "talker", voice = false }',
  }
  for name, text in pairs(files or {}) do
    all[name] = text
  end
  local spawns = {}
  for name, x in ("ann 2 bob 5 cat 8 far 30"):gmatch "(%a+) (%d+)" do
    spawns[#spawns + 1] = { archetype = "talker", name = name, x = tonumber(x), y = 2 }
  end
  return support.world({ map = support.room(32, 4), spawns = spawns }, all, { seed = seed })
end

local function say(world, name, kind)
  world:send(name, "say", kind)
  world:step()
  return world:inspect(name).memory.answer
end

local function said(world, name) return world:inspect(name).memory.said end

---The unread barks, as "speaker:words".
local function transcript(world)
  local lines = {}
  for _, event in ipairs(support.events(world, "bark")) do
    lines[#lines + 1] = event.agent .. ":" .. event.data
  end
  return table.concat(lines, " ")
end

describe("a bark", function()
  it("tells the host its kind, words and length, and its speaker when it is over", function()
    local world = talkers()
    assert.same({ true }, say(world, "ann", "chat"))
    local bark = support.events(world, "bark")[1]
    assert.same({ "ann", "chat", "hi" }, { bark.agent, bark.detail, bark.data })
    assert.near(1, bark.amount, 0.02)
    assert.near(1, support.run_until(world, 2, function() return said(world, "ann") end), 0.05)
    assert.equal(1, said(world, "ann"))
  end)

  it("is refused while a neighbor speaks, but not for somebody out of earshot", function()
    local world = talkers()
    say(world, "ann", "chat")
    assert.same({ false, "somebody is speaking" }, say(world, "bob", "count"))
    assert.same({ true }, say(world, "far", "chat"))
    assert.equal("ann:hi far:hi", transcript(world))
  end)

  it("cuts a less urgent one short", function()
    local world = talkers()
    say(world, "ann", "chat")
    world:run(0.5)
    say(world, "bob", "alarm")
    world:step(2)
    assert.equal("ann:hi bob:go", transcript(world))
    assert.near(0.5, said(world, "ann"), 0.05)
  end)

  it("waits its turn, most urgent first, and is dropped when it goes stale", function()
    local world = talkers()
    say(world, "ann", "chat")
    assert.same({ true }, say(world, "bob", "aside"))
    assert.same({ true }, say(world, "cat", "reply"))
    world:run(0.9)
    assert.equal("ann:hi", transcript(world))
    world:run(3)
    assert.equal("cat:ok", transcript(world))
    assert.same({ 1, 0, 1 }, { said(world, "ann"), said(world, "bob"), said(world, "cat") })
  end)

  it("replaces what its speaker was waiting to say, unless that matters more", function()
    local world = talkers()
    say(world, "ann", "chat")
    say(world, "bob", "aside")
    assert.same({ true }, say(world, "bob", "reply"))
    assert.same({ false, "it has something more urgent to say" }, say(world, "bob", "aside"))
    world:run(3)
    assert.equal("ann:hi bob:ok", transcript(world))
  end)

  it("is not echoed by a neighbor until it has cooled down", function()
    local world = talkers()
    say(world, "ann", "chat")
    world:run(4.8)
    assert.same({ false, "that has just been said" }, say(world, "bob", "chat"))
    world:run(0.3)
    assert.same({ true }, say(world, "bob", "chat"))
  end)

  it("stops when its speaker comes into earshot of an earlier one", function()
    local world = talkers()
    say(world, "ann", "chat")
    say(world, "far", "reply")
    world:teleport("far", 10, 2)
    world:run(1.2)
    assert.equal(1, said(world, "ann"))
    assert.is_true(said(world, "far") < 0.15)
  end)

  it("uses every line before any again, and never one twice running", function()
    local orders = {}
    for seed = 1, 10 do
      local world = talkers(nil, seed)
      for turn = 1, 12 do
        say(world, turn % 2 == 0 and "ann" or "far", "count")
        world:run(1.1)
      end
      local order = transcript(world):gsub("%D", "")
      assert.equal(12, #order)
      assert.is_nil(order:match "(.)%1", order)
      for round in order:gmatch "...." do
        assert.is_nil(round:match "(.).*%1", order)
      end
      orders[seed] = order
    end
    assert.are_not.equal(orders[1], orders[2])
  end)

  describe("with a line cooldown", function()
    local function proverbs(more)
      local def = '{ lines = { "a {}", "b {}" }, subject = "0", line_cooldown = 20, %s }'
      return talkers {
        ["barks.lua"] = ("return { saw = %s, count = { voices = { gruff = {} } } }"):format(
          def:format(more or "")
        ),
        ["archetypes/talker.lua"] = TALKER:gsub("bark%(event.data%)", "bark('saw', event.data)"),
      }
    end

    local function words(world, name, subject)
      world:run(2)
      return say(world, name, subject)[2] or support.events(world, "bark")[1].data
    end

    it("is said by nobody again until that is up, even after a restore", function()
      local world, folder = proverbs()
      local first, second = words(world, "ann"), words(world, "far")
      assert.same({ ["a 0"] = true, ["b 0"] = true }, { [first] = true, [second] = true })
      world = skulk.restore(world:save(), { scripts = { folder.path } })
      assert.equal("it has said all its lines", words(world, "bob"))
      assert.matches("^[ab] 100%%$", words(world, "bob", "100%"))
      world:run(12.5)
      assert.equal(first, words(world, "bob"))
    end)

    it("is said anyway if it is needed, stalest first", function()
      local world = proverbs "needed = true"
      local round = { words(world, "ann"), words(world, "ann") }
      assert.same(round, { words(world, "ann"), words(world, "ann") })
    end)

    it("refuses a subject that would make a line too long", function()
      local world = proverbs()
      say(world, "ann", ("x"):rep(199))
      assert.matches("would pass 200 bytes", world:errors()[1])
    end)
  end)

  describe("with lines to an ally", function()
    local ORDERS = {
      ["barks.lua"] = [[return {
        mixed = { earshot = 4, voices = { gruff = {} }, lines = { "hm", { "go", to_ally = true } } },
        order = { earshot = 4, lines = { { "go", to_ally = true } } },
      }]],
    }

    local function lines_said(world, name)
      local words = {}
      for _ = 1, 4 do
        say(world, name, "mixed")
        words[transcript(world)] = true
        world:run(1)
      end
      return words
    end

    it("leaves those out for a speaker who is alone", function()
      assert.same({ ["ann:hm"] = true, ["ann:go"] = true }, lines_said(talkers(ORDERS), "ann"))
      assert.same({ ["far:hm"] = true }, lines_said(talkers(ORDERS), "far"))
    end)

    it("is refused if only the dead or an enemy would hear", function()
      local world = talkers(ORDERS)
      world:spawn { archetype = "talker", faction = "survivors", x = 3, y = 3 }
      world:damage("bob", 1000)
      world:step()
      assert.same({ false, "no ally would hear" }, say(world, "ann", "order"))
    end)
  end)

  it("dies with its speaker", function()
    local world = talkers()
    say(world, "ann", "chat")
    say(world, "bob", "reply")
    world:damage("ann", 1000)
    world:remove "bob"
    world:step()
    assert.same({ true }, say(world, "cat", "count"))
    world:run(3)
    assert.matches("^ann:hi cat:c%d$", transcript(world))
    support.assert_clean(world)
  end)

  it("is heard by enemies only if it has a sound", function()
    local world = talkers()
    world:spawn { archetype = "talker", name = "spy", faction = "survivors", x = 16, y = 2 }
    world:teleport("far", 30, 2, 0)
    say(world, "far", "chat")
    world:run(0.2)
    assert.is_nil(world:inspect("spy").memory.noticed)
    say(world, "far", "alarm")
    world:run(0.2)
    assert.equal("brick", world:inspect("spy").memory.noticed)
  end)

  it("comes in the agent's voice, else its archetype's, else the common one", function()
    local world = talkers()
    world:spawn { archetype = "gruff", name = "old", x = 18, y = 2 }
    world:spawn { archetype = "mute", name = "dog", x = 19, y = 2 }
    local function words(name, kind)
      world:run(5)
      return say(world, name, kind)[2] or transcript(world)
    end
    assert.same({ "old:g1", "old:hi" }, { words("old", "count"), words("old", "chat") })
    world:send("old", "voice", "late")
    assert.same({ "old:g1", "old:yo" }, { words("old", "count"), words("old", "chat") })
    world:send("old", "voice", "shy")
    assert.equal("it has no such lines", words("old", "count"))
    world:send("old", "voice")
    assert.equal("old:g1", words("old", "count"))
    assert.equal("it has no such lines", words("dog", "chat"))
  end)

  it("goes on the same after a restore at any tick", function()
    local world, folder = talkers()
    world:send("cat", "voice", "late")
    local names, kinds = { "ann", "bob", "cat" }, { "count", "chat", "reply", "aside", "count" }
    local function play(w, first, last)
      for turn = first, last do
        say(w, names[turn % #names + 1], kinds[turn % #kinds + 1])
        w:step(22)
      end
    end
    for turn = 1, 15 do
      play(world, turn, turn)
      local save = world:save()
      local copy = skulk.restore(save, { scripts = { folder.path } })
      world:events()
      play(world, 1, 10)
      play(copy, 1, 10)
      assert.equal(transcript(world), transcript(copy))
      assert.equal(world:hash(), copy:hash())
    end
  end)

  it("is finished, or dropped if it was waiting, when a reload takes its kind away", function()
    local world, folder = talkers()
    say(world, "ann", "chat")
    say(world, "bob", "reply")
    folder:write("barks.lua", 'return { count = { voices = { gruff = { "g1" } } } }')
    assert.is_true(world:reload())
    world:run(2)
    assert.same({ 1, 0 }, { said(world, "ann"), said(world, "bob") })
    support.assert_clean(world)
  end)

  it("of an unknown kind or voice is a fault that suggests the right one", function()
    local world = talkers()
    say(world, "ann", "chta")
    world:send("bob", "voice", "gruf")
    world:step()
    assert.matches('no bark "chta". Did you mean "chat"', world:errors()[1])
    assert.matches('voice "gruf". Did you mean "gruff"', world:errors()[2])
  end)
end)

describe("barks.lua", function()
  for text, message in pairs {
    ["{}"] = '"oops" needs "lines" or "voices"',
    ["{ lines = { 3 } }"] = "must be a string",
    ['{ lines = { "" } }'] = "text of 1 to 200 bytes",
    ['{ lines = { { "a", to_aly = true } } }'] = "a line must be text, or a table such as",
    ['{ voices = { "hello" } }'] = "a table of named entries",
    ['{ voices = { gruff = "hello" } }'] = "must be a list",
    ['{ lines = { "a" }, sound = "brik" }'] = 'Did you mean "brick"',
    ['{ lines = { "a" }, pace = 0 }'] = "from 1 to 1000",
    ["{ lines = { " .. ('"a",'):rep(65) .. " } }"] = "at most 64 lines",
  } do
    it("is refused with: " .. message, function()
      local loaded, problem = pcall(talkers, { ["barks.lua"] = "return { oops = " .. text .. " }" })
      assert.is_false(loaded)
      assert.matches("barks.lua:1: ", problem, 1, true)
      assert.matches(message, problem, 1, true)
    end)
  end
end)
