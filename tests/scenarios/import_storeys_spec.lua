-- Storeys and links in levels that are made in Tiled and LDtk.
local editors = require "editors"
local json = require "dkjson"
local skulk = require "skulk"

local tmx, layer, objects, object = editors.tmx, editors.layer, editors.objects, editors.object
local properties, convert, assert_says = editors.properties, editors.convert, editors.assert_says

local function group(name, body, values)
  return ('<group name="%s">%s%s</group>'):format(name, values and properties(values) or "", body)
end

local function line(attributes, points, values)
  return object(attributes, values, ('<polyline points="%s"/>'):format(points))
end

---Each storey as "z:rows".
local function outline(level)
  local all = {}
  for i, storey in ipairs(level.storeys or { level }) do
    all[i] = ("%g:%s"):format(storey.z or 0, table.concat(storey.rows, "|"))
  end
  return all
end

local function links_of(level)
  local all = {}
  for i, link in ipairs(level.links or {}) do
    local from, to = link.from, link.to
    local format = "%s %g,%g,%g > %g,%g,%g"
    all[i] = format:format(link.kind, from.x, from.y, from.z or 0, to.x, to.y, to.z or 0)
  end
  return all
end

local WALLS, LOFT = layer("walls", "1,0,0,0,0,0"), layer("boards", "0,0,0,1,1,1")
local LADDER = line('type="ladder" x="25" y="5"', "0,0 10,0")

---A row of six cells with a loft over its east half, and some objects on each.
local function barn(below, above)
  return tmx(
    6,
    1,
    WALLS
      .. objects("", below or "")
      .. group("Loft", LOFT .. objects("", above or ""), { storey = 1 })
  )
end

