local skulk = require "skulk"
local support = require "support"

local FILES = {
  ["archetypes/soldier.lua"] = [[
    return {
      faction = "hunters",
      skills = { "control", "scripted", "stand" },
      on = { order = require("lib.orders").receive },
    }]],
}

---A soldier who faces east, and a player who is shut in a closet.
local function yard(weapon)
  return support.world({
    map = support.room(24, 10, { { "#", 21, 1, 1, 10 } }),
    spawns = {
      { archetype = "soldier", name = "s", x = 3.5, y = 5.5, weapon = weapon },
      { archetype = "player", x = 23.5, y = 5.5 },
    },
  }, FILES)
end

---Runs until an order is over. Gives its report, and the seconds that took.
local function report(world, seconds)
  local found
  local took = support.run_until(world, seconds or 20, function()
    for _, event in ipairs(world:events()) do
      if event.kind:match "^order_" then found = found or event end
    end
    return found
  end)
  if found then assert.equal(found.data.reason and "order_failed" or "order_done", found.kind) end
  return found and found.data, took
end

local function carry_out(world, order)
  world:send("s", "order", order)
  return report(world)
end

describe("an order", function()
  it("sends an agent to a place at a speed, and then lets it go", function()
    local world = yard()
    local result, took = carry_out(world, { go = { 15.5, 5.5 }, speed = 4, id = "east" })
    assert.same({ id = "east" }, result)
    assert.near(3.3, took, 0.4)
    assert.near(15.5, world:inspect("s").x, 0.2)
    world:step(2)
    assert.equal("stand", world:inspect("s").skill)
    support.assert_clean(world)
  end)

  it("has its steps carried out in turn, and holds the agent until it is released", function()
    local world, states = yard(), {}
    world:send("s", "order", {
      { crouch = true },
      { go = { x = 5.5, y = 5.5 } },
      { face = 90 },
      { bark = "clear" },
      { wait = true },
    })
    support.run_until(world, 30, function()
      local state = world:inspect("s").state
      if state ~= states[#states] then states[#states + 1] = state end
    end)
    assert.same({ "crouch", "go", "face", "bark", "wait" }, states)
    local soldier = world:inspect "s"
    assert.same({ true, 90 }, { soldier.crouching, soldier.facing })
    assert.equal("clear", support.events(world, "bark")[1].detail)
    assert.same({ reason = "released", step = 5 }, (carry_out(world, "release")))
    assert.equal("stand", world:inspect("s").skill)
    support.assert_clean(world)
  end)

  it("replaces the one before, unless it makes no sense", function()
    local world = yard()
    world:send("s", "order", { go = { 19, 5 }, id = 1 })
    world:run(1)
    assert.equal(2, carry_out(world, { og = { 3, 3 }, id = 2 }).id)
    assert.same({ id = 1, step = 1, reason = "replaced" }, (carry_out(world, { wait = 2, id = 3 })))
    local result, took = report(world)
    assert.same({ id = 3 }, result)
    assert.near(2, took, 0.05)
    assert.is_true(world:inspect("s").x < 6)
  end)

  it("says which step failed, and the next order is taken at once", function()
    local world = yard()
    local result = carry_out(world, { { wait = 0.1 }, { go = { 23, 2 } } })
    assert.same({ step = 2, reason = "no way there" }, result)
    assert.near(0.1, select(2, carry_out(world, { wait = 0.1 })), 0.05)
  end)

  for cause, provoke in pairs {
    hurt = function(world) world:damage("s", 1) end,
    spotted = function(world) world:teleport("player", 7.5, 5.5) end,
  } do
    it("is broken off by default, but not if it says so, when the agent is " .. cause, function()
      local world = yard()
      provoke(world)
      assert.equal(cause, carry_out(world, { wait = 5 }).reason)
      provoke(world)
      assert.equal(cause, carry_out(world, { wait = 5 }).reason)
      provoke(world)
      assert.same({}, (carry_out(world, { wait = 5, break_on = {} })))
    end)
  end

  it("is broken off by a noise only if it says so", function()
    local world = yard()
    local function disturbed(break_on, x)
      world:send("s", "order", { wait = 1, break_on = break_on })
      world:run(0.5)
      world:noise("brick", x, 8)
      return report(world).reason
    end
    assert.is_nil(disturbed(nil, 8))
    assert.equal("interest", disturbed({ "interest" }, 14))
  end)

  for reason, happen in pairs {
    died = function(world) world:damage("s", 1000) end,
    removed = function(world) world:remove "s" end,
    interrupted = function(world) world:input("s", {}) end,
  } do
    it("fails with " .. reason, function()
      local world = yard()
      world:send("s", "order", { wait = true })
      world:run(1)
      happen(world)
      assert.equal(reason, report(world).reason)
    end)
  end

  for reason, order in pairs {
    ['an order must be a table, or "release"'] = "relaese",
    ['unknown key "sped"'] = { go = { 1, 1 }, sped = 2 },
    ['"go" must be a place'] = { go = { x = 1 } },
    ['"wait" must be seconds or true'] = { wait = -1 },
    ['"speed" must be a number from 0.1 to 20'] = { go = { 1, 1 }, speed = 0 },
    ['"go" and "wait" must be steps of their own'] = { go = { 1, 1 }, wait = 1 },
    ['"speed" must be inside a step'] = { { go = { 1, 1 } }, speed = 2 },
    ["a step must be a table"] = { { wait = 1 }, "crouch" },
    ["a step needs one of go, face, wait, crouch, bark and shoot"] = {},
    ['"break_on" must be a list'] = { wait = 1, break_on = "hurt" },
    ['"break_on" can list spotted, hurt and interest'] = { wait = 1, break_on = { "shot" } },
  } do
    it("is refused with: " .. reason, function()
      local world = yard()
      assert.equal(reason, carry_out(world, order).reason)
      assert.equal("stand", world:inspect("s").skill)
      support.assert_clean(world)
    end)
  end

  it("goes on the same after a restore and a reload", function()
    local world, folder = yard()
    world:send("s", "order", { { go = { 6, 5 } }, { bark = "clear" }, { go = { 9, 2 } } })
    world:run(1)
    local copy = skulk.restore(world:save(), { scripts = { folder.path } })
    assert.is_true(copy:reload())
    assert.same({ report(world) }, { report(copy) })
    assert.near(9, copy:inspect("s").x, 0.2)
    assert.equal(world:hash(), copy:hash())
  end)
end)

describe("an order to shoot", function()
  it("fires that many shots at a place, and reloads on the way", function()
    local world = yard "rifle"
    world:send("s", "order", { shoot = { 3.5, 10 }, shots = 6 })
    world:run(15)
    local shots = support.events(world, "shot")
    assert.equal(6, #shots)
    for _, shot in ipairs(shots) do
      assert.is_true(shot.y > 10 and math.abs(shot.x - 3.5) < 1)
    end
    support.assert_clean(world)
  end)

  it("ends when the enemy that it names is dead", function()
    local world = yard "rifle"
    world:teleport("player", 7.5, 5.5)
    assert.same({}, (carry_out(world, { shoot = "player", shots = 15 })))
    assert.is_false(world:inspect("player").alive)
  end)

  it("fails without a weapon, a target or a clear shot", function()
    assert.equal("unarmed", carry_out(yard(false), { shoot = { 9, 5.5 } }).reason)
    local world = yard "rifle"
    assert.equal("it knows of no such enemy", carry_out(world, { shoot = "player" }).reason)
    assert.equal("blocked", carry_out(world, { shoot = { 23, 5.5 } }).reason)
    world:spawn { archetype = "soldier", x = 6.5, y = 5.5 }
    assert.equal("ally in the way", carry_out(world, { shoot = { 9, 5.5 } }).reason)
    support.assert_clean(world)
  end)
end)
