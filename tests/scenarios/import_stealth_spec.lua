-- Lamps and surfaces in Tiled and LDtk.
local editors = require "editors"
local json = require "dkjson"
local skulk = require "skulk"

local layer, object, objects = editors.layer, editors.object, editors.objects
local properties, tile, tileset, tmx =
  editors.properties, editors.tile, editors.tileset, editors.tmx

local MAPPING =
  "return { light = 0.2, surfaces = { gravel = { noise = 3 }, mud = { pace = 0.5 } } }"

describe("a Tiled map", function()
  it("has surfaces by the properties of layers, tiles and objects", function()
    local set = tileset(tile(1, properties { pace = 0.5 }) .. tile(2, properties { noise = 1 }))
    local map = tmx(
      7,
      1,
      set
        .. layer("art", "1,2,3,1,1,0,1", nil, properties { noise = 2 })
        .. layer("walls", "0,0,0,1,0,0,0")
        .. layer("grass", "0,0,0,0,1,0,0")
        .. objects("things", object('x="50" y="0" width="20" height="10"', { crawl = true }))
    )
    local level = editors.convert(map)
    assert.equal("ab.#cdd", level.rows[1])
    assert.same({
      a = { noise = 2 },
      b = { noise = 2, pace = 0.5 },
      c = { noise = 2, height = 1.1 },
      d = { crawl = true },
    }, level.legend)
    assert.same({}, editors.unused(map))
  end)

  it("has them by the names in its mapping file, and a later layer covers an earlier", function()
    local body = tileset "" .. layer("Gravel 2", "1,1,0") .. layer("Mud", "0,1,0")
    local level = editors.convert { ["map.tmx"] = tmx(3, 1, body), ["map.skulk.lua"] = MAPPING }
    assert.same({ "ab.", 0.2 }, { level.rows[1], level.light })
    assert.same({ a = { noise = 3 }, b = { pace = 0.5 } }, level.legend)
    assert.is_nil(editors.convert(tmx(3, 1, body)).legend)
    local wrong = "return { surfaces = { mud = { pace = 0 } } }"
    editors.assert_refused(
      { ["map.tmx"] = tmx(3, 1, body), ["map.skulk.lua"] = wrong },
      nil,
      "map.skulk.lua:1",
      "pace"
    )
  end)

  it("takes no surface from a spawn, or from a value that does not fit", function()
    local things = object('type="guard" x="0" y="0" width="10" height="10"', { noise = 2 })
      .. object('x="10" y="0" width="10" height="10"', { pace = 40 })
    local level, said = editors.convert(tmx(2, 1, objects("things", things)))
    assert.equal("..", level.rows[1])
    editors.assert_says(said, "pace")
  end)

  it("has a light, lamps and their switches", function()
    local lamp =
      object('name="desk" type="Light source" x="15" y="5"', { circuit = "hall", radius = 2 })
    local switch = object('type="point" x="5" y="5"', { ["data.switch"] = "hall" })
    local world = skulk.world(
      editors.write(tmx(9, 1, properties { light = 0.1 } .. objects("things", lamp .. switch)))
    )
    assert.same({ 1, 0.1 }, { world:light(1.5, 0.5), world:light(4.5, 0.5) })
    world:spawn { archetype = "player", name = "player", x = 0.5, y = 0.5 }
    world:input("player", { use = true })
    world:run(0.5)
    assert.equal(0.1, world:light(1.5, 0.5))
  end)
end)

describe("an LDtk level", function()
  it("has surfaces by IntGrid value, tag and field, where an upper layer covers a lower", function()
    local function entity(kind, x, field, value)
      local fields = { { __identifier = field, __value = value } }
      return { __identifier = kind, px = { x, 0 }, width = 10, height = 10, fieldInstances = fields }
    end
    local things = { entity("Duct", 30, "crawl", true), entity("Light_source", 40, "radius", 3) }
    local tiles = { { px = { 0, 0 }, t = 4 }, { px = { 10, 0 }, t = 4 } }
    local layers = {
      { __identifier = "Things", __type = "Entities", entityInstances = things },
      {
        __identifier = "Paint",
        __type = "IntGrid",
        layerDefUid = 1,
        __cWid = 5,
        __cHei = 1,
        intGridCsv = { 1, 0, 0, 0, 0 },
      },
      { __identifier = "Art", __type = "Tiles", __tilesetDefUid = 2, gridTiles = tiles },
    }
    local project = json.encode {
      defaultGridSize = 10,
      defs = {
        layers = { { uid = 1, intGridValues = { { value = 1, identifier = "gravel" } } } },
        tilesets = { { uid = 2, enumTags = { { enumValueId = "Mud", tileIds = { 4 } } } } },
      },
      levels = { { identifier = "A", pxWid = 50, pxHei = 10, layerInstances = layers } },
    }
    local level = editors.convert({ ["a.ldtk"] = project, ["a.skulk.lua"] = MAPPING }, "a.ldtk")
    assert.equal("ab.c.", level.rows[1])
    assert.same({ a = { noise = 3 }, b = { pace = 0.5 }, c = { crawl = true } }, level.legend)
    assert.same({ { x = 4.5, y = 0.5, radius = 3 } }, level.lamps)
  end)
end)
