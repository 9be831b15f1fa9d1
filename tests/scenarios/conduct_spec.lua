-- The glitches of conduct, each shown by an agent that is stupid on purpose and by one that is not.
local support = require "support"

local DUNCE = [[return { faction = "hunters", weapon = "pistol", body = { health = %d },
  skills = { %s } }]]

---A player at (3.5, 5.5), and a dunce whose one skill is `source`.
local function stage(source, more)
  more = more or {}
  local spawns = { { archetype = "player", x = 3.5, y = 5.5, weapon = more.weapon } }
  for i, at in ipairs(more.at or { { 12.5, 5.5 } }) do
    spawns[i + 1] = { archetype = "dunce", name = "d" .. i, x = at[1], y = at[2], facing = 180 }
  end
  table.insert(spawns, more.extra)
  local files = more.files or {}
  files["archetypes/dunce.lua"] = files["archetypes/dunce.lua"]
    or DUNCE:format(more.health or 9000, more.skills or '"job"')
  files["skills/job.lua"] = source
  local level = { map = support.room(30, 12, more.marks), spawns = spawns, items = more.items }
  return (support.world(level, files))
end

local function tally(world)
  assert.same({}, world:errors())
  local found = {}
  for kind, count in pairs(world:glitches()) do
    found[kind] = count > 0 and count or nil
  end
  return found
end

local function after(seconds, source, more)
  local world <close> = stage(source, more)
  world:run(seconds)
  return tally(world)
end

local WALL = { marks = { { "#", 8, 1, 1, 12 } } }

local PACES = [[return { update = function(self, agent)
  agent:face(180)
  agent:drive(0, skulk.time() % 3 < 1.5 and 2 or -2)
  %s
end }]]

local SHOOTS = [[agent:aim { x = 3.5, y = 5.5 } agent:fire(0) agent:reload()]]

local function paces(also) return (PACES:gsub("%%s", also or "")) end

describe("one who is held", function()
  it("is not expected to answer blows until it is let go", function()
    local function mauled(grapple)
      local mauler = ([[return { update = function(_, agent)
        local foe = agent:foe_within(1.5)
        if not foe then return end
        if %s and not agent:holding() then agent:grapple(foe.agent, 1.5) end
        if agent:every("blow", 0.5) then agent:strike(foe.agent, 1, 1.5) end
      end }]]):format(grapple)
      return after(8, "return { still = true }", {
        extra = { archetype = "mauler", x = 13.4, y = 5.5 },
        files = {
          ["archetypes/mauler.lua"] = 'return { faction = "infected", skills = { "seize" } }',
          ["skills/seize.lua"] = mauler,
        },
      })
    end
    assert.is_number(mauled(false).unanswered)
    assert.same({}, mauled(true))
  end)
end)

describe("a stand-off", function()
  it("is reported once, of one who has an enemy in its sights and does nothing", function()
    assert.same({}, after(7, "return {}"))
    assert.same({ stand_off = 1 }, after(60, "return {}"))
    assert.same({ stand_off = 1 }, after(10, "return { calm = true }"))
  end)

  it("is not, if it shoots, moves, has no enemy in view, or is meant to stand", function()
    assert.same({}, after(20, ("return { update = function(_, agent) %s end }"):format(SHOOTS)))
    assert.same({}, after(20, paces()))
    assert.same({}, after(20, "return {}", WALL))
    assert.same({}, after(20, "return { still = true }"))
    assert.same({}, after(20, 'return { start = "a", states = { a = { still = true } } }'))
  end)

  it("is counted through a save", function()
    local world <close>, folder = support.world({
      map = support.room(30, 12),
      spawns = {
        { archetype = "player", x = 3.5, y = 5.5 },
        { archetype = "dunce", x = 12.5, y = 5.5, facing = 180 },
      },
    }, {
      ["archetypes/dunce.lua"] = DUNCE:format(100, '"job"'),
      ["skills/job.lua"] = "return {}",
    })
    world:run(5)
    assert.is_true(support.survives_restore(world, 4, folder.path))
    assert.same({ stand_off = 1 }, tally(world))
  end)
end)

