-- What the tests of sweeps and of reports share: a level whose runs are short, and reading results.
local json = require "dkjson"
local shell = require "tests.scenarios.shell"
local support = require "tests.scenarios.support"

local sweeping = {}

local LEVEL = [[
return {
  map = %q,
  script = "fate",
  spawns = {
    { archetype = "player", name = "player", x = 2.5, y = 2.5 },
    { archetype = "hunter", name = "gate", x = 6.5, y = 2.5, facing = 180 },
    %s
  },
}]]

local FATE = [[
return {
  params = { what = "toss", after = 2 },
  update = function(self, level)
    if skulk.time() < self.params.after then return end
    local what = self.params.what
    if what == "toss" then what = math.random() < 0.5 and "escaped" or "caught" end
    if what == "raise" then error "bad luck" end
    if what == "crash" or what == "hang" then skulk[what]() end
    level:finish(what)
  end,
}]]

sweeping.MISHAPS = ("--plugin '%s/plugins/mishaps.so'"):format(shell.build)

---A hunter faces the player. After `levels/fate.after` seconds, `levels/fate.what` happens.
function sweeping.level(spawn) return LEVEL:format(support.room(10, 4), spawn or "") end

local Desk = {}
Desk.__index = Desk

---A folder with that level as yard.lua, and its script under mine/.
function sweeping.desk()
  local folder = support.folder { ["yard.lua"] = sweeping.level(), ["mine/levels/fate.lua"] = FATE }
  return setmetatable({ folder = folder }, Desk)
end

function Desk:expect(status, command) return shell.expect(status, self.folder.path, command) end

function Desk:sweep(status, options)
  return self:expect(status, "skulk sweep yard.lua --scripts mine " .. options)
end

function Desk:write(name, text) self.folder:write(name, text) end

function Desk:read(name)
  local file <close> = assert(io.open(self.folder.path .. "/" .. name, "rb"))
  return file:read "a"
end

function sweeping.decode(text)
  local value, _, problem = json.decode(text, 1, json.null)
  return assert(value, problem)
end

---The lines of a file of results, in order of seed.
function Desk:runs(name)
  local runs = {}
  for line in self:read(name or "sweep.jsonl"):gmatch "[^\n]+" do
    runs[#runs + 1] = sweeping.decode(line)
  end
  table.sort(runs, function(a, b) return a.seed < b.seed end)
  return runs
end

---What `skulk report --json` says of some files.
function Desk:report(files)
  return sweeping.decode(self:expect(0, ("skulk report --json %s 2>/dev/null"):format(files)))
end

---One field of each item.
function sweeping.each(list, key)
  local found = {}
  for index, item in ipairs(list) do
    found[index] = item[key]
  end
  return found
end

return sweeping
