-- What an archetype inherits and overrides, and where a param's value comes from.
local support = require "support"

local COMMON = {
  ["skills/never.lua"] = "return { can_run = function() return false end }",
  ["skills/idle.lua"] = "return {}",
  ["skills/show.lua"] = [[return {
    params = { a = 1, b = 1, c = 1, d = 1, e = { default = 1, min = 0, max = 9 } },
    update = function(self, agent)
      local p = self.params
      agent.memory.seen = { p.a, p.b, p.c, p.d, p.e }
    end,
  }]],
}

---A world, a fifth of a second old, with an agent named after each archetype in `cast`.
local function stage(cast, files, options)
  for path, text in pairs(COMMON) do
    files[path] = text
  end
  local spawns = {}
  for i, name in ipairs(cast) do
    spawns[i] = { archetype = name, name = name, x = 2 * i + 0.5, y = 2.5 }
  end
  local world, folder =
    support.world({ map = support.room(12, 5), spawns = spawns }, files, options)
  world:run(0.2)
  return world, folder
end

describe("an archetype", function()
  it("merges its parent's maps deeply, and replaces its lists", function()
    local world = stage({ "parent", "child" }, {
      ["archetypes/parent.lua"] = [[return { faction = "hunters", skills = { "idle", "show" },
        body = { health = 40 }, params = { show = { a = 2, b = 2 } } }]],
      ["archetypes/child.lua"] = [[return { extends = "parent", skills = { "show" },
        body = { radius = 0.2 }, params = { show = { b = 3 } } }]],
    })
    local child = world:inspect "child"
    assert.same({ "hunters", 40, "show" }, { child.faction, child.health, child.skill })
    assert.same({ 2, 3, 1, 1, 1 }, child.memory.seen)
    assert.equal("idle", world:inspect("parent").skill)
  end)

  it("inserts a skill at the top, before or after another, and passes that on once", function()
    local function inserting(place)
      return ([[return { extends = "parent", insert = { skill = "show", %s } }]]):format(place)
    end
    local world = stage({ "top", "before", "after", "heir" }, {
      ["archetypes/parent.lua"] = [[return { skills = { "never", "idle" } }]],
      ["archetypes/top.lua"] = inserting "",
      ["archetypes/before.lua"] = inserting 'before = "idle"',
      ["archetypes/after.lua"] = inserting 'after = "idle"',
      ["archetypes/heir.lua"] = [[return { extends = "before" }]],
    })
    local OUTRANKED, REFUSED = "a higher skill is running", "can_run said no"
    for name, reasons in pairs {
      top = { never = OUTRANKED, idle = OUTRANKED },
      before = { never = REFUSED, idle = OUTRANKED },
      after = { never = REFUSED, show = OUTRANKED },
      heir = { never = REFUSED, idle = OUTRANKED },
    } do
      world:watch(name)
      world:run(0.1)
      assert.same(reasons, world:inspect(name).reasons, name)
    end
  end)

  it("does a shared behavior its own way, with the same args", function()
    local greeting =
      "return { enter = function(self, agent) agent.memory.did = '%s ' .. self.args.whom end }"
    local world = stage({ "plain", "formal" }, {
      ["archetypes/plain.lua"] = [[return { skills = { "meet" } }]],
      ["archetypes/formal.lua"] = [[return { extends = "plain", behaviors = { wave = "bow" } }]],
      ["skills/meet.lua"] = [[return { start = "s",
        states = { s = { behavior = "wave", args = { whom = "you" } } } }]],
      ["behaviors/wave.lua"] = greeting:format "wave",
      ["behaviors/bow.lua"] = greeting:format "bow",
    })
    assert.equal("wave you", world:inspect("plain").memory.did)
    assert.equal("bow you", world:inspect("formal").memory.did)
  end)

  it("keeps its handlers and monitors going from one skill to the next, until it dies", function()
    local world = stage({ "guard" }, {
      ["archetypes/guard.lua"] = [[return { skills = { "answer", "idle" },
        monitors = { "pulse" }, on = {
        bell = function(agent) agent.memory.bells = (agent.memory.bells or 0) + 1 end,
        died = function(agent) agent.memory.last_words = true end,
      } }]],
      ["skills/answer.lua"] = "return { can_run = function(_, a) return a.memory.bells end }",
      ["behaviors/pulse.lua"] = [[return {
        enter = function(self) self.beats = 0 end,
        update = function(self) self.beats = self.beats + 1 end,
        exit = function(self, agent, why) agent.memory.pulse = self.beats .. " " .. why end,
      }]],
    })
    for _ = 1, 2 do
      world:send("guard", "bell")
      world:run(0.4)
      assert.equal("answer", world:inspect("guard").skill)
    end
    world:damage("guard", 1000)
    world:send("guard", "bell")
    world:run(1)
    assert.same({ bells = 2, last_words = true, pulse = "10 died" }, world:inspect("guard").memory)
  end)

  it("thinks and turns, but stays put, with a fixed body or none", function()
    local kind = [[return { skills = { "strain" }, body = { kind = "%s" } }]]
    local world = stage({ "fixed", "none", "mobile" }, {
      ["archetypes/fixed.lua"] = kind:format "fixed",
      ["archetypes/none.lua"] = kind:format "none",
      ["archetypes/mobile.lua"] = kind:format "mobile",
      ["skills/strain.lua"] = "return { update = function(_, a) a:drive(0, 2) a:face(90) end }",
    })
    world:run(1)
    assert.is_true(world:inspect("mobile").y > 4)
    assert.near(90, world:inspect("fixed").facing, 1)
    for _, name in ipairs { "fixed", "none" } do
      assert.same({ "strain", 2.5 }, { world:inspect(name).skill, world:inspect(name).y })
    end
  end)
end)

