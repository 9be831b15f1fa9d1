-- The game rules that scripts decide: harm, who opens doors, items, grips and steering.
local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

local call, at = puppets.call, puppets.at
local PUPPET = "archetypes/blind_puppet.lua"

local function puppet(keys)
  return ([[return { extends = "puppet",
    senses = { sight = { range = 0 }, hearing = { factor = 0 } }, %s }]]):format(keys)
end

local function reload(world, folder, path, text)
  folder:write(path, text)
  assert(world:reload())
end

local function restored(world, folder) return skulk.restore(world:save(), { scripts = folder.path }) end

local function health(world, name) return world:inspect(name or "foe").health end

local function assert_fault(world, text)
  assert.equal(1, #world:errors())
  assert.matches(text, world:errors()[1], 1, true)
end

local KIT = {
  ["weapons.lua"] = "return { pistol = { damage = { { 2, 40 }, { 6, 20 } } } }",
  ["afflictions.lua"] = 'return { burning = { lasts = 0.4, damage = 10, damage_kind = "fire" } }',
}

local function items(keys)
  return ("return { thing = { most = 9, range = 20, speed = 50, arc = 2, %s } }"):format(keys)
end

---"one" at (2.5, 4.5) faces the back of "foe", 4 m east of it, with "ally" beside that.
local function duel(keys, thing)
  local files = { [PUPPET] = puppet("inventory = { thing = 2 }, " .. keys) }
  files["items.lua"] = items(thing or "")
  for path, text in pairs(KIT) do
    files[path] = text
  end
  local cast = { one = { 2.5, 4.5 }, foe = { 6.5, 4.5 }, ally = { 6.5, 6.5 } }
  return puppets.world({ map = support.room(20, 8) }, cast, files)
end

local function harm_rule(body)
  return ("rules = { harm = function(agent, harm) %s end }"):format(body)
end

local function shoot(world)
  call(world, "one", "aim", at(6.5, 4.5))
  world:run(1)
  assert.same({ true }, { call(world, "one", "fire") })
end

local function throw(world, x, y)
  assert.is_true((call(world, "one", "throw", "thing", at(x, y))))
  world:run(0.3)
end

describe("a harm", function()
  local RECORD = harm_rule "agent.memory.last = harm"
  local function last(world)
    return world:console [[local h = level:agent("foe").memory.last
      return ("%s %s %g by %s, %g m at %s from %g"):format(h.kind, h.detail or "-", h.amount,
        h.by and h.by.name or "-", h.distance, h.bearing and ("%g"):format(h.bearing) or "-", h.x)]]
  end

  for told, deal in pairs {
    ["shot pistol 30 by one, 4 m at 180 from 2.5"] = shoot,
    ["blow - 7 by ally, 2 m at 90 from 6.5"] = function(w) call(w, "ally", "strike", "@foe", 7, 5) end,
    ["stab - 7 by one, 4 m at 180 from 2.5"] = function(w)
      call(w, "one", "strike", "@foe", 7, 5, "blow", "stab")
    end,
    ["throw thing 15 by one, 1 m at 0 from 7.5"] = function(w) throw(w, 7.5, 4.5) end,
    ["fire burning 5 by one, 0 m at - from 6.5"] = function(w)
      call(w, "one", "afflict", "@foe", "burning", 5)
      w:run(1)
    end,
    ["game - 9 by -, 0 m at - from 6.5"] = function(w) w:damage("foe", 9) end,
    ["fall - 9 by one, 4 m at 180 from 2.5"] = function(w) w:damage("foe", 9, "one", "fall") end,
    ["level - 3 by -, 2 m at 0 from 8.5"] = function(w)
      w:console 'level:damage(level:agent "foe", 3, { x = 8.5, y = 4.5 })'
    end,
  } do
    it("comes to the victim's rule as " .. told, function()
      local world = duel(RECORD, "splash = 3, damage = { { 0, 20 }, { 2, 10 } }")
      deal(world)
      assert.matches(told, last(world), 1, true)
      assert.near(100 - tonumber(told:match "%d+"), health(world), 1e-9)
      assert.equal(100, health(world, "ally"))
      support.assert_clean(world)
    end)
  end

  it("comes to it from a cloud too", function()
    local world = duel(RECORD, 'cloud = "spores"')
    throw(world, 7.5, 4.5)
    world:run(0.6)
    assert.matches("cloud spores 7 by one, 1 m at 0 from 7.5", last(world), 1, true)
  end)

  it("is felt at no cost with 0, and not at all with false", function()
    for answer, felt in pairs { ["0"] = 1, ["false"] = 0 } do
      local world = duel(harm_rule("return " .. answer))
      assert.equal(felt == 1, (call(world, "one", "strike", "@foe", 500, 5)))
      world:run(1)
      assert.equal(felt, #support.events(world, "hurt"))
      assert.equal(100, health(world))
    end
  end)

  for body, complaint in pairs {
    ["return harm.amount + nil"] = "blind_puppet.lua:2: attempt to perform arithmetic",
    ["return -1"] = "not below 0",
    ["return 0 / 0"] = "a finite number",
    ["return true"] = "a number, false or nothing, but returned a boolean",
    ["agent:strike(harm.by, 1, 5)"] = "may not act",
    ["while true do end"] = "blind_puppet.lua:2",
  } do
    it("is taken whole, with a report, when the rule says: " .. body, function()
      local world = duel(harm_rule(body))
      world:damage("foe", 10, "one")
      assert.equal(90, health(world))
      assert_fault(world, complaint)
    end)
  end

  it("wears down armour kept in memory, across a save and a reload", function()
    local PLATE = [[local left = agent.memory.plate or 15
      agent.memory.plate = math.max(left - harm.amount, 0)
      return math.max(harm.amount - left, 0) * %d]]
    local world, folder = duel(harm_rule(PLATE:format(1)))
    world:damage("foe", 10)
    local copy = restored(world, folder)
    copy:damage("foe", 10)
    assert.equal(95, health(copy))
    reload(world, folder, PUPPET, puppet(harm_rule(PLATE:format(2))))
    world:damage("foe", 10)
    assert.equal(90, health(world))
  end)

  it("may be left to chance, which falls the same way after a rewind", function()
    local world = duel(harm_rule "return math.random()")
    call(world, "one", "afflict", "@foe", "burning", 5)
    world:run(1)
    local tick, left = world:tick(), health(world)
    assert.is_true(left > 99 and left < 100)
    world:seek(1)
    assert.equal(100, health(world))
    world:seek(tick)
    assert.equal(left, health(world))
  end)
end)

describe("a door rule", function()
  local KEYED = [[rules = { may_open = function(agent, door)
    return door ~= "R" or agent.memory.key end }]]

  ---A wall at x = 10, with a door "R" at y = 2 and perhaps a plain one at y = 8.
  local function vault(way_round, keys)
    local marks = { { "#", 10, 1, 1, 8 }, { "R", 10, 2 }, { way_round and "+" or "#", 10, 8 } }
    local legend = {
      R = { opens_to = "r", height = 1000, stops_shots = true },
      r = { shuts_to = "R" },
    }
    local level = { map = support.room(20, 8, marks), legend = legend }
    local cast = { one = { 5.5, 2.5 }, other = { 11.5, 1.5 } }
    return puppets.world(level, cast, { [PUPPET] = puppet(keys or KEYED) })
  end
  local BEYOND = at(15.5, 2.5)
  local function give_key(world, name, has)
    world:console(("level:agent(%q).memory.key = %s"):format(name, has ~= false))
  end
  local function opened(world)
    world:run(9)
    assert.is_true(support.distance(world:inspect "one", BEYOND) < 0.2)
    support.assert_clean(world)
    local rows = {}
    for i, event in ipairs(support.events(world, "door_opened")) do
      rows[i] = event.y
    end
    return rows
  end

  it("sends one who may not open it round by another way", function()
    local world = vault(true)
    assert.is_true(call(world, "one", "walk_distance", BEYOND, 50) > 14)
    assert.is_true((call(world, "one", "go", BEYOND, 3)))
    assert.same({ 8.5 }, opened(world))
  end)

  it("tells it at once that there is no way, until it has the key", function()
    local world = vault(false)
    assert.is_false((call(world, "one", "can_reach", BEYOND)))
    assert.is_nil((call(world, "one", "path_by", BEYOND, {})))
    local going, nearest = call(world, "one", "go", BEYOND, 3)
    assert.is_false(going)
    assert.is_true(nearest.x < 10)
    give_key(world, "one")
    assert.is_true((call(world, "one", "go", BEYOND, 3)))
    assert.same({ 2.5 }, opened(world))
  end)

  it("has a walker plan again when it gains or loses the key", function()
    for has, row in pairs { [true] = 2.5, [false] = 8.5 } do
      local world = vault(true)
      give_key(world, "one", not has)
      call(world, "one", "go", BEYOND, 3)
      world:run(0.3)
      give_key(world, "one", has)
      assert.same({ row }, opened(world))
    end
  end)

  it("lets anybody through while it is open, and fails their paths when it shuts", function()
    local world = vault(false)
    give_key(world, "other")
    assert.equal("opened", (call(world, "other", "use_door", 1.5)))
    assert.is_true((call(world, "one", "go", BEYOND, 1)))
    assert.equal("shut", (call(world, "other", "use_door", 1.5)))
    world:step(2)
    assert.equal("failed", (call(world, "one", "travel")))
  end)

  it("stops a body that runs at it, and refuses its hand", function()
    local world = vault(false)
    call(world, "one", "drive", 30, 0)
    world:run(2)
    assert.near(9.7, world:inspect("one").x, 0.01)
    assert.same({ nil, "barred" }, { call(world, "one", "use_door", 1) })
    assert.is_false(world:can_see(8.5, 2.5, 12.5, 2.5))
    support.assert_clean(world)
  end)

  it("holds across a save, and follows a reload that changes it or takes it away", function()
    local world, folder = vault(true)
    call(world, "one", "go", BEYOND, 3)
    world:run(0.5)
    assert.is_true(support.survives_restore(world, 5, folder.path))
    world, folder = vault(false)
    for _, keys in ipairs { "", KEYED, "rules = { may_open = function() return true end }" } do
      reload(world, folder, PUPPET, puppet(keys))
      world:run(0.2)
      assert.equal(keys ~= KEYED, (call(world, "one", "can_reach", BEYOND)))
    end
  end)

  it("keeps a searcher from claiming places that lie behind it", function()
    for _, has in ipairs { true, false } do
      local world = vault(false)
      give_key(world, "one")
      world:run(0.2)
      local terms = { range = 10, spread = 10, glance = 1, stare = 1 }
      assert.is_true((call(world, "one", "join_search", at(12.5, 2.5), terms)))
      give_key(world, "one", has)
      world:run(3)
      local claim = call(world, "one", "claim_search", { from_origin = 10 })
      assert.equal(has, claim.x > 10)
    end
  end)

  it("bars nothing, with a report, when it faults", function()
    local world = vault(false, "rules = { may_open = function(agent) agent:stop() end }")
    assert.matches("true", world:console 'return level:agent("one"):can_reach { 15.5, 2.5 }')
    assert_fault(world, "may not act")
  end)

  it("agrees, whichever keys are held, with a map on which the other doors are walls", function()
    local DOORS, legend, marks = "ABCD", {}, { { "#", 5, 1, 1, 8 }, { "#", 10, 1, 1, 8 } }
    for i, place in ipairs { { 5, 1 }, { 5, 6 }, { 10, 3 }, { 10, 8 } } do
      legend[DOORS:sub(i, i)] = "door"
      marks[#marks + 1] = { DOORS:sub(i, i), place[1], place[2] }
    end
    local map, cast = support.room(20, 8, marks), { one = { 2.5, 2.5 } }
    local rule = [[rules = { may_open = function(agent, door)
      return (agent.memory.keys or ""):find(door, 1, true) end }]]
    local world = puppets.world({ map = map, legend = legend }, cast, { [PUPPET] = puppet(rule) })
    local plain = puppets.world({ map = map, legend = legend }, cast)
    for turn = 0, 31 do
      local keys = ""
      for i = 1, #DOORS do
        local held = turn * 7 >> (i - 1) & 1 == 1
        keys = keys .. (held and DOORS:sub(i, i) or "")
        plain:set_cell(marks[i + 2][2], marks[i + 2][3], held and "+" or "#")
      end
      world:console(('level:agent("one").memory.keys = %q'):format(keys))
      world:run(0.4)
      local expected = call(plain, "one", "walk_distance", BEYOND, 50)
      assert.equal(expected, (call(world, "one", "walk_distance", BEYOND, 50)), keys)
    end
  end)
end)

describe("an item", function()
  local TONIC = [[use = function(agent)
    if agent:afflicted "stunned" then return false end
    agent:noise "brick" return agent:heal(%d) > 0 end]]

  it("is used up only when its `use` says so, across a save and a reload", function()
    local world, folder = duel("", TONIC:format(5))
    assert.is_false((call(world, "one", "consume", "thing")))
    world:damage("one", 50)
    world = restored(world, folder)
    assert.is_true((call(world, "one", "consume", "thing")))
    reload(world, folder, "items.lua", items(TONIC:format(20)))
    assert.is_true((call(world, "one", "consume", "thing")))
    assert.is_false((call(world, "one", "consume", "thing")))
    assert.equal(75, health(world, "one"))
  end)

  it("heals besides, and cannot be used again from inside its own `use`", function()
    local world = duel("", 'heals = 10, use = function(agent) return not agent:consume "thing" end')
    world:damage("one", 50)
    assert.is_true((call(world, "one", "consume", "thing")))
    assert.same({ 60, 1 }, { health(world, "one"), (call(world, "one", "carrying", "thing")) })
  end)

  it("is kept when its `use` faults", function()
    local world = duel("", 'use = function() error "spilt" end')
    local left =
      world:console 'local a = level:agent "one" a:consume "thing" return a:carrying "thing"'
    assert.matches("2", left)
    assert_fault(world, 'spilt (agent "one", in "thing")')
  end)

  it("does on landing what the scripts then say, with the level's powers", function()
    local BOMB = [[land = function(level, event)
      level:set_cell(event, "=")
      level:damage(level:agent "foe", %d, event, { by = event.agent })
      level:remove(level:agent "ally") end]]
    local world, folder = duel("", BOMB:format(10))
    call(world, "one", "throw", "thing", at(18.5, 4.5))
    local copy = restored(world, folder)
    copy:run(1)
    assert.equal(90, health(copy))
    reload(world, folder, "items.lua", items(BOMB:format(30)))
    world:run(1)
    assert.equal(70, health(world))
    assert.is_nil(world:inspect "ally")
    assert.is_nil(world:find_path(2.5, 4.5, 18.5, 4.5))
    support.assert_clean(world)
  end)

  it("afflicts as many as it has `victims`, allies too if it does not spare them", function()
    local world = duel("", 'inflicts = "stunned", splash = 9, victims = 2, spares_allies = false')
    throw(world, 6.5, 5.5)
    for name, stunned in pairs { foe = true, ally = true, one = false } do
      assert.equal(stunned, call(world, name, "afflicted", "stunned") ~= nil, name)
    end
  end)
end)

describe("a grip", function()
  local function seized(grip, keys)
    local world, folder = duel(keys or "")
    world:teleport("one", 5.5, 4.5)
    world:remove "ally"
    assert.is_true((call(world, "one", "grapple", "@foe", 2, grip)))
    call(world, "one", "go", at(15.5, 4.5), 5)
    return world, folder
  end

  for bearing, ahead in pairs { [0] = 1, [180] = -1 } do
    it("takes the victim along at a bearing of " .. bearing .. ", at its own speed", function()
      local world, folder = seized { speed = 1, distance = 1, bearing = bearing }
      world:run(2)
      assert.is_true(support.survives_restore(world, 2, folder.path))
      reload(world, folder, PUPPET, puppet "think_rate = 5")
      world:run(2)
      local one, foe = world:inspect "one", world:inspect "foe"
      assert.near(11.4, one.x, 0.3)
      assert.near(one.x + ahead, foe.x, 0.1)
      assert.near(one.y, foe.y, 0.1)
      support.assert_clean(world)
    end)
  end

  it("with no speed holds both still, the victim turned as it says", function()
    local world = seized { turn = 90, crouch = true }
    world:run(2)
    local foe = world:inspect "foe"
    assert.same({ 5.5, 6.5, 270 }, { world:inspect("one").x, foe.x, foe.facing })
    assert.is_true((call(world, "foe", "crouching")))
  end)

  it("parts when the victim falls too far behind", function()
    local world, folder = duel ""
    reload(world, folder, "archetypes/post.lua", puppet 'body = { kind = "fixed" }')
    world:spawn { archetype = "post", name = "post", x = 1.5, y = 4.5 }
    assert.is_false((call(world, "one", "grapple", "@post", 2, { speed = 1, slack = 0.1 })))
    assert.is_true((call(world, "one", "grapple", "@post", 2, { speed = 1, slack = 1 })))
    call(world, "one", "drive", 5, 0)
    assert.truthy(
      support.run_until(world, 2, function() return support.events(world, "released")[1] end)
    )
    assert.near(1.5 + 0.7 + 1, world:inspect("one").x, 0.05)
  end)
end)

describe("steering", function()
  local function stock_settings()
    local defaults = loadfile("scripts/defaults.lua", "t", { require = function() return {} end })
    local numbers = assert(defaults)().steering
    numbers.ask_game = nil
    return numbers
  end

  ---Where a crowd has got to, after two files have met in a bent passage with people standing in it.
  local function crowd(steering)
    local marks = { { "#", 8, 1, 2, 5 }, { "#", 14, 3, 4, 6 }, { "#", 14, 1, 4, 1 } }
    local cast = { idler = { 16, 2.5 }, loiterer = { 5.5, 5.5 } }
    for i = 1, 6 do
      cast["east" .. i], cast["west" .. i] = { 2.5, i + 0.5, facing = 180 }, { 22.5, i + 0.5 }
    end
    local files = { [PUPPET] = puppet(("steering = { %s }"):format(steering)) }
    local world, folder = puppets.world({ map = support.room(24, 8, marks) }, cast, files)
    world:console [[for i = 1, 6 do
      level:agent("east" .. i):go({ 22.5, i + 0.5 }, 2 + i / 2)
      level:agent("west" .. i):go({ 2.5, i + 0.5 }, 2 + i / 2) end]]
    return world, folder
  end
  local function places(world)
    world:run(9)
    local all = {}
    for i, agent in ipairs(world:agents()) do
      all[i] = { agent.x, agent.y }
    end
    return all
  end

  it("heeds every one of its settings", function()
    -- Nobody is held up for long here, so these count only when they are very short.
    local hasty = { catch_up = 0.1, patience = 0.1, barge_after = 0.1 }
    local usual = places(crowd "")
    for key, value in pairs(stock_settings()) do
      if key ~= "weight" and key ~= "hurry" and key ~= "crawl_cost" and not key:find "^hazard" then
        local changed = ("%s = %g"):format(key, hasty[key] or value * 0.4)
        assert.are_not.same(usual, places(crowd(changed)), key)
      end
    end
    assert.are_not.same(places(crowd "catch_up = 0.1"), places(crowd "catch_up = 0.1, hurry = 1"))
  end)

  it("falls back on what defaults.lua says, for scripts that were stored without it", function()
    local source <close> = assert(io.open "runtime/movement/steering_rules.c")
    local fallbacks = {}
    for key, usual in source:read("a"):gmatch "SETTING%(([%l_]+), ([%d.]+)" do
      fallbacks[key] = tonumber(usual)
    end
    assert.same(stock_settings(), fallbacks)
  end)

  it("keeps its settings across a save, and takes new ones at a reload", function()
    local world, folder = crowd "separation = 0.3"
    local expected = places(restored(world, folder))
    assert.same(expected, places(world))
    world, folder = crowd ""
    reload(world, folder, PUPPET, puppet "steering = { separation = 0.3 }")
    assert.same(expected, places(world))
  end)

  it("has the lighter of two give ground", function()
    local world = support.world({
      map = support.room(8, 8),
      spawns = {
        { archetype = "heavy", name = "heavy", x = 4, y = 4 },
        { archetype = "light", name = "light", x = 4.3, y = 4 },
      },
    }, {
      ["archetypes/light.lua"] = 'return { skills = { "idle" } }',
      ["archetypes/heavy.lua"] = 'return { extends = "light", steering = { weight = 9 } }',
    })
    world:run(1)
    assert.near(4, world:inspect("heavy").x, 0.05)
    assert.near(4.55, world:inspect("light").x, 0.05)
  end)

  it("refuses angles that are the wrong way round", function()
    assert.error_matches(
      function() crowd "slow_angle = 120" end,
      "blind_puppet.lua:%d: steering's slow_angle %(120%) must be less"
    )
  end)
end)
