-- skulk report: its figures, its commands, and what it makes of odd files.
local json = require "dkjson"
local sweeping = require "tests.scenarios.sweeping"

local each = sweeping.each

describe("a report", function()
  local desk, line

  setup(function()
    desk = sweeping.desk()
    desk:sweep(0, "--seeds 1")
    line = desk:read "sweep.jsonl"
  end)

  ---Writes a file with a run for each seed, each with the fields that `fields_of(seed)` gives.
  local function invent(name, first, last, fields_of)
    local lines, run = {}, sweeping.decode(line)
    run.skills = setmetatable({}, { __jsontype = "object" })
    for seed = first, last do
      local own = { seed = seed }
      for key, value in pairs(fields_of(seed)) do
        own[key] = value
      end
      for key, value in pairs(run) do
        own[key] = own[key] or value
      end
      lines[#lines + 1] = json.encode(own) .. "\n"
    end
    desk:write(name, table.concat(lines))
  end

  local function ending(won) return { outcome = won and "escaped" or "caught" } end

  local function assert_estimate(expected, found, tolerance)
    for index, key in ipairs { "value", "low", "high" } do
      assert.near(expected[index], found[key], tolerance or 1e-4, key)
    end
  end

  local function page_data(name)
    return sweeping.decode(desk:read(name or "report.html"):match 'id="data">(.-)</script>')
  end

  it("gives the win rate with Wilson's interval, in JSON and in its summary", function()
    invent("a.jsonl", 1, 263, function(seed) return ending(seed <= 81) end)
    local group = desk:report("a.jsonl").groups[1]
    assert.same({ escaped = 81, caught = 182 }, group.outcomes)
    assert_estimate({ 81 / 263, 0.2553, 0.3662 }, group.win_rate)
    local said = desk:expect(0, "skulk report a.jsonl")
    assert.matches("^yard.lua, no bot, normal: 263 runs, [%d.]+ active agent%-hours", said)
    assert.matches("won 31% (26 to 37)", said, 1, true)
    assert.equal(182, desk:report("a.jsonl --win caught").groups[1].wins)
  end)

  it("says how many runs were cut short, since those are not won either", function()
    invent(
      "a.jsonl",
      1,
      5,
      function(seed) return { outcome = seed > 2 and "caught" or json.null } end
    )
    assert.matches("2 ended with no outcome", desk:expect(0, "skulk report a.jsonl"))
  end)

  it("counts a run with no detection as later than any", function()
    invent(
      "a.jsonl",
      1,
      100,
      function(seed) return { detected_after = seed <= 70 and seed or json.null } end
    )
    local detection = desk:report("a.jsonl").groups[1].detection
    assert_estimate({ 50, 41, 60 }, detection.median_seconds)
    assert.equal(70, detection.detected_runs)
    assert.same({ 0.7, 35.5 }, { detection.rate.value, detection.mean_seconds_if_detected })
    invent(
      "a.jsonl",
      1,
      9,
      function(seed) return { detected_after = seed <= 4 and seed or json.null } end
    )
    assert.equal(json.null, desk:report("a.jsonl").groups[1].detection.median_seconds.value)
  end)

  it("counts glitches by kind, for each 100 active hours", function()
    invent("a.jsonl", 1, 12, function(seed)
      local glitch = { tick = 6, x = 1, y = 1, kind = seed <= 10 and "stuck" or "overlap" }
      glitch.agent, glitch.archetype, glitch.skill, glitch.state =
        "gate", "hunter", "stand", json.null
      return { glitches = { glitch }, active_agent_hours = 100 / 12 }
    end)
    assert_estimate(
      { 10, 4.795, 18.39 },
      desk:report("a.jsonl").glitches.kinds.stuck.per_100_hours,
      0.02
    )
    local said = desk:expect(0, "skulk report a.jsonl")
    assert.matches("Glitches: 12 in 100.00 active agent%-hours.*\n  10 stuck\n  2 overlap\n", said)
  end)

  it("measures a change by pairs where seeds are shared, and without where they are not", function()
    invent("new.jsonl", 1, 50, function(seed) return ending(seed <= 32) end)
    invent("old.jsonl", 1, 50, function(seed) return ending(seed > 12 and seed <= 34) end)
    local change = desk:report("new.jsonl --against old.jsonl").comparisons[1]
    assert.equal(50, change.pairs)
    assert_estimate({ 0.2, 0.0562, 0.3292 }, change.win_rate)

    invent("new.jsonl", 1, 70, function(seed) return ending(seed <= 56) end)
    invent("old.jsonl", 101, 180, function(seed) return ending(seed <= 148) end)
    change = desk:report("new.jsonl --against old.jsonl").comparisons[1]
    assert.equal(0, change.pairs)
    assert_estimate({ 0.2, 0.0524, 0.3339 }, change.win_rate)
  end)

  it("shows what a change to a script did", function()
    desk:write(
      "slow/levels/fate.lua",
      (desk:read("mine/levels/fate.lua"):gsub("after = 2", "after = 3"))
    )
    desk:sweep(0, "--seeds 1-2 --set damage=0 --out before.jsonl")
    desk:sweep(0, "--seeds 1-2 --set damage=0 --out after.jsonl --scripts slow")
    local found = desk:report "after.jsonl --against before.jsonl"
    local change = found.comparisons[1]
    assert.is_true(found.groups[change.before + 1].baseline)
    assert.same({ 2, 0 }, { change.pairs, change.identical })
    assert_estimate({ 1, 1, 1 }, change.mean_seconds)
    assert.equal(2, #desk:report("after.jsonl before.jsonl").groups)
  end)

  it("lists the skills and states that ran in no run", function()
    invent("a.jsonl", 1, 2, function(seed)
      local states = { first = 2 - seed, second = seed - 1, third = 0 }
      local used, unused =
        { starts = 1, seconds = 1, states = states },
        { starts = 0, seconds = 0, states = { only = 0 } }
      return { skills = { guard = { used = used, unused = unused } } }
    end)
    local group = desk:report("a.jsonl").groups[1]
    assert.same(
      { starts = 2, seconds = 2, states = { first = 1, second = 1, third = 0 } },
      group.skills.guard.used
    )
    assert.same({
      { archetype = "guard", skill = "unused", state = json.null },
      { archetype = "guard", skill = "used", state = "third" },
    }, group.never_ran)
  end)

  it("maps a route once for each square that it crosses, and detections where they were", function()
    invent(
      "a.jsonl",
      1,
      2,
      function()
        return { route = { tick = 0, interval = 30, steps = { 15, 15, 20, 0, 0, 0, -20, 0 } } }
      end
    )
    desk:expect(0, "skulk report a.jsonl")
    local heat = page_data().figures.groups[1].heat
    assert.same({ { 1, 1, 2, 2, 1, 2, 3, 1, 2 } }, heat.routes)
    assert.same({ { 2, 2, 2 } }, heat.first_detections)
  end)

  it("maps each storey apart, from the heights that a sweep notes", function()
    local floor = ("."):rep(10) .. "\n"
    local storeys = ('storeys = { { map = %q }, { name = "loft", z = 3, map = %q } }'):format(
      floor:rep(4),
      floor:rep(3) .. ("_"):rep(10)
    )
    local upstairs = sweeping.level():gsub("y = 2.5", "%0, z = 3"):gsub('map = ".-"', storeys)
    desk:write("loft.lua", upstairs)
    desk:expect(0, "skulk sweep loft.lua --scripts mine --seeds 1 --out loft.jsonl")
    local run = desk:runs("loft.jsonl")[1]
    assert.same({ 3, 1 }, { run.detections[1].z, run.detections[1].storey })
    assert.same(
      { "loft", 3, ("_"):rep(10) },
      { run.map.storeys[2].name, run.map.storeys[2].z, run.map.storeys[2].rows[4] }
    )
    desk:expect(0, "skulk report loft.jsonl")
    local heat = page_data().figures.groups[1].heat
    assert.same({ {}, { 2, 2, 1 } }, heat.routes)
    assert.same({ {}, { 2, 2, 1 } }, heat.first_detections)
  end)

  it("tells a spot from the one above it, and gives its height", function()
    invent("a.jsonl", 1, 3, function(seed)
      local storey = math.min(seed - 1, 1)
      return {
        fight = {
          tick = 1,
          x = 2,
          y = 2,
          z = 3 * storey,
          storey = storey,
          agent = "player",
          archetype = "player",
          tactic = "camp",
          foes = 1,
          kills = 1,
          result = "won",
        },
      }
    end)
    assert.same({ 2, 1 }, each(desk:report("a.jsonl").groups[1].spots, "won"))
    assert.matches(
      "best spot is at 2.0, 2.0, 3.0: ",
      desk:expect(0, "skulk report a.jsonl"),
      1,
      true
    )
  end)

  it("takes a recording for the run that it is, beside the sweep of its level", function()
    desk:expect(0, "skulk run yard.lua --scripts mine --seed 1 --record played.rec")
    local groups = desk:report("played.rec sweep.jsonl").groups
    assert.same({ "yard.lua, no bot, normal", "yard.lua, recorded, normal" }, each(groups, "label"))
    for _, key in ipairs { "outcomes", "detection", "skills", "active_agent_hours" } do
      assert.same(groups[1][key], groups[2][key], key)
    end
  end)

  it("keeps a name as text in the page, and in the command that opens its glitch", function()
    local name = "</script><!--'\"$(touch oops)`é"
    local spawn = ('{ archetype = "twitch", name = %q, x = 9.5, y = 4.5 }'):format(name)
    desk:write("it's odd.lua", sweeping.level(spawn))
    desk:write(
      "odd/archetypes/twitch.lua",
      'return { extends = "hunter", skills = { "jerk", "stand" } }'
    )
    desk:write("odd/skills/jerk.lua", 'return { update = function() return "success" end }')
    desk:expect(
      0,
      [[skulk sweep "it's odd.lua" --scripts mine --scripts odd --seeds 7 --bot wander \
      --difficulty hard --populate runner=1 --vary damage=0.5 --out odd.jsonl]]
    )
    desk:expect(0, "skulk report odd.jsonl")
    local glitch = page_data().report.groups[1].glitches.list[1]
    assert.same({ "flip_flop", name, "jerk" }, { glitch.kind, glitch.agent, glitch.skill })
    assert.not_matches("</script><!--", desk:read "report.html", 1, true)

    desk:expect(
      0,
      ("env -u DISPLAY -u WAYLAND_DISPLAY %s --record seen.rec"):format(glitch.command)
    )
    local again = desk:report("seen.rec").groups[1].glitches.list[1]
    for _, key in ipairs { "agent", "tick", "x", "y" } do
      assert.equal(glitch[key], again[key], key)
    end
    assert.matches("^skulk play seen.rec %-%-at", again.command)
    desk:expect(1, "test -e oops")
  end)

  it("keeps a run that crashed out of the rates, and lists it", function()
    invent("a.jsonl", 1, 3, function(seed)
      if seed == 1 then return ending(true) end
      return {
        status = "crashed",
        hash = json.null,
        errors = { { tick = 90, message = "it died" } },
      }
    end)
    local group = desk:report("a.jsonl").groups[1]
    assert.same({ 1, 2, 1 }, { group.runs, group.incomplete, group.win_rate.value })
    assert.same({ 2, 2 }, { group.errors[1].runs, group.errors[1].seed })
    assert.matches("--seed 2 --at 1.50", group.errors[1].command, 1, true)
  end)

  it("reads a file from Windows, counts a repeated run once, and skips half a last line", function()
    local rewritten = line:gsub('"seconds":60.0', '"seconds":60'):gsub("\n", "\r\n\r\n")
    desk:write("a.jsonl", "\xEF\xBB\xBF" .. rewritten .. line .. line:sub(1, 50))
    local found = desk:report "a.jsonl"
    assert.same(desk:report("sweep.jsonl").groups, found.groups)
    assert.matches("^a.jsonl:4: this line is half written", found.warnings[1])
    assert.matches("^a.jsonl: 1 run had been read already", found.warnings[2])
  end)

  it("names the line and the cause of what it cannot read, and keeps the last page", function()
    desk:expect(0, "skulk report sweep.jsonl")
    local page = desk:read "report.html"
    for text, message in pairs {
      ["seed,outcome\n"] = "this is not a line of results",
      [line:gsub("\n", "\r"):rep(2)] = "this is not a line of results",
      [line:gsub('"agent":"player",', "")] = '"agent" is missing in "detections"',
      ['{"format":2}\n'] = "it has format 2",
      [line:gsub('"seed":1', '"seed":"1"')] = '"seed" should be a whole number',
      [line:gsub('"ticks":%d+,', "")] = '"ticks" is missing',
    } do
      desk:write("a.jsonl", line .. text)
      assert.matches("a.jsonl:2: " .. message, desk:expect(2, "skulk report a.jsonl"), 1, true)
    end
    assert.matches("none.jsonl: cannot open it", desk:expect(2, "skulk report none.jsonl"))
    assert.matches("goes between files", desk:expect(2, "skulk report sweep.jsonl --against"))
    assert.equal(page, desk:read "report.html")
  end)

  it("never writes its page over results", function()
    assert.matches("is not a report", desk:expect(2, "skulk report --out sweep.jsonl sweep.jsonl"))
    assert.equal(line, desk:read "sweep.jsonl")
  end)
end)
