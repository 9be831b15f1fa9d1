-- The numbers of archetypes and weapons are params.
local skulk = require "skulk"
local support = require "support"

local FILES = {
  ["archetypes/watcher.lua"] = [[return { faction = "hunters", skills = { "idle" }, weapon = "pistol",
    senses = { moods = { wary = { notice = 0.7 } } } }]],
  ["archetypes/player.lua"] = [[return { faction = "survivors", playable = true, skills = { "idle" } }]],
}

local function with(base, more)
  local all = {}
  for _, each in ipairs { base, more or {} } do
    for key, value in pairs(each) do
      all[key] = value
    end
  end
  return all
end

-- Two watchers look along a hall, at a player who is `distance` metres from the first.
local function hall(distance, params)
  return {
    map = support.room(50, 30),
    spawns = {
      { archetype = "watcher", name = "a", x = 2.5, y = 15.5, facing = 0, params = params },
      { archetype = "watcher", name = "b", x = 2.5, y = 16.3, facing = 0 },
      { archetype = "player", x = 2.5 + distance, y = 15.5 },
    },
  }
end

local function open(level, files, options) return support.world(level, with(FILES, files), options) end

local function sees(world, who)
  world:run(0.3)
  return world:console('return agent:can_see(level:agent "player")', who) == "true"
end

local function sight(params) return { senses = { sight = params } } end

setup(support.leave_out_the_cast)
teardown(support.bring_back_the_cast)

describe("the range of sight", function()
  for how, case in pairs {
    ["for all"] = { function(world) world:set_param("senses.sight.range", 10) end, b = false },
    ["for one"] = { function(world) world:set_param("senses.sight.range", 10, "a") end, b = true },
    ["for an archetype"] = {
      function(world) world:set_param("watcher:senses.sight.range", 10) end,
      b = false,
    },
    ["for one by its name"] = {
      function(world) world:set_param("a:senses.sight.range", 10) end,
      b = true,
    },
    ["by the level's script"] = {
      function(world) world:console 'level:set_param("senses.sight.range", 10, level:agent "a")' end,
      b = true,
    },
    ["in tuning.lua"] = {
      function(world, folder)
        folder:write("tuning.lua", "return { watcher = { senses = { sight = { range = 10 } } } }")
        assert.is_true(world:reload())
      end,
      b = false,
    },
  } do
    it("is set " .. how .. ", and lasts through a save, a reload and a rewind", function()
      local world <close>, folder = open(hall(12))
      assert.is_true(sees(world, "a"))
      case[1](world, folder)
      assert.same({ false, case.b }, { sees(world, "a"), sees(world, "b") })
      assert.is_true(support.survives_restore(world, 1, folder.path))

      folder:write("lib/new.lua", "return {}")
      assert.is_true(world:reload())
      world:run(3)
      local tick, hash = world:tick(), world:hash()
      world:seek(15)
      assert.is_true(world:inspect("a").awareness > 0)
      world:seek(tick)
      assert.equal(hash, world:hash())
      assert.same({ false, case.b }, { sees(world, "a"), sees(world, "b") })
      support.assert_clean(world)
    end)
  end

  it("ends just where it is told to, short of the cone's last point or past it", function()
    for _, range in ipairs { 10, 30 } do
      for offset, wanted in pairs { [-0.1] = true, [0.1] = false } do
        local world <close> = open(hall(range + offset, sight { range = range }))
        assert.equal(wanted, sees(world, "a"))
      end
    end
  end)

  it(
    "goes by the agent's own, then everybody's, the spawn's, tuning.lua and the archetype",
    function()
      local function reach(world)
        for distance = 4, 20, 2 do
          world:teleport("player", 2.5 + distance + 1, 15.5)
          if not sees(world, "a") then return distance end
        end
      end
      local files = {
        ["archetypes/watcher.lua"] = [[return { faction = "hunters", skills = { "idle" },
        params = { senses = { sight = { range = 6 } } },
        difficulty = { hard = { params = { senses = { sight = { range = 16 } } } } } }]],
      }
      assert.equal(6, reach(open(hall(3), files)))
      assert.equal(16, reach(open(hall(3), files, { difficulty = "hard" })))
      files["tuning.lua"] = "return { watcher = { senses = { sight = { range = 8 } } } }"
      assert.equal(8, reach(open(hall(3), files)))
      local world <close> = open(hall(3, sight { range = 10 }), files)
      assert.equal(10, reach(world))
      world:set_param("senses.sight.range", 14, "a")
      world:set_param("senses.sight.range", 12)
      assert.equal(14, reach(world))
      world:remove "a"
      world:spawn(hall(3, sight { range = 10 }).spawns[1])
      assert.equal(12, reach(world))
    end
  )
end)

