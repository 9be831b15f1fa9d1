-- Levels made in LDtk.
local editors = require "editors"
local json = require "dkjson"

local VALUES = {
  { value = 5, identifier = "Window" },
  { value = 1, identifier = "walls" },
  { value = 2, identifier = json.null },
  { value = 3, identifier = "floor" },
}

local function int_grid(name, cells, more)
  local layer = { __identifier = name, __type = "IntGrid", layerDefUid = 1, __gridSize = 10 }
  layer.__cWid, layer.__cHei, layer.intGridCsv = #cells, 1, cells
  for key, value in pairs(more or {}) do
    layer[key] = value
  end
  return layer
end

local function level(name, width, height, layers)
  return { identifier = name, pxWid = width * 10, pxHei = height * 10, layerInstances = layers }
end

local function project(contents)
  contents.defaultGridSize = 10
  contents.defs = {
    layers = { { uid = 1, intGridValues = VALUES } },
    entities = { { uid = 2, fieldDefs = { { uid = 3, editorDisplayMode = "PointPathLoop" } } } },
  }
  return json.encode(contents)
end

local function convert(width, height, layers)
  return editors.convert(project { levels = { level("A", width, height, layers) } }, "a.ldtk")
end

local function entity(kind, x, y, fields, more)
  local made = { __identifier = kind, px = { x, y }, __pivot = { 0.5, 1 }, width = 10, height = 10 }
  made.fieldInstances = {}
  for name, value in pairs(fields) do
    local field_type = name == "patrol" and "Array<Point>" or "String"
    table.insert(
      made.fieldInstances,
      { __identifier = name, __type = field_type, __value = value, defUid = 3 }
    )
  end
  for key, value in pairs(more or {}) do
    made[key] = value
  end
  return made
end

local function with_entities(entities)
  return convert(6, 6, {
    {
      __identifier = "Entities",
      __type = "Entities",
      __gridSize = 10,
      entityInstances = entities,
    },
  })
end

describe("an LDtk level", function()
  it("takes IntGrid values by their names, or else by the layer's", function()
    local cells = { 1, 5, 2, 3, 0 }
    local below = int_grid("Collisions", cells, { __pxTotalOffsetY = 10 })
    assert.same({ "#o...", "#o#.." }, convert(5, 2, { int_grid("Grid", cells), below }).rows)
  end)

  it("has cells as fine as its finest terrain, and passes over auto-layers", function()
    local placed = { { px = { 10, 0 }, src = { 0, 0 } } }
    local layers = {
      int_grid("Grid", { 1 }, { __gridSize = 5 }),
      { __identifier = "Bushes", __type = "Tiles", __gridSize = 10, gridTiles = placed },
      { __identifier = "Walls", __type = "AutoLayer", __gridSize = 2, autoLayerTiles = placed },
    }
    assert.same({ '#.""', '..""' }, convert(2, 1, layers).rows)
  end)

  it("places entities by their pivots, and reads their fields, null or not", function()
    local fields =
      { Name = "gate", weapon = "Rifle", squad = json.null, investigate__look_time = 6 }
    local made = with_entities {
      entity("Guard", 15, 20, fields),
      entity("Door", 30, 0, {}, { __pivot = { 0, 0 }, width = 20 }),
      entity("Item", 5, 60, { type = "Health" }),
      entity("Item", 15, 60, { type = "KeyA" }),
      entity("Exit", 55, 60, {}),
    }
    local params = { investigate = { look_time = 6 } }
    assert.same({
      { archetype = "hunter", name = "gate", x = 1.5, y = 1.5, weapon = "rifle", params = params },
    }, made.spawns)
    assert.equal("...++.", made.rows[1])
    assert.same({ { kind = "medkit", x = 0.5, y = 5.5 } }, made.items)
    assert.same({ exit = { x = 5, y = 5, w = 1, h = 1 } }, made.groups)
  end)

  it("makes routes of arrays of points, which a spawn may refer to", function()
    local points = { { cx = 4, cy = 1 }, { cx = 4, cy = 4 } }
    local made = with_entities {
      entity("Guard", 5, 10, { path = { entityIid = "later" } }),
      entity("Guard", 15, 20, { name = "a", patrol = points, waits = { 0, 2 } }),
      entity("Path", 15, 50, { name = "ring", patrol = points }, { iid = "later", defUid = 2 }),
    }
    assert.same({
      a_route = { { 1.5, 1.5 }, { 4.5, 1.5, wait = 2 }, { 4.5, 4.5 } },
      ring = { loop = true, { 1.5, 4.5 }, { 4.5, 1.5 }, { 4.5, 4.5 } },
    }, made.paths)
    assert.equal("ring", made.spawns[1].path)
  end)
end)

describe("an LDtk project", function()
  local function files(name)
    local first = level("Yard", 2, 1, { int_grid("Grid", { 1, 0 }) })
    local apart =
      { identifier = "Cellar", layerInstances = json.null, externalRelPath = "a/b.ldtkl" }
    local lost = { identifier = "Attic", externalRelPath = "a/lost.ldtkl" }
    return {
      [name] = project {
        levels = {},
        worlds = { { levels = { first } }, { levels = { apart, lost } } },
      },
      ["a/b.ldtkl"] = json.encode(level("Cellar", 2, 1, { int_grid("Grid", { 0, 1 }) })),
    }
  end

  it("gives its first level, or the one named, from any world or file", function()
    assert.same({ "#." }, editors.rows(files "a.json", "a.json"))
    assert.same({ ".#" }, editors.rows(files "a.ldtk", "a.ldtk:cellar"))
  end)

  it("is refused for an unknown level, a missing file or a wrong cell count", function()
    local refused = editors.assert_refused
    refused(
      files "a.ldtk",
      "a.ldtk:Roof",
      'a.ldtk: there is no level "Roof"',
      "Yard, Cellar, Attic"
    )
    refused(files "a.ldtk", "a.ldtk:Attic", "a.ldtk:1:", '"a/lost.ldtkl" is missing')
    refused(files "a.ldtk", "a/b.ldtkl", "b.ldtkl:", "FILE.ldtk:NAME")
    local short = level("A", 2, 1, { int_grid("Grid", { 1 }, { __cWid = 2 }) })
    refused(project { levels = { short } }, "a.ldtk", "a.ldtk:1:", "needs 2")
  end)
end)
