-- The definitions in bindings/types against the running library. Scripts cannot list a handle's
-- methods, so tests/unit/types_test.c checks that none of those is left out.
local skulk = require "skulk"
local support = require "support"

local function output_of(command)
  local pipe <close> = assert(io.popen(command))
  return pipe:read "a"
end

local DEFINITIONS = output_of "for file in bindings/types/*.lua; do cat $file; echo; done"

local function sorted_keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---The functions declared on an owner, such as "Agent".
local function functions_of(owner)
  local names = {}
  for name in DEFINITIONS:gmatch("\nfunction " .. owner .. "[.:]([%w_]+)%(") do
    names[name] = true
  end
  assert(next(names), owner .. " has no functions")
  return sorted_keys(names)
end

---A class's named fields, with those that it inherits: true if required, false if optional.
local function fields_of(class)
  local parent, body = DEFINITIONS:match("@class skulk%." .. class .. "%f[:\n](.-)(\n.-\n)\n")
  local fields = assert(parent, class) == "" and {} or fields_of(parent:match "skulk%.(%w+)")
  for name, optional in body:gmatch "@field ([%w_]+)(%??)" do
    fields[name] = optional == ""
  end
  return fields
end

local function room(level)
  level.map = support.room(12, 6)
  return level
end

---What a function's body returns when a level's script runs it, a second after the start.
local function probe(body)
  local world = support.world(
    room {
      script = "probe",
      paths = { round = { { 3, 3, facing = 0 } } },
      points = { { name = "mark", x = 2, y = 2, data = {} } },
      spawns = {
        { archetype = "idler", name = "idler", x = 3, y = 3, facing = 0, path = "round" },
        { archetype = "player", x = 5, y = 3 },
      },
    },
    {
      ["archetypes/idler.lua"] = 'return { faction = "hunters" }',
      ["levels/probe.lua"] = ([[
        return { on = { ask = function(self, level, event)
          local agent = level:agent "idler"
          agent:emit("answer", (function() %s end)())
        end } }]]):format(body),
    }
  )
  world:run(1)
  world:send(nil, "ask")
  world:step()
  assert.same({}, world:errors())
  return support.events(world, "answer")[1].data
end

