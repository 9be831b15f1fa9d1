-- skulk sweep: what it writes, and what it lives through.
local json = require "dkjson"
local sweeping = require "tests.scenarios.sweeping"

local each = sweeping.each

describe("a sweep", function()
  local desk
  before_each(function() desk = sweeping.desk() end)

  local function by_fate()
    local runs = {}
    for _, run in ipairs(desk:runs()) do
      runs[run.varied["levels/fate.what"]] = run
    end
    return runs
  end

  it("writes for each seed the run that `skulk run` makes", function()
    local said = desk:sweep(0, "--seeds 5-7 --bot wander --populate runner=1 --set damage=0")
    assert.equal("sweep.jsonl: 3 runs (3 new), 0 with errors, 0 glitches\n", said)
    local runs = desk:runs()
    assert.same({ 5, 6, 7 }, each(runs, "seed"))
    local alone = sweeping.decode(desk:expect(
      0,
      [[skulk run yard.lua --scripts mine --seed 6 \
      --bot wander --populate runner=1 --set damage=0 --json]]
    ))
    for _, key in ipairs { "hash", "ticks", "outcome" } do
      assert.equal(alone[key], runs[2][key], key)
    end
    assert.not_equal(runs[1].hash, runs[2].hash)
  end)

  it("notes who was seen and killed, where, and how everybody spent the time", function()
    desk:sweep(0, "--seeds 1 --set damage=100 --set levels/fate.after=10")
    local run = desk:runs()[1]
    local seen, death = run.detections[1], run.deaths[1]
    assert.same({ "player", "gate", 2.5, 2.5 }, { seen.agent, seen.by, seen.x, seen.y })
    assert.near(seen.tick / 60, run.detected_after, 0.001)
    assert.same({ "player", "gate", true }, { death.agent, death.by, death.player })
    assert.same({ 25, 25, 0, 0 }, { table.unpack(run.route.steps, 1, 4) })
    local seconds = 0
    for _, skill in pairs(run.skills.hunter) do
      seconds = seconds + skill.seconds
    end
    assert.near(run.ticks / 60, seconds, 0.2)
    assert.same(
      { starts = 0, seconds = 0, states = { cower = 0, flee = 0 } },
      run.skills.hunter.panic
    )
    assert.equal("#..........#", run.map.rows[2])
  end)

  it("counts as active the time of an alerted agent, and not that of an idle one", function()
    desk:write("empty.lua", (sweeping.level():gsub('{ archetype = "player".-},', "")))
    desk:expect(0, "skulk sweep empty.lua --scripts mine --seeds 1 --out idle.jsonl")
    desk:sweep(0, "--seeds 1")
    assert.equal(0, desk:runs("idle.jsonl")[1].active_agent_hours)
    assert.near(2, desk:runs()[1].active_agent_hours * 3600, 0.3)
  end)

  it("tries every combination of the varied values", function()
    desk:sweep(0, "--seeds 1 --vary levels/fate.after=0.1:0.3:0.1 --vary levels/fate.what=won,lost")
    local found = {}
    for index, run in ipairs(desk:runs()) do
      found[index] = run.varied["levels/fate.after"] .. " " .. run.outcome
      assert.near(tonumber(run.varied["levels/fate.after"]), run.ticks / 60, 0.11)
    end
    table.sort(found)
    assert.same({ "0.1 lost", "0.1 won", "0.2 lost", "0.2 won", "0.3 lost", "0.3 won" }, found)
  end)

  it("varies a number of one archetype, over what is set for everybody", function()
    desk:write(
      "mine/levels/fate.lua",
      [[return { update = function(self, level)
        if skulk.time() < 0.5 then return end
        level:finish(level:agent("gate"):can_see(level:agent "player") and "seen" or "unseen")
      end }]]
    )
    desk:sweep(0, "--seeds 1 --set senses.sight.range=2 --vary hunter:senses.sight.range=3,5")
    local outcomes = {}
    for _, run in ipairs(desk:runs()) do
      outcomes[run.varied["hunter:senses.sight.range"]] = run.outcome
    end
    assert.same({ ["3"] = "unseen", ["5"] = "seen" }, outcomes)
  end)

  it("gives the very same report from two shards as from one sweep", function()
    local options = "--seeds 1-3 --bot wander --vary damage=0,9 "
    desk:sweep(0, options)
    desk:sweep(0, options .. "--shard 1/2")
    desk:sweep(0, options .. "--shard 2/2")
    assert.same({ 3, 3 }, { #desk:runs "sweep-1.jsonl", #desk:runs "sweep-2.jsonl" })
    desk:expect(0, "skulk report sweep.jsonl --out whole.html")
    desk:expect(0, "skulk report sweep-2.jsonl sweep-1.jsonl --out merged.html")
    assert.equal(desk:read "whole.html", desk:read "merged.html")
  end)

  it("is spread by the manual's recipe for GNU parallel #repetitive", function()
    local manual <close> = assert(io.open "docs/designer/playtesting.md")
    local recipe = assert(manual:read("a"):match "```sh\n(parallel .-)```")
    recipe = recipe:gsub("%-%-sshlogin %S+", "--sshlogin :")
    recipe = recipe:gsub(
      "sweep depot[^\n]- %-%-shard",
      "sweep yard.lua --scripts mine --seeds 1-9 --shard"
    )
    local said = desk:expect(0, "export PARALLEL_HOME=$PWD; " .. recipe .. "true")
    assert.matches("yard.lua, no bot, normal: 9 runs", said, 1, true)
  end)

  it("outlives a run that faults and one that crashes", function()
    local options = " --seeds 1 --seconds 3 --jobs 1 --vary levels/fate.what=crash,raise,escaped"
    assert.matches(
      "3 runs (3 new), 2 with errors",
      desk:sweep(1, sweeping.MISHAPS .. options),
      1,
      true
    )
    local runs = by_fate()
    assert.same(
      { "crashed", "faulted", "ok" },
      each({ runs.crash, runs.raise, runs.escaped }, "status")
    )
    assert.equal(json.null, runs.crash.hash)
    assert.near(120, runs.crash.errors[1].tick, 7)
    assert.matches("fate.lua:7: bad luck", runs.raise.errors[1].message)
    assert.equal(180, runs.raise.ticks)
  end)

  it("outlives a run that hangs #repetitive", function()
    desk:sweep(
      1,
      sweeping.MISHAPS .. " --seeds 1 --timeout 1 --jobs 1 --vary levels/fate.what=hang,escaped"
    )
    local runs = by_fate()
    assert.same({ "hung", "ok" }, { runs.hang.status, runs.escaped.status })
    assert.matches("a tick took more than 1 s", runs.hang.errors[1].message)
  end)

  it("stops on a signal, keeps what it has done, and shuts out a second sweep meanwhile", function()
    local sweep = "skulk sweep yard.lua --scripts mine --seeds 1 --jobs 1 --vary levels/fate.what=won,hang "
      .. sweeping.MISHAPS
    local said = desk:expect(
      143,
      ([[
      %s & first=$!
      while [ ! -s sweep.jsonl ] && kill -0 $first; do sleep 0.02; done
      %s; kill $first; wait $first]]):format(sweep, sweep)
    )
    assert.matches("sweep.jsonl: .*something else is writing it", said)
    assert.matches("stopped with 1 to do", said)
    assert.same({ "won" }, each(desk:runs(), "outcome"))
  end)

  it("resumes from a file that ends in half a line", function()
    desk:sweep(0, "--seeds 1-3 --jobs 1")
    local whole = desk:read "sweep.jsonl"
    desk:write("sweep.jsonl", whole:sub(1, -200))
    assert.matches("3 runs (1 new)", desk:sweep(0, "--seeds 1-3"), 1, true)
    assert.equal(whole, desk:read "sweep.jsonl")
  end)

  it("leaves alone a file of other settings, of other scripts, or of anything else", function()
    desk:sweep(0, "--seeds 1")
    local before = desk:read "sweep.jsonl"
    assert.matches('^sweep.jsonl:1: .* "bot" was null', desk:sweep(2, "--seeds 1-2 --bot wander"))
    desk:write("mine/skills/more.lua", "return {}")
    assert.matches("the scripts have changed", desk:sweep(2, "--seeds 1-2"))
    assert.equal(before, desk:read "sweep.jsonl")
    assert.matches("^yard.lua:1: this is not a line of results", desk:sweep(2, "--out yard.lua"))
    assert.equal(sweeping.level(), desk:read "yard.lua")
  end)

  it("shows its progress on a terminal #repetitive", function()
    local said =
      desk:expect(0, "script -qec 'skulk sweep yard.lua --scripts mine --seeds 1-2' log </dev/null")
    assert.matches("%[ +%] 0 of 2 runs", said)
  end)

  it("names a mistake in its options once, and writes nothing", function()
    for options, message in pairs {
      ["--seeds 9-1"] = "the lower seed comes first",
      ["--shard 3/2"] = "from 1 to 2",
      ["--vary damage=1:0:1"] = "a range goes upward",
      ["--vary damage=1,1"] = "1 comes twice",
      ["--vary levels/fate.aftre=1,2"] = "Did you mean",
    } do
      assert.matches(message, desk:sweep(2, options), 1, true)
    end
    desk:expect(1, "test -e sweep.jsonl")
  end)
end)