describe("a Tiled map's storeys", function()
  it("have a floor only where something is painted, apart from the ground", function()
    local level = convert(tmx(6, 1, WALLS .. group("Loft", LOFT .. WALLS, { storey = 1 })))
    assert.same({ "0:#.....", "3:#__..." }, outline(level))
    assert.equal("Loft", level.storeys[2].name)
  end)

  it("are listed by skulk check, with the layers that are their floors", function()
    local taken = {}
    for _, finding in ipairs(editors.check(barn()).imported.findings) do
      taken[finding.name] = finding.taken
    end
    local expected =
      { ["0"] = "floor at 0 m", Loft = "floor at 3 m", boards = "floor", walls = "wall" }
    assert.same(expected, taken)
  end)

  it("are marked by a property, a name or the mapping file", function()
    local link = objects("", LADDER)
    local marked = {
      layer("boards", "0,0,0,1,1,1", "", properties { storey = 1 }),
      layer("Boards storey 1", "0,0,0,1,1,1"),
      layer("boards", "0,0,0,1,1,1", "", properties { z = 3 }) .. link,
      group("a", group("b", LOFT), { z = 3 }) .. link,
      group("Floor 1", LOFT) .. link,
      group("1st floor", LOFT) .. link,
      group("Upstairs", LOFT) .. link,
      group("Hay", LOFT),
    }
    for _, body in ipairs(marked) do
      local mapping = "return { storeys = { Hay = 1 } }"
      local level = convert { ["map.tmx"] = tmx(6, 1, WALLS .. body), ["map.skulk.lua"] = mapping }
      assert.same({ "0:#.....", "3:___..." }, outline(level), body)
    end
  end)

  it("may count from 1, go below ground, and have heights of their own", function()
    local level = convert {
      ["map.tmx"] = tmx(
        6,
        1,
        layer("Tile Layer 1", "0,0,0,0,0,0")
          .. group("Storey 3", LOFT)
          .. group("Storey 2", LOFT, { z = 5.5 })
          .. group("Storey 1", WALLS)
          .. group("Storey -1", LOFT)
          .. objects("", object 'type="guard" x="45" y="5"')
      ),
      ["map.skulk.lua"] = "return { storey_height = 2 }",
    }
    assert.same({ "-4:___...", "0:#.....", "5.5:___...", "7.5:___..." }, outline(level))
    assert.equal(0, level.spawns[1].z)
  end)

  it("take their floor from shapes, or else from what their walls enclose", function()
    local walls = layer("walls", "0,1,1,1,0, 0,1,0,1,0, 0,1,1,1,0")
    local ground = layer("walls", "1,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0")
    local function above(body)
      return outline(convert(tmx(5, 3, ground .. group("Storey 1", body))))[2]
    end
    assert.equal("3:_###_|_#.#_|_###_", above(walls))
    local deck = objects("Floor", object 'x="40" y="0" width="10" height="20"')
    assert.equal("3:_###.|_#_#.|_###_", above(walls .. deck))
  end)

  it("give their z to all that is on them", function()
    local level = convert(
      barn(
        object('type="guard" name="moved" x="35" y="5"', { storey = "loft" })
          .. line('type="path" name="round" x="15" y="5"', "0,0 30,0 40,0 10,0", {
            storeys = ", 1, , 0",
          }),
        object('type="guard" name="perched" x="45" y="5"', { z = 2 })
          .. object 'type="brick" x="55" y="5"'
          .. object 'name="exit" x="40" y="0" width="20" height="10"'
      )
    )
    local round = level.paths.round
    assert.same({ 0, 3, 3, 0 }, { round[1].z, round[2].z, round[3].z, round[4].z })
    assert.same({ 3, 5 }, { level.spawns[1].z, level.spawns[2].z })
    assert.same({ 3, 3 }, { level.items[1].z, level.groups.exit.z })
  end)

  it("are not made of a drawing order or a name alone", function()
    local ordered = tmx(6, 1, WALLS .. layer("art", "0,0,0,1,1,1", "", properties { z = 2 }))
    assert.same({ "0:#....." }, outline(convert(ordered)))
    assert.same({ z = 1 }, editors.unused(ordered))
    local level, printed = convert(tmx(6, 1, group("Floor 1", WALLS) .. group("Floor 2", LOFT)))
    assert.is_nil(level.storeys)
    assert_says(printed, 'map.tmx:2: "Floor 1" and "Floor 2" were laid flat')
  end)

  it("are refused if they disagree, are out of order or are too many", function()
    local twice = group("a", LOFT, { storey = 1, z = 3 })
      .. "\n"
      .. group("b", LOFT, { storey = 1, z = 4 })
    editors.assert_refused(tmx(6, 1, twice), nil, "map.tmx:3:", "z of 4", "gives it 3")
    local sunk = WALLS .. "\n" .. group("a", LOFT, { storey = 1, z = -2 })
    editors.assert_refused(tmx(6, 1, sunk), nil, "map.tmx:3:", "storey 1 has a z of -2")
    local tower = ""
    for number = 0, 16 do
      tower = tower .. group("Storey " .. number, LOFT) .. "\n"
    end
    editors.assert_refused(tmx(6, 1, tower), nil, "map.tmx:18:", "limit of 16")
  end)

  it("warn of one that has no floor or does not exist", function()
    local _, printed = convert(tmx(6, 1, WALLS .. group("Storey 1", WALLS)))
    assert_says(printed, 'the storey "Storey 1" has no floor')
    _, printed = convert(barn(object('type="guard" x="35" y="5"', { storey = 4 })))
    assert_says(printed, "there is no such storey. The storeys are: 0, 1")
  end)
end)

