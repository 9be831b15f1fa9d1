local skulk = require "skulk"
local support = require "support"

local ROOM = {
  map = support.room(12, 8),
  spawns = {
    { archetype = "probe", name = "a", x = 2.5, y = 4.5 },
    { archetype = "probe", name = "b", x = 6.5, y = 4.5 },
  },
}
local PROBE = 'return { skills = { "work" } }'

local function says(part, text) assert.matches(part, text, 1, true) end

---A skill whose `callback` is `code`, which starts on line 2.
local function skill(callback, code)
  local head = "return { %s = function(self, agent) local memory = agent.memory\n"
  return head:format(callback) .. code .. "\nend }"
end

local function files_for(work)
  return { ["archetypes/probe.lua"] = PROBE, ["skills/work.lua"] = work }
end

local function start(work, options)
  local world, folder = support.world(ROOM, files_for(work), options)
  world:run(0.3)
  return world, folder
end

---What `code`, run once as a skill, leaves in `memory`.
local function computed(code)
  local world <close> = start(skill("enter", code))
  assert.same({}, world:errors())
  return world:inspect("a").memory
end

local function restored(world, folder)
  return skulk.restore(world:save(), { scripts = { folder and folder.path } })
end

local function busy_depot(seed)
  return skulk.world("levels/depot.lua", {
    seed = seed,
    populate = { hunter = 10 },
    bot = "wander",
    params = { damage = seed % 2 },
  })
end

---Keeps the depot's guards busy with what a host can do, by the tick alone.
local function stir(world)
  local tick = world:tick()
  if tick % 170 == 20 then world:noise("brick", 5 + tick % 45, 13.5 + tick % 2) end
  if tick == 200 then world:teleport("player", 19.5, 20.5) end
  if tick == 333 then world:damage("yard", 1000) end
  if tick == 401 then world:set_cell(15, 15, "#") end
  if tick == 470 then world:remove "floor" end
  if tick == 500 then world:spawn { archetype = "hunter", x = 20.5, y = 25.5, path = "lot" } end
  if tick == 555 then world:set_param("patrol.speed", 2) end
end

local function play_to(world, last_tick, each_tick)
  while world:tick() < last_tick do
    stir(world)
    world:step(1)
    if each_tick then each_tick(world) end
  end
  return world:hash()
end

