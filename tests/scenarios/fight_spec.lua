local arenas = require "arenas"
local firefight = require "firefight"
local support = require "support"

local HARMLESS = { damage = 0, ["flush_out.most"] = 0 }
local FAIR = { damage = 0, ["flush_out.most"] = 0, ["gun_combat.knows_if_left"] = 0 }

-- The player is at (28.5, 12.5), and the hunters face it from 14 m.
local function yard(count, marks, setup)
  setup = setup or {}
  local spawns = { { archetype = "player", name = "player", x = 28.5, y = 12.5, facing = 180 } }
  for i = 1, count do
    local y = 12.5 + 2 * (i - (count + 1) // 2)
    spawns[i + 1] =
      { archetype = "hunter", name = "h" .. i, x = 14.5, y = y, facing = 0, weapon = setup.weapon }
  end
  local level = { map = support.room(60, 30, marks), spawns = spawns, items = setup.items }
  return (support.world(level, setup.files, { params = setup.params, seed = setup.seed }))
end

local COVER = { { "=", 16, 10, 1, 5 }, { "=", 27, 11, 1, 3 } }
local BACK_ROOM = { { "#", 1, 22, 58, 1 } }

local function wait_for(world, name, key, value, seconds)
  return support.run_until(world, seconds, function() return world:inspect(name)[key] == value end)
end

local function keep_down(world) world:input("player", { crouch = true }) end

local function barks(world)
  local said = {}
  for _, event in ipairs(support.events(world, "bark")) do
    said[event.detail] = true
  end
  return said
end

describe("hunters who lose their target", function()
  it("hold their ground for ten seconds, then send one to check, then all search", function()
    local world = yard(3, BACK_ROOM, { params = FAIR })
    world:set_param("advance.pause", 600)
    world:set_param("combat_sense.flank_chance", 0)
    world:set_param("combat_sense.lair_time", 600)
    world:run(3)
    world:teleport("player", 3.5, 28.5)
    local checking = support.run_until(
      world,
      12,
      function() return support.count_in_skill(world, "advance") > 0 end
    )
    assert.is_near(10.3, checking, 0.5)
    world:run(0.5)
    assert.equal(1, support.count_in_skill(world, "advance"))
    assert.equal(2, support.count_in_skill(world, "gun_combat"))
    assert.truthy(
      support.run_until(
        world,
        8,
        function() return support.count_in_skill(world, "search") == 3 end
      )
    )
    local said = barks(world)
    assert.is_true(said.spotted and said.lost_him and said.gone)
    support.assert_clean(world)
  end)

  it("converge at once on the old place if it has left, and learn nothing more", function()
    local world = yard(3, BACK_ROOM, { params = { damage = 0, ["combat_sense.flank_chance"] = 0 } })
    world:run(3)
    world:teleport("player", 3.5, 28.5)
    assert.truthy(wait_for(world, "h1", "state", "converge", 2.5))
    assert.truthy(wait_for(world, "h1", "skill", "search", 7))
    for _, name in ipairs { "h1", "h2", "h3" } do
      assert.is_true(support.distance(world:inspect(name), { x = 28.5, y = 12.5 }) < 8)
    end
  end)

  it("do not converge on one who has moved less than five metres", function()
    local world = yard(3, { { "#", 30, 9, 1, 8 } }, { params = HARMLESS })
    world:run(3)
    world:teleport("player", 31.5, 12.5)
    assert.is_nil(wait_for(world, "h1", "state", "converge", 4))
  end)
end)

describe("a hunter does not forget", function()
  local function time_to_notice(world)
    wait_for(world, "h1", "state", "wait", 5)
    world:run(1)
    world:spawn { archetype = "player", name = "second", x = 17.5, y = 12.5 }
    return wait_for(world, "h1", "awareness", 1, 3)
  end

  local function turns_its_head(world)
    return support.run_until(world, 12, function()
      local gaze = world:inspect("h1").gaze
      return gaze > 60 and gaze < 300
    end)
  end

  local CAUSES = {
    ["a wound"] = function(world) world:damage("h1", 5) end,
    ["a body"] = function(world)
      world:spawn { archetype = "hunter", name = "dead", x = 18.5, y = 12.5 }
      world:damage("dead", 1000)
    end,
    ["a fight"] = function(world)
      world:spawn { archetype = "player", name = "passer", x = 20.5, y = 12.5 }
      world:run(3)
      world:remove "passer"
    end,
  }

  for cause, happen in pairs(CAUSES) do
    it(cause .. ": it looks about and notices sooner, for good", function()
      local calm, shaken = yard(1), yard(1)
      calm:remove "player"
      shaken:remove "player"
      happen(shaken)
      shaken:run(200)
      assert.equal("stand", shaken:inspect("h1").skill)
      assert.is_nil(turns_its_head(calm))
      assert.truthy(turns_its_head(shaken))
      assert.is_true(time_to_notice(shaken) < 0.85 * time_to_notice(calm))
    end)
  end
end)

describe("a hunter in cover", function()
  local function dug_in(count)
    local world = yard(count, COVER, { params = FAIR })
    for param, value in pairs { open_time = 600, flank_chance = 0, lair_time = 600 } do
      world:set_param("combat_sense." .. param, value)
    end
    world:set_param("advance.pause", 600)
    assert.truthy(wait_for(world, "h1", "state", "in_cover", 8))
    return world
  end

  it("ducks and peeks by turns, while one of the squad stays up", function()
    local world, rises, down, nobody_up = dug_in(3), 0, {}, 0
    world:run(2)
    for _ = 1, 120 do
      world:run(0.1)
      local up = false
      for _, name in ipairs { "h1", "h2", "h3" } do
        local crouching = world:inspect(name).crouching
        rises = rises + (down[name] and not crouching and 1 or 0)
        down[name], up = crouching, up or not crouching
      end
      nobody_up = nobody_up + (up and 0 or 1)
    end
    assert.is_true(rises >= 4, rises)
    assert.is_true(nobody_up <= 12, nobody_up)
    support.assert_clean(world)
  end)

  local function since_choice(world) return world:inspect("h1").timers.choice.since end

  it("looks for a better post every twenty seconds", function()
    local world = dug_in(1)
    world:step(1)
    local function has_chosen() return since_choice(world) == 0 end
    assert.is_near(20, support.run_until(world, 30, has_chosen), 0.2)
  end)

  it("thinks again at once when it is hit there", function()
    local world = dug_in(1)
    world:run(1)
    world:damage("h1", 5, "player")
    world:run(0.7)
    assert.is_true(since_choice(world) < 0.3)
  end)

  it("leaves a post that no longer protects it", function()
    local world = dug_in(1)
    local post = world:inspect("h1").post
    world:teleport("player", post.x - 8, post.y)
    world:input("player", { aim = true, fire = true, aim_x = post.x, aim_y = post.y + 1.5 })
    world:run(1)
    world:input("player", { aim = true, fire = true, aim_x = post.x, aim_y = post.y + 1.5 })
    world:run(4)
    assert.is_true(world:inspect("h1").x > 17)
    support.assert_clean(world)
  end)
end)

describe("a squad", function()
  local courtyard = arenas.load "levels/courtyard.lua"

  it("wants to flank about two times in three", function()
    local world, keen, TRIALS = yard(0), 0, 300
    world:set_param("damage", 0)
    for trial = 1, TRIALS do
      local name = world:spawn { archetype = "hunter", name = "h" .. trial, x = 24.5, y = 12.5 }
      assert.truthy(wait_for(world, name, "skill", "gun_combat", 5))
      keen = keen + (world:inspect(name).memory.fight.wants_flank and 1 or 0)
      world:remove(name)
    end
    assert.is_near(0.65, keen / TRIALS, 0.1) -- 3.6 standard deviations
  end)

  it("kills one who stands in the open, with nobody firing through an ally #repetitive", function()
    assert.is_true(support.usually(function(seed)
      local world <close>, tally = firefight.start(courtyard, seed, {}), firefight.tally()
      local killed = firefight.referee(world, 10, tally, function(_, it) return not it.alive end)
      assert.same({ 0, 0, {} }, { tally.through_ally, tally.crossed_fire, tally.faults })
      return killed
    end))
  end)

  it("flanks one who keeps to cover, without crossing the combat vector #repetitive", function()
    assert.is_true(support.usually(function(seed)
      local options, tally = { covered = true, params = HARMLESS }, firefight.tally()
      local world <close>, facing = firefight.start(courtyard, seed, options)
      local flanked = firefight.referee(world, 30, tally, firefight.camper(world, facing))
      assert.same({ 0, {} }, { tally.crossed_vector, tally.faults })
      return flanked and tally.flank_steps > 0
    end))
  end)

  it("goes on to the same hash from a save, and holds nothing after a reload", function()
    local world <close> = firefight.start(courtyard, 1, { hunters = 4, params = HARMLESS })
    firefight.referee(world, 6, firefight.tally(), firefight.skirmisher(world))
    assert.is_true(firefight.survives_restore(world, 3))
    firefight.reload_without_flanking(world)
    assert.is_true(firefight.ends_with_nothing_held(world))
  end)
end)

describe("a hunter's gun", function()
  local SMALL = { ["weapons.lua"] = "return { pistol = { magazine = 2, spare = 2 } }" }

  it("is reloaded, runs dry and is dropped; then it closes to strike", function()
    local world = yard(1, nil, { files = SMALL, params = HARMLESS })
    assert.truthy(wait_for(world, "h1", "skill", "melee", 15))
    assert.equal(4, #support.events(world, "shot"))
    assert.is_nil(world:inspect("h1").weapon)
    assert.truthy(wait_for(world, "h1", "state", "strike", 6))
  end)

  it("is fetched, by one hunter, if it lies nearer than the enemy", function()
    local items = { { kind = "rifle", x = 11.5, y = 13.5 } }
    local world = yard(2, nil, { weapon = false, items = items, params = HARMLESS })
    world:run(5)
    local skills = { world:inspect("h1").skill, world:inspect("h2").skill }
    table.sort(skills)
    assert.same({ "gun_combat", "melee" }, skills)
    support.assert_clean(world)
  end)
end)

describe("a hunter looks after itself:", function()
  it("badly hurt, it hides", function()
    local world = yard(1, { { "#", 11, 15, 3, 3 } })
    world:run(2.5)
    world:damage("h1", 70, "player")
    assert.truthy(wait_for(world, "h1", "state", "lie_low", 4))
    local it = world:inspect "h1"
    assert.is_false(world:can_see(it.x, it.y, 28.5, 12.5))
  end)

  it("left alone by a death, it may run", function()
    local world = yard(2, nil, { params = { ["combat_sense.panic_chance"] = 1 } })
    world:run(3)
    local before = support.distance(world:inspect "h1", world:inspect "player")
    world:damage("h2", 1000, "player")
    assert.truthy(wait_for(world, "h1", "skill", "panic", 1))
    world:run(3)
    assert.is_true(support.distance(world:inspect "h1", world:inspect "player") > before + 4)
  end)
end)

describe("with nothing better to do, a hunter", function()
  it("fights in the open where there is no cover, and says why", function()
    local world = yard(1, nil, { params = HARMLESS })
    assert.truthy(wait_for(world, "h1", "state", "in_the_open", 4))
    assert.matches("there is no cover within", world:inspect("h1").self.no_cover)
  end)

  it("keeps shooting when nobody can flank, and says why", function()
    local walls = { { "#", 1, 1, 60, 10 }, { "#", 1, 14, 60, 10 }, { "=", 27, 11, 1, 2 } }
    local world = yard(2, walls, { params = FAIR })
    world:teleport("h2", 12.5, 11.5, 0)
    world:set_param("combat_sense.flank_chance", 1)
    world:watch "h1"
    world:run(2.2)
    keep_down(world)
    world:run(3)
    assert.equal(2, support.count_in_skill(world, "gun_combat"))
    assert.matches("flanker", world:inspect("h1").reasons.flank)
    support.assert_clean(world)
  end)

  local MOAT = { { "o", 24, 1, 1, 30 } }

  it("shoots at a target that it cannot reach", function()
    local world = yard(1, MOAT)
    assert.truthy(wait_for(world, "player", "alive", false, 20))
    support.assert_clean(world)
  end)

  it("hides from one, if it has no gun, and says why", function()
    local world = yard(1, { MOAT[1], { "#", 11, 15, 3, 3 } }, { weapon = false })
    world:watch "h1"
    assert.truthy(wait_for(world, "h1", "state", "lie_low", 8))
    assert.is_true(barks(world).unreachable)
    world:run(60)
    support.assert_clean(world)
  end)
end)
