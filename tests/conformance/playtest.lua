-- Usage: SKULK=build/skulk lua5.4 tests/conformance/playtest.lua DATA FOLDER HOURS SEEDS [PART...]
-- Bots that play to win try to make fools of the characters. The parts are:
--   glitches  HOURS of combat and search on the stock levels, generated ones and maps from games
--   camping   SEEDS fights from each kind of spot, on each stock level with four hunters or more
--   fairness  SEEDS runs of the sneaking bot, on each stock level and at each difficulty
--   bricks    SEEDS first bricks, on each stock level with four hunters or more
-- The results, the generated levels and a page for each part go to FOLDER.
package.path = "tests/scenarios/?.lua;" .. package.path
local arenas = require "arenas"
local made_levels = require "tests.conformance.made_levels"
local program = require "tests.conformance.program"
local skulk = require "skulk"
local support = require "support"

local SKULK = assert(os.getenv "SKULK", "set SKULK to the program's path")
local data = assert(arg[1], "name the folder that holds movingai/ and levels/")
local folder = assert(arg[2], "name a folder for the results")
local HOURS = assert(tonumber(arg[3]), "give the hours of combat and search to play")
local SEEDS = assert(math.tointeger(tonumber(arg[4])), "give the number of seeds for each rate")

local STOCK = { "depot", "courtyard", "building", "subway", "showcase", "balconies", "museum" }
local GAME_MAPS = { "arena", "den312d", "ht_mansion_n", "lak303d", "den520d", "AR0011SR" }
local BOTS = { "camper", "lurer", "knifer", "kiter", "mixer" }
local PLACES = { "doorway", "corner", "dark", "far", "cover" }

---Sweeps a level afresh, and gives the file of results. Errors in its runs are for the report to tell.
local function sweep(name, level, first_seed, seeds, ...)
  local file = ("%s/%s.jsonl"):format(folder, name)
  local range = ("--seeds=%d-%d"):format(first_seed, first_seed + seeds - 1)
  os.remove(file)
  program.execute({ SKULK, "sweep", level, "--jobs=2", "--out", file, range, ... }, 1)
  return file
end

local function report(page, files)
  local words = { SKULK, "report", "--json", table.unpack(files) }
  if page then table.insert(words, ("--out=%s/%s.html"):format(folder, page)) end
  return program.run(words)
end

---Lists the errors of a report, and gives the number of runs that had them.
local function list_errors(found)
  local count = 0
  for _, group in ipairs(found.groups) do
    for _, fault in ipairs(group.errors) do
      count = count + fault.runs
      print(("error: %s\n    %s"):format(fault.message:match "[^\n]*", fault.command))
    end
  end
  return count
end

---The stock levels that have four hunters or more: each with its name, and its hunters alone.
local function guarded_levels()
  local levels = {}
  for _, name in ipairs(STOCK) do
    local path, hunters = ("levels/%s.lua"):format(name), {}
    local whole = dofile(path)
    for _, spawn in ipairs(whole.spawns) do
      if spawn.archetype == "hunter" and not spawn.dormant then table.insert(hunters, spawn) end
    end
    if #hunters >= 4 then
      local arena = arenas.load(path)
      arena.level.spawns, arena.level.paths = hunters, whole.paths
      table.insert(levels, arena)
    end
  end
  return levels
end

local parts = {}