describe("a curve", function()
  local function sees_at(params, distance, degrees)
    local world <close> = open(hall(3, sight(params)))
    local angle = math.rad(degrees)
    world:teleport("player", 2.5 + distance * math.cos(angle), 15.5 - distance * math.sin(angle))
    return sees(world, "a")
  end

  local function edge_is(params, distance, degrees)
    assert.same(
      { true, false },
      { sees_at(params, distance, degrees - 1), sees_at(params, distance, degrees + 1) }
    )
  end

  it("is made level by one number, and a cone still ends where it did", function()
    edge_is({ angle = 60 }, 4, 30)
    edge_is({ angle = 60 }, 19, 30)
    assert.is_false(sees_at({ angle = 60 }, 21, 0))
  end)

  it("keeps its shape as it is scaled or stretched", function()
    edge_is({}, 9, 45)
    edge_is({ angle_scale = 0.5 }, 9, 22.5)
    edge_is({ angle_scale = 1.5 }, 9, 67.5)
    edge_is({ angle_stretch = 2 }, 18, 45)
    assert.is_true(sees_at({ angle_stretch = 2 }, 39, 0))
  end)

  it("can be given new points", function()
    edge_is({ angle = { { 2, 100 }, { 12, 20 } } }, 7, 30)
    assert.is_false(sees_at({ angle = { { 2, 100 }, { 12, 20 } } }, 13, 0))
  end)

  it("of the time to notice takes as long as it says", function()
    local function time_to_notice(params)
      local world <close> = open(hall(10, sight(params)))
      return support.run_until(world, 9, function() return world:inspect("a").awareness >= 1 end)
    end
    assert.near(4, time_to_notice { notice_time = 4 }, 0.15)
    assert.near(2 * 1.45, time_to_notice { notice_time_scale = 2 }, 0.15)
  end)
end)

describe("setting a number", function()
  it("keeps the share of health that an agent has, and a spawn starts with it all", function()
    local world <close> = open(hall(30, { body = { health = 40 } }))
    world:damage("b", 25)
    world:set_param("body.health", 200, "b")
    assert.same({ 40, 150 }, { world:inspect("a").health, world:inspect("b").health })
  end)

  it("of a weapon tunes it in those hands alone, and a full magazine stays full", function()
    local shoot = [[return { update = function(_, agent)
      agent:aim(agent.memory.at)
      if not agent.memory.fired then agent.memory.fired = agent:fire() end
    end }]]
    local world <close> = open(hall(3), {
      ["skills/shoot.lua"] = shoot:gsub(
        "return {",
        "return { can_run = function(_, agent) return agent.memory.at ~= nil end,"
      ),
      ["archetypes/watcher.lua"] = [[return { faction = "hunters", skills = { "shoot", "idle" },
        weapon = "pistol", shooting = { accuracy = 1000, arc = 30 } }]],
    })
    world:set_param("weapons.pistol.damage", 7, "a")
    world:set_param("weapons.pistol.magazine", 20, "a")
    assert.equal("20", world:console("return agent:weapon().rounds", "a"))
    assert.equal("8", world:console("return agent:weapon().rounds", "b"))
    for _, case in ipairs { { "a", 93 }, { "b", 59 } } do
      world:console('agent.memory.at = level:agent("player"):place()', case[1])
      world:run(2)
      assert.equal(case[2], world:inspect("player").health)
      world:teleport(case[1], 2.5, 2.5) -- out of the other's way
    end
  end)

  it("leaves a truce made in play, and a hidden body, as they are", function()
    local world <close> = open(hall(12))
    world:console 'level:set_relation("hunters", "survivors", "neutral")'
    assert.equal("true", world:console("return agent:hide(agent:place(), 1)", "player"))
    world:set_param("body.radius", 0.35)
    assert.equal('"neutral"', world:console('return agent:relation(level:agent "player")', "a"))
    assert.is_false(sees(world, "a"))
  end)

  it("of hearing decides who hears a brick", function()
    local world <close> = open(hall(45))
    world:set_param("a:senses.hearing.factor", 0.3)
    world:noise("brick", 12.5, 15.9)
    world:run(0.5)
    local asked = "return agent:interest() ~= nil"
    assert.same({ "false", "true" }, { world:console(asked, "a"), (world:console(asked, "b")) })
  end)

  it("changes how often an agent thinks", function()
    local world <close> = open(hall(30), {
      ["skills/idle.lua"] = "return { update = function(_, a) a.memory.n = (a.memory.n or 0) + 1 end }",
    })
    world:set_param("think_rate", 2, "a")
    world:run(5)
    assert.near(10, tonumber(world:console("return agent.memory.n", "a")), 1)
    assert.near(50, tonumber(world:console("return agent.memory.n", "b")), 1)
  end)

  it("in the level's file reaches an agent that is there already", function()
    local text = [[return { map = %q, spawns = { { archetype = "player", x = 14.5, y = 1.5 },
      { archetype = "watcher", name = "a", x = 2.5, y = 1.5, %s } } }]]
    local folder = support.folder(FILES)
    local path = folder:write("hall.lua", text:format(support.room(20, 1), ""))
    local world <close> = skulk.world(path, { scripts = folder.path })
    for params, wanted in ipairs { false, true } do
      params = params == 1 and "params = { senses = { sight = { range = 5 } } }" or ""
      folder:write("hall.lua", text:format(support.room(20, 1), params))
      assert.is_true(world:reload())
      assert.equal(wanted, sees(world, "a"))
    end
  end)

  it("leaves a skill of the same name its own params", function()
    local world <close> = open(hall(12, { senses = { keen = 3, sight = { range = 5 } } }), {
      ["skills/senses.lua"] = "return { params = { keen = 1 } }",
      ["archetypes/watcher.lua"] = 'return { faction = "hunters", skills = { "senses" } }',
    })
    assert.is_false(sees(world, "a"))
    assert.equal("3", world:console("return self.params.keen", "a"))
    world:set_param("senses.keen", 4)
    assert.equal("4", world:console("return self.params.keen", "a"))
  end)

  it("that a reload takes away is passed over", function()
    local world <close>, folder = open(hall(12))
    world:set_param("senses.moods.wary.notice", 2)
    folder:write("archetypes/watcher.lua", 'return { faction = "hunters", skills = { "idle" } }')
    assert.is_true(world:reload())
    assert.is_true(support.survives_restore(world, 1, folder.path))
  end)
end)

