-- Which kinds of event scripts may send, and what the host is given of them.
local support = require "support"

local function output_of(command)
  local pipe <close> = assert(io.popen(command))
  return pipe:read "a"
end

local DEFINITIONS = output_of "cat bindings/types/*.lua"

local function declared_kinds()
  local kinds = {}
  for list in DEFINITIONS:gmatch "@alias skulk%.%a*EventKind(.-)\n\n" do
    for kind in list:gmatch '\n%-%-%-| "([%l_]+)"' do
      kinds[kind] = true
    end
  end
  return kinds
end

local function stage()
  return support.world(
    { map = support.room(4, 4), spawns = { { archetype = "extra", name = "a", x = 2, y = 2 } } },
    { ["archetypes/extra.lua"] = "return {}" }
  )
end

describe("the runtime's own kinds of event", function()
  it("are all in the type definitions", function()
    local declared, sources = declared_kinds(), output_of "cat runtime/*/*.c"
    assert.is_true(declared.died and declared.console)
    for list in sources:gmatch "const char %*const EVENTS%[%] =%s*(%b{})" do
      for kind in list:gmatch '"(.-)"' do
        assert.is_true(declared[kind], kind)
      end
    end
    for kind in sources:gmatch 'event[^;]-{[.%l%s=]*world_name%([^,]+, "([%l_]+)"%)' do
      assert.is_true(declared[kind], kind)
    end
  end)

  for _, call in ipairs { "agent:emit(%q)", "agent:send(agent, %q)", "level:send(agent, %q)" } do
    it("are refused by " .. call:match "^[^(]+", function()
      local world = stage()
      for kind in pairs(declared_kinds()) do
        local expected = ('only Skulk sends the event "%s"'):format(kind)
        assert.matches(expected, world:console(call:format(kind), "a"), 1, true)
      end
    end)
  end

  it("leave animations, input actions and a game's names to scripts", function()
    local world = stage()
    for _, kind in ipairs { "animation", "animation_stopped", "fire", "game_died" } do
      world:console(("agent:emit(%q)"):format(kind), "a")
      world:step(1)
      assert.equal(1, #support.events(world, kind), kind)
    end
  end)

  it(
    "never begin with game_, and nor does any other stock name",
    function() assert.is_nil(DEFINITIONS:match "[:.]game_%w+%(" or DEFINITIONS:match '| "game_%w+"') end
  )
end)

describe("the host finds text in `data`, and never in `detail`:", function()
  for kind, code in pairs {
    animation = "agent:emit('animation', 'wave')",
    print = "print 'wave'",
    console = "'wave'",
  } do
    it(kind, function()
      local world = stage()
      world:console(code, "a")
      world:step(1)
      local event = support.events(world, kind)[1]
      assert.matches("wave", event.data)
      assert.is_nil(event.detail)
    end)
  end
end)
