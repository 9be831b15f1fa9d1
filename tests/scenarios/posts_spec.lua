-- Cover, who holds it, and the selectors that rank places to stand.
local faulting = require "faulting"
local puppets = require "puppets"
local support = require "support"

setup(support.leave_out_the_cast)

local at, call, engage = puppets.at, puppets.call, puppets.engage

---A room of 30 by 20, with the selector "pick". "a" is in the west and "foe" in the east.
local function stage(selector, level, cast)
  level, cast = level or {}, cast or {}
  cast.a, cast.foe = cast.a or { 2.5, 5.5 }, cast.foe or { 20.5, 5.5 }
  return puppets.world({
    map = support.room(30, 20, level.marks),
    posts = level.posts,
    groups = level.groups,
  }, cast, { ["selectors/pick.lua"] = "return " .. (selector or "{ radius = 1, criteria = {} }") })
end

local function text_of(post)
  return ("%.2f %.2f %g %s"):format(post.x, post.y, post.facing % 360, post.peek)
end

---Every post that a selector with these keys scores round a focus, in order.
local function candidates(keys, level, focus)
  local world = stage(
    ([[{ %s, criteria = { { name = "list", score = function(_, _, post)
    print(("%%.2f %%.2f %%g %%s"):format(post.x, post.y, post.facing %% 360, post.peek))
  end } } }]]):format(keys),
    level
  )
  world:send(nil, "pull", { name = "a", method = "find_post", args = { "pick", focus } })
  world:step(1)
  local found = {}
  for i, event in ipairs(support.events(world, "print")) do
    found[i] = event.data
  end
  return found
end

local function sorted(list)
  table.sort(list)
  return list
end

local LOW_WALL, PILLAR = { { "=", 10, 4, 1, 3 } }, { { "#", 10, 4, 1, 3 } }
local BEHIND_LOW_WALL = { x = 9.58, y = 5.5, facing = 0, peek = "up" }
local AT_THE_CORNER = { x = 9.58, y = 4.5, facing = 0, peek = "left" }

describe("cover posts", function()
  local function cover(marks)
    return sorted(candidates('posts = "cover", radius = 3', { marks = marks }, at(10.5, 5.5)))
  end

  it(
    "line low cover on every side, to be peeked over",
    function()
      assert.same(
        sorted { "9.58 5.50 0 up", "11.42 5.50 180 up", "10.50 4.58 90 up", "10.50 6.42 270 up" },
        cover { { "=", 10, 5 } }
      )
    end
  )

  it(
    "stand only at the corners of a wall, to be peeked round",
    function()
      assert.same(
        sorted {
          "9.58 4.50 0 left",
          "9.58 6.50 0 right",
          "11.42 4.50 180 right",
          "11.42 6.50 180 left",
          "10.50 3.58 90 left",
          "10.50 3.58 90 right",
          "10.50 7.42 270 left",
          "10.50 7.42 270 right",
        },
        cover(PILLAR)
      )
    end
  )

  it(
    "are not made at grass or windows, which stop no shots",
    function() assert.same({}, cover { { '"', 10, 5 }, { "o", 11, 6 } }) end
  )

  it("come and go with the cells that they stand against", function()
    local world = stage '{ posts = "cover", radius = 1, criteria = {} }'
    world:set_cell(10, 5, "=")
    assert.equal("9.58 5.50 0 up", text_of(call(world, "a", "find_post", "pick", at(9, 5.5))))
    world:set_cell(10, 5, ".")
    assert.same(
      { nil, "there is no cover within 1 m" },
      { call(world, "a", "find_post", "pick", at(9, 5.5)) }
    )
  end)

  it("are peeked from beyond the corner, or on the spot", function()
    local world = stage()
    for peek, y in pairs { left = 4.05, right = 5.95, up = 5, none = 5 } do
      call(world, "a", "hold_post", { x = 9, y = 5, facing = 0, peek = peek })
      assert.near(0, support.distance(at(9, y), call(world, "a", "peek_place")), 1e-9, peek)
    end
  end)
end)