describe("a mistake", function()
  for param, case in pairs {
    ["senses.sight.rnage"] = { 3, 'Did you mean "senses.sight.range"?' },
    ["senses.sihgt.range"] = { 3, 'Did you mean "senses.sight.range"?' },
    ["sense.sight.range"] = { 3, 'Did you mean "senses.sight.range"?' },
    ["sight.range"] = { 3, 'Did you mean "senses.sight.range"?' },
    ["weapon.pistol.damage"] = { 3, 'Did you mean "weapons.pistol.damage"?' },
    ["wacther:senses.sight.range"] = {
      3,
      'no archetype or agent "wacther". Did you mean "watcher"?',
    },
    ["senses.hearing"] = { 3, '"senses.hearing" has: factor, loud' },
    ["senses.sight.dark"] = { 3, '"senses.sight.dark" must be from 0 to 1, not 3' },
    ["senses.sight.range"] = { "far", "must be a number, not a string" },
    ["weapons.pistol.magazine"] = { 2.5, "must be a whole number" },
    ["steering.slow_angle"] = { 150, "must be less than its pivot_angle" },
  } do
    it("in " .. param .. " is explained, and changes nothing", function()
      local world <close> = open(hall(12))
      local hash = world:hash()
      assert.error_matches(function() world:set_param(param, case[1]) end, case[2], nil, true)
      assert.equal(hash, world:hash())
    end)
  end

  it("in tuning.lua or a spawn names its place", function()
    local world <close>, folder = open(hall(12))
    folder:write("tuning.lua", "return { watcher = { body = {\n helth = 3 } } }")
    local reloaded, message = world:reload()
    assert.is_false(reloaded)
    assert.matches(
      'tuning.lua:2: there is no param "body.helth". Did you mean "body.health"?',
      message,
      nil,
      true
    )
    assert.error_matches(function() open(hall(3, sight { dark = 2 })) end, "must be from 0 to 1")
    assert.error_matches(
      function() open(hall(3, { steering = { slow_angle = 150 } })) end,
      "pivot_angle"
    )
  end)
end)

describe("in the middle of a stock level's fight", function()
  setup(support.bring_back_the_cast)
  teardown(support.leave_out_the_cast)

  for _, level in ipairs { "depot", "building" } do
    it("numbers that are set and put back disturb nothing in " .. level, function()
      local function play(meddle)
        local world <close> =
          skulk.world(("levels/%s.lua"):format(level), { bot = "fight", seed = 3 })
        local trace = {}
        for second = 1, 25 do
          world:run(1)
          if meddle then
            local who = world:agents()[second % #world:agents() + 1].name
            world:set_param("senses.sight.notice_time_scale", 3, who)
            world:set_param("senses.sight.notice_time_scale", 1, who)
          end
          for _, agent in ipairs(world:agents()) do
            trace[#trace + 1] = ("%a %a %a %s"):format(agent.x, agent.y, agent.health, agent.skill)
          end
        end
        return trace
      end
      assert.same(play(false), play(true))
    end)
  end
end)