---The level of one turn, and whom to add to it. Stock, generated and game maps come in rotation.
local function venue(turn)
  local lap, path = turn // 3, ("%s/level-%d.lua"):format(folder, turn)
  if turn % 3 == 0 then return STOCK[lap % #STOCK + 1] end
  local count = 8 + 2 * (lap % 7)
  if turn % 3 == 1 and lap % 5 == 3 then
    local others = lap % 15 == 3 and ",runner=4,stalker=2,buddy=1" or ""
    return made_levels.storeys(path, lap), "hunter=" .. count .. others
  end
  if turn % 3 == 1 then return made_levels.rooms(path, lap), "hunter=" .. count end
  local map = ("%s/movingai/%s.map"):format(data, GAME_MAPS[lap % #GAME_MAPS + 1])
  local others = lap % 5 == 4 and ",runner=6,stalker=2,clicker=2,bloater=1,buddy=1"
    or lap % 5 == 2 and ",buddy=1"
  return made_levels.from_map(path, map, lap), "hunter=" .. count .. (others or "")
end

---Every bot plays a level. In three turns of four all harm is less, so that fights go on for longer.
local function play_turn(turn, seeds)
  local level, cast = venue(turn)
  local files = {}
  for index, bot in ipairs(BOTS) do
    local options = { "--bot=" .. bot, "--seconds=150", cast and "--populate=" .. cast }
    local function set(setting) table.insert(options, ("--set=bots/%s.%s"):format(bot, setting)) end
    if bot == "camper" then set "placed=true" end
    if bot == "kiter" and turn % 2 == 1 then -- It runs far and lies low, so that they have to search.
      set "bound=18"
      set "lie_low=60"
    end
    if turn % 4 > 0 then
      table.insert(options, "--set=damage=" .. (turn % 4 == 1 and 0.4 or 0.2))
      set "rounds=100"
    end
    local name, first = ("glitches-%d-%s"):format(turn, bot), (turn * #BOTS + index) * seeds
    files[index] = sweep(name, level, first, seeds, table.unpack(options))
  end
  return files
end

function parts.glitches()
  local files, hours, turn = {}, 0, 0
  while hours < HOURS or turn < 3 do
    local more = play_turn(turn, 2 * math.ceil(HOURS / 75))
    local phases = report(nil, more).phases
    table.move(more, 1, #more, #files + 1, files)
    hours, turn = hours + phases.combat.agent_hours + phases.search.agent_hours, turn + 1
  end

  local all, runs = report("glitches", files), 0
  for _, group in ipairs(all.groups) do
    runs = runs + group.runs
    for _, glitch in ipairs(group.glitches.list) do
      local doing = ("%s/%s"):format(glitch.skill, glitch.state or "")
      local where = glitch.phase or "no phase"
      print(("%s, %s, in %s, tick %d:"):format(glitch.kind, doing, where, glitch.tick))
      print("    " .. glitch.command)
    end
  end
  local errors = list_errors(all)
  for _, name in ipairs { "combat", "search", "calm" } do
    local phase, kinds = all.phases[name], {}
    for kind, found in pairs(phase.glitches.kinds) do
      table.insert(kinds, ("%s %d"):format(kind, found.count))
    end
    table.sort(kinds)
    local listed = #kinds > 0 and table.concat(kinds, ", ") or "no glitch"
    print(("%-6s %7.1f agent-hours: %s"):format(name, phase.agent_hours, listed))
  end

  -- An hour or two would meet or miss these by luck, so a sample answers only for its errors.
  local function judge(holds, claim)
    if HOURS >= 10 then program.expect(holds, claim) end
  end
  local count = all.phases.combat.glitches.count + all.phases.search.glitches.count
  local others, stand_offs = all.glitches.count - count, all.glitches.kinds.stand_off
  local found = "under 1 glitch in 10 hours of combat and search: %d in %.1f, over %d runs"
  judge(program.keeps_under(count, hours / 10), found:format(count, hours, runs))
  found = "under 1 other glitch in 100 active hours: %d in %.1f"
  local active = all.active_agent_hours
  judge(program.keeps_under(others, active / 100), found:format(others, active))
  judge(not stand_offs, "no stand-off: " .. (stand_offs and stand_offs.count or 0))
  program.expect(errors == 0, "no error or crash: " .. errors)
end

local function camp(name, level, first_seed, seeds, ...)
  local options = { "--bot=camper", "--seconds=240", "--set=bots/camper.placed=true" }
  for _, setting in ipairs { ... } do
    table.insert(options, "--set=bots/camper." .. setting)
  end
  local file = sweep("camping-" .. name, level, first_seed, seeds, table.unpack(options))
  return file, report(nil, { file }).groups[1]
end

local function with_tactic(rows, tactic)
  for _, row in ipairs(rows) do
    if row.tactic == tactic then return row end
  end
end

local function tally(row)
  local share = 100 * row.won / row.fights
  return ("%d of %d (%.0f%%), with %d drawn"):format(row.won, row.fights, share, row.drawn)
end

---A draw counts as a fight that was not won. A run in which nobody came is no fight. The best spot
---of each kind is played again under other seeds, since it may have come first by luck.
function parts.camping()
  local files = {}
  for _, level in ipairs(guarded_levels()) do
    for _, place in ipairs(PLACES) do
      local name = level.name .. "-" .. place
      local file, group = camp(name, level.name, 1, SEEDS, "scout=80", "place=" .. place)
      table.insert(files, file)
      -- Where a level has no such place, the bot takes another kind.
      local row = with_tactic(group.tactics, "camp: " .. place)
      if row then
        local holds = program.keeps_rate(0.75, row.fights - row.won, row.fights)
        program.expect(holds, ("%s wins at most a quarter: %s"):format(name, tally(row)))
      end
      local best = (with_tactic(group.spots, "camp: " .. place) or {}).example
      if best and SEEDS >= 20 then
        file, group =
          camp(name .. "-best", level.name, SEEDS + 1, SEEDS // 5, "x=" .. best.x, "y=" .. best.y)
        table.insert(files, file)
        local again = group.tactics[1] and tally(group.tactics[1]) or "no fight"
        print(("        its best spot, %.1f, %.1f, again: %s"):format(best.x, best.y, again))
      end
      if best then print("        " .. best.command) end
    end
  end
  program.expect(list_errors(report("camping", files)) == 0, "no error or crash in camping")
end

function parts.fairness()
  local files = {}
  for _, level in ipairs(STOCK) do
    local function wins(bot, difficulty)
      local name = ("fairness-%s-%s-%s"):format(level, bot, difficulty)
      local options = { "--bot", bot, "--difficulty", difficulty, "--seconds=400" }
      table.insert(files, sweep(name, level, 1, SEEDS, table.unpack(options)))
      return report(nil, { files[#files] }).groups[1].wins
    end
    local easy, normal, hard = wins("sneak", "easy"), wins("sneak", "normal"), wins("sneak", "hard")
    local run, fight = wins("run", "normal"), wins("fight", "normal")
    local found = "%s: sneak wins %d, %d and %d of %d by difficulty; run %d; fight %d"
    local ordered = not program.long or easy > normal and normal > hard and normal > run
    program.expect(
      ordered
        and program.keeps_rate(0.3, normal, SEEDS)
        and program.keeps_rate(0.2, SEEDS - normal, SEEDS),
      found:format(level, easy, normal, hard, SEEDS, run, fight)
    )
  end
  program.expect(list_errors(report("fairness", files)) == 0, "no error or crash in sneaking")
end

---How many hunters go to a brick that a hidden player throws near one of them. Nil if the trial is
---spoilt: nobody heard it, it hit somebody, or the player was noticed.
local function drawn_by_a_brick(arena, seed)
  math.randomseed(seed)
  local world <close> = skulk.world(arena.level, { seed = seed, history = false })
  world:run(math.random(20))
  local hunters = world:agents()
  local function sees(from, to) return world:can_see(from, to) end
  local near = hunters[math.random(#hunters)]
  local target = arenas.pick(
    arena,
    function(at) return support.distance(at, near) > 4 and arenas.within_walk(world, at, near, 9) end
  )
  local lair = arenas.pick(arena, function(at)
    local hidden = support.distance(at, target) < 15 and support.distance(at, target) > 7
    for _, hunter in ipairs(hunters) do
      hidden = hidden and not sees(hunter, at)
    end
    return hidden and sees(at, target)
  end)
  if not lair then return nil end
  local player = world:spawn { archetype = "player", x = lair.x, y = lair.y, z = lair.z }
  world:input(player, { crouch = true })
  world:run(0.2)
  world:events()
  world:input(
    player,
    { crouch = true, throw = true, aim_x = target.x, aim_y = target.y, aim_z = target.z }
  )
  world:run(8)

  local STAYING, goers, count, heard =
    { watch = true, overwatch = true, patrol = true, stand = true }, {}, 0, false
  for _, event in ipairs(world:events()) do
    local noticed = event.kind == "interest" and event.agent ~= player
    if event.kind == "afflicted" or noticed and event.detail ~= "brick" then return nil end
    heard = heard or noticed
    if event.kind == "skill" and not STAYING[event.detail] and not goers[event.agent] then
      goers[event.agent], count = true, count + 1
    end
  end
  return heard and count or nil
end

function parts.bricks()
  local ones, trials, odd = 0, 0, {}
  for _, arena in ipairs(guarded_levels()) do
    for seed = 1, SEEDS do
      local count = drawn_by_a_brick(arena, seed)
      if count then trials = trials + 1 end
      if count == 1 then ones = ones + 1 end
      if count and count ~= 1 then
        table.insert(odd, ("; %d on %s, seed %d"):format(count, arena.name, seed))
      end
    end
  end
  local found = "a first brick draws one hunter: %d of %d%s"
  program.expect(ones == trials and trials > 0, found:format(ones, trials, table.concat(odd)))
end

-- Fewer seeds than this are a sample, which fails only on what chance cannot explain.
program.long = SEEDS >= 100
local wanted = arg[5] and { table.unpack(arg, 5) }
  or { "bricks", "camping", "fairness", "glitches" }
for _, name in ipairs(wanted) do
  assert(parts[name], "the parts are glitches, camping, fairness and bricks")()
end
program.finish()
