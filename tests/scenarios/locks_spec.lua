local puppets = require "puppets"
local skulk = require "skulk"
local support = require "support"

local call, at = puppets.call, puppets.at
local BEYOND, KEY = at(15.5, 2.5), { key = "vault_key" }

---A wall at x = 10, with a door "V" at y = 2 and perhaps a plain one at y = 8.
local function walled(needs, way_round)
  local marks = { { "#", 10, 1, 1, 8 }, { "V", 10, 2 }, { way_round and "+" or "#", 10, 8 } }
  return { map = support.room(20, 8, marks), legend = { V = { needs = needs } } }
end

---The same, with a link through the wall in place of the door.
local function linked(needs, way_round, kind)
  local level = walled(nil, way_round)
  level.legend.V = "wall"
  level.links = {
    { kind = kind or "vault", name = "V", from = at(9.5, 2.5), to = at(11.5, 2.5), needs = needs },
  }
  return level
end

local function cast(level, files)
  return puppets.world(level, { one = { 5.5, 2.5 }, foe = { 3.5, 7.5 } }, files)
end

local function source(v)
  if type(v) ~= "table" then return ("%q"):format(v) end
  local parts = {}
  for key, entry in pairs(v) do
    parts[#parts + 1] = ("[%q] = %s"):format(key, source(entry))
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function edit(world, level)
  world:set_level(support.folder():write("level.lua", "return " .. source(level)))
end

local function can_reach(world, name)
  world:run(0.25)
  return (call(world, name, "can_reach", BEYOND))
end

---Whether "one" gets to the far side, and does so by the plain door.
local function goes_round(world)
  local round = false
  assert.truthy(support.run_until(world, 12, function()
    local one = world:inspect "one"
    round = round or one.y > 7
    return support.distance(one, BEYOND) < 0.3
  end))
  support.assert_clean(world)
  return round
end

local function with_player(level, more, files)
  level.spawns = { { archetype = "player", name = "player", x = 8.8, y = 2.5 }, more }
  return support.world(level, files)
end

local function press(world, input)
  world:input("player", input)
  world:run(0.7)
  world:input("player", {})
  world:step(1)
end

for what, made in pairs { door = walled, link = linked } do
  describe("a lock on a " .. what, function()
    it("lets by whoever has any one thing that it needs", function()
      local level = made { key = { "key", "vault_key" }, faction = "survivors" }
      local world = cast(level)
      assert.same({ false, true }, { can_reach(world, "one"), can_reach(world, "foe") })
      assert.is_nil((call(world, "one", "path_by", BEYOND, {})))
      assert.is_nil((call(world, "one", "path_to", BEYOND, 50)))
      call(world, "one", "supply", "vault_key", 1)
      assert.is_true(can_reach(world, "one"))
      assert.truthy((call(world, "one", "path_by", BEYOND, {})))
      assert.truthy((call(world, "one", "path_to", BEYOND, 50)))
    end)

    it("can be supposed open, by a script that wonders which key it needs", function()
      local world = cast(made(KEY))
      world:run(0.25)
      local lock = call(world, "one", "locks")[1]
      assert.same({ "V", true, { key = { "vault_key" } } }, { lock.name, lock.barred, lock.needs })
      assert.is_true((call(world, "one", "could_reach", BEYOND, { true })))
      assert.is_false((call(world, "one", "could_reach", BEYOND, {})))
      assert.is_false(can_reach(world, "one"))
    end)

    it("asks for an ability, or for a test of the designer's own", function()
      local files = {
        ["archetypes/blind_puppet.lua"] = [[return { extends = "puppet", abilities = { slim = true },
          rules = { needs = { rank = function(agent, rank) return agent.memory.rank == rank end } } }]],
      }
      assert.is_true(can_reach(cast(made { ability = "slim" }, files), "one"))
      assert.is_false(can_reach(cast(made { ability = "slim" }), "one"))
      local world = cast(made { rank = "chief" }, files)
      assert.is_false(can_reach(world, "one"))
      world:console 'level:agent("one").memory.rank = "chief"'
      assert.is_true(can_reach(world, "one"))
    end)

    it("sends a walker round, who plans again on getting the key", function()
      for _, gets_key in ipairs { false, true } do
        local world = cast(made(KEY, true))
        call(world, "one", "go", BEYOND, 3)
        world:run(0.3)
        if gets_key then call(world, "one", "supply", "vault_key", 1) end
        assert.equal(not gets_key, goes_round(world))
      end
    end)

    it("has a walker plan again as the level's script locks and unlocks it", function()
      for verb, needs in pairs { lock = false, unlock = true } do
        local world = cast(made(needs, true))
        call(world, "one", "go", BEYOND, 3)
        world:run(0.3)
        world:console(("level:%s 'V'"):format(verb))
        assert.equal(verb == "lock", goes_round(world))
      end
    end)

    it("fails a path that was given whole, once it is locked", function()
      local world = cast(made(false))
      assert.is_true((call(world, "one", "go_by", BEYOND, {}, 1)))
      world:console "level:lock 'V'"
      world:run(0.2)
      assert.equal("failed", (call(world, "one", "travel")))
    end)

    it("is locked again as the level has it, or as the script says", function()
      local world = cast(made(KEY))
      call(world, "one", "supply", "vault_key", 1)
      world:console "level:unlock 'V' level:lock 'V'"
      assert.same({ true, false }, { can_reach(world, "one"), can_reach(world, "foe") })
      world:console "level:lock('V', { faction = 'survivors' })"
      assert.same({ false, true }, { can_reach(world, "one"), can_reach(world, "foe") })
    end)

    it("tells the player what it needs, and gives way to the key", function()
      local level = made { key = "vault_key", faction = "hunters" }
      level.items = { { kind = "vault_key", x = 3.5, y = 3.5 } }
      local world = with_player(level)
      press(world, { use = true })
      local told = support.events(world, "barred")
      assert.same({ 1, "Needs one of the hunters or the vault key" }, { #told, told[1].detail })
      world:teleport("player", 3.5, 3.5)
      world:run(0.2)
      world:teleport("player", 8.8, 2.5, 0)
      press(world, { use = true })
      assert.same({}, support.events(world, "barred"))
      world:input("player", { move_x = 1 })
      assert.truthy(
        support.run_until(world, 8, function() return world:inspect("player").x > 12 end)
      )
    end)

    it("says why it bars an agent that is watched", function()
      local world = cast(made(KEY))
      world:watch "one"
      world:run(0.25)
      local lock = world:inspect("one").locks[1]
      assert.same({ "V", true, "Needs the vault key" }, { lock.name, lock.barred, lock.reason })
    end)

    it("keeps the script's changes across a save, a rewind and a reload", function()
      local world, folder = cast(made(KEY, true))
      local before = world:tick()
      world:console "level:unlock 'V'"
      call(world, "one", "go", BEYOND, 3)
      assert.is_true(support.survives_restore(world, 0.5, folder.path))
      folder:write("skills/idle.lua", "return { data = 1 }")
      world:reload()
      assert.is_false(world:inspect("one").locks[1].barred)
      assert.is_false(goes_round(world))
      world:seek(before - 1)
      assert.is_true(world:inspect("one").locks[1].barred)
    end)

    it("follows an edit of its own needs, but no other edit undoes the script's", function()
      local level = made(KEY)
      local world = cast(level)
      world:console "level:unlock 'V'"
      level.items = { { kind = "brick", x = 1.5, y = 1.5 } }
      edit(world, level)
      assert.is_true(can_reach(world, "one"))
      local locked = level.links and level.links[1] or level.legend.V
      locked.needs = { key = "key" }
      edit(world, level)
      assert.is_false(can_reach(world, "one"))
      locked.needs = false
      edit(world, level)
      assert.is_true(can_reach(world, "one"))
    end)

    it("is refused with a slip in what it needs", function()
      for message, needs in pairs {
        ['Did you mean "key"'] = { kye = "key" },
        ['Did you mean "vault_key"'] = { key = "valt_key" },
        ['no faction "nobody"'] = { faction = { "hunters", "nobody" } },
        ['Did you mean "slim"'] = { ability = "slin" },
        ["must be true, false, or a table"] = "key",
      } do
        assert.error_matches(function() skulk.world(made(needs)) end, message)
      end
    end)
  end)
end

describe("a lock", function()
  it("tells a player who walks into the door, or at the stairs", function()
    for _, level in ipairs { walled(true), linked(true, false, "stairs") } do
      local world = with_player(level)
      press(world, { move_x = 1 })
      assert.equal("Locked", support.events(world, "barred")[1].detail)
      assert.is_true(world:inspect("player").x < 10)
    end
  end)

  it("is not held shut against a key by a player who pushes at it", function()
    local level = walled(KEY)
    level.paths = { out = { { 4.5, 2.5 } } }
    local guard = { archetype = "hunter", faction = "survivors", x = 14.5, y = 2.5, path = "out" }
    guard.inventory = { vault_key = 1 }
    local world = with_player(level, guard)
    world:input("player", { move_x = 1 })
    world:run(5)
    assert.equal(1, #support.events(world, "door_opened"))
  end)

  it("is on the door again when that has been shut", function()
    local world = cast(walled(KEY))
    call(world, "one", "supply", "vault_key", 1)
    call(world, "one", "teleport", at(9.3, 2.5))
    assert.equal("opened", (call(world, "one", "use_door", 1)))
    assert.is_true(can_reach(world, "foe"))
    assert.equal("shut", (call(world, "one", "use_door", 1)))
    assert.is_false(can_reach(world, "foe"))
    assert.is_false(world:can_see(8.5, 2.5, 12.5, 2.5))
  end)

  it("can be put on every plain door, but not on a name that is nothing's", function()
    local world = cast(walled(true, true))
    world:console "level:lock '+'"
    assert.is_false(can_reach(world, "one"))
    assert.matches("neither the character", world:console "level:lock 'gate'")
  end)

  it("lets nobody onto a link whose kind is not for them", function()
    for kind, allowed in pairs { vent = false, ladder = true } do
      assert.equal(allowed, can_reach(cast(linked({ faction = "hunters" }, false, kind)), "one"))
    end
  end)

  it("does not split a search between those whom it bars and those whom it does not", function()
    for _, level in ipairs { walled(KEY), linked(KEY) } do
      local world = puppets.world(level, { one = { 5.5, 4.5 }, two = { 5.5, 5.5 } })
      call(world, "one", "supply", "vault_key", 1)
      world:run(0.25)
      local news = at(2.5, 5)
      for _, name in ipairs { "one", "two" } do
        call(world, name, "join_search", news, { range = 10, spread = 10, glance = 1, stare = 1 })
      end
      world:run(1)
      local terms = { from_origin = 10, spacing = 3 }
      local first = call(world, "one", "claim_search", terms)
      assert.is_true(support.distance(first, call(world, "two", "claim_search", terms)) >= 3)
    end
  end)
end)

describe("a key", function()
  local function guard(inventory)
    return {
      archetype = "hunter",
      name = "guard",
      x = 7.8,
      y = 2.5,
      facing = 180,
      inventory = inventory,
    }
  end

  it("is never taken in hand or thrown", function()
    local world = cast(walled(true))
    call(world, "one", "supply", "key", 1)
    assert.is_nil((call(world, "one", "in_hand")))
    assert.is_false((call(world, "one", "throw", "key", at(7, 2))))
    call(world, "one", "supply", "brick", 1)
    call(world, "one", "next_item")
    assert.equal("brick", (call(world, "one", "in_hand")))
  end)

  it("is taken from a body with use, but not from the living", function()
    local world = with_player(walled(true), guard { vault_key = 1, bottle = 1 })
    press(world, { use = true })
    assert.is_nil(world:inspect("player").items.vault_key)
    world:damage("guard", 1000)
    press(world, { use = true })
    assert.same({ brick = 1, vault_key = 1 }, world:inspect("player").items)
    assert.equal(0, world:inspect("guard").items.vault_key)
    assert.equal("guard", support.events(world, "picked_up")[1].other)
    world:set_param("control.loot", true)
    press(world, { use = true })
    assert.equal(1, world:inspect("player").items.bottle)
  end)

  it("is taken from somebody who has been knocked out, and who is then locked out", function()
    local level = walled(KEY)
    level.spawns =
      { { archetype = "thief", name = "player", x = 8.8, y = 2.5 }, guard { vault_key = 1 } }
    level.spawns[2].archetype = "guard"
    local world = support.world(level)
    world:set_param("knock_out.out_for", 4)
    press(world, { takedown = true })
    world:run(1)
    press(world, { use = true })
    assert.equal(1, world:inspect("player").items.vault_key)
    world:run(2.5)
    local woken = world:inspect "guard"
    assert.same({ true, true }, { woken.alive, woken.locks[1].barred })
    assert.is_false(world:inspect("player").locks[1].barred)
  end)

  it("is refused in a spawn's inventory if it is misspelt", function()
    assert.error_matches(function() with_player(walled(true), guard { kye = 1 }) end, 'mean "key"')
  end)
end)

describe("what an agent sees of the level", function()
  it("has each item that was laid out, there or not, in view or not", function()
    local level = walled(true)
    level.items = { { kind = "exhibit", x = 7.5, y = 2.5 }, { kind = "key", x = 12.5, y = 2.5 } }
    local world = puppets.world(level, { one = { 4.5, 2.5, sighted = true } })
    local function states(range)
      local found = {}
      for _, item in ipairs(call(world, "one", "item_spots", range)) do
        found[item.kind] = { item.there, item.in_view }
      end
      return found
    end
    assert.same({ exhibit = { true, true }, key = { true, false } }, states(10))
    call(world, "one", "pick_up", 4)
    assert.same({ exhibit = { false, true } }, states(5))
  end)

  it("has each door once, with who moved it", function()
    local level = walled(KEY)
    level.map = support.room(20, 8, { { "#", 10, 1, 1, 8 }, { "V", 10, 2, 1, 2 }, { "/", 10, 8 } })
    local world, folder =
      puppets.world(level, { one = { 5.5, 2, sighted = true }, two = { 11.6, 2.5 } })
    local shut = { x = 10.5, y = 3, symbol = "V", open = false, starts_open = false }
    shut.in_view, shut.may_open = true, false
    assert.same({ shut }, (call(world, "one", "doors", 6)))
    call(world, "two", "supply", "vault_key", 1)
    call(world, "two", "use_door", 1)
    call(world, "one", "face", 180)
    world:run(2)
    world = skulk.restore(world:save(), { scripts = folder.path })
    local vault, plain = table.unpack((call(world, "one", "doors", 20)))
    assert.same(
      { true, false, false, "two" },
      { vault.open, vault.starts_open, vault.in_view, vault.by }
    )
    assert.same({ true, true, true }, { plain.open, plain.starts_open, plain.may_open })
    assert.is_nil(plain.by)
  end)
end)