describe("a Tiled map's links", function()
  it("lead the way that their kind does, or else to the floor that there is", function()
    local level = convert(
      barn(
        LADDER
          .. line('name="Vent 2" x="35" y="5"', "0,0 5,0 20,0")
          .. object 'type="ladder" x="45" y="5"'
          .. line('type="link" x="15" y="5"', "0,0 40,0", { kind = "vent", to_storey = 1 }),
        line('type="drop" x="35" y="5"', "0,0 -10,0")
          .. line('type="Stairs" x="55" y="5"', "0,0 -40,0")
      )
    )
    assert.same({
      "ladder 2.5,0.5,0 > 3.5,0.5,3",
      "vent 3.5,0.5,0 > 5.5,0.5,0",
      "ladder 4.5,0.5,0 > 4.5,0.5,3",
      "vent 1.5,0.5,0 > 5.5,0.5,3",
      "drop 3.5,0.5,3 > 2.5,0.5,0",
      "stairs 5.5,0.5,3 > 1.5,0.5,0",
    }, links_of(level))
  end)

  it("may refer to their far ends, and a pair makes one link", function()
    local top = 'id="2" type="stairs" x="45" y="5"'
    local foot = object('id="1" type="stairs" x="15" y="5"', { to = { 2 } })
    assert.same({ "stairs 1.5,0.5,0 > 4.5,0.5,3" }, links_of(convert(barn(foot, object(top)))))
    local both = barn(foot, object(top, { to = { 1 } }))
    assert.same({ "stairs 4.5,0.5,3 > 1.5,0.5,0" }, links_of(convert(both)))
    assert.same({}, editors.unused(both))
  end)

  it("take their kind from their layer, the mapping file or the game's scripts", function()
    local plain = line('x="25" y="5"', "0,0 10,0")
    local loft = group("Storey 1", LOFT)
    local expected = { "ladder 2.5,0.5,0 > 3.5,0.5,3" }
    assert.same(expected, links_of(convert(tmx(6, 1, WALLS .. objects("Ladders", plain) .. loft))))
    local level = convert {
      ["map.tmx"] = barn(line('type="rope" x="25" y="5"', "0,0 10,0")),
      ["map.skulk.lua"] = 'return { names = { rope = "ladder" } }',
    }
    assert.same(expected, links_of(level))
    local path = editors.write {
      ["map.tmx"] = barn("", line('type="Zip line" x="35" y="5"', "0,0 -20,0")),
      ["mine/links.lua"] = "return { zip_line = { one_way = true } }",
    }
    level = editors.convert_path(path, "--scripts " .. path:gsub("map.tmx$", "mine"))
    assert.same({ "zip_line 3.5,0.5,3 > 1.5,0.5,0" }, links_of(level))
  end)

  it("keep their names and their locks", function()
    local function link(values)
      return convert(barn(line('type="ladder" name="hatch" x="25" y="5"', "0,0 10,0", values))).links[1]
    end
    local locked = link { ["needs.faction"] = "hunters" }
    assert.same({ "hatch", { faction = "hunters" } }, { locked.name, locked.needs })
    assert.is_true(link({ needs = true }).needs)
    assert.is_nil(link({ needs = false }).needs)
  end)

  it("are made on a flat map only of a class and a far end", function()
    local body = object 'name="Bank vault" x="0" y="0" width="10" height="10"'
      .. object 'type="ladder" x="10" y="0" width="10" height="10"'
      .. object 'name="Link" x="20" y="0" width="10" height="10"'
      .. line('type="vent" x="35" y="5"', "0,0 20,0")
    local level = convert(tmx(6, 1, objects("Obstacles", body)))
    assert.same({ "0:###..." }, outline(level))
    assert.same({ "vent 3.5,0.5,0 > 5.5,0.5,0" }, links_of(level))
  end)

  it("are skipped, with their line, if they lead nowhere", function()
    local cases = {
      [line('type="vent" x="25" y="5"', "0,0 -20,0")] = "ends in a wall, at tile (0, 0) of storey 0",
      [line('type="vent" x="25" y="5"', "0,0 90,0")] = "ends off the map, at tile (11, 0)",
      [line('type="ladder" x="15" y="5"', "0,0 10,0", { to_storey = 1 })] = "ends in open air",
      [line('type="ladder" x="15" y="5"', "0,0 20,0", { storey = 1 })] = "begins in open air",
      [object 'type="ladder" x="15" y="5"'] = "no floor is above or below it",
      [object('type="ladder" x="15" y="5"', { to = { 9 } })] = "is not in this level",
    }
    for body, cause in pairs(cases) do
      local level, printed = convert(barn("\n" .. body))
      assert.is_nil(level.links)
      assert_says(printed, "map.tmx:3: the ", "was skipped", cause)
    end
  end)

  it("take a patrol to the loft", function()
    local guard = line('type="guard" name="guard" x="15" y="5"', "0,0 40,0", { storeys = "0, 1" })
    local world = skulk.world(editors.write(barn(LADDER .. guard)))
    world:run(5.5)
    assert.equal(3, world:inspect("guard").z)
    assert.same({}, world:errors())
  end)
end)

