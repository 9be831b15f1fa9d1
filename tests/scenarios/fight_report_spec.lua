-- What a sweep notes of a bot's fight and of the phases of its enemies, and what the report makes of it.
local json = require "dkjson"
local support = require "support"
local sweeping = require "tests.scenarios.sweeping"

local each = sweeping.each

-- Three guards search for 2 s, and then hear of the player. At 4 s the player kills `kills` of them.
local FILES = {
  ["mine/archetypes/guard.lua"] = 'return { faction = "hunters", weapon = "pistol", skills = { "peer" } }',
  ["mine/skills/peer.lua"] = "return { senses = { combat = true, sight = 0.01 } }",
  ["mine/bots/boaster.lua"] = [[return {
    update = function(self, agent)
      if agent:every("boast", 3) then agent:emit("tactic", skulk.time() < 2 and "early" or "<late>") end
    end,
  }]],
  ["mine/levels/fate.lua"] = [[return {
    params = { kills = 0, dies = false, heard = true, gap = 0 },
    think_rate = 60,
    update = function(self, level)
      local player, params = level:agent "player", self.params
      for index = 1, 3 do
        local guard = level:agent("guard" .. index)
        if params.heard and skulk.time() >= 2 and guard:alive() then guard:believe(player, player:place()) end
        local due = skulk.time() >= 4 + params.gap * (index - 1)
        if due and index <= params.kills then level:damage(guard, 999, nil, { by = player }) end
      end
      if skulk.time() >= 5 and params.dies then level:damage(player, 999) end
    end,
  }]],
  ["yard.lua"] = ([[return { map = %q, script = "fate", spawns = {
    { archetype = "player", name = "player", x = 2.5, y = 3.5 },
    { archetype = "guard", name = "guard1", x = 9.5, y = 1.5 },
    { archetype = "guard", name = "guard2", x = 9.5, y = 2.5 },
    { archetype = "guard", name = "guard3", x = 9.5, y = 3.5 },
  } }]]):format(support.room(10, 4)),
}

describe("a sweep of a bot that names its tactics", function()
  local desk, sweeps = nil, 0

  setup(function()
    desk = sweeping.desk()
    for name, text in pairs(FILES) do
      desk:write(name, text)
    end
  end)

  local function run(settings)
    sweeps = sweeps + 1
    local options = "--bot boaster --seeds 1 --seconds 8 --out %d.jsonl %s"
    desk:sweep(0, options:format(sweeps, (settings:gsub("%S+", "--set levels/fate.%0"))))
    return desk:runs(sweeps .. ".jsonl")[1]
  end

  ---A report of copies of one run, each with its own seed and some fields changed.
  local function report_of(changes)
    local lines = {}
    run "kills=2"
    for seed, change in ipairs(changes) do
      local line = desk:runs(sweeps .. ".jsonl")[1]
      line.seed = seed
      change(line)
      lines[seed] = json.encode(line) .. "\n"
    end
    desk:write("made.jsonl", table.concat(lines))
    return desk:report "made.jsonl"
  end

  it(
    "calls it won if the player lives and kills most, drawn if it only lives, else lost",
    function()
      assert.equal("won", run("kills=2").fight.result)
      assert.equal("drawn", run("kills=1").fight.result)
      assert.equal("lost", run("kills=2 dies=true").fight.result)
    end
  )

  it(
    "finds no fight where nobody came",
    function() assert.equal(json.null, run("heard=false").fight) end
  )

  it("credits the tactic that made the kills, where it was taken up", function()
    local fight = run("kills=2").fight
    assert.same(
      { "<late>", 2.5, 3.5, 3, 2 },
      { fight.tactic, fight.x, fight.y, fight.foes, fight.kills }
    )
    assert.near(180, fight.tick, 12)
  end)

  it("counts hours of search and of combat only while the player lives", function()
    local hours = run("dies=true").phase_hours
    assert.near(3 * 2, hours.search * 3600, 0.4)
    assert.near(3 * 3, hours.combat * 3600, 0.4)
    assert.near(0, hours.calm * 3600, 0.4)
  end)

  it("gives the glitch of one who has just died the phase that it was in", function()
    local glitches = run("kills=3 gap=1.6").glitches
    assert.same({ "pile_up", "combat" }, { glitches[1].kind, glitches[1].phase })
  end)

  it("ranks tactics and spots, each spot with the command that replays a win", function()
    local function fight(tactic, x, result)
      return function(line)
        line.fight.tactic, line.fight.x, line.fight.result = tactic, x, result
      end
    end
    local group = report_of({
      fight("kite", 2.5, "lost"),
      fight("camp", 8.5, "won"),
      fight("camp", 8.5, "drawn"),
      fight("camp", 2.5, "won"),
      fight("camp", 2.9, "won"),
      function(line) line.fight = json.null end,
    }).groups[1]
    assert.same({ "camp", "kite" }, each(group.tactics, "tactic"))
    local camp = group.tactics[1]
    assert.same({ 4, 3, 1, 0 }, { camp.fights, camp.won, camp.drawn, camp.lost })
    assert.same({ 2, 1 }, each(group.spots, "won"))
    assert.same({ 2.5, 8.5 }, each(each(group.spots, "example"), "x"))
    assert.matches("--bot boaster --seed 4 --at 3.", group.spots[1].example.command, 1, true)
    assert.matches("camp won 3 of 4 fights, and drew 1", desk:expect(0, "skulk report made.jsonl"))
  end)

  it("rates glitches of any kind by the hours of their own phase", function()
    local function glitch(kind, phase)
      local none = json.null
      return {
        tick = 1,
        x = 1,
        y = 1,
        agent = "a",
        archetype = "b",
        skill = none,
        state = none,
        kind = kind,
        phase = phase,
      }
    end
    local phases = report_of({
      function(line)
        line.phase_hours = { combat = 50, search = 10, calm = 200 }
        line.glitches =
          { glitch("odd", "combat"), glitch("odd", "search"), glitch("odd", json.null) }
      end,
    }).phases
    assert.near(2, phases.combat.glitches.kinds.odd.per_100_hours.value, 1e-6)
    assert.near(10, phases.search.glitches.per_100_hours.value, 1e-6)
    assert.same({ 200, 0 }, { phases.calm.agent_hours, phases.calm.glitches.count })
  end)

  it("reads results that were written with no fights and no phases", function()
    local report = report_of {
      function(line)
        line.fight, line.phase_hours = nil, nil
      end,
    }
    assert.same(
      { 1, 0, 0 },
      { report.groups[1].runs, #report.groups[1].tactics, report.phases.combat.agent_hours }
    )
  end)
end)
