-- A folder of one's own adds a weapon, a role, a selector and a bark, with no C and no stock file
-- copied.
local support = require "support"

local FILES = {
  ["weapons.lua"] = [[return {
    crossbow = { damage = 60, range = 30, magazine = 1, spare = 9, interval = 1, reload_time = 2 },
  }]],
  ["barks.lua"] = [[return {
    perching = { priority = 9, patience = 2, lines = { "I'll take the north wall." } },
  }]],
  ["roles.lua"] = [[return {
    sniper = {
      cap = 1,
      scope = "target",
      ballot = 1,
      fitness = function(_, agent) return agent:distance_to(agent:belief()) end,
    },
  }]],
  ["selectors/perch.lua"] = [[return {
    radius = 6,
    candidates = 64,
    criteria = {
      { name = "has_shot" },
      { name = "distance", curve = { { 0, 1 }, { 10, 0.5 } } },
      { name = "north", score = function(self, agent, post) return post.y < 3 end },
    },
  }]],
  ["skills/snipe.lua"] = [[return {
    role = "sniper",
    can_run = function(self, agent) return agent:belief() ~= nil, "it has no target" end,
    enter = function(self, agent) agent:bark "perching" end,
    start = "climb",
    states = {
      climb = {
        behavior = "move_to",
        args = function(self, agent) return { post = agent:find_post("perch", agent:place()) } end,
        success = "fire",
      },
      fire = { behavior = "shoot", success = "load" },
      load = { enter = function(self, agent) agent:reload() end, on = { weapon_reloaded = "fire" } },
    },
  }]],
  ["archetypes/quarry.lua"] = 'return { extends = "player", shooting = { vulnerability = 1 } }',
  ["archetypes/archer.lua"] = [[return {
    extends = "hunter",
    weapon = "crossbow",
    skills = { "snipe", "stand" },
  }]],
}

local LEVEL = {
  map = support.room(20, 10),
  spawns = {
    { archetype = "quarry", name = "player", x = 15.5, y = 6.5 },
    { archetype = "archer", name = "near", x = 9.5, y = 8.5 },
    { archetype = "archer", name = "far", x = 5.5, y = 5.5 },
  },
}

describe("a designer's folder", function()
  it("sends the fittest archer to the selector's post, to speak and to shoot", function()
    local world <close> = support.world(LEVEL, FILES)
    local function is_hit() return world:inspect("player").health < 100 end
    assert.truthy(support.run_until(world, 15, is_hit))
    local far = world:inspect "far"
    assert.same({ { "sniper", "shooter" }, "crossbow" }, { far.roles, far.weapon.kind })
    assert.is_true(far.y < 3)
    assert.equal("stand", world:inspect("near").skill)
    assert.near(100 - 60, world:inspect("player").health, 1e-9)
    assert.equal("pistol", world:inspect("player").weapon.kind)

    local said = {}
    for _, bark in ipairs(support.events(world, "bark")) do
      if bark.detail == "perching" then said[#said + 1] = bark.agent .. ": " .. bark.data end
    end
    assert.same({ "far: I'll take the north wall." }, said)
    assert.same({}, world:warnings())
    support.assert_clean(world)
  end)

  -- The file, what it should say, what it says instead, and part of the message.
  for _, slip in ipairs {
    { "archetypes/archer.lua", "crossbow", "crosbow", 'Did you mean "crossbow"?' },
    { "weapons.lua", "magazine = 1,", "", 'weapons.lua:2: "crossbow" needs "magazine"' },
    { "barks.lua", "priority.-lines = (%b{})", "%1", "such as { lines = ... }" },
    { "roles.lua", "_, agent", "agent", "write function(self, agent, ...)" },
    { "selectors/perch.lua", "self, agent", "agent", "write function(self, agent, ...)" },
    {
      "selectors/perch.lua",
      "curve = %b{}",
      "curve = { 0, 1 }",
      '"curve" must be a list of points',
    },
    { "skills/snipe.lua", '"sniper"', '"snipe"', 'Did you mean "sniper"?' },
    { "skills/snipe.lua", '"perching"', '"perchin"', 'Did you mean "perching"?' },
  } do
    local file, right, wrong, hint = table.unpack(slip)
    it(("is told of a slip in %s: %s"):format(file, hint), function()
      local files = {}
      for name, text in pairs(FILES) do
        files[name] = name == file and text:gsub(right, wrong) or text
      end
      local _, message = pcall(function()
        local world <close> = support.world(LEVEL, files)
        world:run(5)
        return table.concat(world:errors())
      end)
      assert.matches(file .. ":", message, 1, true)
      assert.matches(hint, message, 1, true)
    end)
  end
end)