describe("an LDtk project's storeys", function()
  local function grid(name, cells)
    local made = { __identifier = name, __type = "IntGrid", __gridSize = 10, layerDefUid = 1 }
    made.__cWid, made.__cHei, made.intGridCsv = #cells, 1, cells
    return made
  end

  local function fields(values)
    local all = {}
    for name, value in pairs(values or {}) do
      all[#all + 1] = { __identifier = name, __value = value }
    end
    return all
  end

  local function entity(kind, column, values, iid)
    local made = { __identifier = kind, iid = iid, px = { column * 10, 0 }, __pivot = { 0, 0 } }
    made.width, made.height, made.fieldInstances = 10, 10, fields(values)
    return made
  end

  local function entities(...)
    return { __identifier = "Entities", __type = "Entities", entityInstances = { ... } }
  end

  local function level(name, depth, column, cells, things, values)
    local made = { identifier = name, worldDepth = depth, worldX = column * 10, worldY = 70 }
    made.pxWid, made.pxHei, made.fieldInstances = #cells * 10, 10, fields(values)
    made.layerInstances = { things or entities(), grid("Grid", cells) }
    return made
  end

  local function project(levels, layout)
    local values = { { value = 1, identifier = "wall" }, { value = 2, identifier = "floor" } }
    local defs = { layers = { { uid = 1, intGridValues = values } } }
    layout = layout or "Free"
    return json.encode { defaultGridSize = 10, defs = defs, worldLayout = layout, levels = levels }
  end

  local function house(stairs, values)
    return {
      level("Hall", 0, 20, { 1, 0, 0, 0 }, entities(stairs), values),
      level("Attic", 1, 22, { 2, 2, 2, 0 }, entities(entity("Guard", 2, {}, "top"))),
      level("Cellar", -1, 19, { 2, 2 }),
      level("Next_door", 0, 40, { 1, 1 }),
    }
  end
  local STACKED = { "-3:.._____", "0:_#...__", "3:___..._" }

  it("are the levels that lie over one another, whichever is asked for", function()
    local text = project(house(entity("Stairs", 1, { Target = { entityIid = "top" } })))
    for _, asked in ipairs { "", ":Attic", ":Cellar" } do
      local made = editors.convert_path(editors.write(text, "a.ldtk") .. asked)
      assert.same(STACKED, outline(made))
      assert.equal("Attic", made.storeys[3].name)
      assert.same({ "stairs 2.5,0.5,0 > 5.5,0.5,3" }, links_of(made))
      assert.same({ { archetype = "hunter", x = 5.5, y = 0.5, z = 3 } }, made.spawns)
    end
  end)

  it("are joined by entities with points too, and may be in files of their own", function()
    local levels = house(entity("Ladder", 1, { to = { cx = 2, cy = 0 } }))
    local attic = json.encode(levels[2])
    levels[2].layerInstances, levels[2].externalRelPath = nil, "a/Attic.ldtkl"
    local files = { ["a.ldtk"] = project(levels), ["a/Attic.ldtkl"] = attic }
    assert.same({ "ladder 2.5,0.5,0 > 3.5,0.5,3" }, links_of(convert(files, "a.ldtk")))
    assert.same({}, editors.unused(files, "a.ldtk"))
  end)

  it("stay apart unless a link or a field says otherwise", function()
    local ladder = entity("Ladder", 2)
    assert.same({ "0:#..." }, outline(convert(project(house(ladder)), "a.ldtk")))
    local stated = house(ladder, { storey = 0 })
    assert.same({ "0:#..." }, outline(convert(project(stated, "LinearVertical"), "a.ldtk")))
    local made = convert(project(stated), "a.ldtk")
    assert.same(STACKED, outline(made))
    assert.same({ "ladder 3.5,0.5,0 > 3.5,0.5,3" }, links_of(made))
  end)

  it("may be layers of one level", function()
    local only = level("Barn", 0, 0, { 1, 0, 0, 0 }, entities(entity("Guard", 2, { storey = 1 })))
    table.insert(only.layerInstances, grid("Floor_storey_1", { 0, 0, 5, 5 }))
    table.insert(only.layerInstances, grid("Walls_storey1", { 0, 0, 0, 5 }))
    local made = convert(project { only }, "a.ldtk")
    assert.same({ "0:#...", "3:__.#" }, outline(made))
    assert.equal(3, made.spawns[1].z)
  end)
end)
