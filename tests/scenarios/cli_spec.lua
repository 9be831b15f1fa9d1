-- The skulk program, as a user meets it: what it prints, where, and its exit status.
local json = require "dkjson"

local SKULK = assert(os.getenv("SKULK"), "set SKULK to the program's absolute path")

local YARD = [[
return {
  map = [=[
####################
#..................#
#..==..........o...#
#......"""".#......#
#...........#......#
#..................#
####################
]=],
  paths = { north = { loop = true, { 8.5, 1.5 }, { 17.5, 1.5 } } },
  %s
}
]]

local GUARD = '{ archetype = "hunter", name = "gate", x = 8.5, y = 1.5, path = "north" }'
local PLAYER = '{ archetype = "player", name = "player", x = 2.5, y = 5.5 }'
local DUMMY = '{ archetype = "dummy", name = "dummy", x = 2.5, y = 1.5 }'

local folder

local function write(name, text)
  local path = folder .. "/" .. name
  assert(os.execute(("mkdir -p '%s'"):format(path:match("(.*)/"))))
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

local function read(name)
  local file <close> = assert(io.open(folder .. "/" .. name, "rb"))
  return file:read("a")
end

local function write_level(name, spawns, more)
  write(name, YARD:format(("spawns = { %s }, %s"):format(spawns, more or "")))
end

-- dummy.lua is a level whose one agent, given `--scripts mine`, runs nothing but this skill.
local function write_dummy(skill)
  write_level("dummy.lua", DUMMY)
  write("mine/archetypes/dummy.lua", 'return { extends = "hunter", skills = { "act", "stand" } }')
  write("mine/skills/act.lua", skill)
end

local function skulk(arguments)
  local command = "cd '%s' && SDL_VIDEODRIVER=dummy timeout 120 '%s' >out 2>err %s"
  local _, _, status = os.execute(command:format(folder, SKULK, arguments))
  return { status = status, out = read("out"), err = read("err") }
end

local function decode(line)
  assert(utf8.len(line), "the output is not UTF-8")
  local object, stop, problem = json.decode(line, 1, json.null)
  assert(object, problem)
  assert.matches("^%s*$", line:sub(stop))
  return object
end

local function expect(status, arguments)
  local result = skulk(arguments)
  assert.equal(status, result.status, arguments .. "\n" .. result.err)
  return result
end

local function report(arguments, status)
  return decode(expect(status or 0, arguments .. " --json").out)
end

local function assert_says(text, ...)
  for _, words in ipairs { ... } do
    assert.matches(words, text, 1, true)
  end
end

local function named(cast, name)
  for _, agent in ipairs(cast) do
    if agent.name == name then return agent end
  end
end

local function assert_png(name) assert.equal("\x89PNG", read(name):sub(1, 4)) end