describe("an unanswered attack", function()
  it("is reported of one who stands and takes it, even if it is meant to stand", function()
    local world <close> = stage "return { still = true }"
    for _ = 1, 5 do
      world:damage("d1", 1, "player")
      world:run(1)
    end
    assert.same({ unanswered = 1 }, tally(world))
  end)

  it("is reported of a side that runs about under fire and never fires back", function()
    for also, expected in pairs { [""] = 1, [SHOOTS] = false } do
      local world <close> = stage(paces(also), { weapon = "rifle" })
      for _ = 1, 7 do
        world:damage("d1", 1, "player")
        world:run(1)
      end
      assert.same({ unanswered = expected or nil }, tally(world))
    end
  end)

  it("is not reported of a side whose answer came from one who has since fallen", function()
    for strikes, expected in pairs { [false] = 1, [true] = false } do
      local world <close> = stage(paces(), {
        weapon = "rifle",
        extra = { archetype = "brawler", name = "ally", x = 4.5, y = 5.5 },
        files = { ["archetypes/brawler.lua"] = DUNCE:format(10, '"idle"') },
      })
      for second = 1, 7 do
        world:damage("d1", 1, "player")
        world:run(1)
        if second == 2 and strikes then
          assert.equal(
            "true",
            world:console('agent:strike(level:agent "player", 1, 2, "blow")', "ally")
          )
        end
        if second == 3 then world:damage("ally", 10) end
      end
      assert.same({ unanswered = expected or nil }, tally(world))
    end
  end)

  it("counts shots that miss, unless it is crouching from them", function()
    for crouch, expected in pairs { ["false"] = 1, ["true"] = false } do
      local source = "return { still = true, enter = function(_, agent) agent:crouch(%s) end }"
      local world <close> = stage(source:format(crouch))
      for _ = 1, 4 do
        world:input("player", { aim = true, fire = true, aim_x = 12.5, aim_y = 7 })
        world:run(0.4)
        world:input("player", { aim = true, aim_x = 12.5, aim_y = 7 })
        world:run(0.9)
      end
      assert.equal(9000, world:inspect("d1").health)
      assert.same({ unanswered = expected or nil }, tally(world))
    end
  end)
end)

describe("no progress", function()
  it("is reported of one who has news and stands idle", function()
    local source = 'return { calm = %s, enter = function(_, agent) agent:share "alarm" end }'
    assert.same({}, after(24, source:format(false), WALL))
    assert.same({ no_progress = 1 }, after(60, source:format(false), WALL))
    assert.same({}, after(60, source:format(true), WALL))
  end)

  it("is reported of one who walks into a wall", function()
    local source = "return { calm = true, enter = function(_, agent) agent:drive(-2, 0) end }"
    assert.same({ no_progress = 1 }, after(10, source, WALL))
  end)

  it("is reported of one who keeps asking for a place that it cannot reach", function()
    for _, order in ipairs { "go(goal, 1)", "go_by(goal, {}, 1)" } do
      local source = [[return { calm = true, update = function(_, agent)
        local goal = { x = 3, y = 3 }
        if skulk.time() < %d then agent:%s end
      end }]]
      assert.same({}, after(15, source:format(5, order), WALL))
      assert.same({ no_progress = 1 }, after(15, source:format(15, order), WALL))
    end
  end)
end)