describe("the type definitions", function()
  for owner, handle in pairs { Agent = "agent", Level = "level", skulk = "skulk", math = "math" } do
    it("declare only functions that scripts find on " .. handle, function()
      local names = functions_of(owner)
      local found = probe(([[
        local found = {}
        for name in (%q):gmatch "%%S+" do
          if type(%s[name]) == "function" then found[#found + 1] = name end
        end
        return found]]):format(table.concat(names, " "), handle))
      assert.same(names, found)
    end)
  end

  for class, handle in pairs { Agent = "agent", LevelHandle = "level" } do
    it("declare only fields that scripts find on " .. handle, function()
      for name in pairs(fields_of(class)) do
        assert.is_true(probe(("return %s.%s ~= nil"):format(handle, name)), name)
      end
    end)
  end

  it("declare exactly what the module has", function()
    local declared = fields_of "Module"
    for _, name in ipairs(functions_of "module") do
      declared[name] = true
    end
    assert.same(sorted_keys(skulk), sorted_keys(declared))
  end)

  it(
    "declare exactly the methods of a world",
    function()
      assert.same(sorted_keys(getmetatable(skulk.world(room {})).__index), functions_of "World")
    end
  )

  it("name exactly the stock criteria, in the order of their testing", function()
    local function names(text, pattern)
      local found = {}
      for name in text:gmatch(pattern) do
        found[#found + 1] = name
      end
      return found
    end
    local stock = names(output_of "cat runtime/tactics/post_tests.c", '\n    {"([%l_]+)"')
    assert.is_true(#stock > 0)
    assert.same(stock, names(DEFINITIONS:match "@alias skulk.CriterionName.-\n\n", '| "([%l_]+)"'))
  end)

  it("have help for every function and field", function()
    for block in (DEFINITIONS:gsub("\n\n", "\0")):gmatch "[^\0]+" do
      local name = block:match "%f[^\n\0]function ([%w_.:]+)"
      if name then assert.truthy(block:match "^%-%-%-[^@]", name) end
    end
    for line in DEFINITIONS:gmatch "@field [%w_][^\n]*" do
      assert.truthy(line:match "%.$", line)
    end
  end)
end)

describe("a table that Skulk gives has the declared fields:", function()
  local function assert_is_a(class, actual)
    local declared = fields_of(class)
    for key in pairs(actual) do
      assert.is_true(math.type(key) == "integer" or declared[key] ~= nil, key)
    end
    for key, required in pairs(declared) do
      assert.is_true(actual[key] ~= nil or not required, key)
    end
  end

  for class, body in pairs {
    Place = "return agent:place()",
    Pose = "return agent:home()",
    Route = "return agent:route()",
    Waypoint = "return agent:route()[1]",
    Post = 'return (agent:find_post "nearby")',
    Point = 'return skulk.points("mark")[1]',
    Contact = "return agent:threat()",
    Interest = 'agent:add_interest("odd", agent:place(), 9) return agent:interest()',
    Input = "agent:set_input { aim_x = 1, aim_y = 1 } return agent:input()",
    Event = "return event",
    Belief = "agent:believe(level:players()[1], agent:place()) return agent:belief()",
    Fact = 'agent:share "odd" return agent:fact "odd"',
    CombatVector = "agent:believe(level:players()[1], agent:place()) return agent:combat_vector()",
    CanvassChoice = [[agent:begin_canvass(3)
      return agent:canvass_move { moves = { { name = "stare", arc = 90, seconds = 1 } } }]],
    Watcher = "return level:players()[1]:watcher(9)",
    Weapon = "return level:players()[1]:weapon()",
    LyingWeapon = "level:players()[1]:drop_weapon() return agent:find_weapon(9)",
  } do
    it(class, function() assert_is_a(class, probe(body)) end)
  end

  it("Inspection, WorldEvent and Glitches", function()
    local world = skulk.world(room { spawns = { { archetype = "hunter", x = 2, y = 2 } } })
    world:noise("brick", 10, 5)
    world:run(2)
    assert_is_a("Inspection", world:agents()[1])
    assert_is_a("WorldEvent", support.events(world, "interest")[1])
    assert_is_a("Glitches", world:glitches())
  end)
end)

describe("#repetitive: a definition accepts exactly the declared keys:", function()
  setup(support.leave_out_the_cast)
  teardown(support.bring_back_the_cast)

  local COSTS = '{ radius = 1, criteria = { { name = "path_cost", curve = 1, costs = %s } } }'

  -- For each class: the source that reads it, its script (none for a level), and its place there.
  -- `beside` is what else the table needs to be read, and `except` would make it another class.
  local PLACES = {
    Skill = { "brain/node", "skills/sample", "%s" },
    Attention = { "senses/senses", "skills/sample", "{ senses = %s }" },
    Behavior = { "brain/node", "behaviors/sample", "%s" },
    State = { "brain/node", "skills/sample", '{ start = "a", states = { a = %s } }' },
    Condition = {
      "brain/node",
      "skills/sample",
      '{ start = "a", states = { a = { when = { %s } } } }',
    },
    Bot = { "brain/node", "bots/sample", "%s" },
    LevelScript = { "brain/node", "levels/sample", "%s" },
    Param = {
      "script/params",
      "levels/sample",
      "{ params = { p = %s } }",
      beside = "default = 1,",
    },
    Archetype = { "*/*", "archetypes/sample", "%s", list = "_KEYS%[%] =%s*(%b{})" },
    Insertion = { "script/archetypes", "archetypes/sample", "{ insert = %s }" },
    Body = { "world/rules", "archetypes/sample", "{ body = %s }" },
    Rules = { "world/rules", "archetypes/sample", "{ rules = %s }" },
    Steering = { "movement/steering_rules", "archetypes/sample", "{ steering = %s }" },
    Courtesy = { "tactics/courtesy", "archetypes/sample", "{ courtesy = %s }" },
    BodySound = { "senses/sounds", "archetypes/sample", "{ sounds = { brick = %s } }" },
    Senses = { "senses/senses", "archetypes/sample", "{ senses = %s }" },
    Sight = { "senses/senses", "archetypes/sample", "{ senses = { sight = %s } }" },
    Hearing = { "senses/senses", "archetypes/sample", "{ senses = { hearing = %s } }" },
    Pain = { "senses/senses", "archetypes/sample", "{ senses = { pain = %s } }" },
    InterestRules = { "senses/senses", "archetypes/sample", "{ senses = { interest = %s } }" },
    KnowledgeRules = { "tactics/knowledge", "archetypes/sample", "{ knowledge = %s }" },
    Mood = { "senses/senses", "archetypes/sample", "{ senses = { moods = { m = %s } } }" },
    Shooting = { "combat/weapon_rules", "archetypes/sample", "{ shooting = %s }" },
    DoorManners = { "movement/doors", "archetypes/sample", "{ doors = %s }" },
    Flashlight = { "senses/lights", "archetypes/sample", "{ flashlight = %s }" },
    CombatVectorRules = { "tactics/combat_vector", "archetypes/sample", "{ combat_vector = %s }" },
    PathCosts = { "tactics/costed_path", "selectors/sample", COSTS },
    CostlyShape = { "tactics/costed_path", "selectors/sample", COSTS:format "{ shapes = { %s } }" },
    Selector = { "tactics/selector", "selectors/sample", "%s" },
    Criterion = { "tactics/selector", "selectors/sample", "{ radius = 1, criteria = { %s } }" },
    Role = { "tactics/roles", "roles", "{ sample = %s }" },
    SoundKind = { "senses/sounds", "sounds", "{ sample = %s }" },
    WeaponKind = { "combat/weapon_rules", "weapons", "{ sample = %s }" },
    AfflictionKind = { "combat/afflictions", "afflictions", "{ sample = %s }" },
    Look = { "world/rules", "archetypes/sample", "{ look = %s }" },
    CloudKind = { "combat/clouds", "clouds", "{ sample = %s }" },
    BarkKind = { "tactics/barks_rules", "barks", "{ sample = %s }" },
    ItemKind = { "combat/items", "items", "{ sample = %s }" },
    Settings = { "sim/settings", "settings", "%s" },
    PopulateSettings = { "sim/settings", "settings", "{ populate = %s }" },
    ExposureSettings = { "tactics/exposure", "settings", "{ exposure = %s }" },
    Level = { "level/level", nil, "%s" },
    Storey = { "level/storeys", nil, "{ storeys = { %s } }" },
    LinkKind = { "world/link_kinds", "links", "{ sample = %s }" },
    LinkPattern = { "world/link_kinds", "links", "{ sample = { generate = %s } }" },
    Terrain = { "level/cells", nil, '{ map = ".", legend = { x = %s } }' },
    Rectangle = { "level/level", nil, '{ map = ".", groups = { g = %s } }', except = "polygon" },
    Polygon = {
      "level/level",
      nil,
      '{ map = ".", groups = { g = %s } }',
      beside = "polygon = {},",
    },
    Path = { "level/level", nil, '{ map = ".", paths = { p = %s } }' },
    PathStop = { "level/level", nil, '{ map = ".", paths = { p = { %s } } }', beside = "0, 0," },
  }
  for key, class in
    DEFINITIONS:match("@class skulk%.Level\n.-\n\n"):gmatch "(%w+)%? skulk%.(%w+)%[%]"
  do
    PLACES[class] = PLACES[class]
      or { "world/entity_kinds", nil, '{ map = ".", ' .. key .. " = { %s } }" }
  end

  ---The declared keys, and every word that the source passes to a macro. The library is the judge.
  local function candidates(class, sources, list)
    local words = fields_of(class)
    for text in output_of("cat " .. sources):gmatch(list or "[%u_][%u_]+(%b())") do
      for word in text:gmatch '[("%s](%l[%l_]*)[",]' do
        words[word] = true
      end
    end
    words.no_such_key = true
    return sorted_keys(words)
  end

  local function assert_accepts_declared(class, words, make_world)
    local accepted = {}
    for _, word in ipairs(words) do
      local made, result = pcall(make_world, word)
      if made then result:close() end
      if made or not result:find('unknown %a+ "' .. word .. '"') then
        accepted[#accepted + 1] = word
      end
    end
    assert.same(sorted_keys(fields_of(class)), accepted)
  end

  for class, place in pairs(PLACES) do
    it(class, function()
      local folder, words = support.folder(), {}
      for _, word in ipairs(candidates(class, "runtime/" .. place[1] .. ".c", place.list)) do
        if word ~= place.except then words[#words + 1] = word end
      end
      assert_accepts_declared(class, words, function(word)
        local sample = ("{ %s [%q] = 1 }"):format(place.beside or "", word)
        local text = "return " .. place[3]:format(sample)
        if not place[2] then return skulk.world(load(text)()) end
        folder:write(place[2] .. ".lua", text)
        return skulk.world({ map = "." }, { scripts = folder.path })
      end)
    end)
  end

  it("Level, for each kind of entity", function()
    local table_of_kinds = output_of "cat runtime/world/entity_kinds.c":match "KINDS%[%] = (%b{})"
    local words = {}
    for row in table_of_kinds:sub(2):gmatch "%b{}" do
      local key, word = row:match '^{"([%l_]+)",%s*"([%l_]+)",'
      assert.is_false(fields_of("Level")[key], key)
      words[#words + 1] = row:match 'imported_as = ("[%l_]+")' or '"' .. word .. '"'
    end
    assert.equal(table.concat(words, "|"), DEFINITIONS:match "@alias skulk%.Entity (%S+)")
  end)

  it("Options", function()
    local words = candidates("Options", "bindings/host/module.c", "_KEYS%[%] =%s*(%b{})")
    local function make_world(word) return skulk.world({ map = "." }, { [word] = 1 }) end
    assert_accepts_declared("Options", words, make_world)
  end)
end)
