-- The manual's tutorial and examples, as they are written there.
local skulk = require "skulk"
local support = require "support"

local function example(name, options)
  local folder = "docs/examples/" .. name
  return skulk.world(folder .. "/level.lua", { scripts = folder, params = options })
end

local function kinds_of(events, kind)
  local found = {}
  for _, event in ipairs(events) do
    if event.kind == kind then found[#found + 1] = event.agent .. " " .. event.detail end
  end
  return found
end

describe("the tutorial", function()
  ---The reader's scripts on reaching a heading, and the world of the tutorial's level.
  local function follow_to(heading)
    local manual <close> = assert(io.open "docs/designer/tutorial.md")
    local text = assert(manual:read("a"):match("^(.-)\n## " .. heading))
    local files = {}
    for path, code in text:gmatch "```lua\n%-%- mine/(%S+)\n(.-)```" do
      files[path] = code
    end
    local added = text:match "```lua\n(  commit.-)```"
    if added then
      files["skills/howl.lua"] = files["skills/howl.lua"]:gsub("  linger.-\n", "%0" .. added)
    end
    local level = assert(load(files["level.lua"]))()
    files["level.lua"] = nil
    return files, support.world(level, files, { params = { damage = 0 } })
  end

  local function reaches(world, seconds, state)
    return support.run_until(
      world,
      seconds,
      function() return world:inspect("howler").state == state end
    )
  end

  local function confront(world)
    local howler = world:inspect "howler"
    local angle = math.rad(howler.facing)
    world:teleport("player", howler.x + 0.8 * math.cos(angle), howler.y + 0.8 * math.sin(angle))
  end

  it("makes, in under 40 lines, an enemy that howls for others and runs", function()
    local files, world = follow_to "4"
    local lines = 0
    for _, code in pairs(files) do
      lines = lines + select(2, code:gsub("\n", ""))
    end
    assert.is_true(lines < 40, lines)
    confront(world)
    assert.truthy(reaches(world, 5, "flee"))
    assert.equal("infected/search", world:inspect("runner").skill)
    assert.truthy(reaches(world, 8, "cower"))
    assert.is_true(support.distance(world:inspect "howler", world:inspect "player") > 8)
    support.assert_clean(world)
  end)

  it("makes it bolt when it is found, after a rest", function()
    local _, world = follow_to "5"
    world:remove "runner"
    confront(world)
    assert.truthy(reaches(world, 12, "cower"))
    world:run(1)
    confront(world)
    assert.is_true(not reaches(world, 1.2, "flee"))
    assert.truthy(reaches(world, 2, "flee"))
    world:run(0.5)
    assert.is_false(world:inspect("howler").crouching)
    support.assert_clean(world)
  end)

  it("makes it howl and set off before it will lash out", function()
    local _, world = follow_to "6"
    world:remove "runner"
    confront(world)
    assert.truthy(reaches(world, 5, "howl"))
    assert.is_true(not reaches(world, 2.5, "strike"))
    assert.truthy(reaches(world, 8, "cower"))
    world:run(0.5)
    confront(world)
    assert.truthy(reaches(world, 1.5, "strike"))
    support.assert_clean(world)
  end)
end)

describe("the example", function()
  it("alarm: one lookout runs for it, and the reserve joins the fight", function()
    local world = example("alarm", { damage = 0 })
    assert.truthy(
      support.run_until(
        world,
        5,
        function() return world:inspect("near").skill == "raise_alarm" end
      )
    )
    assert.equal(1, support.count_in_skill(world, "raise_alarm"))
    assert.is_nil(world:inspect "first")
    world:run(8)
    assert.equal("player", world:inspect("first").target)
    assert.equal(0, support.count_in_skill(world, "raise_alarm"))
    support.assert_clean(world)
  end)

  it("alarm: another goes if the runner is killed", function()
    local world = example("alarm", { damage = 1 })
    support.run_until(world, 5, function() return world:inspect("near").skill == "raise_alarm" end)
    world:damage("near", 1000)
    world:run(1)
    assert.equal("raise_alarm", world:inspect("far").skill)
  end)

  it("chat: two take turns to speak, and one misses the other only if it stays away", function()
    local world = example "chat"
    world:remove "player"
    world:run(9)
    assert.same({ "sitter small_talk", "walker reply" }, kinds_of(world:events(), "bark_ended"))
    world:run(81)
    assert.same({}, kinds_of(world:events(), "interest"))
    assert.truthy(
      support.run_until(world, 60, function() return world:inspect("walker").x > 19 end)
    )
    world:damage("walker", 1000)
    assert.truthy(
      support.run_until(
        world,
        45,
        function() return world:inspect("sitter").skill == "investigate" end
      )
    )
    assert.equal("absence", world:inspect("sitter").interest.kind)
    support.assert_clean(world)
  end)

  it("sniper: spares one who keeps behind a wall, and gives warning to one who does not", function()
    local world = example "sniper"
    world:run(5)
    assert.equal("stand", world:inspect("sniper").skill)
    world:teleport("player", 16.5, 2.5)
    local shot = support.run_until(
      world,
      8,
      function() return world:inspect("player").health < 100 end
    )
    assert.near(2.7, shot, 0.4)
    support.assert_clean(world)
  end)

  it("camera: pans, and brings a guard who has seen nothing", function()
    local world = example("camera", { damage = 0 })
    world:run(4)
    assert.near(140, world:inspect("camera").facing, 1)
    world:teleport("player", 8.5, 7.5)
    assert.truthy(support.run_until(world, 10, function() return world:inspect("guard").target end))
    assert.equal(0, world:inspect("guard").awareness)
    assert.truthy(
      support.run_until(world, 20, function() return world:inspect("guard").awareness == 1 end)
    )
    support.assert_clean(world)
  end)

  it("armour: shots at his front only anger him, and shots at his back kill him", function()
    local world = example "armour"
    local function shoot(rounds)
      local hits = 0
      support.run_until(world, 6, function()
        local foe = world:inspect "juggernaut"
        world:input("player", { aim_x = foe.x, aim_y = foe.y, aim = true, fire = true })
        for _, hit in ipairs(support.events(world, "hit")) do
          if hit.agent == "juggernaut" then hits = hits + 1 end
        end
        return hits == rounds
      end)
      assert.equal(rounds, hits)
    end
    world:teleport("player", 9.5, 6.5)
    shoot(3)
    local foe = world:inspect "juggernaut"
    assert.same({ 100, "player" }, { foe.health, foe.target })
    world:console 'local j = level:agent "juggernaut" j:afflict(j, "stunned", 0)'
    world:teleport("player", foe.x + 3, foe.y, 180)
    shoot(3)
    assert.equal(0, world:inspect("juggernaut").health)
    support.assert_clean(world)
  end)

  it("wave: starts when the player enters, and ends when the last is dead", function()
    local world = example "wave"
    world:run(2)
    assert.equal(1, #world:agents())
    world:teleport("player", 12.5, 5.5)
    for _, chasing in ipairs { 2, 1 } do
      world:run(1)
      assert.is_nil(world:find_path(12.5, 5.5, 3.5, 5.5))
      assert.equal(chasing, support.count_in_skill(world, "chase"))
      for _, agent in ipairs(world:agents()) do
        if agent.faction == "infected" then world:damage(agent.name, 1000) end
      end
    end
    world:run(1)
    assert.equal("survived", world:outcome())
    assert.truthy(world:find_path(12.5, 5.5, 3.5, 5.5))
    support.assert_clean(world)
  end)

  it("co-op: each player has its own input and its own enemy, and both must leave", function()
    local world = example("co-op", { damage = 0 })
    world:teleport("one", 19.5, 2)
    world:teleport("two", 19.5, 12)
    world:run(3)
    assert.same({ "one", "two" }, { world:inspect("north").target, world:inspect("south").target })
    world:input("one", { move_x = 1 })
    world:run(2.6)
    world:input("one", {})
    assert.is_nil(world:find_path(26, 6.5, 33, 6.5))
    world:input("two", { move_x = 1 })
    world:run(3)
    assert.truthy(world:find_path(26, 6.5, 33, 6.5))
    world:teleport("one", 33.5, 3.5)
    world:run(0.5)
    assert.is_nil(world:outcome())
    world:teleport("two", 33.5, 9.5)
    world:run(0.5)
    assert.equal("escaped", world:outcome())
    assert.same({}, world:errors())
  end)
end)