describe("a selector's candidates", function()
  it("include a designer's posts: as cover if they have a peek, and otherwise as open", function()
    local level = { posts = { { x = 6, y = 5, facing = 45, peek = "right" }, at(7, 5), at(12, 5) } }
    local function first_two(kind)
      return {
        table.unpack(candidates(("posts = %q, radius = 4"):format(kind), level, at(5, 5)), 1, 2),
      }
    end
    assert.same({ "6.00 5.00 45 right" }, first_two "cover")
    assert.equal("7.00 5.00 0 nil", first_two("open")[1])
    assert.same({ "6.00 5.00 45 right", "7.00 5.00 0 nil" }, first_two "any")
  end)

  it("are the nearest 20, or as many as it says", function()
    local level, expected = { posts = {} }, {}
    for i = 1, 25 do
      level.posts[i] = { x = 2 + i * 7 % 25, y = 10, peek = "up" }
      expected[i] = ("%.2f 10.00 0 up"):format(1 + i)
    end
    for count, key in pairs { [20] = "", [3] = ", candidates = 3" } do
      local found = candidates('posts = "cover", radius = 40' .. key, level, at(1, 10))
      assert.same({ table.unpack(expected, 1, count) }, found)
    end
  end)

  it("in the open lie a short walk from the focus, and not through a wall", function()
    local found = candidates("radius = 5", { marks = { { "#", 10, 1, 1, 18 } } }, at(8.5, 8.5))
    assert.equal(20, #found)
    local farthest = 0
    for _, text in ipairs(found) do
      local x, y = text:match "(%S+) (%S+)"
      assert.is_true(tonumber(x) < 10, text)
      farthest = math.max(farthest, support.distance(at(x, y), at(8.5, 8.5)))
    end
    assert.near(4.5, farthest, 0.5)
  end)
end)

describe("a fan of posts", function()
  it("to follow from lies behind the focus, between two radii, and faces as it does", function()
    local keys = 'posts = "follow", inner = 1, radius = 3, arc = 90, candidates = 3'
    assert.same(
      { "9.00 9.00 90 nil", "9.00 8.00 90 nil", "9.00 7.00 90 nil" },
      candidates(keys, nil, { x = 9, y = 10, facing = 90 })
    )
  end)

  it("to follow from can drop one that faces a wall, or that a wall will cut off", function()
    local selector =
      [[{ posts = "follow", inner = 2, radius = 2, arc = 1, candidates = 1, criteria = {
      { name = "room_ahead", curve = { { 4, 0 }, { 6, 1 } } } } }]]
    local world = stage(selector, { marks = PILLAR })
    assert.truthy(call(world, "a", "find_post", "pick", { x = 5, y = 5.5, facing = 0 }))
    assert.is_nil((call(world, "a", "find_post", "pick", { x = 8, y = 5.5, facing = 0 })))

    -- The two points lie to either side, and only the northern one will pass behind the pillar.
    selector =
      [[{ posts = "follow", inner = 2.5, radius = 2.5, arc = 360, candidates = 4, criteria = {
      { name = "stays_beside", curve = { { 2, 0 }, { 3, 1 } } } } }]]
    world = stage(selector, { marks = PILLAR })
    assert.near(10, call(world, "a", "find_post", "pick", { x = 9.5, y = 7.5, facing = 0 }).y, 1e-9)
  end)

  it("for cover hugs the near side of whatever its rays meet", function()
    local found = candidates('posts = "fan", radius = 3', { marks = LOW_WALL }, at(8, 5.5))
    assert.is_true(#found >= 5)
    for _, text in ipairs(found) do
      assert.matches("^9.58 [456].%d+ 0 nil$", text)
    end
  end)
end)

describe("a post", function()
  local function both_can_hold(first, second)
    local world = stage(nil, nil, { b = { 2.5, 8.5 } })
    assert.is_true(call(world, "a", "hold_post", first))
    return (call(world, "b", "hold_post", second))
  end

  it("has one holder, whose peek needs room too, whoever came first", function()
    local leaning = { x = 9, y = 5, facing = 0, peek = "right" }
    for other, fits in pairs {
      [at(9, 5)] = false,
      [at(9, 6.4)] = false,
      [at(8.55, 5.5)] = false,
      [at(8.3, 5.5)] = true,
      [at(9, 4.3)] = true,
    } do
      assert.equal(fits, both_can_hold(leaning, other), other.x .. " " .. other.y)
      assert.equal(fits, both_can_hold(other, leaning), other.x .. " " .. other.y)
    end
  end)

  for cause, provoke in pairs {
    ["releases it"] = function(world) call(world, "a", "release_post") end,
    ["takes another"] = function(world) call(world, "a", "hold_post", at(3, 3)) end,
    dies = function(world) world:damage("a", 1000) end,
    ["is removed"] = function(world) world:remove "a" end,
  } do
    it("is free again when its holder " .. cause, function()
      local world = stage(nil, nil, { b = { 2.5, 8.5 } })
      call(world, "a", "hold_post", at(9, 5))
      provoke(world)
      world:step(1)
      assert.is_true(call(world, "b", "hold_post", at(9, 5)))
    end)
  end

  it("is lost when the place to peek from is walled up", function()
    local world = stage(nil, { marks = PILLAR })
    call(world, "a", "hold_post", AT_THE_CORNER)
    world:set_cell(9, 3, "#")
    assert.is_nil(call(world, "a", "post"))
  end)
end)

describe("the stock criterion", function()
  local function b_holds(post)
    return function(world)
      engage(world, "b")
      call(world, "b", "hold_post", post)
    end
  end
  local function second_foe_behind(world) call(world, "a", "believe", "@foe2", at(2.5, 5.5)) end
  local function foe_aims_north(world)
    call(world, "foe", "face", 270)
    call(world, "foe", "aim", at(20.5, 1))
    world:run(11)
  end

  local SEALED, WEST = { { "#", 5, 1, 1, 20 } }, { west = { x = 1, y = 1, w = 6, h = 9 } }
  local FOE_IN_COVER = { { "=", 19, 4, 1, 3 } }

  -- Each is a name, what it must measure, the post, and the circumstances. "a" is at (2.5, 5.5),
  -- and is after the foe at (20.5, 5.5).
  for i, case in ipairs {
    { "is_cover", 1, BEHIND_LOW_WALL },
    { "is_cover", 0, at(9, 5) },
    { "distance", 5, at(5.5, 9.5) },
    { "focus_distance", 2, at(5.5, 9.5), focus = at(5.5, 7.5) },
    { "target_distance", 13, at(8.5, 10.5) },
    { "progress", 5, at(8.5, 10.5) },
    { "progress", -1, at(1.5, 5.5) },
    { "enemy_distance", 3, at(2.5, 8.5), before = second_foe_behind },
    { "focus_angle", 135, at(5, 9), focus = { x = 7, y = 7, facing = 0 } },
    { "same_side", 1, at(9, 6), focus = { x = 7, y = 7, facing = 0 } },
    { "same_side", 0, at(9, 8), focus = { x = 7, y = 7, facing = 0 } },
    { "light", 0.25, at(5, 5), groups = { dim = { x = 4, y = 4, w = 2, h = 2, light = 0.25 } } },
    { "beside_focus", 1, at(8.5, 5.5), focus = at(5.5, 5.5), marks = LOW_WALL },
    { "beside_focus", 0, at(11.5, 5.5), focus = at(5.5, 5.5), marks = LOW_WALL },
    { "beside_focus", 0, at(9.9, 5.5), focus = at(5.5, 5.5), marks = LOW_WALL },
    { "unseen", 1, at(9, 5.5) },
    { "reachable", 1, at(4.5, 5.5), marks = SEALED },
    { "reachable", 0, at(6.5, 5.5), marks = SEALED },
    { "in_my_group", 1, at(6.5, 5.5), groups = WEST },
    { "in_my_group", 0, at(7.5, 5.5), groups = WEST },
    { "in_my_group", 1, at(7.5, 5.5) },
    { "free", 0, at(9, 5), before = b_holds(at(9, 5.5)) },
    { "free", 1, at(9, 5), before = b_holds(at(9, 5.7)) },
    { "ally_distance", 3, at(9, 5), before = b_holds(at(9, 8)) },
    { "vector_angle", 0, at(9.5, 5.5) },
    { "vector_angle", 45, at(15.5, 10.5) },
    { "vector_angle", 180, at(25.5, 5.5) },
    { "vector_angle", 180, at(20.5, 10.5), before = foe_aims_north, within = 0.5 },
    { "sees_focus", 1, at(5.5, 5.5), focus = at(9.5, 5.5), marks = LOW_WALL },
    { "sees_focus", 0, at(5.5, 5.5), focus = at(11.5, 5.5), marks = LOW_WALL },
    { "hidden", 1, BEHIND_LOW_WALL, marks = LOW_WALL },
    { "hidden", 1, at(9.58, 5.5), marks = { { '"', 10, 5 } } },
    { "hidden", 0, at(2.5, 5.5), marks = LOW_WALL },
    { "has_shot", 1, BEHIND_LOW_WALL, marks = LOW_WALL },
    { "has_shot", 1, AT_THE_CORNER, marks = PILLAR },
    { "has_shot", 0, at(9.58, 4.5), marks = PILLAR },
    { "flanks", 0, at(9.5, 5.5), marks = FOE_IN_COVER },
    { "flanks", 1, at(20.5, 12.5), marks = FOE_IN_COVER },
    { "protects", 1, BEHIND_LOW_WALL, marks = LOW_WALL },
    { "protects", 2 / 3, at(9.58, 4.02), marks = { { "=", 10, 4, 1, 3 } }, foe = { 13.5, 4.02 } },
    { "protects", 0, at(7.5, 5.5), marks = LOW_WALL },
    { "protects", 0, at(9.58, 5.5), marks = { { '"', 10, 5 } } },
    { "protects", 0, BEHIND_LOW_WALL, marks = LOW_WALL, before = second_foe_behind },
    { "fire_distance", 2, at(15, 7.5), before = b_holds(BEHIND_LOW_WALL) },
    { "fire_distance", 0, at(4, 5.5), before = b_holds(BEHIND_LOW_WALL) },
    { "walk_distance", 4 + 2 * math.sqrt(2), at(6.5, 5.5), marks = { { "#", 4, 4, 1, 3 } } },
    { "path_cost", 4, at(6.5, 5.5) },
    { "path_cost", 12, at(6.5, 5.5), costs = "{ target = 2 }" },
  } do
    local name, expected, post = table.unpack(case)
    it(("%s measures %.3g (case %d)"):format(name, expected, i), function()
      -- The post is the only candidate, and the curve vetoes any other measure.
      local within = case.within or 0.01
      local selector = ([[{ posts = %q, radius = 30, candidates = 1, criteria = {
        { name = %q, costs = %s, curve = { { %f, 0 }, { %f, 1 }, { %f, 0 } } } } }]]):format(
        post.peek and "cover" or "open",
        name,
        case.costs,
        expected - within,
        expected,
        expected + within
      )
      local level = { marks = case.marks, groups = case.groups, posts = { post } }
      local world = stage(selector, level, { b = { 2.5, 18.5 }, foe = case.foe, foe2 = { 29, 19 } })
      engage(world, "a")
      if case.before then case.before(world) end
      local found, reason = call(world, "a", "find_post", "pick", case.focus or at(post.x, post.y))
      assert.is_nil(reason)
      assert.same({ post.x, post.y }, { found.x, found.y })
    end)
  end
end)

describe("a selector", function()
  ---The x of the best of five posts, at x = 4 to 8; or the reason for none.
  local function best(criteria, marks)
    local level = { posts = {}, marks = marks }
    for x = 4, 8 do
      table.insert(level.posts, { x = x, y = 5.5, peek = "up" })
    end
    local selector = '{ posts = "cover", radius = 9, candidates = 5, criteria = { %s } }'
    local post, reason =
      call(stage(selector:format(criteria), level), "a", "find_post", "pick", at(6, 5.5))
    return post and post.x or reason
  end

  local function own(score, curve)
    local text = '{ name = "own", curve = %s, score = function(_, _, post) return %s end },'
    return text:format(curve, score)
  end

  it("follows a curve between its points, and keeps level beyond them", function()
    assert.equal(7, best(own("post.x", "{ { 0, 0 }, { 6.8, 1 }, { 13, 0 } }")))
    assert.equal(8, best(own("post.x", "{ { 7, 0 }, { 7.5, 1 } }")))
    assert.equal(4, best(own("post.x", "{ { 4.5, 1 }, { 5, 0 } }")))
  end)

  it(
    "lets one veto outweigh any other score",
    function() assert.equal(7, best(own "post.x / 8" .. own "post.x ~= 8")) end
  )

  it("picks the same post whichever of its criteria are lazy", function()
    for seed = 1, 12 do
      math.randomseed(seed)
      local eager, mixed = "", ""
      for _ = 1, 3 do
        local scores = {}
        for i = 1, 5 do
          scores[i] = math.max(math.random() * 1.2 - 0.2, 0)
        end
        local criterion = own(("({ %s })[post.x - 3]"):format(table.concat(scores, ", ")))
        eager = eager .. criterion
        mixed = mixed
          .. (math.random() < 0.6 and criterion:gsub("{", "{ lazy = true,", 1) or criterion)
      end
      assert.equal(best(eager), best(mixed), "seed " .. seed)
    end
  end)

  it("asks a lazy criterion only of posts that could still win", function()
    local picky =
      own("post.x > 6 and post.x / 10 + 0.15 or error 'asked'"):gsub("{", "{ lazy = true,", 1)
    assert.equal(8, best(own "post.x / 8" .. picky))
  end)

  it("counts a score over 1 as 1, and one below 0 as a veto", function()
    assert.equal(5, best(own "post.x == 4 and 100 or 1" .. own "post.x == 5 and 1 or 0.5"))
    assert.equal(8, best(own "post.x == 8 and 0.1 or -1" .. own "post.x == 8 and 0.1 or -1"))
  end)

  it("passes over the leader when its path costs too much", function()
    local cost = '{ name = "path_cost", curve = { { 3.5, 1 }, { 4.5, 0.5 }, { 5.5, 0 } } }'
    assert.equal(6, best(own "post.x / 8" .. cost))
  end)

  it("vetoes a post with no path, whatever the curve", function()
    local criteria = own "post.x > 6" .. '{ name = "path_cost", curve = { { 0, 1 } } }'
    assert.equal(
      'all 5 posts were vetoed: 3 by "own", 2 by "path_cost"',
      best(criteria, { { "o", 5, 1, 1, 20 } })
    )
  end)

  it(
    "counts each veto once, when two criteria have one name",
    function()
      assert.equal(
        'all 5 posts were vetoed: 5 by "own"',
        best(own "post.x > 5" .. own "post.x < 5")
      )
    end
  )

  it("lets a criterion only read the memory, which its asker may write before and after", function()
    local world = faulting.start(
      [[return { enter = function(_, agent)
        agent.memory.before = true
        agent:find_post "pick"
        agent.memory.after = true
      end }]],
      {
        files = {
          ["selectors/pick.lua"] = [[return { radius = 2, criteria = { { name = "own",
            score = function(_, agent) agent.memory.during = agent.memory.before end } } }]],
        },
      }
    )
    world:step(1)
    faulting.says("may change nothing", faulting.only_error(world))
    assert.same({ before = true, after = true }, faulting.memory(world))
  end)

  it("reports a criterion that raises an error, gives an order or has no answer", function()
    for code, message in pairs {
      ['error "oops"'] = "oops",
      ["agent:stop()"] = "may change nothing",
      ["return 0 / 0"] = "NaN",
    } do
      local selector =
        '{ radius = 2, criteria = { { name = "own", score = function(_, agent) %s end } } }'
      local world = stage(selector:format(code))
      world:send(nil, "pull", { name = "a", method = "find_post", args = { "pick" } })
      world:step(1)
      assert.matches("pick.lua:1:.*" .. message, world:errors()[1])
    end
  end)

  for text, message in pairs {
    ["criteria = {}"] = "radius",
    ["radius = 1"] = "criteria",
    ["radius = 101, criteria = {}"] = "radius.*100",
    ["radius = 1, candidates = 65, criteria = {}"] = "candidates.*64",
    ['radius = 1, posts = "covr", criteria = {}'] = '"cover"',
    ['radius = 1, criteria = { name = "free" }'] = "list",
    ['radius = 1, criteria = { "free" }'] = "table",
    ['radius = 1, criteria = { { name = "protect" } }'] = 'not a stock criterion.*"protects"',
    ['radius = 1, criteria = { { name = "distance" } }'] = "measures metres, so it needs a curve",
    ['radius = 1, criteria = { { name = "own", score = 1 } }'] = "score.*function",
    ['radius = 1, criteria = { { name = "free", curve = { { 0, 2 } } } }'] = "0 to 1",
    ['radius = 1, criteria = { { name = "free", curve = { { 1, 0 }, { 0, 1 } } } }'] = "curve",
    ['radius = 1, criteria = { { name = "free", costs = {} } }'] = 'only "path_cost" takes costs',
    ['radius=1, criteria={ { name="path_cost", curve=1, costs={ exposd=1 } } }'] = '"exposed"',
    ["radius = 1, criteria = { " .. ('{ name = "free" },'):rep(17) .. " }"] = "at most 16 criteria",
  } do
    it("is refused, with its place and the cause: " .. message, function()
      assert.error_matches(function() stage("{ " .. text .. " }") end, "pick.lua:1: .*" .. message)
    end)
  end
end)

describe("the glitch bad_cover", function()
  ---"a" sits behind the low wall, which shelters it from the foe in the east.
  local function sitting(post)
    local world = stage(nil, { marks = LOW_WALL }, { a = { 9.58, 5.5 } })
    engage(world, "a")
    call(world, "a", "hold_post", post or BEHIND_LOW_WALL)
    return world
  end

  local function outflank(world) call(world, "a", "believe", "@foe", at(9.5, 15)) end

  local function count_after(world, seconds)
    world:run(seconds)
    return world:glitches().bad_cover
  end

  it("is reported once, after two seconds in cover that does not protect", function()
    local world = sitting()
    assert.equal(0, count_after(world, 3))
    outflank(world)
    assert.equal(0, count_after(world, 1.9))
    assert.equal(1, count_after(world, 0.3))
    assert.equal(1, count_after(world, 5))
  end)

  it("is not put off by taking the same post again", function()
    local world = sitting()
    outflank(world)
    world:run(1.5)
    call(world, "a", "hold_post", BEHIND_LOW_WALL)
    assert.equal(1, count_after(world, 0.8))
  end)

  it("is not reported for a threat that it does not know of", function()
    local world = sitting()
    world:teleport("foe", 9.5, 15)
    assert.equal(0, count_after(world, 3))
  end)

  it("is not reported at an open post, nor on the way to cover", function()
    for _, post in ipairs { at(9.58, 5.5), { x = 9.58, y = 6.5, peek = "up" } } do
      local world = sitting(post)
      outflank(world)
      assert.equal(0, count_after(world, 3))
    end
  end)
end)
