-- Whose word counts in a Tiled map, how far a word goes, and what `skulk check` says of the rest.
local editors = require "editors"

local tmx, layer, objects, object = editors.tmx, editors.layer, editors.objects, editors.object
local tileset, tile, properties = editors.tileset, editors.tile, editors.properties
local rows, convert = editors.rows, editors.convert

---A tileset with a tile for each entry: its type, or its properties. Also gives a row of them all.
local function tiles(entries)
  local body, gids = {}, {}
  for gid, entry in ipairs(entries) do
    gids[gid] = gid
    body[gid] = type(entry) == "string" and tile(gid - 1, "", ('type="%s"'):format(entry))
      or tile(gid - 1, properties(entry))
  end
  return tileset(table.concat(body)), table.concat(gids, ",")
end

local function row_in(name, of_layer, entries)
  local set, csv = tiles(entries)
  return rows(tmx(#entries, 1, set .. layer(name, csv, "", of_layer and properties(of_layer))))[1]
end

describe("a tile's own words", function()
  local SAID = {
    {},
    { solid = false },
    { walkable = true },
    { Passable = "true" },
    { opaque = false },
    { transparent = true },
    { walkable = false },
    "floor",
    "low",
    "coin",
  }

  it("outrank its layer's name or properties, whichever way round they are said", function()
    assert.equal("#...oo#.=.", row_in("Walls", nil, SAID))
    assert.equal("#...oo#.=.", row_in("art", { collides = true }, SAID))
    assert.equal("#...oo#.=.", row_in("art", { walkable = false }, SAID))
    assert.equal("......#.=.", row_in("art", { walkable = true }, SAID))
  end)

  it("give the same terrain to an object as to a tile", function()
    local body = {}
    for index, entry in ipairs(SAID) do
      local typed = type(entry) == "string"
      local attributes = ('x="%d" width="10" height="10" type="%s"'):format(
        index * 10 - 10,
        typed and entry or ""
      )
      body[index] = object(attributes, not typed and entry or nil)
    end
    assert.same({ "#...oo#.=." }, rows(tmx(#SAID, 1, objects("Walls", table.concat(body)))))
  end)

  it("tell walls, windows and grass apart in either set of words", function()
    local plain, reversed = {}, {}
    for index = 0, 3 do
      local solid, opaque = index & 1 > 0, index & 2 > 0
      plain[index + 1] = { solid = solid, opaque = opaque }
      reversed[index + 1] = { walkable = not solid, see_through = not opaque }
    end
    assert.equal('.o"#', row_in("art", nil, plain))
    assert.equal('.o"#', row_in("art", nil, reversed))
  end)

  it(
    "make no windows of the other walls by saying that one can be seen through",
    function()
      assert.equal(
        "#o",
        row_in("art", nil, { { solid = true }, { solid = true, transparent = true } })
      )
    end
  )

  it("do not make walls of windows, cover or doors by saying that they are solid", function()
    for name, symbol in pairs { Windows = "o", Cover = "=", Doors = "+" } do
      assert.equal(symbol, row_in(name, nil, { { solid = true } }))
    end
  end)

  it("turn its collision shapes off, which otherwise are what its layer is", function()
    local shape = '<objectgroup><object width="10" height="10"/></objectgroup>'
    local set = tileset(tile(0, shape) .. tile(1, properties { walkable = true } .. shape))
    assert.same({ "#.o" }, rows(tmx(3, 1, set .. layer("art", "1,2,0") .. layer("glass", "0,0,1"))))
  end)

  it("are outranked by those of an object that shows it, in any words", function()
    local body = object('gid="1" y="10"', { walkable = true }) .. object 'gid="1" x="10" y="10"'
    assert.same({ ".#" }, rows(tmx(2, 1, tiles { { solid = true } } .. objects("", body))))
  end)

  it("take nothing from a layer that the mapping file names", function()
    local map = tmx(1, 1, tiles { { collides = false } } .. layer("Trees", "1"))
    local mapping = 'return { names = { trees = "wall" } }'
    assert.same({ "#" }, rows { ["map.tmx"] = map, ["map.skulk.lua"] = mapping })
  end)
end)

describe("a tile that says nothing", function()
  it("is a wall where the only marks in its layer are on what can be walked on", function()
    assert.equal(".#", row_in("Cave", nil, { { walkable = true }, {} }))
    assert.equal(".#", row_in("Ground", nil, { { walkable = true }, {} }))
    assert.equal(".#.", row_in("Cave", nil, { { walkable = true }, { walkable = false }, {} }))
    assert.equal("..", row_in("Cave", nil, { { solid = false }, {} }))
  end)

  it("is no wall in another layer, or in the ground of a map with a layer of walls", function()
    local set = tiles { { walkable = true }, {} }
    assert.same({ ".#" }, rows(tmx(2, 1, set .. layer("Cave", "1,2") .. layer("Moss", "2,0"))))
    assert.same(
      { "..#" },
      rows(tmx(3, 1, set .. layer("Ground", "1,2,2") .. layer("Walls", "0,0,2")))
    )
  end)

  it("is floor where others repeat the layer's property, but not the layer's name", function()
    assert.equal("#.", row_in("art", { collision = true }, { { collides = true }, {} }))
    assert.equal("##", row_in("Collision", nil, { { collides = true }, {} }))
    assert.equal("o#", row_in("art", { solid = true }, { { solid = true, opaque = false }, {} }))
  end)
end)

describe("every native terrain", function()
  local NAMES = { "floor", "wall", "low", "window", "grass", "door", "open_door" }

  it("can be named by a tile, a layer, an object or the mapping file", function()
    local layers, things, mapped = {}, {}, {}
    for index, name in ipairs(NAMES) do
      layers[index] = layer(name, "1", ('width="1" offsetx="%d"'):format(index * 10 - 10))
      things[index] =
        object(('type="%s" x="%d" width="10" height="10"'):format(name, index * 10 - 10))
      mapped[index] = ("%q"):format(name)
    end
    local expected = '.#=o"+/'
    assert.equal(expected, row_in("art", nil, NAMES))
    assert.same({ expected }, rows(tmx(7, 1, table.concat(layers))))
    assert.same({ expected }, rows(tmx(7, 1, objects("", table.concat(things)))))
    assert.same(
      { expected },
      rows {
        ["map.tmx"] = tmx(7, 1, layer("art", "1,2,3,4,5,6,7")),
        ["map.skulk.lua"] = ("return { tiles = { %s } }"):format(table.concat(mapped, ", ")),
      }
    )
  end)

  it("includes an open door that is drawn on a wall", function()
    local door = objects("", object 'name="Open Door" x="10" width="10" height="10"')
    assert.same({ "#/#" }, rows(tmx(3, 1, layer("walls", "1,1,1") .. door)))
  end)
end)

describe("a vague name", function()
  local function spawned(layer_name, ...)
    local body = {}
    for index, attributes in ipairs { ... } do
      body[index] = object(('%s x="%d" y="5"'):format(attributes, index * 10 - 5))
    end
    local level, printed = convert(tmx(6, 1, objects(layer_name, table.concat(body))))
    local archetypes = {}
    for index, spawn in ipairs(level.spawns or {}) do
      archetypes[index] = spawn.archetype
    end
    return table.concat(archetypes, " "), printed
  end

  it("makes no players of what is in a layer", function()
    for _, name in ipairs { "Spawn Points", "starts" } do
      local found, printed = spawned(name, 'name="Player"', 'name="wardrobe"', "", 'type="zombie"')
      assert.equal("player runner", found)
      editors.assert_says(printed, 'the spawn "wardrobe" was skipped')
    end
    assert.equal("", (spawned("Spawn Points", "", "")))
  end)

  it("is enough for the only one that could be the player", function()
    assert.equal("player", (spawned("Start", "", 'name="wardrobe"')))
    assert.equal("player", (spawned("Things", 'type="SpawnPoint"')))
  end)

  it(
    "gives way to any other word",
    function()
      assert.equal(
        "runner hunter clicker",
        (
          spawned(
            "Clickers",
            'type="SpawnPoint" name="zombie"',
            'type="enemy" name="start"',
            'name="spawn point"'
          )
        )
      )
    end
  )
end)

describe("the word guard", function()
  it("is a hunter, unless the mapping file or the game has a guard of its own", function()
    local function archetypes(files)
      local all = object 'name="Guard" x="5" y="5"'
        .. object 'name="Night watchman" x="15" y="5"'
        .. object 'name="Warden" x="25" y="5"'
      files["map.tmx"] = tmx(3, 1, objects("", all))
      files["mine/archetypes/warden.lua"] = 'return { extends = "guard" }'
      local path, found = editors.write(files), {}
      local level = editors.convert_path(path, "--scripts " .. path:gsub("map.tmx$", "mine"))
      for index, spawn in ipairs(level.spawns) do
        found[index] = spawn.archetype
      end
      return found
    end
    assert.same({ "hunter", "guard", "warden" }, archetypes {})
    assert.same(
      { "guard", "guard", "warden" },
      archetypes { ["map.skulk.lua"] = 'return { names = { guard = "guard" } }' }
    )
    assert.same(
      { "guard", "warden" },
      archetypes { ["mine/archetypes/guard.lua"] = 'return { extends = "runner" }' }
    )
  end)
end)

describe("skulk check", function()
  it("lists each property that was not used, whatever it is on", function()
    local set = tileset(
      properties { of_tileset = 1 }
        .. tile(0, properties { solid = true, of_tile = 1 })
        .. tile(1, properties { of_unpainted_tile = 1 })
    )
    local things = object('type="wall" x="5" y="5"', { of_wall = 1, opaque = true })
      .. object('name="vase"', { of_vase = 1 })
      .. object(
        'type="guard" x="25" y="5"',
        { wait = 1, kind = "boss", solid = true, z = -1, facing = 3 }
      )
      .. object('type="zone" width="10" height="10"', { radius = 2, light = 0.5 })
    local body = properties { of_map = 1, script = "reach_the_exit" }
      .. set
      .. layer("art", "1,0,0", "", properties { of_layer = 1, collides = false })
      .. objects("", things)
    assert.same({
      of_map = 1,
      of_tileset = 1,
      of_tile = 1,
      of_layer = 1,
      of_wall = 1,
      of_vase = 1,
      wait = 1,
      kind = 1,
      solid = 1,
      z = 1,
      radius = 1,
    }, editors.unused(tmx(3, 1, body)))
  end)

  local function warnings(files) return select(2, convert(files)) end

  it("warns of a map with no floor", function()
    local function with(csv) return tmx(3, 1, layer("walls", "1,0,0") .. layer("Grass", csv)) end
    editors.assert_says(warnings(with "1,1,1"), "map.tmx:1: there is no floor")
    assert.is_nil(warnings(with "1,1,0"):find "floor")
  end)

  it("warns of more players than the mapping file allows", function()
    local set = tiles { "player" }
    local function with(csv) return tmx(5, 1, set .. layer("art", csv)) end
    editors.assert_says(warnings(with "1,1,1,1,1"), "map.tmx:2: this is one of 5 players")
    assert.is_nil(warnings(with "1,1,1,1,0"):find "players")
    local allowed =
      { ["map.tmx"] = with "1,1,1,1,1", ["map.skulk.lua"] = "return { most_players = 5 }" }
    assert.is_nil(warnings(allowed):find "players")
  end)
end)