---Runs `code` once as a skill in a process of its own, which starts with `prelude`. Gives a line
---with `memory.out`, the number of errors, and the hash that the world comes to after a restore.
local function in_child(code, environment, prelude)
  local folder = support.folder(files_for(skill("enter", code)))
  local level = folder:write(
    "room.level.lua",
    [[return { map = ("."):rep(9), spawns = { { archetype = "probe", name = "a", x = 2.5, y = 0.5 },
      { archetype = "hunter", x = tonumber "6.5", y = 0.5 } } }]]
  )
  local program = folder:write("child", (prelude or "") .. [[

      local skulk, level, folder = require "skulk", ...
      local world = skulk.world(level, { scripts = { folder } })
      world:noise("brick", 1, 0)
      world:run(1)
      assert(#world:errors() == 0, world:errors()[1])
      world = skulk.restore(world:save(), { scripts = { folder } })
      world:run(1)
      print(world:inspect("a").memory.out, #world:errors(), world:hash())
      if after then after() end
    ]])
  local command = ("%s lua5.4 %s %s %s 2>&1"):format(environment or "", program, level, folder.path)
  local child = assert(io.popen(command))
  local output = child:read "a"
  assert(child:close(), output)
  return output
end

describe("pairs and next", function()
  local WALK = [[
    local function walk(t)
      local by_pairs, by_next = {}, {}
      for key in pairs(t) do by_pairs[#by_pairs + 1] = tostring(key) end
      local key = next(t)
      while key ~= nil do by_next[#by_next + 1], key = tostring(key), next(t, key) end
      assert(table.concat(by_pairs, " ") == table.concat(by_next, " "))
      return table.concat(by_pairs, " ")
    end
  ]]

  it("give one order, whatever the history of the table", function()
    local memory = computed(WALK .. [[
      local keys = { "pear", 2, "Fig", 10, "apple", -1, 1, 2.5, "fig", true, false }
      local forward, backward = {}, {}
      for i = 1, #keys do forward[keys[i] ] = 0 end
      for i = 1, 100 do backward["spare" .. i] = 0 end
      for i = #keys, 1, -1 do backward[keys[i] ] = 0 end
      for i = 1, 100 do backward["spare" .. i] = nil end
      memory.forward, memory.backward = walk(forward), walk(backward)
    ]])
    assert.equal(memory.forward, memory.backward)
    says("Fig apple fig pear", memory.forward)
    says("1 2 2.5 10", memory.forward)
  end)

  it("give that order in every process", function()
    local code = WALK .. "memory.out = walk { e = 0, c = 0, g = 0, a = 0, f = 0, b = 0, d = 0 }"
    local first = in_child(code)
    says("a b c d e f g\t0\t", first)
    assert.equal(first, in_child(code))
  end)

  it("refuse keys that hash by address", function()
    local memory = computed [[
      for i, key in ipairs { {}, print, agent } do
        local t = { [key] = 1, a = 2 }
        memory[2 * i - 1] = select(2, pcall(function() for _ in pairs(t) do end end))
        memory[2 * i] = select(2, pcall(next, t))
      end
    ]]
    assert.equal(6, #memory)
    for _, message in ipairs(memory) do
      says("cannot walk a table", message)
    end
  end)
end)

describe("table.sort", function()
  it("keeps equal items in their order, in a long list", function()
    local memory = computed [[
      local items = {}
      for i = 1, 600 do items[i] = i end
      table.sort(items, function(a, b) return a * 7 % 3 < b * 7 % 3 end)
      memory.items = items
    ]]
    local expected = {}
    for _, first in ipairs { 3, 1, 2 } do
      for i = first, 600, 3 do
        expected[#expected + 1] = i
      end
    end
    assert.same(expected, memory.items)
  end)
end)

describe("math.random", function()
  local function draws(extra, seed)
    local code = extra .. " memory[#memory + 1] = math.random(1 << 40)"
    local world <close> = start(skill("update", code), { seed = seed })
    world:run(1)
    assert.is_true(#world:inspect("b").memory > 5)
    return world:inspect("a").memory, world:inspect("b").memory
  end

  it("gives each agent a stream that the others cannot disturb", function()
    local a, b = draws ""
    local greedy_a, same_b = draws "if agent.name == 'a' then math.random() end"
    assert.not_equal(a[1], b[1])
    assert.not_equal(a[1], greedy_a[1])
    assert.same(b, same_b)
  end)

  it("follows from the seed", function()
    assert.same((draws("", 5)), (draws("", 5)))
    assert.not_same((draws("", 5)), (draws("", 6)))
  end)
end)

describe("the text of a value", function()
  it("shows no address", function()
    local memory = computed [[
      local named = setmetatable({}, { __name = "thing" })
      for _, v in ipairs { {}, named, function() end, print, agent, self.params, math, skulk } do
        local _, pointer = pcall(string.format, "%p", v)
        memory[#memory + 1] = tostring(v) .. ("|%s|"):format(v) .. pointer
      end
    ]]
    assert.equal(8, #memory)
    for _, text in ipairs(memory) do
      assert.not_matches("%x%x%x%x%x%x", text)
    end
  end)
end)

describe("mathematics", function()
  local SWEEP = [[
    local digest = 0
    local function add(x)
      digest = digest * 31 + tonumber(("%a"):format(x):match "%.(%x+)" or "0", 16)
    end
    for i = 1, 1500 do
      local x = i * 0.0137
      add(math.sin(x) + math.cos(x) * 3) add(math.exp(x) * math.log(x)) add(math.pow(x, 1.7))
      add(math.atan(x, 3))
    end
    memory.out = digest
  ]]

  it("gives the same bits on every CPU", function()
    local plain = in_child(SWEEP)
    says("2723297921470391563\t0\t", plain)
    assert.equal(plain, in_child(SWEEP, "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2"))
  end)

  it("warns of ^, except for a square", function()
    local world =
      start(skill("enter", "memory.a = 3 ^ 2 -- 3 ^ 3\nmemory.b = '^' .. memory.a ^ 0.3"))
    assert.equal(1, #world:warnings())
    assert.matches("^skills/work%.lua:3: `%^`", world:warnings()[1])
    assert.same({}, world:errors())
  end)
end)

describe("looking at a world", function()
  it("does not change what happens in it", function()
    local reasons = 0
    local function pry(world)
      local tick = world:tick()
      if tick % 5 ~= 0 then return end
      local agents = world:agents()
      for _, agent in ipairs(agents) do
        if next(agent.reasons or {}) then reasons = reasons + 1 end
      end
      local one, other = agents[tick // 20 % #agents + 1], agents[tick % #agents + 1]
      world:watch(one.name)
      world:can_see(one.x, one.y, other.x, other.y)
      world:find_path(one.x, one.y, other.x, other.y, { radius = tick % 3 * 0.3 })
      world:find_path(other.x, other.y, 0.5, 0.5, { smooth = false })
      if tick % 50 ~= 0 then return end
      for query in ("events errors glitches hash save usage reload"):gmatch "%a+" do
        world[query](world)
      end
    end
    for seed = 1, 2 do
      assert.equal(play_to(busy_depot(seed), 900), play_to(busy_depot(seed), 900, pry))
    end
    assert.is_true(reasons > 0)
  end)
end)

describe("the hash", function()
  it("tells apart seeds, ticks, memories, and an integer from a float", function()
    local seen = {}
    local function is_new(world)
      assert.is_nil(seen[world:hash()])
      seen[world:hash()] = true
    end
    for _, code in ipairs { "", "memory.a = 1", "memory.a = 1.0", "self.a = 1" } do
      local world = start(skill("enter", code))
      is_new(world)
      world:step(1)
      is_new(world)
    end
    is_new(start(skill("enter", ""), { seed = 2 }))
  end)

  it("leaves out the text of the scripts", function()
    local work = skill("enter", "memory.a = 1")
    assert.equal(start(work):hash(), start("-- remark\n" .. work):hash())
  end)
end)

describe("a save", function()
  for seed = 1, 3 do
    local which = seed .. (seed > 1 and " #repetitive" or "")
    it("at any tick of a busy run goes on to the same hash, with seed " .. which, function()
      local LAST, EVERY, ONWARD = 1200, 23, 92
      local saves, hashes, skills = {}, {}, {}
      local world <close> = busy_depot(seed)
      local final = play_to(world, LAST, function()
        if world:tick() % EVERY ~= 0 then return end
        saves[world:tick()], hashes[world:tick()] = world:save(), world:hash()
        for _, agent in ipairs(world:agents()) do
          skills[agent.skill or "none"] = true
        end
      end)
      assert.is_true(skills.patrol and skills.investigate and skills.gun_combat)
      assert.same({}, world:errors())

      for tick = EVERY, LAST - ONWARD, EVERY do
        local copy <close> = skulk.restore(saves[tick])
        assert.equal(hashes[tick], copy:hash(), "restored at " .. tick)
        assert.equal(hashes[tick + ONWARD], play_to(copy, tick + ONWARD), "going on from " .. tick)
      end
      assert.equal(final, play_to(skulk.restore(saves[EVERY]), LAST))
    end)
  end

  it("keeps shared references, cycles, odd keys, agents, and integer versus float", function()
    local world, folder = start [[return {
      enter = function(self, agent)
        local memory = agent.memory
        agent.shared.board = agent.shared.board or {}
        self.board, memory.board, memory.loop = agent.shared.board, agent.shared.board, memory
        memory.values = { 1, 1.0, math.mininteger, -0.0, math.huge, 0.1, "a\0b", false }
        memory.keys = { [0] = "zero", [-3] = "minus", [1.5] = "half", [true] = "yes" }
        memory.keys["a\0"] = "nul"
        agent.shared[agent.name] = agent
      end,
      on = { check = function(self, agent)
        local memory, keys, words = agent.memory, agent.memory.keys, {}
        assert(self.board == memory.board and memory.board == agent.shared.b.memory.board)
        assert(memory.loop == memory and agent.shared.a == agent)
        assert(not agent.shared.gone:alive())
        for i, v in ipairs(memory.values) do words[i] = tostring(v) end
        memory.out = table.concat(words, " ") .. " "
          .. keys[0] .. keys[-3] .. keys[1.5] .. keys[true] .. keys["a\0"]
      end },
    }]]
    world:spawn { archetype = "probe", name = "gone", x = 9.5, y = 4.5 }
    world:step(1)
    world:remove "gone"
    world:send("a", "check")
    local copy = restored(world, folder)
    copy:step(1)
    assert.same({}, copy:errors())
    assert.equal(
      "1 1.0 -9223372036854775808 -0.0 inf 0.1 a\0b false zerominushalfyesnul",
      copy:inspect("a").memory.out
    )
  end)

  it("keeps the pause after a fault", function()
    local world, folder =
      start(skill("update", "memory.tries = (memory.tries or 0) + 1 error 'no'"))
    local copy = restored(world, folder)
    copy:run(1)
    assert.equal(1, copy:inspect("a").memory.tries)
    copy:run(5)
    world:run(6)
    assert.equal(2, copy:inspect("a").memory.tries)
    assert.equal(world:hash(), copy:hash())
  end)

  for _, holder in ipairs { "self", "memory" } do
    it("is protected by a report of a hole in a list in " .. holder, function()
      local world =
        start(skill("enter", holder .. ".list = { 1, 2, 3 } " .. holder .. ".list[2] = nil"))
      assert.equal(1, #world:errors())
      assert.matches(
        "^skills/work%.lua:1: " .. holder .. "%.list has a hole at %[2%]",
        world:errors()[1]
      )
    end)
  end
end)

describe("restoring under changed scripts is a reload", function()
  local WORK = [[
    local STEP, SPOT = 1, { x = 3, y = 3 }
    return {
      params = { size = 1, list = { 1, 2 } },
      enter = function(self, agent) self.total = 0 end,
      start = "count",
      states = { count = { update = function(self, agent)
        self.total = self.total + STEP * self.params.size + math.random(3)
        agent.memory.total = self.total
        --more
      end } },
    }]]

  for _, case in ipairs {
    { "of a constant", "SPOT = 1", "SPOT = 100" },
    { "of a param", "size = 1", "size = 100" },
    { "of a state's name", "count", "tally" },
    { "that mends a fault", "error 'no'", "", more = "error 'no'" },
    {
      "while agents hold one of the module's tables",
      "SPOT = 1",
      "SPOT = 100",
      more = "self.spot = self.spot or SPOT",
    },
    {
      "that then reads a list taken from the params",
      "--then",
      "self.total = self.total + self.list[2]",
      more = "self.list = self.list or self.params.list --then",
    },
    {
      "that then writes to a table which the module no longer has",
      "self.spot = self.spot or SPOT",
      "self.spot.x = self.spot.x + 1",
      more = "self.spot = self.spot or SPOT",
    },
  } do
    it("after an edit " .. case[1], function()
      local work = WORK:gsub("%-%-more", case.more or "")
      local world, folder = start(work)
      local unedited, save = restored(world, folder), world:save()
      folder:write("skills/work.lua", (work:gsub(case[2]:gsub("%p", "%%%0"), case[3])))
      local copy = skulk.restore(save, { scripts = { folder.path } })
      assert.is_true(world:reload())
      for _, each in ipairs { world, copy, unedited } do
        each:run(1)
      end
      assert.same(world:agents(), copy:agents())
      assert.equal(world:hash(), copy:hash())
      assert.not_equal(world:hash(), unedited:hash())
      assert.same({}, copy:errors())
    end)
  end

  it("and so is refused if an archetype in use is gone", function()
    local opened, message = pcall(skulk.restore, start(WORK):save())
    assert.is_false(opened)
    says("archetypes/probe.lua: is gone", message)
  end)
end)

describe("restoring", function()
  for key, value in pairs {
    seed = 2,
    difficulty = "hard",
    populate = { hunter = 1 },
    bot = "wander",
    params = { damage = 0 },
  } do
    it("refuses the option " .. key .. ", which is for a new world", function()
      local opened, message =
        pcall(skulk.restore, skulk.world({ map = "." }):save(), { [key] = value })
      assert.is_false(opened)
      says(('option "%s" is not for skulk.restore'):format(key), message)
    end)
  end
end)

describe("a bad save is refused:", function()
  local save

  setup(function()
    local world <close> = busy_depot(1)
    play_to(world, 100)
    save = world:save()
  end)

  local function refusal(bytes)
    local opened, message = pcall(skulk.restore, bytes)
    assert.is_false(opened)
    return message
  end

  local function with_byte(position, byte)
    return save:sub(1, position - 1) .. string.char(byte) .. save:sub(position + 1)
  end

  it("one with a bit flipped anywhere", function()
    for position = 10, #save, 97 do
      says("damaged", refusal(with_byte(position, save:byte(position) ~ 1 << position % 8)))
    end
    says("damaged", refusal(with_byte(#save, save:byte(#save) ~ 1)))
  end)

  it("one cut short or added to", function()
    for _, size in ipairs { 9, 10, 16, 17, 100, #save // 2, #save - 8, #save - 1 } do
      says("cut short", refusal(save:sub(1, size)))
    end
    says("damaged", refusal(save .. "\n"))
  end)

  it(
    "one from a later release",
    function() says("Update Skulk", refusal(with_byte(9, save:byte(9) + 1))) end
  )

  it("something else altogether", function()
    for _, bytes in ipairs { "", save:sub(1, 8), "return { map = '...' }" } do
      says("is not a Skulk save", refusal(bytes))
    end
  end)
end)

describe("the host's locale", function()
  it("changes no result, and is left as it was", function()
    local locales = support.folder()
    assert(os.execute("localedef -i de_DE -f UTF-8 " .. locales.path .. "/de_DE.UTF-8"))
    local code = [[
      local words = { "b", "a", "B", "A" }
      table.sort(words)
      memory.out = table.concat({ table.concat(words), tostring("a" < "B"), 1.5, tostring(2.5),
        ("%.1f"):format(3.5), tonumber "4.5", tostring(tonumber "5,5"), 6.5 .. "" }, " ")
    ]]
    local german = [[
      assert(os.setlocale "de_DE.UTF-8")
      function after() assert(tostring(1.5) == "1,5" and "a" < "B") end
      after()
    ]]
    local plain = in_child(code)
    says("ABab false 1.5 2.5 3.5 4.5 nil 6.5\t0\t", plain)
    assert.equal(plain, in_child(code, "LOCPATH=" .. locales.path, german))
  end)
end)