describe("params", function()
  local function layered(difficulty)
    local world = stage({ "guard" }, {
      ["archetypes/guard.lua"] = [[return { skills = { "show" },
        params = { show = { b = 2, c = 2, d = 2, e = 2 } },
        difficulty = { hard = { params = { show = { c = 3, d = 3, e = 3 } } } } }]],
    }, { difficulty = difficulty })
    local params = { show = { d = 4, e = 4 } }
    world:spawn { archetype = "guard", name = "own", x = 8.5, y = 2.5, params = params }
    return world
  end

  local function seen(world, name)
    world:run(0.2)
    return world:inspect(name).memory.seen
  end

  it("resolve from module, archetype, difficulty, spawn and tweak, the last winning", function()
    local world = layered "hard"
    assert.same({ 1, 2, 3, 4, 4 }, seen(world, "own"))
    world:set_param("show.e", 5)
    assert.same({ 1, 2, 3, 4, 5 }, seen(world, "own"))
    assert.same({ 1, 2, 3, 3, 5 }, seen(world, "guard"))
    assert.same({ 1, 2, 2, 2, 2 }, seen(layered "normal", "guard"))
  end)

  it("take one agent's tweak over everybody's, and keep both across a reload", function()
    local world = layered "normal"
    world:set_param("show.e", 6, "guard")
    world:set_param("show.e", 5)
    assert(world:reload())
    assert.same({ 6, 5 }, { seen(world, "guard")[5], seen(world, "own")[5] })
  end)

  it("refuse a tweak of the wrong range, type or name", function()
    local world = layered "normal"
    assert.error_matches(function() world:set_param("show.e", 10) end, "from 0 to 9")
    assert.error_matches(function() world:set_param("show.e", true) end, "must be a number")
    assert.error_matches(function() world:set_param("shoe.e", 1) end, '"show"')
    assert.equal(2, seen(world, "guard")[5])
  end)
end)

describe("a mistake is refused at its line, with the nearest right word:", function()
  for _, case in ipairs {
    { "archetypes", "skils = {}", "skills" },
    { "archetypes", "body = { helth = 1 }", "health" },
    { "archetypes", "extends = 'huntr'", "hunter" },
    { "archetypes", "skills = { 'idel' }", "idle" },
    { "archetypes", "extends = 'hunter', insert = { skill = 'idle', before = 'serch' }", "search" },
    { "archetypes", "params = { investigate = { look_tim = 1 } }", "look_time" },
    { "archetypes", "difficulty = { hardd = {} }", "hard" },
    { "archetypes", "difficulty = { hard = { think_rat = 1 } }", "think_rate" },
    { "archetypes", "behaviors = { strik = 'move_to' }", "strike" },
    { "skills", "can_rum = function() end", "can_run" },
    { "skills", "role = 'investigater'", "investigator" },
    { "skills", "start = 'look', states = { look = { sucess = 'done' } }", "success" },
    { "skills", "start = 'look', states = { look = { success = 'lok' } }", "look" },
    { "skills", "start = 'look', states = { look = { behavior = 'move_too' } }", "move_to" },
    { "selectors", "radius = 1, criteria = { { name = 'fre' } }", "free" },
  } do
    local folder, mistake, meant = table.unpack(case)
    it(mistake, function()
      local files =
        { [folder .. "/typo.lua"] = ("return {\n  data = {},\n  %s,\n}"):format(mistake) }
      local loaded, message = pcall(stage, {}, files)
      assert.is_false(loaded)
      assert.matches(folder .. "/typo.lua:3:", message, 1, true)
      assert.matches('mean "' .. meant .. '"', message, 1, true)
    end)
  end
end)

describe("a slip of the finger", function()
  it("in an event's name gets a warning, while a script's own event does not", function()
    local skill = 'return {\n  wake_on = { "alarm" },\n  on = { spoted = "success" },\n}'
    assert.same({
      'skills/a.lua:3: nothing here sends the event "spoted". Did you mean "spotted"?'
        .. ' If the game sends it, begin its name with "game_".',
    }, support.world({ map = "." }, { ["skills/a.lua"] = skill }):warnings())
  end)

  it("in a param's declaration is an error", function()
    local files = { ["skills/a.lua"] = "return { params = { pace = { defualt = 1 } } }" }
    local function load() support.world({ map = "." }, files) end
    assert.error_matches(
      load,
      'skills/a.lua:1: unknown key "defualt". Did you mean "default"?',
      1,
      true
    )
  end)
end)