describe("the skulk program", function()
  before_each(function()
    local pipe <close> = assert(io.popen("mktemp -d"))
    folder = pipe:read("l")
    write_level("yard.lua", GUARD .. ", " .. PLAYER)
  end)

  after_each(function() os.execute(("rm -rf '%s'"):format(folder)) end)

  describe("usage", function()
    it("prints its version", function()
      local result = expect(0, "--version")
      assert.matches("^skulk %d+%.%d+%.%d+\n$", result.out)
    end)

    it("lists its commands, on stderr when it was not asked to", function()
      local help = expect(0, "--help").out
      assert_says(help, "skulk play", "skulk run", "skulk check", "--populate")
      assert.same({ status = 2, out = "", err = help }, skulk(""))
    end)

    it("lists only the options that a command takes", function()
      assert_says(expect(0, "run --help").out, "--json", "--seconds")
      assert.not_matches("--json", expect(0, "play -h").out, 1, true)
      assert.not_matches("--seconds", expect(0, "help check").out, 1, true)
    end)

    for arguments, words in pairs {
      ["rnu yard.lua"] = { '"rnu"', 'Did you mean "run"?' },
      ["yard.lua"] = { '"yard.lua"', "The command comes first" },
      ["run"] = { "the level is missing" },
      ["play yard.lua other.lua"] = { "one level", "other.lua" },
      ["run yard.lua --sceonds 1"] = { '"--sceonds"', 'Did you mean "--seconds"?' },
      ["run yard.lua -json"] = { 'Did you mean "--json"?' },
      ["run yard.lua --pop=hunter=1"] = { 'Did you mean "--populate"?' },
      ["run yard.lua --frobnicate"] = { '"--frobnicate"', "--help" },
      ["play yard.lua --json"] = { "--json is not for this command" },
      ["run yard.lua --json=yes"] = { "--json takes no value" },
      ["run yard.lua --seed"] = { "--seed", "missing", "--seed 7" },
      ["run yard.lua --bot --seed 1"] = { "--bot", "missing" },
      ["run yard.lua --scripts="] = { "--scripts", "missing" },
      ["run yard.lua --seed -1"] = { "--seed", '"-1"', "whole number" },
      ["run yard.lua --seed 18446744073709551616"] = { "--seed", "whole number" },
      ["run yard.lua --seconds 1s"] = { "--seconds", '"1s"', "--seconds 120" },
      ["run yard.lua --seconds -1"] = { "--seconds", '"-1"' },
      ["run yard.lua --seconds nan"] = { "--seconds", '"nan"' },
      ["run yard.lua --seconds 1e99"] = { "--seconds", '"1e99"' },
      ["run yard.lua --populate hunter"] = { "--populate", "no count", "hunter=6" },
      ["run yard.lua --populate hunter=1,"] = { "--populate", "name is missing" },
      ["run yard.lua --populate hunter=70000"] = { "--populate", "65535" },
      ["run yard.lua --populate huntre=1"] = { "--populate", "huntre", '"hunter"' },
      ["run yard.lua --set damage"] = { "--set", "no value", "damage=0" },
      ["run yard.lua --set damgae=0"] = { "--set", "damgae", '"damage"' },
      ["run yard.lua --set damage=lots"] = { "--set", "lots" },
      ["run yard.lua --bot wandre"] = { "--bot", "wandre", '"wander"' },
      ["run yard.lua --difficulty hrad"] = { "difficulty", "hrad", '"hard"' },
      ["run yard.lua --scripts nowhere"] = { "nowhere" },
      ["run nowhere.lua"] = { "nowhere.lua" },
      ["play nowhere.lua"] = { "nowhere.lua" },
      ["play yard.lua --bot wandre"] = { "--bot", "wandre" },
      ["run yard.lua --show search,exposur"] = { "--show", 'Did you mean "exposure"?' },
      ["play yard.lua --hide zzz"] = { "--hide", '"zzz"', "target-view" },
      ["check --bot wander"] = { "--bot needs a level" },
      ["check --screenshot a.png"] = { "--screenshot", "one level" },
    } do
      it("refuses `" .. arguments .. "` and says why", function()
        local result = expect(2, arguments)
        assert.equal("", result.out)
        assert_says(result.err, table.unpack(words))
      end)
    end

    it("takes a level whose name starts with a dash after --", function()
      write_level("-yard.lua", PLAYER)
      assert_says(expect(0, "check -- -yard.lua").out, "-yard.lua: 20 x 7")
    end)

    it("fails when its output cannot be written", function()
      local result = expect(2, "run yard.lua --seconds 0 --json >/dev/full")
      assert_says(result.err, "standard output")
    end)
  end)

  describe("run", function()
    it("reports a run as one JSON object", function()
      local run = report("run yard.lua --seconds 2.5")
      assert.same({ 1, 150 }, { run.format, run.ticks })
      assert.matches("^" .. ("[0-9a-f]"):rep(16) .. "$", run.hash)
      assert.equal(2, run.agents)
      assert.equal(json.null, run.outcome)
      assert.same({}, run.errors)
      assert.is_true(0 < run.tick_ms.median and run.tick_ms.median <= run.tick_ms.p99)
      assert.is_true(run.tick_ms.p99 <= run.tick_ms.max)
      for _, kind in ipairs { "stuck", "in_wall", "overlap", "flip_flop" } do
        assert.equal(0, run.glitches[kind], kind)
      end
    end)

    it("tells how far each agent went and what it did", function()
      local cast = report("run yard.lua --seconds 3").cast
      local guard, player = named(cast, "gate"), named(cast, "player")
      assert.same({ "hunter", "patrol", true }, { guard.archetype, guard.skill, guard.alive })
      assert.is_true(guard.travelled > 1)
      assert.near(guard.x - 8.5, guard.travelled, 0.2)
      assert.near(3, guard.skill_seconds.patrol, 0.2)
      assert.same({ 2.5, 5.5, 0 }, { player.x, player.y, player.travelled })
    end)

    it("prints a summary for people that agrees with the JSON", function()
      local hash = report("run yard.lua --seconds 1").hash
      local result = expect(0, "run yard.lua --seconds 1")
      assert_says(result.out, "yard.lua: 1.0 s (60 ticks), 2 agents, no errors", hash, "patrol")
      assert.equal("", result.err)
    end)

    it("tells the unconscious from the dead", function()
      local THUG = '{ archetype = "thug", x = 7.5, y = 1.5 }'
      write_level("nap.lua", table.concat({ GUARD, PLAYER, THUG }, ","), 'script = "nap"')
      write("nap/archetypes/thug.lua", 'return { extends = "hunter", skills = { "cosh" } }')
      write(
        "nap/skills/cosh.lua",
        "return { enter = function(_, agent) agent:knock_out(agent:allies(2)[1], 2) end }"
      )
      write(
        "nap/levels/nap.lua",
        [[return { start = function(_, level)
          level:damage(level:agent "player", 1000)
        end }]]
      )
      local command = "run nap.lua --scripts nap --seconds 1"
      assert.matches("gate[^\n]*%(unconscious%)\n.*player[^\n]*%(dead%)", expect(0, command).out)
      local cast = report(command).cast
      assert.is_true(named(cast, "gate").unconscious)
      assert.is_false(named(cast, "player").unconscious)
    end)

    it("lasts a minute unless told otherwise", function()
      assert.equal(3600, report("run yard.lua").ticks)
      assert.equal(0, report("run yard.lua --seconds 0").ticks)
    end)

    it("stops as soon as the level has an outcome", function()
      write_level("short.lua", PLAYER, 'script = "short"')
      write(
        "mine/levels/short.lua",
        'return { update = function(_, level) level:finish("won") end }'
      )
      local run = report("run short.lua --scripts mine")
      assert.equal("won", run.outcome)
      assert.is_true(run.ticks < 60)
    end)

    it("forgets an agent that is removed, and follows one that arrives", function()
      write_level("relief.lua", GUARD, 'script = "relief"')
      write(
        "mine/levels/relief.lua",
        [[return {
        update = function(self, level, dt)
          self.time = (self.time or 0) + dt
          if self.done or self.time < 1 then return end
          self.done = true
          level:remove(level:agent("gate"))
          level:spawn { archetype = "hunter", name = "relief", x = 2.5, y = 5.5 }
        end,
      }]]
      )
      local cast = report("run relief.lua --scripts mine --seconds 3").cast
      assert.same({ 1, "relief", 0 }, { #cast, cast[1].name, cast[1].travelled })
      assert.near(2, cast[1].skill_seconds.stand, 0.3)
    end)

    it("gives the same hash for the same seed, however the options are spelt", function()
      local hash = report("run yard.lua --seconds 1 --populate hunter=3 --seed 5").hash
      assert.equal(hash, report("run --seed=5 --populate=hunter=3 --seconds=1 yard.lua").hash)
      assert.not_equal(hash, report("run yard.lua --seconds 1 --populate hunter=3 --seed 6").hash)
    end)

    it("gives the hash that the Lua module gives", function()
      local world = require("skulk").world(folder .. "/yard.lua", { seed = 3 })
      world:run(2)
      assert.equal(world:hash(), report("run yard.lua --seconds 2 --seed 3").hash)
    end)

    it("adds up every population, and a player for the bot to play", function()
      write_level("empty.lua", "")
      assert_says(expect(2, "run empty.lua --bot wander").err, "--bot", "no player", "--populate")
      local populate = "--populate hunter=1,hunter=2 --populate hunter=1"
      local run = report("run empty.lua --seconds 3 --set damage=0 --bot wander " .. populate)
      assert.equal(5, run.agents)
      assert.is_true(named(run.cast, "player").travelled > 0.5)
    end)

    it("sets params, and echoes what scripts print to stderr", function()
      write_dummy [[return {
        params = { a = 1, b = "x" },
        enter = function(self) print(("%d and %s"):format(self.params.a, self.params.b)) end,
      }]]
      local result = expect(0, "run dummy.lua --scripts mine --set act.a=4 --set act.b=y=z --json")
      assert.equal("4 and y=z\n", result.err)
      assert.same({}, decode(result.out).errors)
    end)

    it("lays later script folders over earlier ones", function()
      write_dummy 'return { enter = function() print("under") end }'
      write("over/skills/act.lua", 'return { enter = function() print("over") end }')
      assert.equal("over\n", expect(0, "run dummy.lua --scripts mine --scripts over").err)
      assert.equal("under\n", expect(0, "run dummy.lua --scripts over --scripts mine").err)
    end)

    it("runs on past a script's fault, reports it once, and exits with 1", function()
      write_dummy 'return {\n  update = function() error("tripped") end,\n}'
      local result = expect(1, "run dummy.lua --scripts mine --seconds 20 --json")
      local run = decode(result.out)
      assert.equal(1200, run.ticks)
      assert.equal(1, #run.errors)
      assert_says(run.errors[1], "act.lua:2:", "tripped")
      assert_says(result.err, run.errors[1], "times]")
    end)

    it("exits with 1, and still prints an object, when a script does not load", function()
      write_dummy "return {\n  update = = 1 }"
      assert_says(report("run dummy.lua --scripts mine", 1).errors[1], "act.lua:2:")
      write_dummy ""
      assert_says(report("run dummy.lua --scripts mine", 1).errors[1], "act.lua")
    end)

    it("keeps text as text, whatever its bytes", function()
      write_dummy [[return { update = function() error('é "q" \\ \1 \xFF\xC3 %s 😀') end }]]
      local message = report("run dummy.lua --scripts mine --seconds 1", 1).errors[1]
      assert_says(message, 'é "q" \\ \1 \u{FFFD}\u{FFFD} %s 😀')
    end)

    it("lists glitches with agent and tick, and does not fail for them", function()
      write_dummy 'return { update = function() return "success" end }'
      local run = report("run dummy.lua --scripts mine --seconds 5")
      local first = run.first_glitches[1]
      assert.equal(#run.first_glitches, run.glitches.flip_flop)
      assert.same({ "flip_flop", "dummy" }, { first.kind, first.agent })
      local summary = expect(0, "run dummy.lua --scripts mine --seconds 5").out
      assert_says(summary, ("tick %d: flip_flop (dummy)"):format(first.tick))
    end)

    it("writes a screenshot, or says that it cannot", function()
      expect(0, "run yard.lua --seconds 1 --screenshot end.png")
      assert_png("end.png")
      assert_says(expect(2, "run yard.lua --seconds 1 --screenshot no/end.png").err, "no/end.png")
    end)

    it("draws the layers and the agent that it is asked to, and runs the same", function()
      local hashes = {}
      local function picture(options)
        local result = expect(0, "run yard.lua --seconds 1 --json --screenshot end.png " .. options)
        hashes[decode(result.out).hash] = true
        return read("end.png")
      end
      local usual, sight = picture(""), picture("--show sight")
      assert.is_true(usual ~= sight)
      assert.is_true(sight ~= picture("--show sight,exposure"))
      assert.is_true(sight == picture("--show sight --show exposure --hide exposure"))
      assert.is_true(usual ~= picture("--watch gate"))
      assert.is_nil(next(hashes, (next(hashes))))
    end)

    it("says when the agent to watch is not there", function()
      local result = expect(2, "run yard.lua --seconds 0 --watch gait --screenshot end.png")
      assert_says(result.err, "--watch", '"gait"')
    end)
  end)

  describe("check", function()
    it("finds nothing wrong with the stock scripts", function()
      local result = skulk("check")
      assert.same({ status = 0, out = "scripts: no errors\n", err = "" }, result)
    end)

    it(
      "measures a level",
      function()
        assert.same({
          format = 1,
          level = "yard.lua",
          width = 20,
          height = 7,
          cells = { floor = 81, wall = 52, low = 2, window = 1, grass = 4 },
          door_cells = 0,
          storeys = 1,
          spawns = 2,
          errors = {},
          warnings = {},
        }, report("check yard.lua"))
      end
    )

    it("goes on past a bad level, with one object a line", function()
      write("bad.lua", "return {\n  map = = }")
      local levels = {}
      for line in expect(2, "check bad.lua yard.lua --json").out:gmatch("[^\n]+") do
        table.insert(levels, decode(line))
      end
      assert.equal(2, #levels)
      assert_says(levels[1].errors[1], "bad.lua:2:")
      assert.same({ "yard.lua", {} }, { levels[2].level, levels[2].errors })
    end)

    it("names the place of a fault in a script that no level uses", function()
      write("mine/skills/odd.lua", "return {\n  updaet = function() end,\n}")
      assert_says(expect(1, "check --scripts mine").err, "odd.lua", "updaet", '"update"')
    end)

    it("points to --scripts for an archetype that is like none of the stock", function()
      write_dummy "return {}"
      assert_says(expect(2, "check dummy.lua").err, "name their folder with --scripts")
      write_level("slip.lua", '{ archetype = "huntr", x = 2.5, y = 1.5 }')
      assert.is_nil(expect(2, "check slip.lua").err:find("--scripts", 1, true))
    end)

    it("says so when it is given a level's script in place of the level", function()
      write("job.lua", 'return require "lib.mission" {}')
      assert_says(expect(2, "check job.lua").err, "job.lua:1: a level cannot require other files")
    end)

    it("names the file that was loading when another raised an error", function()
      write("mine/lib/fussy.lua", 'return function() error "no" end')
      write("mine/skills/odd.lua", 'require "lib.fussy" ()\nreturn {}')
      local said = expect(1, "check --scripts mine").err
      assert_says(said, "lib/fussy.lua:1: no (while loading skills/odd.lua)")
    end)

    it("prints warnings without failing", function()
      write_dummy "return {\n  update = function(self, agent, dt) self.n = dt ^ 3 end,\n}"
      local result = expect(0, "check dummy.lua --scripts mine")
      assert_says(result.err, "act.lua:2:", "[warning]")
      assert_says(result.out, "no errors, 1 warning")
      assert.equal(1, #report("check dummy.lua --scripts mine").warnings)
    end)
  end)

  describe("play", function()
    it("writes the screenshot that it is asked for when there is no display", function()
      local result = expect(0, "play yard.lua --seconds 0.5 --bot wander --screenshot seen.png")
      assert_png("seen.png")
      assert_says(result.out .. result.err, "seen.png")
    end)
  end)
end)
