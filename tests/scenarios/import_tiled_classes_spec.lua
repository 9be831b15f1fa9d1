-- What a Tiled object takes from its template and from its project's classes.
local editors = require "editors"
local json = require "dkjson"
local skulk = require "skulk"
local support = require "support"

local tmx, layer, objects, object = editors.tmx, editors.layer, editors.objects, editors.object
local tileset, tile, properties = editors.tileset, editors.tile, editors.properties
local convert = editors.convert

local function class_property(name, class, body)
  local format = '<properties><property name="%s" type="class" propertytype="%s">%s</property>'
  return format:format(name, class, body) .. "</properties>"
end

describe("an object with a template", function()
  ---Each case is the template's object, the instance, and the one object that Tiled makes of both.
  local function assert_detached(cases)
    local files, attached, detached = {}, {}, {}
    for index, case in ipairs(cases) do
      local place = ('<object id="%d" x="%d" y="10" '):format(index, index * 50 - 40)
      files[index .. ".tx"] = "<template>" .. case[1] .. "</template>"
      attached[index] = case[2]:gsub("^<object ", ('%stemplate="%d.tx" '):format(place, index))
      detached[index] = case[3]:gsub("^<object ", place)
    end
    local function read(body)
      files["map.tmx"] = tmx(#cases * 5, 6, objects("", table.concat(body)))
      return (convert(files))
    end
    assert.same(read(detached), read(attached))
  end

  it("clears a property by setting it to nothing", function()
    local full = { weapon = "shotgun", squad = "red", path = { 2 }, ["memory.a"] = 1, z = 1 }
    local cleared = { weapon = "", squad = "", path = { 0 }, ["memory.a"] = "" }
    local route = object('type="path"', nil, '<polyline points="0,0 20,0"/>')
    assert_detached {
      { object('type="guard"', full), object("", cleared), object('type="guard"', { z = 1 }) },
      { route, object "", route },
    }
  end)

  it("replaces the whole of a property that is a class", function()
    local function with(attributes, members)
      return object(attributes, nil, class_property("memory", "M", properties(members)))
    end
    assert_detached {
      {
        with('type="guard"', { a = 1, b = 1 }),
        with("", { b = 2 }),
        with('type="guard"', { b = 2 }),
      },
    }
  end)

  it("replaces the whole shape, and keeps a name or a size that it leaves empty", function()
    local size = 'width="40" height="40"'
    local polygon, wall = '<polygon points="0,0 20,0 0,20"/>', 'type="wall" ' .. size
    assert_detached {
      {
        object(wall, nil, polygon),
        object("", nil, "<ellipse/>"),
        object(wall, nil, "<ellipse/>"),
      },
      {
        object(wall, nil, "<point/>"),
        object("", nil, "<ellipse/>"),
        object(wall, nil, "<ellipse/>"),
      },
      { object(wall), object 'width="10" height="0" gid="0"', object(wall) },
      { object 'name="zombie"', object 'name=""', object 'name="zombie"' },
    }
  end)

  it("has the gid that the map gives its tile, for the mapping file", function()
    local sets = '<tileset firstgid="1" source="a.tsx"/><tileset firstgid="7" source="b.tsx"/>'
    local level = convert {
      ["map.tmx"] = tmx(2, 1, sets .. objects("", object 'template="kit/g.tx" y="10"')),
      ["kit/g.tx"] = '<template><tileset firstgid="1" source="../b.tsx"/><object gid="2"/></template>',
      ["b.tsx"] = tileset("", ""),
      ["map.skulk.lua"] = 'return { tiles = { [2] = "runner", [8] = "clicker" } }',
    }
    assert.equal("clicker", level.spawns[1].archetype)
  end)
end)

describe("a list", function()
  it("reads the same in XML and in JSON, within a class and with classes in it", function()
    local list = '<properties><property name="rooms" type="list"><item value="hall"/>'
      .. '<item type="int" value="2"/><item type="list"><item type="bool" value="true"/></item>'
      .. ('<item type="class">%s</item></property></properties>'):format(properties { n = 3 })
    local xml =
      tmx(1, 1, objects("", object('type="guard"', nil, class_property("memory", "M", list))))
    local text = [[{ "width": 1, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": [
      { "objects": [{ "type": "guard", "properties": [{ "name": "memory", "type": "class", "value":
        { "rooms": [{ "type": "string", "value": "hall" }, { "type": "int", "value": 2 },
          { "type": "list", "value": [{ "type": "bool", "value": true }] },
          { "type": "class", "value": { "n": 3 } }] } }] }] }] }]]
    local expected = { rooms = { "hall", 2, { true }, { n = 3 } } }
    assert.same(expected, convert(xml).spawns[1].memory)
    assert.same(expected, convert(text, "map.tmj").spawns[1].memory)
  end)
end)

