-- A misspelt name is pointed out where it is written.
local faulting = require "faulting"
local support = require "support"

local function warnings_of(files, level)
  local world = support.world(level or { map = "." }, files)
  world:run(0.5)
  assert.same({}, world:errors())
  return world:warnings(), world
end

describe("a misspelt state", function()
  local function skill(callbacks, before)
    return (before or "")
      .. '\nreturn { start = "rush", states = { retreat = {}, rush = {\n'
      .. callbacks
      .. "\n} } }"
  end
  local BODY = 'function(self)\nself.a = "retreat"\nif self.a then\nreturn "retreet"\nend\nend'

  for place, case in pairs {
    ["update"] = { skill("update = " .. BODY, 'local _ = "retreet"'), 6 },
    ["enter"] = { skill("enter = " .. BODY), 6 },
    ["a handler"] = { skill("on = {\nping = " .. BODY .. " }"), 7 },
    ["a helper"] = {
      skill(
        "update = function()\nreturn flee() end",
        'local function flee()\nreturn "retreet" end'
      ),
      2,
    },
  } do
    it("from " .. place .. " is blamed on the line that has the word", function()
      local world = faulting.start(case[1])
      world:send("a", "ping")
      world:run(0.3)
      faulting.says(
        ('skills/work.lua:%d: state "rush" goes to "retreet", which does not exist.'):format(
          case[2]
        ),
        faulting.only_error(world)
      )
    end)
  end
end)

describe("a handler for an event", function()
  local SENDER = [[return { enter = function(_, agent)
    agent:send(agent.shared["boss"], "alarm_raised", { "x" }) agent:emit "spot"
    agent:emit("wave" .. 1) end }]]

  local function warning_for(kind)
    return warnings_of {
      ["skills/a.lua"] = ("return {\non = { %s = function() end } }"):format(kind),
      ["skills/b.lua"] = SENDER,
    }[1]
  end

  for typed, meant in pairs {
    door_open = "door_opened",
    arrive = "arrived",
    lost_site = "lost_sight",
    pickup = "picked_up",
    on_hurt = "hurt",
    lostsight = "lost_sight",
    alarm_rased = "alarm_raised",
  } do
    it(("called %s gets a warning"):format(typed), function()
      local expected = 'skills/a.lua:2: nothing here sends the event "%s". Did you mean "%s"?'
      faulting.says(expected:format(typed, meant), warning_for(typed))
    end)
  end

  it(
    "that only the game gets has a warning",
    function() faulting.says("goes only to the game", warning_for "shot") end
  )

  it("that a script sends, or the game might, has none", function()
    for _, kind in ipairs { "alarm_raised", "spot", "sunrise", "wave1", "hold", "game_hurt" } do
      assert.is_nil(warning_for(kind))
    end
  end)
end)

describe("a level's script", function()
  local LEVEL = {
    map = support.room(8, 8),
    script = "plot",
    groups = { gallery = { x = 1, y = 1, w = 4, h = 4 } },
    spawns = {
      { archetype = "player", x = 2.5, y = 2.5 },
      { archetype = "hunter", squad = "ambushers", dormant = true, x = 7.5, y = 7.5 },
      { archetype = "hunter", squad = "ambushers", dormant = true, x = 7.5, y = 5.5 },
    },
  }
  local function running(code)
    return warnings_of(
      { ["levels/plot.lua"] = "return { update = function(_, level)\n" .. code .. " end }" },
      LEVEL
    )
  end

  it(
    "is warned once of a group that the level lacks, and is told no",
    function()
      assert.same(
        { 'levels/plot.lua:2: the level has no group "galery". Did you mean "gallery"?' },
        (running 'assert(not level:players()[1]:in_group "galery")')
      )
    end
  )

  it(
    "is told each name that it could have meant once",
    function() assert.equal(1, select(2, running('level:wake "zzz"')[1]:gsub("ambushers", ""))) end
  )

  it("is warned of waking nobody, but not of waking somebody twice", function()
    faulting.says('"ambushrs". Did you mean "ambushers"?', running('level:wake "ambushrs"')[1])
    assert.same({}, (running 'level:wake "ambushers" assert(not level:has_group "attic")'))
  end)
end)
