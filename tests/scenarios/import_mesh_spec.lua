-- Levels from OBJ and glTF meshes: what their shapes and names become, and what is refused.
local editors = require "editors"
local json = require "dkjson"
local models = require "models"
local shell = require "shell"
local skulk = require "skulk"
local support = require "support"

local BODY = { radius = 0.3 }

local function at(x, y, z) return { x = x, y = y, z = z or 0 } end

local function mapping(keys) return "return { mesh = { " .. keys .. " } }" end

---A world of a.obj, or of `name`. Also gives the folder.
local function open(files, name, options)
  local folder = support.folder(type(files) == "string" and { ["a.obj"] = files } or files)
  return skulk.world(folder.path .. "/" .. (name or "a.obj"), options), folder
end

local function bake(files, name)
  local folder = support.folder(type(files) == "string" and { ["a.obj"] = files } or files)
  shell.expect(0, folder.path, ("skulk convert %s baked.lua"):format(name or "a.obj"))
  return dofile(folder.path .. "/baked.lua"), folder
end

local function refusal(files, name)
  local opened, message = pcall(open, files, name)
  assert.is_false(opened)
  return message
end

---The kinds of link on the way, as one string; and the length. Nil if there is no way.
local function way(world, from, to)
  local points, length = world:find_path(from, to, BODY)
  if not points then return nil end
  local kinds = {}
  for _, point in ipairs(points) do
    kinds[#kinds + 1] = point.link
  end
  return table.concat(kinds, " "), length
end

local function yard(side) return models.new():floor(0, 0, side or 8, side or 8, 0) end

---A small mesh that is plainly no navigation mesh.
local function yard_with_a_block() return yard():box(6, 6, 7, 7, 0, 2) end

describe("a house of two floors", function()
  local YARD, HALL, KITCHEN, UPSTAIRS = at(7, 16), at(7, 10), at(12, 10), at(7, 11, 3)
  local COARSE = mapping "cell = 0.2"

  local function check(world, place)
    place = place or function(each) return each end
    local function sees(from, to) return world:can_see(place(from), place(to)) end
    local kinds, length = way(world, place(YARD), place(HALL))
    assert.equal("", kinds)
    assert.near(6, length, 0.4)
    kinds, length = way(world, place(HALL), place(KITCHEN))
    assert.equal("", kinds)
    assert.near(5.4, length, 0.5)
    kinds, length = way(world, place(HALL), place(UPSTAIRS))
    assert.equal("", kinds)
    assert.near(16.5, length, 2)

    assert.is_true(sees(YARD, HALL))
    assert.is_true(sees(at(12, 16), KITCHEN))
    assert.is_false(sees(at(9, 16), at(9, 10)))
    assert.is_false(sees(at(7, 8), at(12, 8)))
    assert.is_false(sees(HALL, UPSTAIRS))
    assert.is_true(sees(at(7, 17.5), at(7, 12.6, 3)))
  end

  for name, text in pairs {
    ["thick walls"] = models.house("box"):obj(),
    ["walls of no thickness, and negative indices"] = models.house("sheet"):obj(true),
    ["faces that are wound either way"] = models.house("box"):miswound(5):obj(),
  } do
    it("has doorways, stairs and windows, with " .. name, function()
      local world = open { ["a.obj"] = text, ["a.skulk.lua"] = COARSE }
      check(world)
      assert.equal("vault", (way(world, at(12, 14), at(12, 12))))
      assert.equal("drop", (way(world, UPSTAIRS, YARD)))
    end)
  end

  it("has them when a node turns, mirrors and moves it", function()
    local model = models.house("box"):moved(function(x, y, z) return x / 2, y / 2, z / 2 end)
    local sine, cosine = math.sin(math.rad(30)), math.cos(math.rad(30))
    model.last.keys = { scale = { -2, 2, 2 } }
    model:node("Plot", {
      children = { 0 },
      translation = { 500, 7, -40 },
      rotation = { 0, math.sin(math.rad(15)), 0, math.cos(math.rad(15)) },
    })
    local files = { ["a.glb"] = models.glb(model:gltf()), ["a.skulk.lua"] = COARSE }
    local level = bake(files, "a.glb")
    check(skulk.world(level), function(place)
      local x, y = 500 - place.x * cosine + place.y * sine, place.x * sine + place.y * cosine - 40
      return at(x - level.origin[1], y - level.origin[2], place.z + 7)
    end)
  end)

  it("has a storey for each floor, and none between", function()
    local level = bake { ["a.obj"] = models.house("box"):obj(), ["a.skulk.lua"] = COARSE }
    local heights = {}
    for index, storey in ipairs(level.storeys) do
      heights[index] = storey.name:find("overhead") == nil and storey.z or nil
    end
    assert.same({ 0, 3, 6.2 }, heights)
  end)

  it("is patrolled up and down its stairs, the same once it is baked", function()
    local model = models.house("box"):marker("Guard", 7, 0, 10)
    model:node("Guard 2"):line({ 13, 3, 10 }, { 8, 0, 8 })
    local files = { ["a.obj"] = model:obj(), ["a.skulk.lua"] = COARSE }
    local world, folder = open(files)
    shell.expect(0, folder.path, "skulk convert a.obj a.lua && skulk convert a.obj a.lua")
    local baked = skulk.world(folder.path .. "/a.lua")
    local function reaches(z)
      return support.run_until(world, 30, function() return world:inspect("Guard 2").z == z end)
    end
    assert.equal(3, world:inspect("Guard 2").z)
    assert(reaches(0) and reaches(3))
    support.assert_clean(world)
    baked:step(world:tick())
    assert.equal(world:hash(), baked:hash())
  end)

  it("is populated indoors, though its roof is larger", function()
    local model = yard():box(-1, -1, 9, 9, 3, 3.2):box(0, 0, 1, 1, 0, 3)
    local world = open(model:obj(), nil, { populate = { hunter = 2 } })
    for _, agent in ipairs(world:agents()) do
      assert.equal(0, agent.z)
    end
  end)
end)

describe("a tower of open stairs that double back, and that lie askew", function()
  it("is walked up and down, from storey to storey", function()
    local model = models.new():floor(-6, -6, 8, 8, 0)
    for y = 0, 6.4, 3.2 do
      for step = 1, 8 do
        local up, back = y + 0.2 * step, y + 1.6 + 0.2 * step
        model:box(1.7 + 0.3 * step, 0, 2 + 0.3 * step, 1.1, up - 0.05, up)
        model:box(4.4 - 0.3 * step, 1.2, 4.7 - 0.3 * step, 2.3, back - 0.05, back)
      end
      model:box(4.4, 0, 5.6, 2.3, y + 1.45, y + 1.6)
      model:box(-1, 0, 2, 2.3, y + 3, y + 3.2):box(-1, 2.3, 7, 5, y + 3, y + 3.2)
    end
    local cosine, sine = math.cos(0.35), math.sin(0.35)
    model:node("Guard"):line({ 0, 0, -2 }, { 0, 9.6, 3 })
    model:moved(function(x, y, z) return x * cosine - z * sine, y, x * sine + z * cosine end)
    local level = bake { ["a.obj"] = model:obj(), ["a.skulk.lua"] = mapping "cell = 0.2" }
    level.auto_links = false
    local world = skulk.world(level)
    for _, z in ipairs { 9.6, 0 } do
      assert(support.run_until(world, 40, function() return world:inspect("Guard").z == z end))
    end
    support.assert_clean(world)
  end)
end)

describe("the shapes of a mesh", function()
  it("are low cover, which is vaulted and seen over, or a wall, which is not", function()
    local function across(height)
      local world = open(yard():box(3.9, 0, 4.1, 8, 0, height):obj())
      return way(world, at(2, 4), at(6, 4)), world:can_see(at(2, 4), at(6, 4))
    end
    assert.same({ "", true }, { across(0.3) })
    assert.same({ "vault", true }, { across(1.1) })
    assert.same({ nil, false }, { across(2) })
  end)

  it("give a drop off a ledge, and a clamber onto it", function()
    local world = open(yard():box(4, 0, 8, 8, 0, 1.4):obj())
    assert.equal("clamber", (way(world, at(2, 4), at(6, 4, 1.4))))
    assert.equal("drop", (way(world, at(6, 4, 1.4), at(2, 4))))
  end)

  it("give a vault through a window, wherever it is, but not through a slit", function()
    local function through(from, width)
      local model = yard():sheet(4, 0, 4, from, 0, 3):sheet(4, from, 4, from + width, 0, 0.9)
      return way(open(model:sheet(4, from + width, 4, 8, 0, 3):obj()), at(2, 4), at(6, 4))
    end
    assert.equal("vault", through(3.1, 0.8))
    assert.equal("vault", through(3.6, 0.8))
    assert.is_nil(through(3.35, 0.3))
  end)

  it("have no floor inside a block, on top of a ceiling, or on a steep slope", function()
    local model = yard(12):box(1, 1, 4, 4, 0, 3):floor(6, 4, 9, 1, 3)
    model:face({ 1, 0, 8 }, { 1, 0, 11 }, { 3, 4, 11 }, { 3, 4, 8 })
    local world = open(model:obj())
    assert.is_nil(way(world, at(2, 2), at(3, 3)))
    assert.is_nil(way(world, at(1.8, 9, 1.6), at(1.8, 10, 1.6)))
    assert.is_nil(way(world, at(7, 2, 3), at(8, 3, 3)))
    assert.equal(3, world:find_path(at(2, 2, 3), at(3, 3, 3))[1].z)
  end)

  it(
    "have a floor though all their faces look down",
    function()
      assert.equal("", (way(open(yard_with_a_block():miswound(1):obj()), at(1, 1), at(5, 5))))
    end
  )

  it("keep the outline of a concave face", function()
    local model = models.new():box(0, 0, 0.5, 0.5, 0, 2)
    model:face({ 8, 0, 2 }, { 8, 0, 0 }, { 0, 0, 0 }, { 0, 0, 8 }, { 2, 0, 8 }, { 2, 0, 2 })
    local world = open(model:obj())
    assert.near(11, select(2, way(world, at(7, 1), at(1, 7))), 0.6)
    assert.is_nil(way(world, at(7, 1), at(4, 4)))
  end)

  it("leave a way under a beam only for a body that is short enough", function()
    local text = yard():box(3, 0, 5, 8, 1.5, 4):obj()
    assert.is_nil(way(open(text), at(1, 4), at(7, 4)))
    local world = open { ["a.obj"] = text, ["a.skulk.lua"] = mapping "height = 1.4" }
    assert.equal("", (way(world, at(1, 4), at(7, 4))))
  end)

  it("are scaled and stood upright by the mapping file", function()
    local turned = yard_with_a_block():moved(
      function(x, y, z) return 100 * x, -100 * z, 100 * y end
    )
    local files = { ["a.obj"] = turned:obj(), ["a.skulk.lua"] = mapping 'scale = 0.01, up = "z"' }
    assert.same(bake(yard_with_a_block():obj()), (bake(files)))
  end)

  it("are warned of if they seem to have z up, unless the mapping file says", function()
    local function warns(model, keys)
      local files = { ["a.obj"] = model:obj(), ["a.skulk.lua"] = mapping(keys) }
      return select(2, editors.convert(files, "a.obj")):find("on its side") ~= nil
    end
    local turned = yard():box(2, 2, 6, 6, 0, 2):moved(function(x, y, z) return x, -z, y end)
    assert.is_true(warns(turned, ""))
    assert.is_false(warns(turned, 'up = "y"'))
    assert.is_false(warns(yard():box(2, 2, 6, 6, 0, 30), ""))
  end)
end)

describe("a navigation mesh", function()
  ---Two rooms, and a doorway of 0.9 m between them, less a body's radius all round.
  local function rooms()
    return models.new():floor(1, 1, 5, 5, 0):floor(5.7, 1, 9, 5, 0):floor(5, 4, 5.7, 4.3, 0)
  end

  it("lets a body go wherever it has floor, and nowhere else", function()
    local level = bake(rooms():obj())
    local function place(x, y) return at(x - level.origin[1], y - level.origin[2]) end
    local world = skulk.world(level)
    local kinds, length = way(world, place(4.9, 1.1), place(5.8, 1.1))
    assert.equal("", kinds)
    assert.near(6.4, length, 0.8)
    assert.is_true(world:can_see(place(4, 2), place(7, 2)))
  end)

  it("is taken for geometry if the mapping file says so", function()
    local world = open { ["a.obj"] = rooms():obj(), ["a.skulk.lua"] = mapping 'kind = "geometry"' }
    assert.equal("", (way(world, at(1, 1), at(3, 3))))
    assert.is_nil(way(world, at(1, 1), at(6, 1)))
  end)
end)

describe("the names in a mesh", function()
  it("make spawns, items, areas and routes of shapes, which are then not in the way", function()
    local model = yard_with_a_block():box(0, 6, 3, 8, 0, 1)
    model:marker("PlayerStart", 1, 0.3, 1):marker("Zombie.001", 1, 1, 7):marker("Brick", 2, 0, 1)
    model:marker("Patrol_10", 5, 0, 5):marker("Patrol_2", 5, 0, 1):marker("Patrol_1", 4, 0, 1)
    local level = bake(model:node("Exit"):box(6, 0, 8, 2, 0, 2):obj())
    assert.same({
      { archetype = "player", name = "PlayerStart", x = 1, y = 1, z = 0 },
      { archetype = "runner", name = "Zombie.001", x = 1, y = 7, z = 1 },
    }, level.spawns)
    assert.same({ { kind = "brick", x = 2, y = 1, z = 0 } }, level.items)
    assert.same({ Patrol = { { 4, 1, z = 0 }, { 5, 1, z = 0 }, { 5, 5, z = 0 } } }, level.paths)
    assert.same({ exit = { x = 6, y = 0, z = 0, w = 2, h = 2 } }, level.groups)
    assert.equal("", (way(skulk.world(level), at(1, 1), at(7, 1))))
  end)

  it("leave scenery as it is, unless the mapping file names it", function()
    for _, name in ipairs { "Wall_Brick", "Guard", "Garden path", "Fence post", "Wall door" } do
      local text = yard():node(name):box(4, 0, 4.4, 8, 0, 2):obj()
      assert.is_false(open(text):can_see(at(2, 4), at(6, 4)), name)
    end
    local text = yard_with_a_block():node("Fog"):box(4, 0, 4.4, 8, 0, 2):obj()
    local world =
      open { ["a.obj"] = text, ["a.skulk.lua"] = "return { names = { fog = 'ignore' } }" }
    assert.is_true(world:can_see(at(2, 4), at(6, 4)))
  end)

  it("make doors, glass and grass", function()
    local function across(name, height)
      local world = open(yard_with_a_block():node(name):box(4, 0, 4.1, 8, 0, height):obj())
      return way(world, at(2, 4), at(6, 4)), world:can_see(at(2, 4), at(6, 4))
    end
    assert.same({ "", false }, { across("Door.002", 2.1) })
    assert.same({ "vault", true }, { across("Glass", 2.1) })
    assert.same({ "", true }, { across("Bush", 2.1) })
  end)

  it("make an area of an empty node, and hang a lamp where its node is", function()
    local model = yard_with_a_block():node("Exit", { translation = { 2, 0, 3 } })
    model:node("Light source", { translation = { 4, 2.4, 4 } })
    local level = bake({ ["a.glb"] = models.glb(model:gltf()) }, "a.glb")
    assert.same({ exit = { x = 1.5, y = 2.5, z = 0, w = 1, h = 1 } }, level.groups)
    assert.same({ { name = "Light source", x = 4, y = 4, z = 0, height = 2.4 } }, level.lamps)
  end)

  it("take facing, properties and routes from a glTF file's empty nodes", function()
    local model = yard_with_a_block()
    model:node("Guard", {
      translation = { 2, 0, 3 },
      rotation = { 0, 1, 0, 0 },
      extras = { path = "North route", investigate = { look_time = 6 } },
    })
    model:node(
      "North route",
      { children = { 3, 4 }, translation = { 1, 0, 1 }, extras = { wait = 2 } }
    )
    model:node("Empty.002", { translation = { 4, 0, 0 } }):node("Empty.001")
    model:node("Clickers", { children = { 6 } }):node("Bob", { translation = { 4, 0, 4 } })
    local level = bake({ ["a.glb"] = models.glb(model:gltf()) }, "a.glb")
    local guard, bob = table.unpack(level.spawns)
    assert.same({ 2, 3, 270, "North route" }, { guard.x, guard.y, guard.facing, guard.path })
    assert.same({ investigate = { look_time = 6 } }, guard.params)
    assert.same({ "clicker", "Bob" }, { bob.archetype, bob.name })
    assert.same({ { 1, 1, z = 0, wait = 2 }, { 5, 1, z = 0, wait = 2 } }, level.paths[guard.path])
  end)
end)

describe("the lines in a mesh", function()
  ---A yard whose east half is 4 m higher, which is too far for a drop.
  local function terrace() return yard():box(4, 0, 8, 8, 0, 4) end

  it("make a ladder that is climbed, though it is drawn up the face of the wall", function()
    local model = terrace():node("Ladder.001"):line({ 4, 4.9, 3 }, { 4, 0, 3 })
    local world = open(model:node("Guard"):line({ 1, 0, 1 }, { 7, 4, 7 }):obj())
    assert.equal("ladder", (way(world, at(1, 1), at(7, 7, 4))))
    for _, z in ipairs { 4, 0 } do
      assert(support.run_until(world, 30, function() return world:inspect("Guard").z == z end))
    end
    support.assert_clean(world)
  end)

  it("make links that lead the way of their kind, however they are drawn", function()
    local model = terrace():node("Drop"):line({ 3, 0, 1 }, { 5, 4, 1 })
    model:node("Rope"):line({ 5, 4, 6 }, { 4, 4, 6 }, { 3, 0, 6 })
    local names = "return { names = { rope = 'ladder' } }"
    assert.same({
      { kind = "drop", name = "Drop", from = at(5, 1, 4), to = at(3, 1) },
      { kind = "ladder", name = "Rope", from = at(3, 6), to = at(5, 6, 4) },
    }, bake { ["a.obj"] = model:obj(), ["a.skulk.lua"] = names }.links)
  end)

  it("are skipped, with their line, if they lead nowhere", function()
    local line = select(2, terrace():obj():gsub("\n", "")) + 1
    for cause, far in pairs {
      ["(6, 0, 4) is in a wall"] = { 6, 0, 4 },
      ["(2, 4, 4) is in open air"] = { 2, 4, 4 },
      ["(-3, 0, 4) is off the map"] = { -3, 0, 4 },
      ["it ends where it begins"] = { 2, 1, 4 },
    } do
      local text = terrace():node("Vent"):line({ 2, 0, 4 }, far):obj()
      local level, printed = editors.convert({ ["a.obj"] = text }, "a.obj")
      assert.is_nil(level.links)
      editors.assert_says(printed, ('a.obj:%d: the link "Vent" was skipped'):format(line), cause)
    end
  end)
end)

describe("a mesh's file", function()
  local function with_buffer(model, uri)
    local document, bytes = model:gltf()
    document.buffers[1].uri = uri
    document.images = { { uri = "missing.png" } }
    return json.encode(document), bytes
  end

  local function changed(change)
    local document, bytes = yard_with_a_block():gltf()
    bytes = change(document, bytes) or bytes
    return refusal({ ["a.glb"] = models.glb(document, bytes) }, "a.glb")
  end

  it("gives one level as OBJ, as Windows saves that, and as either kind of glTF", function()
    local model = yard_with_a_block()
    local level = bake(model:obj())
    assert.same(level, (bake("\u{feff}" .. model:obj():gsub("\n", " \r\n"):gsub("v ", "v\t"))))
    assert.same(level, (bake({ ["a.glb"] = models.glb(model:gltf()) }, "a.glb")))
    local text, bytes = with_buffer(model, "my%20data/a.bin")
    assert.same(level, (bake({ ["a.gltf"] = text, ["my data/a.bin"] = bytes }, "a.gltf")))
  end)

  it("has no spaces at the end of a name", function()
    local text = yard_with_a_block():marker("Guard \t", 1, 0, 1):obj()
    assert.equal("Guard", bake(text).spawns[1].name)
  end)

  it("is reloaded when it is exported again, even if only its buffer changes", function()
    local text, bytes = with_buffer(yard():box(4, 0, 5, 8, 0, 1), "a.bin")
    local world, folder = open({ ["a.gltf"] = text, ["a.bin"] = bytes }, "a.gltf")
    assert.is_true(world:can_see(at(2, 4), at(7, 4)))
    folder:write("a.bin", select(2, yard():box(4, 0, 5, 8, 0, 3):gltf()))
    assert(world:reload())
    assert.is_false(world:can_see(at(2, 4), at(7, 4)))
    folder:write("a.bin", "half")
    assert.matches("has 4 bytes", select(2, world:reload()))
    assert.is_false(world:can_see(at(2, 4), at(7, 4)))
  end)

  it("leaves bodies where they were when it is exported with another size", function()
    local world, folder = open(yard_with_a_block():marker("Guard", 1, 0, 1):obj())
    world:teleport("Guard", 3, 4)
    folder:write("a.obj", yard_with_a_block():floor(-7, 0, 0, 80, 0):marker("Guard", 1, 0, 1):obj())
    assert(world:reload())
    assert.same({ 10, 4 }, { world:inspect("Guard").x, world:inspect("Guard").y })
  end)

  it("may name no buffer outside its folder", function()
    local folder = support.folder { ["a.bin"] = select(2, yard():gltf()) }
    local outside = { "../a.bin", "%2e%2e/a.bin", "x/../../a.bin", "..\\a.bin" }
    table.insert(outside, folder.path .. "/a.bin")
    table.insert(outside, "file://" .. folder.path .. "/a.bin")
    for _, uri in ipairs(outside) do
      local path = folder:write("maps/a.gltf", (with_buffer(yard(), uri)))
      editors.assert_says(select(2, pcall(skulk.world, path)), "a.gltf:1:", "fetches nothing")
    end
  end)

  it("is refused, with the cause, if it has no floor or is too large", function()
    local says = editors.assert_says
    says(refusal(models.new():sheet(0, 0, 8, 0, 0, 3):obj()), "there is no floor", "up = ")
    says(refusal("# nothing\n"), "there is no floor")
    says(refusal(yard(50000):box(0, 0, 9, 9, 0, 9):obj()), "50000 by 50000 m", "limit", "scale")
    says(refusal(yard():box(0, 0, 1, 1, 0, 400):obj()), "400 m tall", "limit is 300")
    local fan = "f" .. (" 1 2 3"):rep(1400000)
    says(refusal(yard():obj() .. fan), "more triangles than the limit of 4000000")
    says(refusal(yard(1e30):obj()), "a.obj:1:", "limit is 1000000 m")
    local tower = yard(2):box(0, 0, 0.1, 0.1, 0, 2)
    for floor = 1, 16 do
      tower:floor(0, 0, 2, 2, 3 * floor)
    end
    says(refusal(tower:obj()), "more storeys than the limit of 16")
  end)

  it("is refused, with the line, if its OBJ is unsound", function()
    local says, CORNERS = editors.assert_says, "v 0 0 0\nv 0 0 9\nv 9 0 0\n"
    says(refusal(CORNERS .. "v 1 nan 1\nf 1 2 3\n"), "a.obj:4:", "NaN")
    says(refusal(CORNERS .. "v 1,5 0 1\nf 1 2 3\n"), "a.obj:4:", '"1,5"')
    says(refusal(CORNERS .. "v 1 0\nf 1 2 3\n"), "a.obj:4:", "fewer")
    says(refusal(CORNERS .. "f 1 2 3\nf 1 2 3 7\n"), "a.obj:5:", "no vertex 7")
    says(refusal(CORNERS .. "f -1 -2 -4\n"), "a.obj:4:", 'no vertex "-4"')
  end)

  it("is refused, with the cause, if its glTF is compressed or unsound", function()
    local says = editors.assert_says
    says(changed(function(d) d.extensionsRequired = { "KHR_draco_mesh_compression" } end), "Draco")
    says(changed(function(d) d.extensionsRequired = { "EXT_meshopt_compression" } end), "meshopt")
    says(changed(function(_, b) return ("<f"):pack(0 / 0) .. b:sub(5) end), '"Level"', "NaN")
    says(changed(function(d) d.accessors[1].count = 5000 end), "accessor 0", "past its buffer")
    says(changed(function(d) d.accessors[1].count = 3 end), "accessor 1", "refers to a vertex")
    says(
      changed(function(d)
        d.scenes, d.nodes[1].children = { { nodes = { 0 } } }, { 0 }
      end),
      "node 0",
      "used twice"
    )
    says(refusal({ ["a.glb"] = models.glb(yard():gltf()):sub(1, -9) }, "a.glb"), "cut short")
    says(refusal({ ["a.glb"] = "version 1\n" }, "a.glb"), "not binary glTF")
  end)
end)