describe("self-harm", function()
  local WALKS_IN = [[return { senses = { sight = %d }, update = function(_, agent)
    if skulk.time() < 0.2 then agent:supply("molotov", 1) agent:throw("molotov", { x = 18, y = 5.5 }) end
    if skulk.time() > 1 then agent:drive(skulk.time() < 4 and 2.5 or 0, 0) end
  end }]]

  it(
    "is reported of one who walks into a fire that it can see",
    function() assert.same({ self_harm = 1 }, after(4, WALKS_IN:format(1), WALL)) end
  )

  it("is reported of one who shoots a bystander", function()
    local source = [[return { update = function(_, agent)
      agent:aim { x = 3.5, y = 5.5 } if skulk.time() < 1.2 then agent:fire() end end }]]
    local found = after(3, source, {
      extra = { archetype = "bystander", x = 11, y = 5.5 },
      files = {
        ["archetypes/bystander.lua"] = 'return { skills = { "job2" } }',
        ["skills/job2.lua"] = "return {}",
      },
    })
    assert.equal(1, found.self_harm)
    assert.is_true(found.friendly_fire > 0)
  end)
end)

describe("being oblivious", function()
  it("is reported once, of one who stays calm when hurt", function()
    for calm, expected in pairs { [true] = 1, [false] = false } do
      local world <close> = stage(("return { still = true, calm = %s }"):format(calm), WALL)
      world:damage("d1", 1)
      world:run(1.8)
      assert.same({}, tally(world))
      world:run(20)
      assert.same({ oblivious = expected or nil }, tally(world))
    end
  end)

  it("is reported of one who is soon calm again, unless its attacker is dead", function()
    local start = [[return { needs = "interest", start = "a", states = { a = { timeout = 3,
      exit = function(_, agent) agent:dismiss_interest() end } } }]]
    for dies, expected in pairs { [false] = 1, [true] = false } do
      local files = { ["skills/rest.lua"] = "return { calm = true }" }
      local world <close> =
        stage(start, { skills = '"job", "rest"', marks = WALL.marks, files = files })
      world:damage("d1", 1, "player")
      if dies then world:damage("player", 1000) end
      world:run(10)
      assert.same({ oblivious = expected or nil }, tally(world))
    end
  end)

  it("is reported of one who stands calmly in an enemy's smoke", function()
    local world <close> = stage(
      "return { calm = true, still = true }",
      { items = { { kind = "smoke_bomb", x = 3.5, y = 5.5 } } }
    )
    support.throw(world, "smoke_bomb", world:inspect "d1")
    world:run(5)
    assert.same({ oblivious = 1 }, tally(world))
  end)
end)

describe("a pile-up", function()
  local function kill(places, gap)
    local world <close> = stage("return { still = true }", { at = places })
    for i = 1, #places do
      world:run(gap)
      world:damage("d" .. i, 9000, "player")
    end
    world:run(1)
    return tally(world)
  end

  it("is three who die one after another in one spot", function()
    local heap = { { 12, 5 }, { 12, 6 }, { 13, 5.5 } }
    assert.same({ pile_up = 1 }, kill(heap, 2))
    assert.same({}, kill(heap, 0.5))
    assert.same({}, kill({ { 12, 2 }, { 12, 6 }, { 12, 10 } }, 2))
  end)
end)

it("one who stands against a wall does not walk into it, however many squeeze by", function()
  local spawns = { { archetype = "stander", name = "it", x = 8.5, y = 1.7 } }
  for i = 1, 8 do
    spawns[i + 1] = { archetype = "walker", x = 8 - 0.8 * i, y = 1.35 }
  end
  local world <close> = support.world({ map = support.room(30, 1), spawns = spawns }, {
    ["archetypes/stander.lua"] = 'return { skills = { "idle" } }',
    ["archetypes/walker.lua"] = 'return { skills = { "pass" } }',
    ["skills/pass.lua"] = [[return { enter = function(_, agent)
      agent:go({ agent:position() + 20, 1.35 }, 2)
    end }]],
  })
  for _ = 1, 60 do
    world:run(0.1)
    local heading, speed = world:console("agent:course()", "it"):match "(.*), (.*)"
    assert.is_true(math.sin(math.rad(heading)) * speed < 0.05, heading .. " at " .. speed)
  end
  assert.is_true(world:inspect("walker#2").x > 10)
end)
