-- Usage: SKULK=build/skulk lua5.4 tests/conformance/playtest.lua DATA FOLDER [fairness|glitches]
-- Bots play the stock levels, to see that they are fair, and real maps, to find stupid moments.
-- The results and their pages go to FOLDER, where an interrupted run goes on.
local program = require "tests.conformance.program"

local SKULK = assert(os.getenv "SKULK", "set SKULK to the program's path")
local data = assert(arg[1], "name the folder that holds movingai/ and levels/")
local folder, only = assert(arg[2], "name a folder for the results"), arg[3]

local STOCK = { "depot", "courtyard", "building", "subway", "showcase" }
local BOTS = { "sneak", "fight", "run", "wander" }
local GAME_MAPS = { "AR0011SR", "arena", "den312d", "den520d", "ht_mansion_n", "lak303d" }
local CASTS = {
  hunters = "hunter=30,buddy=1",
  infected = "runner=18,stalker=6,clicker=5,bloater=1,buddy=1",
  both = "hunter=15,runner=9,stalker=3,clicker=2,bloater=1,buddy=1",
}
local LEAST_HOURS = 2000

---Sweeps a level, and gives the file of results.
local function sweep(name, level, ...)
  local file = ("%s/%s.jsonl"):format(folder, name)
  program.execute { SKULK, "sweep", level, "--out", file, ... }
  return file
end

local function report(name, files)
  local page = ("--out=%s/%s.html"):format(folder, name)
  return program.run { SKULK, "report", "--json", page, table.unpack(files) }
end

local function stock_sweep(level, bot, difficulty)
  local name = ("%s-%s-%s"):format(level, bot, difficulty)
  return sweep(name, level, "--bot", bot, "--difficulty", difficulty, "--seconds=400")
end

local function check_fairness(level)
  local function won(bot, difficulty)
    local group = report(level, { stock_sweep(level, bot, difficulty) }).groups[1]
    return 100 * group.wins // group.runs
  end
  local easy, normal, hard = won("sneak", "easy"), won("sneak", "normal"), won("sneak", "hard")
  local run, fight = won("run", "normal"), won("fight", "normal")
  local claim = "%s: sneak wins %d%%, %d%% and %d%% by difficulty; run %d%%; fight %d%%"
  program.expect(
    easy > normal and normal > hard and normal >= 30 and normal <= 80 and normal > run,
    claim:format(level, easy, normal, hard, run, fight)
  )
end

---Each bot has seeds of its own, or they would all meet the same first minute.
local function sweep_real_maps(files)
  for index, bot in ipairs(BOTS) do
    local function add(name, level, count, ...)
      local seeds = ("--seeds=%d-%d"):format(index * 1000 + 1, index * 1000 + count)
      files[#files + 1] =
        sweep(name .. "-" .. bot, level, "--bot", bot, seeds, "--seconds=180", ...)
    end
    add("level1", data .. "/levels/kidscancode/tilemap/working/maps/level1.tmx", 40)
    for _, map in ipairs(GAME_MAPS) do
      for name, cast in pairs(CASTS) do
        add(map .. "-" .. name, ("%s/movingai/%s.map"):format(data, map), 32, "--populate", cast)
      end
    end
  end
end

local function check_glitches()
  local files = {}
  for _, level in ipairs(STOCK) do
    for _, bot in ipairs(BOTS) do
      files[#files + 1] = stock_sweep(level, bot, "normal")
    end
  end
  sweep_real_maps(files)

  local all, runs, faults, in_wall = report("glitches", files), 0, 0, 0
  for _, group in ipairs(all.groups) do
    runs, faults = runs + group.runs, faults + group.incomplete + #group.errors
    for _, glitch in ipairs(group.glitches.list) do
      print(("%s: %s"):format(glitch.kind, glitch.command))
      if glitch.kind == "in_wall" then in_wall = in_wall + 1 end
    end
  end
  local hours, count = all.active_agent_hours, all.glitches.count
  program.expect(hours >= LEAST_HOURS, ("%.0f active agent-hours in %d runs"):format(hours, runs))
  program.expect(faults == 0, "no error or crash: " .. faults)
  program.expect(in_wall == 0, "no body in a wall: " .. in_wall)
  program.expect(count < hours / 100, "under one glitch in 100 hours: " .. count)
end

if only ~= "glitches" then
  for _, level in ipairs(STOCK) do
    check_fairness(level)
  end
end
if only ~= "fairness" then check_glitches() end
program.finish()
