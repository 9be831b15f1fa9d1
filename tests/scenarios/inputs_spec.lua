-- The buttons of inputs.lua, and what `skulk check` says of their keys.
local shell = require "tests.scenarios.shell"
local support = require "support"

local function check(status, entries)
  local folder = support.folder { ["mine/inputs.lua"] = "return {\n" .. entries .. "\n}" }
  return shell.expect(status, folder.path, "skulk check --scripts mine 2>&1")
end

describe("a button", function()
  it("is an action unless it is held, in either form", function()
    local world <close> = support.world({
      map = support.room(4, 4),
      spawns = { { archetype = "mime", name = "mime", x = 1.5, y = 1.5 } },
    }, {
      ["inputs.lua"] = [[return { whistle = { key = "B" }, wave = "action",
        lean = { kind = "held", key = "N" }, peek = "held" }]],
      ["archetypes/mime.lua"] = 'return { playable = true, skills = { "count" } }',
      ["skills/count.lua"] = [[
        local function count(self, agent) agent.memory.done = (agent.memory.done or 0) + 1 end
        return { update = function() end, on = { whistle = count, wave = count, lean = count } }]],
    })
    world:run(0.2)
    world:input("mime", { whistle = true, wave = true, lean = true, peek = true })
    world:run(1)
    local asked = "local i = agent:input() return agent.memory.done == 2 and i.lean and i.peek"
    assert.equal("true", world:console(asked .. " and not i.whistle", "mime"))
  end)

  it("that is added as the manual shows draws a hunter", function()
    local manual <close> = assert(io.open "docs/designer/player.md")
    local files = {}
    for path, code in manual:read("a"):gmatch "```lua\n%-%- (%S+%.lua)\n(.-)```" do
      files[path] = code
    end
    local world <close> = support.world({
      map = support.room(12, 4),
      spawns = {
        { archetype = "whistler", name = "player", x = 1.5, y = 1.5 },
        { archetype = "hunter", name = "guard", x = 8.5, y = 1.5, facing = 0 },
      },
    }, files)
    local function drawn() return world:inspect("guard").skill == "investigate" end
    assert.falsy(support.run_until(world, 1, drawn))
    world:input("player", { whistle = true })
    assert.truthy(support.run_until(world, 1, drawn))
  end)

  it("may take a character from the viewer, or a key that another has given up", function()
    local said = check(
      0,
      [[whistle = { key = "b", pad = "lb+x" }, wave = { key = "Keypad 1" }, nod = { key = "Alt+B" },
      next_item = { key = false }, lean = { kind = "held", toggle_key = "Q" }]]
    )
    assert.not_matches("inputs.lua", said)
  end)

  for entry, message in pairs {
    ['key = "Spcae"'] = 'there is no key "Spcae" for whistle. Did you mean "Space"?',
    ['key = "é"'] = 'there is no key "é" for whistle. A key is a character that a US keyboard',
    ['key = "Alt+Space"'] = 'there is no key "Alt+Space"',
    ['key = ""'] = 'there is no key ""',
    ['pad = "D-upp"'] = 'there is no gamepad button "D-upp" for whistle. Did you mean "D-up"?',
    ['pad = "LB+RT"'] = 'there is no gamepad button "LB+RT" for whistle. There are A, B',
    ['key = "W"'] = 'whistle cannot have the key "W", which the viewer needs for "Move',
    ['key = "Tab"'] = 'whistle cannot have the key "Tab", which the viewer needs for "',
    ['pad = "Start"'] = 'whistle cannot have the gamepad button "Start", which the viewer needs',
    ['key = "c"'] = 'whistle and crouch both have the key "c", so it works only for whistle. '
      .. "Give one of them another, or write crouch = { toggle_key = false }.",
    ['pad = "RT"'] = 'whistle and fire both have the gamepad button "RT"',
    ['toggle_key = "B"'] = "whistle cannot be toggled",
  } do
    it("with " .. entry .. " brings a warning at its line", function()
      local said = check(0, "whistle = {\n" .. entry .. " }")
      assert.matches("inputs.lua:3: " .. message, said, nil, true)
    end)
  end

  for entry, message in pairs {
    ["key = 5"] = '"key" must be a string or false, not a number',
    ['kye = "B"'] = 'Did you mean "key"?',
    ['kind = "hold"'] = 'Did you mean "held"?',
  } do
    it("with " .. entry .. " does not load", function()
      local said = check(1, "whistle = {\n" .. entry .. " }")
      assert.matches("inputs.lua:3: ", said, nil, true)
      assert.matches(message, said, nil, true)
    end)
  end

  it("past the viewer's limit is named", function()
    local entries = {}
    for i = 1, 60 do
      entries[i] = ('verb%d = "action",'):format(i)
    end
    local said = check(0, table.concat(entries, "\n") .. '\nlast = { key = "B" }')
    assert.matches("inputs.lua:62: last gets no key: the viewer plays at most 56", said, nil, true)
  end)
end)
