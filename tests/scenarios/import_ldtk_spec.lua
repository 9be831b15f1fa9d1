-- Levels made in LDtk.
local editors = require "editors"
local json = require "dkjson"
local skulk = require "skulk"
local support = require "support"

local VALUES = {
  { value = 5, identifier = "Window" },
  { value = 1, identifier = "walls" },
  { value = 2, identifier = json.null },
  { value = 3, identifier = "floor" },
  { value = 6, identifier = "crate", groupUid = 1 },
  { value = 7, identifier = "Open_door", groupUid = 1 },
  { value = 8, identifier = "walkable" },
}

local TAGS = {
  { enumValueId = "Wall", tileIds = { 1, 2 } },
  { enumValueId = "Low", tileIds = { 2 } },
  { enumValueId = "Walkable", tileIds = { 3 } },
  { enumValueId = "Solid", tileIds = { 4 } },
  { enumValueId = "Transparent", tileIds = { 4 } },
  { enumValueId = "Metal", tileIds = { 1, 5 } },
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
    layers = {
      {
        uid = 1,
        intGridValues = VALUES,
        intGridValuesGroups = { { uid = 1, identifier = "Cover" } },
      },
    },
    entities = {
      { uid = 2, fieldDefs = { { uid = 3, editorDisplayMode = "PointPathLoop" } } },
      { uid = 4, renderMode = "Ellipse" },
    },
    tilesets = { { uid = 7, enumTags = TAGS }, { uid = 8, enumTags = {} } },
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
    local field_type = type(value) == "table" and type(value[1]) == "table" and "Array<Point>"
      or "String"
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

local function entity_layer(entities, grid)
  return {
    __identifier = "Entities",
    __type = "Entities",
    __gridSize = grid or 10,
    entityInstances = entities,
  }
end

local function with_entities(entities) return convert(6, 6, { entity_layer(entities) }) end

local function project_of(entities)
  return project { levels = { level("A", 6, 6, { entity_layer(entities) }) } }
end

---A row of the tiles with these ids.
local function tiles(name, kind, ids, tileset)
  local placed = {}
  for index, id in ipairs(ids) do
    placed[index] = { px = { index * 10 - 10, 0 }, src = { 30, 30 }, t = id, d = { 1 } }
  end
  local layer = { __identifier = name, __type = kind, __tilesetDefUid = tileset or 7 }
  layer[kind == "Tiles" and "gridTiles" or "autoLayerTiles"] = placed
  return layer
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

  it(
    "takes an IntGrid value's group after its name, and before its layer",
    function()
      assert.same({ "=/.#" }, convert(4, 1, { int_grid("Collisions", { 6, 7, 8, 2 }) }).rows)
    end
  )

  it("takes a tile's tags for its name and properties, in its own tileset only", function()
    local ids = { 0, 1, 2, 3, 4, 5 }
    assert.same({ ".#=.o." }, convert(6, 1, { tiles("Art", "Tiles", ids) }).rows)
    assert.same({ ".#=.o." }, convert(6, 1, { tiles("Walls", "AutoLayer", ids) }).rows)
    assert.same({ "##=.o#" }, convert(6, 1, { tiles("Walls", "Tiles", ids) }).rows)
    assert.same({ "......" }, convert(6, 1, { tiles("Art", "Tiles", ids, 8) }).rows)
  end)

  it("takes an entity's tags after its name, but not those that only sort it", function()
    local made = with_entities {
      entity("Crate", 5, 10, {}, { __tags = { "prop", "solid" } }),
      entity("Door", 15, 10, {}, { __tags = { "wall" } }),
      entity("Goblin", 25, 10, {}, { __tags = { "actor", "enemy" } }),
      entity("Button", 35, 10, {}, { __tags = { "trigger" } }),
    }
    assert.equal("#+....", made.rows[1])
    assert.same({ { archetype = "hunter", x = 2.5, y = 0.5 } }, made.spawns)
    assert.is_nil(made.groups)
  end)

  it("makes an entity round if it is drawn so", function()
    local round = entity("Wall", 20, 40, {}, { defUid = 4, width = 40, height = 40 })
    assert.same({ ".##.", "####", "####", ".##." }, convert(4, 4, { entity_layer { round } }).rows)
  end)

  it("goes by the entities' grid only if they are all the terrain", function()
    local wall = entity("Wall", 10, 20, {}, { width = 20, height = 20 })
    assert.same({ "#." }, convert(4, 2, { entity_layer({ wall }, 20) }).rows)
    local layers = { entity_layer({ wall }, 5), int_grid("Grid", { 0, 0, 0, 1 }) }
    assert.same({ "##.#", "##.." }, convert(4, 2, layers).rows)
  end)

  it("lists every field and tag that it did not use", function()
    local points = { { cx = 1, cy = 1 } }
    local only = level("A", 6, 6, {
      tiles("Art", "Tiles", { 1, 5 }),
      entity_layer {
        entity("Guard", 35, 40, { patrol_points = points, spot = points[1] }),
        entity("Door", 15, 20, { targets = points }),
      },
    })
    only.fieldInstances = { { __identifier = "music", __value = "calm" } }
    local files = project { levels = { only } }
    assert.same({ Metal = 2, spot = 1, targets = 1, music = 1 }, editors.unused(files, "a.ldtk"))
    assert.same({}, editors.check(files, "a.ldtk").warnings)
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

describe("an LDtk field, whose name can have no dots and no two underscores together,", function()
  it("locks a door, and gives a guard its key", function()
    local made = with_entities {
      entity("Door", 5, 10, { needs_key = "vault_key" }),
      entity("Guard", 15, 20, { inventory_vault_key = 1 }),
    }
    assert.same({ "A.....", { "vault_key" } }, { made.rows[1], made.legend.A.needs.key })
    assert.same({ vault_key = 1 }, made.spawns[1].inventory)
  end)

  it("sets a param, memory or a point's data", function()
    local made = with_entities {
      entity("Guard", 15, 20, {
        Investigate_Look_Time = 9,
        params_investigate_urgent_speed = 2,
        investigate_urgent_blow = false,
        memory_last_mood = "calm",
        memory_home = { cx = 2, cy = 3 },
        memory_spots = { { cx = 1, cy = 0 } },
      }),
      entity("Point", 5, 10, { data_opens = "gate", memory_mood = "none" }),
    }
    assert.same({
      archetype = "hunter",
      x = 1.5,
      y = 1.5,
      params = { investigate = { look_time = 9, urgent_speed = 2, urgent = { blow = false } } },
      memory = { last_mood = "calm", home = { x = 2.5, y = 3.5 }, spots = { { x = 1.5, y = 0.5 } } },
    }, made.spawns[1])
    assert.same({ { x = 0.5, y = 0.5, data = { opens = "gate" } } }, made.points)
  end)

  it("gets a warning if it misses a param, or does not fit one", function()
    local fields =
      { investigate_look_tme = 1, investigat_speed = 1, patrol_speed = 500, hit_points = 3 }
    local made, printed = with_entities { entity("Guard", 15, 20, fields) }
    assert.is_nil(made.spawns[1].params)
    editors.assert_says(
      printed,
      'Did you mean "investigate_look_time"?',
      'Did you mean "investigate_speed"?',
      '"patrol.speed" was ignored: it must be a number'
    )
    assert.is_nil(printed:find "hit_points")
  end)

  it("sets nothing if it reads in two ways, until the mapping file says which", function()
    local function skill(param)
      return ("return { params = { %s = 1 }, start = 'a', states = { a = {} } }"):format(param)
    end
    local folder = support.folder {
      ["scripts/skills/doze.lua"] = skill "off_time",
      ["scripts/skills/doze_off.lua"] = skill "time",
      ["a.ldtk"] = project_of { entity("Guard", 15, 20, { doze_off_time = 5 }) },
    }
    local path, scripts = folder.path .. "/a.ldtk", ("--scripts '%s/scripts'"):format(folder.path)
    local made, printed = editors.convert_path(path, scripts)
    assert.is_nil(made.spawns[1].params)
    editors.assert_says(printed, "a.ldtk:1:", "could be", '"doze.off_time"', '"doze_off.time"')
    folder:write("a.skulk.lua", 'return { properties = { doze_off_time = "doze_off.time" } }')
    assert.same({ doze_off = { time = 5 } }, editors.convert_path(path, scripts).spawns[1].params)
  end)

  it("reaches the running agent on a reload, and rewinding gives the old value back", function()
    local function at_speed(speed)
      local fields = { name = "g", patrol = { { cx = 5, cy = 0 } }, patrol_speed = speed }
      return project_of { entity("Guard", 5, 10, fields) }
    end
    local folder = support.folder()
    local world <close> = skulk.world(folder:write("a.ldtk", at_speed(0.5)))
    local function pace()
      local fastest = 0
      for _ = 1, 15 do
        local from = world:inspect "g"
        world:run(1)
        fastest = math.max(fastest, support.distance(from, world:inspect "g"))
      end
      return fastest
    end
    assert.near(0.5, pace(), 0.05)
    local tick, hash = world:tick(), world:hash()
    world:step(1)
    folder:write("a.ldtk", at_speed(1))
    assert(world:reload())
    assert.near(1, pace(), 0.05)
    world:seek(tick)
    assert.equal(hash, world:hash())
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
