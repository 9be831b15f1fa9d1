-- The manual's second tutorial, as it is written there.
local heist = require "heist"
local skulk = require "skulk"
local support = require "support"

---The reader's world on reaching a heading.
local function follow_to(heading, options)
  local manual <close> = assert(io.open "docs/designer/heist.md")
  local text = assert(manual:read("a"):match("^(.-)\n## " .. heading))
  local files = {}
  for path, code in text:gmatch "```lua\n%-%- job/(%S+)\n(.-)```" do
    files[path] = code
  end
  local level = assert(load(files["level.lua"]))()
  files["level.lua"] = nil
  for keys in text:gmatch "```lua\n%-%- in job/level.lua\n(.-)```" do
    for key, value in pairs(assert(load("return {" .. keys .. "}"))()) do
      level[key] = value
    end
  end
  level.spawns[1].archetype = text:match "archetype from `thief` to `(%a+)`" or "thief"
  options = options or {}
  options.scripts = support.folder(files).path
  local world = skulk.world(level, options)
  if not options.bot then world:input("player", {}) end
  assert.same({}, world:warnings())
  return world
end

describe("the heist tutorial", function()
  it("makes a guard who warns, and then fires", function()
    local world = follow_to "2"
    heist.walk(world, 11.5, 3.5)
    assert.truthy(heist.until_skill(world, "guard", "challenge", 8))
    assert.truthy(
      support.run_until(world, 15, function() return world:inspect("player").health < 100 end)
    )
  end)

  it("makes a mission, and a uniform that gets the thief to the idol", function()
    local world = follow_to "3"
    for _, at in ipairs { { 2.5, 8.5 }, { 7.5, 3.5 }, { 10.5, 3.5 }, { 12, 1.5 }, { 20, 1.5 } } do
      heist.walk(world, table.unpack(at))
    end
    assert.is_nil(heist.until_skill(world, "guard", "challenge", 10))
    world:teleport("player", 30.5, 3.5)
    world:run(0.5)
    assert.equal("Get back to the street", world:objective())
  end)

  it("makes a lock whose key is on a guard, who can be put in a cupboard", function()
    local world = follow_to "4"
    world:run(2)
    world:teleport("player", 24.5, 3.5)
    assert.equal("false", world:console("agent:can_reach { x = 30.5, y = 3.5 }", "player"))
    heist.knock_out(world, "guard")
    heist.press(world, "use")
    heist.press(world, "carry")
    heist.walk(world, 24, 4.8)
    heist.press(world, "use")
    assert.is_true(world:inspect("guard").hidden)
    for _, at in ipairs {
      { 24.5, 3.5 },
      { 30.5, 3.5 },
      { 24.5, 3.5 },
      { 22, 4.7 },
      { 10.5, 4.5 },
      { 9.5, 3.5 },
      { 6, 3.5 },
    } do
      heist.walk(world, table.unpack(at))
    end
    assert.equal("escaped", world:outcome())
  end)

  it("makes a switch that lures the guard out", function()
    local world = follow_to "5"
    heist.walk(world, 7, 6.5)
    heist.press(world, "use")
    heist.walk(world, 1.5, 9)
    assert.equal(0.1, world:light(13.5, 4.5))
    assert.truthy(support.run_until(world, 60, function() return world:light(13.5, 4.5) == 1 end))
    assert.is_true(world:inspect("guard").x < 8)
    support.assert_clean(world)
  end)

  it("makes a whistle that draws the guard", function()
    local world = follow_to "6"
    heist.walk(world, 7.5, 3.5)
    world:teleport("guard", 11.5, 3.5, 0)
    heist.press(world, "whistle")
    assert.truthy(heist.until_skill(world, "guard", "investigate", 2))
  end)

  it("makes a level that the sneaking bot can win #repetitive", function()
    assert.is_true(support.usually(function(seed)
      local world <close> = follow_to("6", { seed = seed, bot = "sneak" })
      support.run_until(world, 240, function() return world:outcome() end)
      assert.same({}, world:errors())
      return world:outcome() == "escaped"
    end))
  end)
end)