describe("a Tiled project", function()
  local TYPES = { boolean = "bool", number = "float", string = "string" }

  ---A table as a default is the member itself.
  local function class(name, use, defaults)
    local members = {}
    for key, value in pairs(defaults) do
      local member = type(value) == "table" and value
        or { type = TYPES[type(value)], value = value }
      member.name = key
      members[#members + 1] = member
    end
    return { name = name, type = "class", useAs = { use }, members = members }
  end

  local function project(types, folder)
    return json.encode { folders = { folder or "." }, propertyTypes = types }
  end

  local function arming(weapon, folder)
    return project({ class("guard", "object", { weapon = weapon }) }, folder)
  end

  local GUARD =
    tmx(3, 1, layer("walls", "1,0,0") .. objects("", object 'id="1" type="guard" x="15" y="5"'))

  it("gives an object the defaults that it, its template and its tile leave alone", function()
    local defaults =
      { weapon = "rifle", squad = "class", z = 1, faction = "neutral", ["patrol.speed"] = 2 }
    local set = tileset(tile(0, properties { z = 2 }, 'type="guard"'))
    local level = convert {
      ["map.tmx"] = tmx(
        2,
        1,
        set .. objects("", object('template="g.tx" gid="1" y="10"', { weapon = "" }))
      ),
      ["g.tx"] = "<template>" .. object("", { squad = "template" }) .. "</template>",
      ["game.tiled-project"] = project { class("guard", "object", defaults) },
    }
    assert.same({
      archetype = "hunter",
      x = 0.5,
      y = 0.5,
      z = 2,
      squad = "template",
      faction = "neutral",
      params = { patrol = { speed = 2 } },
    }, level.spawns[1])
  end)

  it("gives defaults to tiles, layers and the map, from classes that are for those", function()
    local set = tileset(tile(0, "", 'type="Rock"') .. tile(1, "", 'type="Hedge"'))
    local level = convert {
      ["map.tmx"] = tmx(
        3,
        1,
        set .. layer("a", "1,2,0") .. layer("b", "0,0,3", 'class="Hedge"'),
        'class="Heist"'
      ),
      ["game.tiled-project"] = project {
        class("Rock", "tile", { solid = true }),
        class("Hedge", "layer", { solid = true }),
        class("Heist", "map", { script = "reach_the_exit" }),
      },
    }
    assert.same({ "#.#" }, level.rows)
    assert.equal("reach_the_exit", level.script)
  end)

  it("fills in the members of a property, and names the enums that are saved as numbers", function()
    local function enum(name, flags)
      local values = { "none", "left", "right" }
      return {
        name = name,
        type = "enum",
        storageType = "int",
        values = values,
        valuesAsFlags = flags,
      }
    end
    local own = class_property("memory", "Mind", properties { mood = "cross" })
    local level = convert {
      ["map.tmx"] = tmx(
        1,
        1,
        objects(
          "",
          object('type="guard"', nil, own) .. object 'type="point"' .. object 'type="post"'
        )
      ),
      ["game.tiled-project"] = project {
        enum("Peek", false),
        enum("Sides", true),
        class("post", "object", { peek = { type = "int", propertyType = "Peek", value = 2 } }),
        class("point", "object", { tags = { type = "int", propertyType = "Sides", value = 6 } }),
        class("Home", "property", { floor = 1, room = 1 }),
        class("Mind", "property", {
          mood = "calm",
          home = { type = "class", propertyType = "Home", value = { room = 4 } },
        }),
      },
    }
    assert.same({ mood = "cross", home = { floor = 1, room = 4 } }, level.spawns[1].memory)
    assert.equal("right", level.posts[1].peek)
    assert.same({ "left", "right" }, level.points[1].tags)
  end)

  it("lets an object's rotation outrank its class's facing", function()
    local body = object 'type="guard" x="5" y="5" rotation="90"'
      .. object 'type="guard" x="15" y="5"'
    local spawns = convert({
      ["map.tmx"] = tmx(2, 1, objects("", body)),
      ["game.tiled-project"] = project { class("guard", "object", { facing = 180 }) },
    }).spawns
    assert.same({ 90, 180 }, { spawns[1].facing, spawns[2].facing })
  end)

  it("may keep its object types in a file of their own, as up to Tiled 1.8", function()
    for name, text in pairs {
      ["types.xml"] = '<objecttypes><objecttype name="guard">'
        .. '<property name="weapon" type="string" default="rifle"/></objecttype></objecttypes>',
      ["types.json"] = '[{ "name": "guard", "properties": [{ "name": "weapon", "value": "rifle" }] }]',
    } do
      local listed = json.encode { objectTypesFile = name }
      local level = convert { ["map.tmx"] = GUARD, [name] = text, ["a.tiled-project"] = listed }
      assert.equal("rifle", level.spawns[1].weapon)
    end
  end)

  it("counts from a folder above the map, if its folders take the map in", function()
    local function weapon(folder)
      local files = { ["maps/town/a.tmx"] = GUARD, ["a.tiled-project"] = arming("rifle", folder) }
      return convert(files, "maps/town/a.tmx").spawns[1].weapon
    end
    assert.equal("rifle", weapon ".")
    assert.equal("rifle", weapon "maps")
    assert.is_nil(weapon "sounds")
  end)

  it("is refused beside another that disagrees, until the mapping file names one", function()
    local files = { ["map.tmx"] = GUARD, ["a.tiled-project"] = arming "rifle" }
    files["b.tiled-project"] = arming "rifle"
    assert.equal("rifle", convert(files).spawns[1].weapon)
    files["b.tiled-project"] = arming "shotgun"
    editors.assert_refused(files, nil, '"guard" is defined differently', "a.tiled-", "b.tiled-")
    files["map.skulk.lua"] = 'return { project = "b.tiled-project" }'
    assert.equal("shotgun", convert(files).spawns[1].weapon)
  end)

  it("is refused if a class holds itself", function()
    local loop = class("guard", "object", { next = { type = "class", propertyType = "guard" } })
    local files = { ["map.tmx"] = GUARD, ["a.tiled-project"] = project { loop } }
    editors.assert_refused(files, nil, "a.tiled-project:1:", "hold itself")
  end)

  it("is reloaded when it appears, changes or goes, and each version can be rewound to", function()
    local folder = support.folder()
    local world <close> = skulk.world(folder:write("map.tmx", GUARD))
    local seen = {}
    local function expect(weapon)
      world:step(5)
      assert.equal(weapon, world:inspect(world:agents()[1].name).weapon.kind)
      seen[world:tick()] = world:hash()
      world:step(1)
    end
    expect "pistol"
    for _, weapon in ipairs { "rifle", "shotgun" } do
      folder:write("game.tiled-project", arming(weapon))
      assert(world:reload())
      expect(weapon)
    end
    folder:write("game.tiled-project", '{ "propertyTy')
    assert.matches("game.tiled%-project:1:", select(2, world:reload()))
    expect "shotgun"
    folder:remove "game.tiled-project"
    assert(world:reload())
    expect "pistol"
    for tick, hash in pairs(seen) do
      world:seek(tick)
      assert.equal(hash, world:hash())
    end
  end)
end)
