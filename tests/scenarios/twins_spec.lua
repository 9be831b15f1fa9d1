-- Saving, restoring and seeking never show a past that did not happen, whatever scripts keep.
local faulting = require "faulting"
local skulk = require "skulk"
local support = require "support"

setup(support.leave_out_the_cast)

-- Each keeps something odd in `t`, and gives a number that depends on what it finds there later.
local ODD = {
  constant = "t.a = t.a or pick(MODES) return t.a == FAST and 1 or t.a == kit.CALM and 2 or 3",
  constant_as_key = "t.b = t.b or pick(MODES) return WORTH[t.b]",
  inner_constant = "t.c = t.c or FAST.limits return rawequal(t.c, FAST.limits) and 1 or 2",
  ring = "t.d = (t.d or RING).next return t.d == RING and 1 or 2",
  captured = "t.e = t.e or kit.first() return t.e == kit.first() and 1 or t.e == kit.second() and 2 or 3",
  param = "t.f = t.f or self.params.list return t.f == self.params.list and 1 or t.f[1]",
  equal_param = "t.g = t.g or self.params.list return t.g == self.params.twin and 1 or 2",
  inner_param = "t.h = t.h or self.params.deep.er return ({ [self.params.deep.er] = 1 })[t.h] or 2",
  all_params = "t.i = t.i or self.params return t.i.size + (rawequal(t.i, self.params) and 1 or 0)",
  read_only = "t.j = t.j or self.params.list return pcall(function() t.j[1] = 9 end) and 1 or 2",
  old_self = "t.k = t.k or self return t.k.params and t.k.params.size or 7",
  cycle = "t.l = t.l or { t } return t.l[1] == t and 1 or 2",
  stranger = [[t.m, t.n = t.m or agent.shared.last, t.n or agent.shared.last
    return t.m and ({ [t.m] = t.m:alive() and 1 or 2 })[t.n] or 3]],
  numbers = [[t.o = t.o or { 2.0, 2, -0.0, math.mininteger, [0.5] = 1, [true] = 2 }
    return #table.concat(t.o) + t.o[0.5] + t.o[true] ]],
}

-- These cannot be saved or rewound, so they must be reported.
local FORBIDDEN = {
  hidden_count = "count = count + 1 return count",
  hidden_switch = "flag = not flag return flag and 1 or 2",
  changed_constant = "t.p = FAST t.p.speed = 3 - t.p.speed return FAST.speed",
  hole = "t.q = t.q or { 1, 2, 3, 4 } t.q[3] = not t.q[3] and 3 or nil return #t.q",
  closure = "t.r = t.r or function() end return 1",
}

local KIT = [[
  local function holder() local kept = {} return function() return kept end end
  return { CALM = {}, first = holder(), second = holder() }]]

local SKILL = [[
  local kit = require "lib.kit"
  local FAST, SLOW, RING = { speed = SPEED, limits = {} }, {}, {}
  RING.next = { next = RING }
  local MODES, WORTH = { FAST, SLOW, kit.CALM }, { [FAST] = 1, [SLOW] = 2, [kit.CALM] = 3 }
  local count, flag = 0, false
  local function pick(list) return list[math.random(#list)] end
  local HABITS = { BODIES }
  return {
    params = { size = SIZE, list = { 4, 5 }, twin = { 4, 5 }, deep = { er = { 1 } } },
    start = "busy",
    states = {
      busy = {
        update = function(self, agent)
          local memory = agent.memory
          for _, habit in ipairs(HABITS) do
            for _, t in ipairs { self, memory, agent.shared } do
              memory.sum = ((memory.sum or 0) * 31 + habit(self, agent, t)) % 1009
            end
          end
          agent.shared.last = agent
          agent:drive(memory.sum % 3 - 1, memory.sum % 5 / 2 - 1)
        end,
        timeout = function(self) return self.params.size end,
      },
    },
  }]]

local function sorted_values(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  for i, key in ipairs(keys) do
    keys[i] = map[key]
  end
  return keys
end

local function skill_text(habits, speed, size)
  local bodies = {}
  for i, habit in ipairs(habits) do
    bodies[i] = "function(self, agent, t) " .. habit .. " end"
  end
  return (
    SKILL:gsub("%u%u%u%u+", { BODIES = table.concat(bodies, ",\n"), SPEED = speed, SIZE = size })
  )
end

---Makes the same changes to two worlds. One is also saved, restored and sought through, and each
---time must have the hash that the other had. Gives what differed first, and the errors of both.
local function live_two_lives(seed, habits)
  math.randomseed(seed)
  local level = faulting.level_of(3)
  local plain, folder = support.world(level, {
    ["archetypes/probe.lua"] = 'return { skills = { "work", "idle" }, cooldown = 0 }',
    ["lib/kit.lua"] = KIT,
    ["skills/work.lua"] = skill_text(habits, 1, 1),
  }, { history = false })
  local options = { scripts = folder.path }
  local tossed, hashes, names, errors, differed =
    skulk.world(level, options), {}, { "a", "b", "c" }, {}, nil

  local function both(method, ...)
    plain[method](plain, ...)
    tossed[method](tossed, ...)
  end
  local function compare(what, hash)
    if tossed:hash() ~= hash then
      differed = differed or ("%s, at tick %d"):format(what, tossed:tick())
    end
    if differed and not errors[1] then errors = tossed:errors() end
  end
  local function step()
    for _ = 1, math.random(90) do
      both "step"
      hashes[plain:tick()] = plain:hash()
    end
  end
  local MOVES = {
    step,
    function()
      local saved, save = pcall(tossed.save, tossed)
      errors = errors[1] and errors or tossed:errors()
      if not saved then return end
      tossed:close()
      tossed = skulk.restore(save, options)
    end,
    function()
      local first, last = tossed:history().first, tossed:tick()
      for _ = 1, first + 1 < last and 2 or 0 do
        local tick = math.random(first + 1, last - 1)
        tossed:seek(tick)
        compare("in the past", hashes[tick])
      end
      tossed:seek(last)
    end,
    function()
      errors = errors[1] and errors or tossed:errors()
      folder:write(
        "skills/work.lua",
        ("\n"):rep(plain:tick() % 7) .. skill_text(habits, math.random(2), math.random(3))
      )
      both "reload"
    end,
    function()
      names[#names + 1] = "n" .. plain:tick() .. "-" .. math.random(1e6)
      both(
        "spawn",
        { archetype = "probe", name = names[#names], x = math.random(9) + 0.5, y = 2.5 }
      )
    end,
    function()
      if names[2] then both("remove", table.remove(names, math.random(#names))) end
    end,
    function() both("set_param", "work.size", math.random(3), names[math.random(#names + 1)]) end,
  }
  for _ = 1, 24 do
    local move = math.random(#MOVES + 2);
    (MOVES[move] or step)()
    compare("after move " .. move, plain:hash())
  end
  step()
  compare("at the end", plain:hash())
  errors = errors[1] and errors or tossed:errors()
  plain:close()
  tossed:close()
  return differed, errors
end

describe("a world that is saved, restored and sought through at random", function()
  it("matches its uninterrupted twin, whatever plain data its scripts keep", function()
    for seed = 1, tonumber(os.getenv "SEEDS") or 6 do
      local differed, errors = live_two_lives(seed, sorted_values(ODD))
      assert.same({}, errors, "seed " .. seed)
      assert.is_nil(differed, "seed " .. seed)
    end
  end)

  it("has reported a fault by the time that it differs, if they keep anything else", function()
    local differences = 0
    for seed = 1, tonumber(os.getenv "SEEDS") or 10 do
      local all = sorted_values(FORBIDDEN)
      local differed, errors = live_two_lives(seed, { all[seed % #all + 1] })
      assert.is_true(not differed or #errors > 0, ("seed %d differs %s"):format(seed, differed))
      differences = differences + (differed and 1 or 0)
    end
    assert.is_true(differences > 0)
  end)
end)

describe("a module's table that an agent keeps", function()
  local WORK = [[
    local PROWL, REST = { speed = 2 }, {}
    return { enter = function(self) self.mode = PROWL end, update = function(self, agent)
      agent.memory.said = self.mode == REST and "rest" or self.mode == PROWL and self.mode.speed
    end }]]

  local function said_after(edited)
    local world, folder = faulting.start(WORK)
    world:run(0.3)
    folder:write("skills/work.lua", edited)
    assert.is_true(world:reload())
    world:run(0.3)
    assert.same({}, world:errors())
    return faulting.memory(world).said
  end

  it(
    "is the edited one after a reload",
    function() assert.equal(5, said_after((WORK:gsub("speed = 2", "speed = 5")))) end
  )

  it("is still itself when other code comes and goes", function()
    local edited = "local NEW = {}\n" .. WORK:gsub("self.mode = PROWL", "self.mode = NEW")
    assert.equal(2, said_after(edited))
  end)

  it(
    "keeps its contents when the module has it no longer",
    function()
      assert.equal(
        2,
        said_after "return { update = function(self, me) me.memory.said = self.mode.speed end }"
      )
    end
  )
end)

it("a seek that does not give what happened says so", function()
  local world =
    faulting.start("local n = 0 " .. faulting.updating "n = n + 1 agent:drive(n % 7, 0)")
  world:run(1)
  world:seek(59)
  faulting.says("does not give what happened", table.concat(world:errors()))
end)
