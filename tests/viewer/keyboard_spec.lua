-- The keys on other layouts than the US one. Numbers are X's codes for places on the keyboard.
local desktop = require "desktop"

local PANEL = 0x181c23
local Q, W, R, S, Z, V, COMMA, GRAVE = 24, 25, 27, 39, 52, 55, 59, 49
local CONTROL, SHIFT = 37, 50

-- Those that go by place, and where that is.
local PLACES = { q = Q, w = W, e = 26, r = R, t = 28, a = 38, s = S, d = 40, g = 42, z = Z }
PLACES.x, PLACES.c, PLACES.v = 53, 54, V
for digit = 1, 10 do
  PLACES[tostring(digit % 10)] = 9 + digit
end

local server, game

describe("on any keyboard", function()
  lazy_setup(function() server = desktop.open() end)
  lazy_teardown(function() desktop.close(server) end)
  before_each(function() game = desktop.playtest(server) end)
  after_each(function() game:discard() end)

  -- How each trigger is shown and the keys that do it, by table and US character.
  local function keymap(layout, more)
    game:set_layout(layout)
    local found = { play = {}, edit = {}, control = {}, alt = {} }
    for line in game:key_report(nil, more):gmatch "[^\n]+" do
      local set, character, cap, keys = line:match "^(%a+)\t(.)\t([^\t]*)(.*)"
      local trigger = { cap = cap, keys = {} }
      for code, plain, shifted in keys:gmatch "\t(%d+) (%S*) (.)" do
        trigger.keys[tonumber(code)] = { [plain] = true, [shifted] = true }
      end
      found[set][character] = trigger
    end
    return found
  end

  local function has_key_for_cap(trigger)
    for _, legends in pairs(trigger.keys) do
      if legends[trigger.cap:gsub("^%a%a%a+%+", "")] then return true end
    end
  end

  it("every overlay has the key that its row names, and shares it with nothing", function()
    game:set_layout "us"
    local report = game:key_report "overlays"
    assert.matches("^sight 1 1\n", report)
    assert.equal("", (report:gsub("%S+ 1 1\n", "")))
  end)

  local CAPS = {
    us = { w = "W", p = "P", y = "Y", ["+"] = "+", ["?"] = "?", ["."] = "." },
    de = { z = "Y", y = "Z", ["`"] = "^", ["["] = "Ü", ["]"] = "#", ["+"] = "+", ["?"] = "?" },
    fr = { w = "Z", a = "Q", m = "M", ["6"] = "6", ["-"] = ")", [","] = ",", ["."] = "." },
    ["us dvorak"] = { w = ",", r = "P", p = "S", l = "L", [","] = "W", ["."] = "V" },
    ["us colemak"] = { e = "F", f = "T", p = ";", n = "N" },
    ru = { w = "Ц", p = "З", [","] = "Б", ["."] = "Ю" },
    ["fr bepo"] = { w = "É" },
    ["de neo"] = { w = "V" },
    gr = { a = "Α" },
    cz = { ["2"] = "2" },
    jp = { w = "W" },
    ["ph qwerty-bay"] = { c = "C" }, -- where many keys type nothing
  }
  for layout, caps in pairs(CAPS) do
    it("every action has a key of its own, shown as that is labelled: " .. layout, function()
      local found, count = keymap(layout), 0
      for set, triggers in pairs(found) do
        for character, trigger in pairs(triggers) do
          local may_lack = character == "?" and trigger.cap == "" -- F1 does the same
          assert.is_true(may_lack or has_key_for_cap(trigger), set .. " " .. character)
          count = count + 1
        end
      end
      assert.is_true(count >= 60)
      for character, place in pairs(PLACES) do
        assert.truthy(found.play[character].keys[place], character)
      end
      for character, cap in pairs(caps) do
        assert.equal(cap, found.play[character].cap, character)
      end
      assert.same(found.play.m, found.edit.m)
    end)
  end

  it("a key that a button takes from the viewer needs Alt for the viewer's action", function()
    for _, layout in ipairs { "us", "fr", "us dvorak", "ru" } do
      local found = keymap(layout, { "B", "J" })
      for _, character in ipairs { "b", "j" } do
        assert.is_true(has_key_for_cap(found.play[character]), layout)
        assert.is_true(has_key_for_cap(found.alt[character]), layout)
      end
      assert.truthy(found.play.b.keys[V + 1], layout)
    end
  end)

  it("the editor's shortcuts go by their letters, or by place in another alphabet", function()
    for layout, place in pairs { us = Z, de = 29, fr = W, ["us dvorak"] = 61, ru = Z } do
      assert.truthy(keymap(layout).control.z.keys[place], layout)
    end
  end)

  local function play(layout, arguments)
    game:set_layout(layout)
    game:write(
      "room.lua",
      [[return { map = "......\n......\n......", script = "observer",
        spawns = { { archetype = "player", x = 2.5, y = 2.5 } } }]]
    )
    game:write(
      "mine/levels/observer.lua",
      [[return { update = function(self, level)
        if select(2, level:players()[1]:position()) < 1.5 then print "north" end
      end }]]
    )
    game:start("room.lua --scripts mine " .. (arguments or ""), "SDL_RENDER_DRIVER=software")
    game:await_window(PANEL)
  end

  local function last_tick()
    game:xdotool "key F8"
    local recording = game:await_line "Wrote (%S+rec)"
    local world <close> = require("skulk").world(game.folder .. "/" .. recording)
    return world:history().last
  end

  it("walking does not step back in time on Dvorak", function()
    play "us dvorak"
    game:xdotool("keydown " .. W)
    game:await_line "north"
    game:xdotool("keyup " .. W)
  end)

  it("the full stop steps on AZERTY, where it needs Shift", function()
    play("fr", "--at 0")
    game:xdotool(("keydown %d key %d %d keyup %d key %d"):format(SHIFT, COMMA, COMMA, SHIFT, COMMA))
    game:await("three ticks", function() return last_tick() == 3 end)
  end)

  it("a dead key that opens the console puts no accent on a letter in the same frame", function()
    play("de", "--at 0")
    game:in_one_frame(("key %d %d %d Return"):format(GRAVE, PLACES.a, S))
    assert.equal("as", game:await_line "> (%S*)")
  end)

  it("a change of layout is followed while the window is open", function()
    play("us", "--at 0")
    game:set_layout "fr"
    game:xdotool("key " .. COMMA)
    game:await("a tick", function() return last_tick() == 1 end)
    game:set_layout "ru"
    game:xdotool(("key F10 keydown %d key %d keyup %d"):format(CONTROL, S, CONTROL))
    game:await_line "Wrote room.lua"
  end)

  it("the buttons show other keys after a switch between two layouts", function()
    local function top_bar() return game:picture():above(70).bytes end
    play("ru", "--at 0")
    local russian = top_bar()
    game:set_layout "us,ru"
    game:await("Latin letters", function() return top_bar() ~= russian end)
    assert(os.execute(("DISPLAY=%s %s"):format(game.display, game:built("switch_layout", ""))))
    game:await("Cyrillic letters", function() return top_bar() == russian end)
  end)
end)
