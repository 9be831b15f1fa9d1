-- Levels made in Tiled: what becomes a wall, how the files are read, and what is refused.
local editors = require "editors"
local json = require "dkjson"
local skulk = require "skulk"
local support = require "support"

local tmx, layer, objects, object = editors.tmx, editors.layer, editors.objects, editors.object
local tileset, tile, properties = editors.tileset, editors.tile, editors.properties
local rows, convert, refused = editors.rows, editors.convert, editors.assert_refused

local ACROSS, DOWN, DIAGONAL = 0x80000000, 0x40000000, 0x20000000

local function tmj(width, height, more)
  local map = { type = "map", width = width, height = height, tilewidth = 10, tileheight = 10 }
  for key, value in pairs(more) do
    map[key] = value
  end
  return json.encode(map)
end

---Layers with these names, each with a tile in a column of its own.
local function one_tile_each(names)
  local body = {}
  for index, name in ipairs(names) do
    local csv = ("0,"):rep(index - 1) .. "1" .. (",0"):rep(#names - index)
    body[index] = layer(name, csv, 'visible="0"')
  end
  return tmx(#names, 1, table.concat(body))
end

describe("a Tiled map's walls", function()
  it("are the tiles of a layer with such a name, in any case or number, even hidden", function()
    local names = { "walls", "COLLISION", "Solids", "Outer Walls", "CollisionLayer", "obstacles 2" }
    assert.same({ "######" }, rows(one_tile_each(names)))
    names = { "Wall_tops", "no collision", "Low walls", "Windows", "bushes", "Doors", "ground" }
    assert.same({ '..=o"+.' }, rows(one_tile_each(names)))
  end)

  it("are tiles whose properties say so, as booleans or as text", function()
    local set = tileset(
      tile(0, properties { Solid = true })
        .. tile(1, properties { collides = "true" })
        .. tile(2, properties { solid = false })
    )
    assert.same({ "##.." }, rows(tmx(4, 1, set .. layer("art", "1,2,3,4"))))
  end)

  it("are windows and grass too, where the level tells solid from opaque", function()
    local set = tileset(
      tile(0, properties { solid = true, opaque = true })
        .. tile(1, properties { solid = true })
        .. tile(2, properties { opaque = true })
    )
    assert.same({ '#o"' }, rows(tmx(3, 1, set .. layer("art", "1,2,3"))))
  end)

  it("follow a tile's type or class, a layer's properties, and a group's name", function()
    local body = tileset(tile(0, "", 'type="low"') .. tile(1, "", 'class="door"'))
      .. layer("art", "1,2,0,0,0")
      .. layer("art", "0,0,3,0,0", "", properties { collidable = true })
      .. ('<group name="Walls">%s</group>'):format(layer("stone", "3,3,0,3,0"))
    assert.same({ "#+##." }, rows(tmx(5, 1, body)))
  end)

  it("are the cells whose centres an object holds, or that a thin one passes through", function()
    local body = object 'type="wall" x="4" y="4" width="20" height="12"'
      .. object 'name="wall" x="41" y="0" width="2" height="30"'
      .. object('class="wall" x="0" y="30"', nil, '<polyline points="0,0 30,0"/>')
      .. object('type="wall" x="60" y="0" width="40" height="40"', nil, "<ellipse/>")
    local expected = { "##..#..##.", "##..#.####", "....#.####", "###....##." }
    assert.same(expected, rows(tmx(10, 4, objects("things", body))))
  end)

  it("do not include the spawns and items in a layer of obstacles", function()
    local body = object 'name="tree" x="0" y="0" width="10" height="10"'
      .. object 'name="zombie" x="10" y="0" width="10" height="10"'
      .. object 'name="health" x="20" y="0" width="10" height="10"'
      .. object 'name="coin" x="30" y="0" width="10" height="10"'
      .. object('x="40" y="0" width="10" height="10"', { collidable = false })
    local level = convert(tmx(5, 1, objects("Obstacles", body)))
    assert.same({ "#...." }, level.rows)
    assert.same({ { archetype = "runner", name = "zombie", x = 1.5, y = 0.5 } }, level.spawns)
    assert.same({ { kind = "medkit", x = 2.5, y = 0.5 } }, level.items)
  end)

  it("keep a door's frame, but let one that is drawn on a wall through", function()
    local body = object 'type="door" x="0" y="0" width="30" height="10"'
      .. object 'type="window" x="40" y="0" width="10" height="10"'
    assert.same({ "#+##o#" }, rows(tmx(6, 1, layer("walls", "1,0,1,1,1,1") .. objects("", body))))
  end)

  it("are a tile's collision shapes, flipped with the cell", function()
    local shape = '<objectgroup><object template="corner.tx" x="5" y="0"/></objectgroup>'
    local csv = table.concat({ 1, 1 | ACROSS, 1 | DOWN, 1 | DIAGONAL, 1 | DIAGONAL | ACROSS }, ",")
    local level = convert {
      ["map.tmx"] = tmx(5, 1, tileset(tile(0, shape)) .. layer("art", csv)),
      ["corner.tx"] = '<template><object width="5" height="5"/></template>',
      ["map.skulk.lua"] = "return { cells_per_tile = 2 }",
    }
    assert.same({ ".##.......", ".....##..#" }, level.rows)
    assert.equal(0.5, level.cell)
  end)

  it("are a tile object's collision shapes, stretched and flipped with it", function()
    local shape = '<objectgroup><object x="0" y="0" width="5" height="10"/></objectgroup>'
    local stretched = ('gid="%d" x="0" y="10" width="40" height="10"'):format(1 | ACROSS)
    assert.same(
      { "..##" },
      rows(tmx(4, 1, tileset(tile(0, shape)) .. objects("", object(stretched))))
    )
  end)

  it("are a tile's collision shapes where its tileset has it drawn", function()
    local whole = tile(0, '<objectgroup><object width="10" height="10"/></objectgroup>')
    local fitted = tileset(whole, 'firstgid="1" fillmode="preserve-aspect-fit"')
    local wide = object 'gid="1" x="0" y="20" width="60" height="20"'
    assert.same({ "..##..", "..##.." }, rows(tmx(6, 2, fitted .. objects("", wide))))

    -- Of 40 by 20 pixels, fitted to a cell of 10, so that the offset is a quarter too.
    local large = '<tileset firstgid="1" tilewidth="40" tileheight="20" tilerendersize="grid"'
      .. ' fillmode="preserve-aspect-fit"><tileoffset x="40" y="0"/>'
      .. tile(0, '<objectgroup><object width="40" height="20"/></objectgroup>')
      .. "</tileset>"
    local function painted(gid)
      return rows {
        ["map.tmx"] = tmx(2, 1, large .. layer("art", gid .. ",0")),
        ["map.skulk.lua"] = "return { cells_per_tile = 4 }",
      }
    end
    assert.same({ "........", "....####", "....####", "........" }, painted(1))
    assert.same({ ".....##.", ".....##.", ".....##.", ".....##." }, painted(1 | DIAGONAL))
  end)

  it("follow the outline of a thin polygon, without spilling over a grid line", function()
    local bent = '<polygon points="0,0 30,0 30,30 28,30 28,2 0,2"/>'
    assert.same(
      { "###.", "..#.", "..#.", "...." },
      rows(tmx(4, 4, objects("walls", object("", nil, bent))))
    )
  end)

  it("agree with a slow and obvious painter, on random shapes", function()
    local SIDE, COUNT = 12, 60
    math.randomseed(6)
    local function inside(points, x, y)
      local odd = false
      for i, p in ipairs(points) do
        local q = points[i % #points + 1]
        local crosses = (p[2] <= y) ~= (q[2] <= y)
        if crosses and x < p[1] + (q[1] - p[1]) * (y - p[2]) / (q[2] - p[2]) then odd = not odd end
      end
      return odd
    end
    local function passes(p, q, x, y)
      local enters, leaves = 0, 1
      for axis, centre in ipairs { x, y } do
        local step = q[axis] - p[axis]
        local a, b = (centre - 0.5 - p[axis]) / step, (centre + 0.5 - p[axis]) / step
        enters, leaves = math.max(enters, math.min(a, b)), math.min(leaves, math.max(a, b))
      end
      return enters < leaves
    end

    local body, expected = {}, {}
    for index = 0, COUNT - 1 do
      local w, h, degrees = 2 + 2 * math.random(), 2 + 2 * math.random(), 360 * math.random()
      local left, top = 5.7 + 0.6 * math.random(), index * SIDE + 5.7 + 0.6 * math.random()
      local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      local function at(u, v) return { left + u * cos - v * sin, top + u * sin + v * cos } end
      local kind = index % 5
      if kind == 1 then h = 0.9 * math.random() end
      local function blocks(x, y)
        local u, v = (x - left) * cos + (y - top) * sin, (y - top) * cos - (x - left) * sin
        if kind == 2 then return (2 * u / w - 1) ^ 2 + (2 * v / h - 1) ^ 2 <= 1 end
        if kind == 3 then return passes(at(0, 0), at(w, h), x, y) end
        if kind == 4 then return inside({ at(-w, 0), at(w, 0), at(0, h), at(-w, h) }, x, y) end
        local on_midline = kind == 1 and passes(at(0, h / 2), at(w, h / 2), x, y)
        return on_midline or (u >= 0 and u < w and v >= 0 and v < h)
      end
      local shapes = {
        [2] = "<ellipse/>",
        [3] = ('<polyline points="0,0 %f,%f"/>'):format(w * 10, h * 10),
        [4] = ('<polygon points="%f,0 %f,0 0,%f %f,%f"/>'):format(
          -w * 10,
          w * 10,
          h * 10,
          -w * 10,
          h * 10
        ),
      }
      local place = 'x="%f" y="%f" width="%f" height="%f" rotation="%f"'
      body[index + 1] =
        object(place:format(left * 10, top * 10, w * 10, h * 10, degrees), nil, shapes[kind])
      for y = index * SIDE, (index + 1) * SIDE - 1 do
        local row = {}
        for x = 0, SIDE - 1 do
          row[x + 1] = blocks(x + 0.5, y + 0.5) and "#" or "."
        end
        expected[y + 1] = table.concat(row)
      end
    end
    assert.same(expected, rows(tmx(SIDE, SIDE * COUNT, objects("walls", table.concat(body)))))
  end)

  it("are missed out loud, with the layers listed", function()
    local _, printed = convert(one_tile_each { "Ground", "Trees" })
    editors.assert_says(printed, "map.tmx:1: no walls were found", '"Ground", "Trees"')
  end)

  it("are accounted for by skulk check, with all that was ignored", function()
    local body = layer("walls", "1,0,0") .. layer("art", "1,1,0")
    local things = object('name="zombie" x="25" y="5"', { hp = 3 }):rep(2) .. object 'name="vase"'
    assert.same({
      { what = "tile layer", name = "walls", taken = "wall", count = 1 },
      { what = "tile layer", name = "art", count = 2 },
      { what = "object", name = "zombie", taken = "runner", count = 2 },
      { what = "property", name = "hp", count = 2 },
      { what = "object", name = "vase", count = 1 },
    }, editors.check(tmx(3, 1, body .. objects("", things))).imported.findings)
  end)
end)

-- The gids 1, 0 and 1 with all four flags.
local PACKED = {
  [""] = "AQAAAAAAAAABAADw",
  zlib = "eJxjZIAARgaGDwABDADz",
  gzip = "H4sIAAAAAAACA2NkgABGBoYPAHkfceUMAAAA",
  zstd = "KLUv/SAMYQAAAQAAAAAAAAABAADw",
}

local function packed_layer(compression, text, attributes)
  local format =
    '<layer name="walls" %s><data encoding="base64" compression="%s">\n %s\n</data></layer>'
  return format:format(attributes or "", compression, text)
end

describe("a Tiled map's files", function()
  it("give the same cells in every encoding", function()
    local body, expected = {}, { "#.#" }
    body[1] = '<layer name="walls" height="1">'
      .. '<data><tile gid="1"/><tile/><tile gid="4026531841"/></data></layer>'
    for compression, text in pairs(PACKED) do
      body[#body + 1] =
        packed_layer(compression, text, ('height="1" offsety="%d"'):format(#body * 10))
      expected[#body] = "#.#"
    end
    assert.same(expected, rows(tmx(3, 5, table.concat(body))))
    local layers = {
      { type = "tilelayer", name = "walls", height = 1, data = { 1, 0, 0xF0000001 } },
      {
        type = "tilelayer",
        name = "walls",
        height = 1,
        offsety = 10,
        encoding = "base64",
        compression = "zlib",
        data = PACKED.zlib,
      },
    }
    assert.same({ "#.#", "#.#" }, rows(tmj(3, 2, { layers = layers }), "map.json"))
  end)

  it("may be infinite, with negative chunks and layers that have none", function()
    local body = layer(
      "walls",
      '<chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk>'
        .. '<chunk x="0" y="0" width="2" height="1">1,0</chunk>'
    ) .. '<layer name="walls"><data encoding="csv"/></layer>' .. objects(
      "",
      object 'name="player" x="15" y="5"' .. object 'name="vase" x="900" y="0"'
    )
    local level = convert(tmx(50, 50, body, 'infinite="1"'))
    assert.same({ "#....", "...#." }, level.rows)
    assert.same({ -3, -1 }, level.origin)
    assert.same({ 4.5, 1.5 }, { level.spawns[1].x, level.spawns[1].y })
  end)

  it("add up the offsets of nested groups", function()
    local inner = layer("walls", "1,0,0,0", 'offsetx="10"')
      .. objects("", object 'name="brick" x="1" y="5"')
    local level =
      convert(tmx(4, 1, ('<group offsetx="4"><group offsetx="6">%s</group></group>'):format(inner)))
    assert.same({ "..#." }, level.rows)
    assert.equal(1.1, level.items[1].x)
  end)

  it("find tilesets and templates of either syntax from the file that names them", function()
    local guard = { id = 0, type = "guard", properties = {} }
    for _, name in ipairs { "memory.a", "memory.b", "memory.c" } do
      table.insert(guard.properties, { name = name, type = "string", value = "tile" })
    end
    local level = convert {
      ["map.tmx"] = tmx(
        2,
        1,
        '<tileset firstgid="1" source="unused.tsx"/>'
          .. objects(
            "",
            object('template="kit\\guard.tj" x="0" y="10"', { ["memory.c"] = "object" })
          )
      ),
      ["kit/guard.tj"] = json.encode {
        tileset = { firstgid = 1, source = "../sets/people.tsj" },
        object = {
          gid = 1 | ACROSS,
          properties = {
            { name = "memory", type = "class", value = { b = "template", c = "template" } },
          },
        },
      },
      ["sets/people.tsj"] = json.encode { tilewidth = 10, tileheight = 10, tiles = { guard } },
    }
    local memory = { a = "tile", b = "template", c = "object" }
    assert.same({ { archetype = "hunter", x = 0.5, y = 0.5, memory = memory } }, level.spawns)
  end)

  it("find a tileset from a linked folder, whichever way the map was opened", function()
    local map = tmx(2, 1, '<tileset firstgid="1" source="../set.tsx"/>' .. layer("art", "1,0"))
    local function set(kind) return tileset(tile(0, "", ('type="%s"'):format(kind)), "") end
    local folder = support.folder {
      ["shared/maps/a.tmx"] = map,
      ["shared/set.tsx"] = set "low",
      ["game/set.tsx"] = set "wall",
    }
    assert(os.execute(("ln -s ../shared/maps '%s/game/maps'"):format(folder.path)))
    local linked = folder.path .. "/game/maps/a.tmx"
    assert.same({ "#." }, editors.convert_path(linked).rows)
    folder:remove "game/set.tsx"
    assert.same({ "=." }, editors.convert_path(linked).rows)
  end)

  it("hang tile objects from their alignment, and turn shapes clockwise", function()
    local body = tileset ""
      .. tileset("", 'firstgid="9" objectalignment="topright"')
      .. objects(
        "walls",
        object 'gid="1" x="0" y="10" width="10" height="10"'
          .. object 'gid="9" x="30" y="0" width="10" height="10"'
          .. object 'x="50" y="0" width="20" height="10" rotation="90"'
      )
    assert.same({ "#.#.#", "....#" }, rows(tmx(5, 2, body)))
  end)

  it("read the same with a mark, CRLF, UTF-16, a DOCTYPE or an odd path", function()
    local text = tmx(
      2,
      1,
      layer("Wände walls", "1,\n0")
        .. objects("", object 'type="guard" name="Jörð" x="15" y="5"')
    )
    local clean = convert(text)
    assert.equal("Jörð", clean.spawns[1].name)
    local doctype = '<!DOCTYPE map SYSTEM "map.dtd">\n'
    assert.same(
      clean,
      (convert("\u{feff}" .. (doctype .. text):gsub("\n", "\r\n"), "my maps/Höhle 1.TMX"))
    )
    local wide = ("\u{feff}" .. text):gsub(
      utf8.charpattern,
      function(c) return ("<I2"):pack(utf8.codepoint(c)) end
    )
    assert.same(clean, (convert(wide)))
  end)

  it("are each reloaded, while a broken one leaves the old level running", function()
    local folder = support.folder()
    local function set_tile(kind)
      folder:write("tiles.tsx", editors.tileset(('<tile id="0" type="%s"/>'):format(kind), ""))
    end
    local function template(kind)
      folder:write("thing.tx", ('<template><object type="%s"/></template>'):format(kind))
    end
    set_tile "floor"
    template "hunter"
    local body = '<tileset firstgid="1" source="tiles.tsx"/>'
      .. editors.layer("World", "0,1,0")
      .. editors.objects("Things", '<object id="1" template="thing.tx" x="5" y="5"/>')
    local world = skulk.world(folder:write("map.tmx", editors.tmx(3, 1, body)))
    set_tile "wall"
    assert(world:reload())
    assert.is_false(world:can_see(0.5, 0.5, 2.5, 0.5))
    folder:write("thing.tx", "<template><obj")
    assert.matches("thing.tx:1:", select(2, world:reload()))
    assert.equal("hunter", world:agents()[1].archetype)
    template "zombie"
    assert(world:reload())
    assert.equal("runner", world:agents()[1].archetype)
    folder:write("map.skulk.lua", 'return { names = { zombie = "clicker" } }')
    assert(world:reload())
    assert.equal("clicker", world:agents()[1].archetype)
  end)
end)

describe("a mapping file", function()
  local MAP = tmx(
    4,
    1,
    layer("walls", "1,0,0,0")
      .. layer("Trees", "0,1,2,0")
      .. objects("", object 'name="guard" type="low" x="35" y="5"')
  )

  it("overrides names and tiles, and sets the scale and the script", function()
    local level = convert {
      ["map.tmx"] = MAP,
      ["map.skulk.lua"] = [[return {
        names = { walls = "ignore", tree = "wall", guard = "clicker" },
        tiles = { [2] = "low" }, tile_size = 2, script = "reach_the_exit",
      }]],
    }
    assert.same({ ".#=." }, level.rows)
    assert.same({ { archetype = "clicker", name = "guard", x = 7, y = 1 } }, level.spawns)
    assert.same({ 2, "reach_the_exit" }, { level.cell, level.script })
  end)

  it("outranks a tile's layer and properties", function()
    local set = tileset(tile(0, properties { solid = true }, 'type="hedge"'))
    local mapping = 'return { names = { hedge = "grass" } }'
    local map = tmx(2, 1, set .. layer("walls", "1,2"))
    assert.same({ '"#' }, rows { ["map.tmx"] = map, ["map.skulk.lua"] = mapping })
  end)

  it("is refused for an unknown key or meaning, with a suggestion", function()
    local function with(text) return { ["map.tmx"] = MAP, ["map.skulk.lua"] = text } end
    refused(with "return {\n name = {} }", nil, "map.skulk.lua:2:", 'Did you mean "names"?')
    refused(
      with 'return { names = {\n tree = "wal" } }',
      nil,
      "map.skulk.lua:2:",
      'Did you mean "wall"?'
    )
  end)
end)

describe("a Tiled map is refused, with the place and the fix,", function()
  it("when it is not a square grid", function()
    for _, kind in ipairs { "isometric", "staggered", "hexagonal", "oblique" } do
      refused(
        tmx(1, 1, "", ('orientation="%s"'):format(kind)),
        nil,
        "map.tmx:1:",
        kind,
        "orthogonal"
      )
    end
    refused(tmj(1, 1, { tileheight = 5 }), "map.tmj", "map.tmj:1:", "10 by 5", "square")
  end)

  it("when its tile data is wrong", function()
    local function with(body) return tmx(2, 1, body) end
    refused(with '<layer><data encoding="hex">01</data></layer>', nil, "map.tmx:2:", '"hex"', "CSV")
    refused(with(packed_layer("lzma", "AAAA")), nil, "map.tmx:2:", '"lzma"', "zlib")
    refused(with(layer("a", "1,0,1")), nil, "map.tmx:2:", "has 3 cells", "needs 2")
    refused(with(layer("a", "1,\n-1")), nil, "map.tmx:3:", "cell 2 must be a whole number")
    refused(with(packed_layer("zlib", PACKED.zlib)), nil, "map.tmx:2:", "inflates to more")
    refused(with(packed_layer("zstd", PACKED.zstd)), nil, "map.tmx:2:", "inflates to more")
    refused(with(packed_layer("zlib", PACKED.zstd)), nil, "map.tmx:2:", "damaged")
  end)

  it("when a file that it needs is missing", function()
    local set = '<tileset firstgid="1" source="lost.tsx"/>' .. layer("a", "1")
    refused(tmx(1, 1, set), nil, "map.tmx:2:", 'tileset "lost.tsx" is missing', "Put it at")
    refused(
      tmx(1, 1, objects("", object 'template="lost.tx"')),
      nil,
      "map.tmx:2:",
      'template "lost.tx"'
    )
  end)

  it("when it is some other file of Tiled's", function()
    refused(tileset "", "set.tsx", "set.tsx:", "a tileset, not a map")
    refused('{ "type": "tileset" }', "set.json", "set.json:1:", "a tileset, not a map")
    refused("{}", "game.tiled-project", "a Tiled project, not a map")
  end)

  it("when it is too large", function()
    refused(tmx(4097, 1, ""), nil, "map.tmx:1:", "4097 by 1", "limit is 4096")
    refused(tmj(1, 5000, {}), "map.tmj", "map.tmj:1:", "limit is 4096")
    refused(
      tmx(1, 1, objects("walls", object 'x="0"' .. object 'x="50000"'), 'infinite="1"'),
      nil,
      "limit is 4096"
    )
    refused(tmx(1, 1, ("<group>"):rep(70)), nil, "map.tmx:2:", "nested more than 64")
  end)

  it("when it is malformed", function()
    refused(tmx(1, 1, "<layer>"), nil, "map.tmx:3:", "not valid XML")
    refused('{\n"width": 1,\n]', "map.tmj", "map.tmj:3:", "not valid JSON")
    refused(tmx(1, 1, objects("", object 'x="nan"')), nil, "map.tmx:2:", '"x" must be a number')
  end)
end)

describe("the warehouse", function()
  local PATH = "levels/tiled/warehouse.tmx"

  it("plays cleanly, and just the same once converted", function()
    local level, _, converted = editors.convert_path(PATH)
    assert.same(level, (editors.convert_path(converted)))
    local imported <close> = skulk.world(PATH)
    local native <close> = skulk.world(converted)
    imported:run(20)
    native:run(20)
    assert.same(native:agents(), imported:agents())
    assert.same({}, imported:warnings())
    support.assert_clean(imported)
  end)

  it("can be played by a bot", function()
    assert.is_true(support.sometimes(function(seed) -- a hunter may bar its way for good
      local world <close> = skulk.world(PATH, { seed = seed, bot = "run", params = { damage = 0 } })
      world:run(60)
      return world:outcome() == "escaped"
    end))
  end)

  it("is won at its exit", function()
    local world <close> = skulk.world(PATH)
    world:teleport("player", 29.5, 16.5)
    world:run(3.5)
    assert.equal("escaped", world:outcome())
  end)
end)

describe("JSON from before Tiled 1.2", function()
  it("has its tiles' properties and types read", function()
    local map = [[{ "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
      "layers": [{ "type": "tilelayer", "name": "World", "width": 3, "height": 1, "data": [1, 2, 3] }],
      "tilesets": [{ "firstgid": 1, "tilewidth": 8, "tileheight": 8,
        "tileproperties": { "1": { "collides": true } }, "tiles": { "2": { "type": "window" } } }] }]]
    assert.same({ ".#o" }, editors.rows(map, "old.json"))
  end)
end)
