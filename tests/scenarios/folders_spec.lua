-- Folders of scripts, laid over the stock one and each other.
local skulk = require "skulk"
local support = require "support"

local function world_over(...)
  local folders, paths = {}, {}
  for i, files in ipairs { ... } do
    folders[i] = support.folder(files)
    paths[i] = folders[i].path
  end
  local spawns = { { archetype = "hunter", name = "a", x = 2.5, y = 2.5 } }
  return skulk.world({ map = support.room(14, 6), spawns = spawns }, { scripts = paths }), folders
end

local function pistol(keys)
  local text = ("return { pistol = { %s } }"):format(keys)
  return { ["weapons.lua"] = text }
end

local function gun_in(world)
  local gun = world:inspect("a").weapon
  return { gun.magazine, gun.spare, gun.range }
end

describe("a table at the top of a folder", function()
  local STOCK = gun_in(world_over {})

  it("changes nothing if it is empty", function()
    local files = {}
    local list <close> = assert(io.popen "cd scripts && ls *.lua")
    for name in list:lines() do
      files[name] = "return {}"
    end
    local function events(world)
      world:spawn { archetype = "player", x = 9.5, y = 2.5 }
      world:run(5)
      return world:events()
    end
    assert.truthy(files["roles.lua"])
    assert.same(events(world_over {}), events(world_over(files)))
  end)

  it("adds its entries to the stock ones", function()
    local world = world_over { ["roles.lua"] = "return { cook = { cap = 1 } }" }
    world:noise("brick", 12.5, 2.5)
    world:run(1)
    assert.same({ "investigator" }, world:inspect("a").roles)
  end)

  it("changes only the keys that it has, and the last folder wins", function()
    local world = world_over(pistol "magazine = 2, spare = 3", {}, pistol "magazine = 5")
    assert.same({ 5, 3, STOCK[3] }, gun_in(world))
  end)

  it("is merged again by a reload, even beneath another, or once it has gone", function()
    local world, folders = world_over(pistol "range = 7", pistol "magazine = 5")
    folders[1]:write("weapons.lua", pistol("range = 9")["weapons.lua"])
    assert.is_true(world:reload())
    assert.same({ 5, STOCK[2], 9 }, gun_in(world))
    folders[1]:remove "weapons.lua"
    assert.is_true(world:reload())
    assert.same({ 5, STOCK[2], STOCK[3] }, gun_in(world))
  end)

  it("takes away an entry that it sets to false", function()
    local world = world_over { ["sounds.lua"] = "return { generator = false }" }
    assert.error_matches(function() world:noise("generator", 2, 2) end, 'no sound "generator"')
    world:noise("brick", 2, 2)
  end)

  it("is blamed for its own mistakes", function()
    local function wrong(...)
      local made, message = pcall(world_over, ...)
      assert.is_false(made)
      return message
    end
    assert.matches('^[^(]*weapons.lua:1: .*"rnage"', wrong(pistol "rnage = 1"))
    assert.matches('%(beneath%) weapons.lua:1: .*"rnage"', wrong(pistol "rnage = 1", pistol ""))
  end)
end)

describe("a file in a subfolder", function()
  it("replaces the stock one whole", function()
    local world = world_over { ["archetypes/hunter.lua"] = 'return { skills = { "stand" } }' }
    assert.is_nil(world:inspect("a").weapon)
  end)
end)
