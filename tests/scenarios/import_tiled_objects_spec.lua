-- Levels made in Tiled: which objects become spawns, paths, posts, items and lights.
local editors = require "editors"

local tmx, layer, objects, object = editors.tmx, editors.layer, editors.objects, editors.object
local tileset, tile, properties = editors.tileset, editors.tile, editors.properties
local convert = editors.convert

describe("a Tiled map's objects", function()
  local function things(body, layer_name)
    return convert(
      tmx(9, 9, objects("walls", object 'x="85" y="85"') .. objects(layer_name or "", body))
    )
  end

  it("are spawns by type, name or layer, and keep their names where they can", function()
    local found = {}
    local body = object 'name="PlayerStart" x="5" y="5"'
      .. object 'id="7" type="enemy" name="zombie" x="15" y="5"'
      .. object 'id="9" type="guard" name="zombie" x="25" y="5"'
      .. object 'name="Guard 2" x="35" y="5"'
      .. object 'name="lurker" x="45" y="5"'
      .. object('type="spawn" name="odd" x="55" y="5"', { archetype = "Stalker" })
    for _, spawn in ipairs(things(body, "Clickers").spawns) do
      found[spawn.name] = spawn.archetype
    end
    assert.same({
      PlayerStart = "player",
      zombie_7 = "runner",
      zombie_9 = "hunter",
      ["Guard 2"] = "hunter",
      lurker = "clicker",
      odd = "stalker",
    }, found)
  end)

  it("are locked doors, keys, and guards who carry keys", function()
    local function door(x, name, values)
      return object(
        ('type="door" name="%s" x="%d" y="0" width="10" height="10"'):format(name, x),
        values
      )
    end
    local level, said = things(
      door(0, "vault", { ["needs.key"] = "key, vault_key", ["needs.ability"] = "slim" })
        .. door(10, "A", { needs = true })
        .. door(20, "office", { ["needs.faction"] = "hunters" })
        .. door(30, "store", { ["needs.faction"] = "hunters" })
        .. door(40, "another game's", { ["needs.key"] = "skeleton", ["needs.level"] = 7 })
        .. object 'type="vault_key" x="15" y="15"'
        .. object('type="item" x="25" y="15"', { kind = "key" })
        .. object('type="hunter" x="35" y="15"', { ["inventory.key"] = 1 })
    )
    assert.equal("BACC+....", level.rows[1])
    assert.same({
      A = { needs = true },
      B = { needs = { key = { "key", "vault_key" }, ability = { "slim" } } },
      C = { needs = { faction = { "hunters" } } },
    }, level.legend)
    assert.same({ "vault_key", "key" }, { level.items[1].kind, level.items[2].kind })
    assert.same({ key = 1 }, level.spawns[1].inventory)
    editors.assert_says(said, 'there is no key "skeleton"')
  end)

  it("may be painted as tiles", function()
    local set = tileset(tile(0, "", 'type="guard"') .. tile(1, "", 'type="bottle"'))
    local level = convert(tmx(2, 1, set .. layer("art", "1,2")))
    assert.same({ { archetype = "hunter", x = 0.5, y = 0.5 } }, level.spawns)
    assert.same({ { kind = "bottle", x = 1.5, y = 0.5 } }, level.items)
  end)

  it("are their own routes: a polygon loops, and a polyline goes back and forth", function()
    local level = things(
      object(
        'name="a" type="guard" x="15" y="15"',
        { wait = 1 },
        '<polygon points="0,0 20,0 20,20"/>'
      )
        .. object(
          'name="b" type="guard" x="55" y="15" rotation="90"',
          { waits = ", 4", facings = "270" },
          '<polyline points="0,0 20,0"/>'
        )
    )
    assert.same({
      a_route = {
        loop = true,
        { 1.5, 1.5, wait = 1 },
        { 3.5, 1.5, wait = 1 },
        { 3.5, 3.5, wait = 1 },
      },
      b_route = { { 5.5, 1.5, facing = 270 }, { 5.5, 3.5, wait = 4 } },
    }, level.paths)
    assert.same(
      { archetype = "hunter", name = "b", x = 5.5, y = 1.5, path = "b_route" },
      level.spawns[2]
    )
  end)

  it("give a spawn every field, and a path by name or by a forward reference", function()
    local class = '<properties><property name="patrol" type="class">%s</property></properties>'
    local level = things(
      object('type="guard" x="15" y="15" rotation="-90"', {
        path = { 9 },
        waypoint = 2,
        z = 1,
        faction = "Neutral",
        squad = "late",
        dormant = true,
        weapon = "none",
        bot = "wander",
        ["investigate.look_time"] = "6",
        ["memory.post.number"] = 4,
      })
        .. object('type="guard" x="25" y="15"', { path = "beat", facing = 45 })
        .. object('type="guard" x="35" y="15"', nil, class:format(properties { speed = 2 }))
        .. object(
          'id="9" type="route" name="beat" x="15" y="35"',
          nil,
          '<polyline points="0,0 20,0"/>'
        )
    )
    assert.same({
      {
        archetype = "hunter",
        name = "hunter",
        x = 1.5,
        y = 1.5,
        facing = 270,
        path = "beat",
        waypoint = 2,
        z = 1,
        faction = "neutral",
        squad = "late",
        dormant = true,
        weapon = false,
        bot = "wander",
        params = { investigate = { look_time = 6 } },
        memory = { post = { number = 4 } },
      },
      { archetype = "hunter", x = 2.5, y = 1.5, facing = 45, path = "beat" },
      { archetype = "hunter", x = 3.5, y = 1.5, params = { patrol = { speed = 2 } } },
    }, level.spawns)
  end)

  it("are groups, darkness, lamps, posts, points, emitters and items", function()
    local level = things(
      object 'name="Exit" x="10" y="10" width="20" height="10"'
        .. object('type="dark" name="cellar" x="0" y="0"', nil, '<polygon points="0,0 40,0 0,40"/>')
        .. object('type="light" name="bulb" x="20" y="20"', { radius = 1.5 }, "<point/>")
        .. object('type="post" x="5" y="5"', { facing = 90, peek = "Left" })
        .. object(
          'type="point" name="lever" x="5" y="15"',
          { tags = "a, b", ["data.opens"] = "gate" }
        )
        .. object('type="emitter" x="5" y="25"', { sound = "generator", every = 2 })
        .. object('name="shotgun" x="5" y="35"', { rounds = 1 })
    )
    assert.same({
      exit = { x = 1, y = 1, w = 2, h = 1 },
      cellar = { polygon = { { 0, 0 }, { 4, 0 }, { 0, 4 } }, light = 0 },
      bulb = { x = 0.5, y = 0.5, w = 3, h = 3, lamp = true },
    }, level.groups)
    assert.same({ { x = 0.5, y = 0.5, facing = 90, peek = "left" } }, level.posts)
    assert.same(
      { { name = "lever", x = 0.5, y = 1.5, tags = { "a", "b" }, data = { opens = "gate" } } },
      level.points
    )
    assert.same({ { sound = "generator", x = 0.5, y = 2.5, every = 2 } }, level.emitters)
    assert.same({ { kind = "shotgun", x = 0.5, y = 3.5, rounds = 1 } }, level.items)
  end)

  it("load with a warning when a property or a place makes no sense", function()
    local foreign =
      { weapon = "machine", path = "nowhere", ["patrol.sped"] = 1, ["patrol.speed"] = 500, z = -1 }
    local level, printed = things(
      object('type="guard" x="5" y="5"', foreign)
        .. '\n<object name="zombie" x="-50" y="5"/><object type="spawn"/>'
    )
    assert.same({ { archetype = "hunter", x = 0.5, y = 0.5 } }, level.spawns)
    editors.assert_says(
      printed,
      'map.tmx:2: the property "weapon" was ignored',
      'no path "nowhere"',
      'Did you mean "speed"?',
      '"patrol.speed" was ignored',
      'map.tmx:3: the object "zombie" is off the map',
      "Name it after an archetype"
    )
  end)

  it("take a z on a flat map only as the height of a spawn", function()
    local level = things(
      object('type="guard" x="5" y="5"', { z = 2 })
        .. object('type="medkit" x="15" y="5"', { z = 2 })
        .. object('type="exit" x="20" y="0" width="10" height="10"', { z = 2 })
    )
    assert.same({ { archetype = "hunter", x = 0.5, y = 0.5, z = 2 } }, level.spawns)
    assert.same({ { kind = "medkit", x = 1.5, y = 0.5 } }, level.items)
    assert.same({ exit = { x = 2, y = 0, w = 1, h = 1 } }, level.groups)
  end)

  it("are moved clear of walls, and warned of when a waypoint is out of reach", function()
    local guard = object('name="guard" x="5" y="5"', nil, '<polyline points="0,0 40,0"/>')
    local _, printed = convert(tmx(5, 1, layer("walls", "1,0,0,1,0") .. "\n" .. objects("", guard)))
    editors.assert_says(
      printed,
      'map.tmx:3: "guard" overlaps a wall',
      "is in a wall",
      "cannot reach"
    )
  end)
end)
