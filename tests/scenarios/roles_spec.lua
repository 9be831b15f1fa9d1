-- Sharing out jobs and places, and the detectors of bad choosing.
local support = require "support"

local function names_in(world, skill)
  local names = {}
  for _, agent in ipairs(world:agents()) do
    if agent.skill == skill then names[#names + 1] = agent.name end
  end
  return table.concat(names, " ")
end

---Agents "a", "b"... of one archetype. Each entry of `cast` is the rest of a spawn.
local function stage(skills, cast, files, level)
  files["archetypes/worker.lua"] = ([[return { faction = "hunters", skills = { %s } }]]):format(
    skills
  )
  files["skills/idle.lua"] = "return {}"
  level = level or { map = support.room(60, 6) }
  level.spawns = cast
  for i, spawn in ipairs(cast) do
    spawn.archetype, spawn.name = "worker", string.char(96 + i)
    spawn.x, spawn.y = spawn.x or 2 * i + 0.5, spawn.y or 2.5
  end
  local world, folder = support.world(level, files)
  world:run(0.6)
  return world, folder
end

describe("a role", function()
  local ROLES = [[return { lead = { cap = %d, scope = "%s",
    fitness = function(_, agent) return agent.memory.fitness end } }]]

  local function contest(cap, scope, cast, level)
    for i, spawn in ipairs(cast) do
      spawn.memory = { fitness = spawn.fitness == nil and i or spawn.fitness }
      spawn.fitness = nil
    end
    return stage('"job", "idle"', cast, {
      ["roles.lua"] = ROLES:format(cap, scope),
      ["skills/job.lua"] = [[return { role = "lead",
        can_run = function(_, agent) return not agent.memory.tired end,
        on = {
          rest = function(_, agent) agent.memory.tired = true return "success" end,
          slip = function() error "oops" end,
        } }]],
      ["skills/idle.lua"] = "return {}",
    }, level)
  end

  it("goes to the fittest, up to its cap, and tells the others who has it", function()
    local world = contest(2, "squad", { {}, { fitness = 9 }, {}, {} })
    assert.equal("b d", names_in(world, "job"))
    assert.same({ "lead" }, world:inspect("b").roles)
    world:watch "a"
    world:run(0.5)
    assert.equal("b is the lead", world:inspect("a").reasons.job)
  end)

  it("stays empty rather than go to the unfit", function()
    local world = contest(2, "squad", { { fitness = false }, {} })
    assert.equal("b", names_in(world, "job"))
  end)

  for reason, role in pairs {
    ["unfit to be the lead: tired"] = 'cap = 1, fitness = function() return nil, "tired" end',
    ["unfit to be the lead"] = "cap = 1, fitness = function() return false end",
    ["no place is free for another lead"] = "cap = 0",
  } do
    it("that nobody can fill leaves them a lower skill, and the reason: " .. reason, function()
      for _, ballot in ipairs { 0, 0.2 } do
        local world = stage('"job", "idle"', { {}, {} }, {
          ["roles.lua"] = ("return { lead = { ballot = %g, %s } }"):format(ballot, role),
          ["skills/job.lua"] = 'return { role = "lead" }',
        })
        world:watch "a"
        world:run(0.6)
        assert.equal("a b", names_in(world, "idle"))
        assert.equal(reason, world:inspect("a").reasons.job)
      end
    end)
  end

  it("with no ballot goes to the first who asks, however fit the rest", function()
    local world = stage('"job", "idle"', { {}, {} }, {
      ["roles.lua"] = [[return { lead = { cap = 1, ballot = 0,
        fitness = function(_, agent) return agent:place().x end } }]],
      ["skills/job.lua"] = 'return { role = "lead" }',
    })
    assert.equal("a", names_in(world, "job"))
  end)

  it("is not taken from its holder by a fitter newcomer", function()
    local world = contest(1, "squad", { {} })
    world:spawn { archetype = "worker", x = 9.5, y = 2.5, memory = { fitness = 99 } }
    world:run(1)
    assert.equal("a", names_in(world, "job"))
  end)

  it("is won by an agent that asks for many at once", function()
    local files, roles, skills = {}, "", ""
    for i = 1, 9 do
      files["skills/job" .. i .. ".lua"] = ("return { role = 'role%d' }"):format(i)
      roles = roles .. ("role%d = { cap = 1 },"):format(i)
      skills = skills .. ("'job%d',"):format(i)
    end
    files["roles.lua"] = "return {" .. roles .. "}"
    assert.equal("job1", stage(skills .. "'idle'", { {} }, files):inspect("a").skill)
  end)

  it("can be held beside another", function()
    local world = stage('"job", "idle"', { {} }, {
      ["roles.lua"] = "return { lead = { cap = 1 }, aide = { cap = 1, ballot = 0 } }",
      ["skills/job.lua"] = 'return { role = "lead" }',
    })
    local function holds() return world:console('agent:has_role "lead", agent:has_role "aide"', "a") end
    assert.equal("true, false", holds())
    world:console('agent:request_role "aide"', "a")
    assert.equal("true, true", holds())
    assert.same({ "lead", "aide" }, world:inspect("a").roles)
  end)

  it("is counted apart for each squad and faction", function()
    local cast =
      { { squad = "x" }, { squad = "x" }, { squad = "y" }, { squad = "y", faction = "neutral" } }
    assert.equal("b c d", names_in(contest(1, "squad", cast), "job"))
  end)

  it("is counted apart for each group, and given up when holders meet in one", function()
    local groups = { west = { x = 1, y = 1, w = 5, h = 6 }, east = { x = 6, y = 1, w = 9, h = 6 } }
    local world = contest(
      1,
      "group",
      { {}, {}, {}, {} },
      { map = support.room(14, 6), groups = groups }
    )
    assert.equal("b d", names_in(world, "job"))
    world:teleport("b", 12.5, 4.5)
    world:run(1)
    assert.equal("a d", names_in(world, "job"))
  end)

  it("is counted apart for each disturbance", function()
    local world = stage('"investigate", "idle"', { {}, {}, { x = 54.5 }, { x = 56.5 } }, {})
    world:noise("brick", 9.5, 2.5)
    world:noise("brick", 50.5, 2.5)
    world:run(1)
    assert.equal("b c", names_in(world, "investigate"))
  end)

  it("is counted apart for each pair who target each other", function()
    local world = stage('"job", "idle"', { {}, {}, {}, {} }, {
      ["roles.lua"] = ROLES:format(1, "pair"),
      ["skills/job.lua"] = [[return { role = "lead",
        can_run = function(_, agent) return agent:target() end }]],
      ["levels/match.lua"] = [[return { start = function(_, level)
        local all = level:agents()
        for i, partner in ipairs { 3, 4, 1, 2 } do
          all[i].memory.fitness = i
          all[i]:set_target(all[partner])
        end
      end }]],
    }, { map = support.room(12, 4), script = "match" })
    assert.equal("c d", names_in(world, "job"))
  end)

  for cause, provoke in pairs {
    ends = function(world) world:send("b", "rest") end,
    faults = function(world) world:send("b", "slip") end,
    dies = function(world) world:damage("b", 1000) end,
    ["is removed"] = function(world) world:remove "b" end,
  } do
    it("passes on when its holder " .. cause, function()
      local world = contest(1, "squad", { {}, {} })
      assert.equal("b", names_in(world, "job"))
      provoke(world)
      world:run(0.6)
      assert.equal("a", names_in(world, "job"))
    end)
  end
end)

describe("a selector", function()
  ---Each agent takes the best post round (8.5, 2.5).
  local function choose(criteria, cast, marks)
    return stage('"take", "idle"', cast or { {} }, {
      ["selectors/pick.lua"] = ([[return { radius = 3, candidates = 64, params = { x = 10.5 },
        criteria = { %s } }]]):format(criteria),
      ["skills/take.lua"] = [[return {
        cooldown = 99,
        enter = function(_, agent)
          local post, reason = agent:find_post("pick", { x = 8.5, y = 2.5 })
          agent.memory.reason, agent.memory.held = reason, post and agent:hold_post(post)
          agent.memory.walk = agent:walk_distance({ x = 6.5, y = 2.5 }, 30)
          agent.memory.short_walk = agent:walk_distance({ x = 6.5, y = 2.5 }, 5)
        end,
        on = { quit = "failure", post_lost = function(_, agent) agent.memory.lost = true end },
      }]],
    }, { map = support.room(14, 8, marks) })
  end

  local function post_of(world, name)
    local post = world:inspect(name).post
    return post and { post.x, post.y }
  end

  local CLOSE = [[{ name = "focus_distance", curve = { { 0, 1 }, { 9, 0.1 } } },]]

  it("ranks by the product of stock and Lua criteria", function()
    local own = [[{ name = "column", score = function(self, _, post)
      return post.x == self.params.x and 1 or %g
    end },]]
    assert.same({ 8.5, 2.5 }, post_of(choose(own:format(0.9) .. CLOSE), "a"))
    assert.same({ 10.5, 2.5 }, post_of(choose(own:format(0.1) .. CLOSE), "a"))
  end)

  it("says which criteria vetoed how many posts, asking the cheapest first", function()
    local world = choose [[{ name = "fussy", score = function() return 0 end },
      { name = "focus_distance", curve = { { 0, 1 }, { 0.5, 0 } } }]]
    local reason = world:inspect("a").memory.reason
    local all, far =
      reason:match '^all (%d+) posts were vetoed: (%d+) by "focus_distance", 1 by "fussy"$'
    assert.equal(tonumber(all), far + 1)
  end)

  it("gives a post to one agent only, until its skill ends", function()
    assert.is_false(choose(CLOSE, { {}, {} }):inspect("b").memory.held)
    local world = choose(CLOSE .. '{ name = "free" }', { {}, {} })
    assert.near(1, support.distance(world:inspect("a").post, world:inspect("b").post), 1e-9)
    world:send("a", "quit")
    world:step(1)
    world:spawn { archetype = "worker", name = "late", x = 2.5, y = 5.5 }
    world:step(1)
    assert.same({ 8.5, 2.5 }, post_of(world, "late"))
  end)

  it("loses a post when its own cell is walled up, and no sooner", function()
    local world = choose(CLOSE)
    world:set_cell(9, 2, "#")
    world:step(1)
    assert.is_nil(world:inspect("a").memory.lost)
    world:set_cell(8, 2, "#")
    world:step(1)
    assert.is_true(world:inspect("a").memory.lost)
    assert.is_nil(post_of(world, "a"))
  end)

  it("measures walk_distance round walls", function()
    local wall, nearest =
      { { "#", 5, 1, 1, 6 } }, [[{ name = "%s", curve = { { 0, 1 }, { 30, 0.1 } } }]]
    local walker = choose(nearest:format "walk_distance", nil, wall)
    assert.same({ 6.5, 2.5 }, post_of(choose(nearest:format "distance", nil, wall), "a"))
    assert.is_true(post_of(walker, "a")[2] > 4)
    assert.near(10 + 2 * math.sqrt(2), walker:inspect("a").memory.walk, 0.05)
    assert.is_nil(walker:inspect("a").memory.short_walk)
  end)
end)

describe("the glitch detectors", function()
  it("report flip_flop for quick changes of skill, and not for slow ones", function()
    local function flips(seconds)
      local job = [[return { cooldown = %g, start = "s",
        states = { s = { timeout = %g, success = "failed" } } }]]
      local world = stage(
        '"job", "idle"',
        { {} },
        { ["skills/job.lua"] = job:format(seconds, seconds) }
      )
      world:run(20)
      return world:glitches().flip_flop
    end
    assert.is_true(flips(0.3) > 0)
    assert.is_true(flips(1) > 0)
    assert.equal(0, flips(2))
  end)
end)
