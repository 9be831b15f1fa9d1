-- What the scenarios share: small worlds, script folders, and ways to watch.
local assert = require "luassert"
local skulk = require "skulk"

local support = {}

local function quoted(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

local Folder = {}
Folder.__index = Folder

function Folder:write(name, text)
  local path = self.path .. "/" .. name
  local file = io.open(path, "wb")
  if not file then
    os.execute("mkdir -p " .. quoted(path:match "^(.*)/"))
    file = assert(io.open(path, "wb"))
  end
  file:write(text)
  file:close()
  return path
end

function Folder:remove(name) assert(os.remove(self.path .. "/" .. name)) end

function Folder:__gc() os.execute("rm -rf " .. quoted(self.path)) end

local folders = {} -- kept until the tests end

---A temporary folder holding `files`, a table from path to text.
function support.folder(files)
  local mktemp = assert(io.popen "mktemp -d")
  local folder = setmetatable({ path = mktemp:read "l" }, Folder)
  mktemp:close()
  for name, text in pairs(files or {}) do
    folder:write(name, text)
  end
  folders[#folders + 1] = folder
  return folder
end

---A walled map with a floor of `width` by `height` cells. `marks` is a list of
---{ character, column, row, columns, rows }.
function support.room(width, height, marks)
  local rows = {}
  for y = 0, height + 1 do
    local row = {}
    for x = 0, width + 1 do
      row[x + 1] = (x == 0 or y == 0 or x > width or y > height) and "#" or "."
    end
    rows[y + 1] = row
  end
  for _, mark in ipairs(marks or {}) do
    for y = mark[3], mark[3] + (mark[5] or 1) - 1 do
      for x = mark[2], mark[2] + (mark[4] or 1) - 1 do
        rows[y + 1][x + 1] = mark[1]
      end
    end
  end
  for y, row in ipairs(rows) do
    rows[y] = table.concat(row)
  end
  return table.concat(rows, "\n")
end

---A world of `level`, with `files` (if any) laid over the stock scripts. Also gives their folder.
function support.world(level, files, options)
  local folder = files and support.folder(files)
  local all = { scripts = { folder and folder.path } }
  for key, value in pairs(options or {}) do
    all[key] = value
  end
  return skulk.world(level, all), folder
end

local _, STOCK = debug.getupvalue(skulk.world, 1)
local tables_alone

local function use_as_stock(path)
  debug.setupvalue(skulk.world, 1, path)
  debug.setupvalue(skulk.restore, 1, path)
end

---Most of the time that it takes to make a world goes on loading the stock cast. Tests that bring
---their own can pass this to `setup`, which leaves the stock sounds, weapons and other tables,
---the skill `idle`, and a player with no skills.
function support.leave_out_the_cast()
  if not tables_alone then
    tables_alone = support.folder()
    local copy =
      "cd %s && cp -r *.lua lines %s && mkdir %s/lib && cp lib/orders.lua lib/lamps.lua %s/lib"
    local to = quoted(tables_alone.path)
    assert(os.execute(copy:format(quoted(STOCK), to, to, to)))
    tables_alone:remove "links.lua"
    for _, needed in ipairs { "roles", "archetypes/player", "skills/idle" } do
      tables_alone:write(needed .. ".lua", "return {}")
    end
  end
  use_as_stock(tables_alone.path)
end

function support.bring_back_the_cast() use_as_stock(STOCK) end

---Steps until `condition` holds, and gives the seconds that took; or nil after `seconds`.
function support.run_until(world, seconds, condition)
  for tick = 1, seconds * 60 do
    world:step(1)
    if condition() then return tick / 60 end
  end
  return nil
end

---Whether `trial(seed)` is true for most seeds. It is tried until one result leads by four. What
---happens nine times in ten fails this once in 6,000; what happens three times in ten, 97 in 100.
---A closer call needs a longer `margin`: eight does as well for three times in four.
function support.usually(trial, margin)
  local seed, lead = 0, 0
  repeat
    seed = seed + 1
    lead = lead + (trial(seed) and 1 or -1)
  until math.abs(lead) == (margin or 4)
  return lead > 0
end

---Whether `trial(seed)` is true for some seed. What happens one time in ten is missed once in 4,000.
function support.sometimes(trial)
  for seed = 1, 80 do
    if trial(seed) then return true end
  end
  return false
end

function support.count_in_skill(world, skill)
  local count = 0
  for _, agent in ipairs(world:agents()) do
    if agent.skill == skill then count = count + 1 end
  end
  return count
end

---The unread events of one kind. Reads all the others too.
function support.events(world, kind)
  local found = {}
  for _, event in ipairs(world:events()) do
    if event.kind == kind then found[#found + 1] = event end
  end
  return found
end

---Has the player take in hand an item that it carries or stands on, and throw it.
function support.throw(world, kind, at)
  world:run(0.3)
  for _ = 1, 8 do
    if world:inspect("player").in_hand == kind then break end
    world:input("player", { crouch = true, next_item = true })
    world:step(2)
  end
  assert.equal(kind, world:inspect("player").in_hand)
  world:input("player", { crouch = true, throw = true, aim_x = at.x, aim_y = at.y })
  world:step(2)
end

function support.distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

---Whether a copy restored from a save goes on for some seconds just as the world does.
function support.survives_restore(world, seconds, scripts)
  local copy <close> = skulk.restore(world:save(), { scripts = scripts })
  world:run(seconds)
  copy:run(seconds)
  return world:hash() == copy:hash()
end

---Asserts that there has been no script error and no glitch.
function support.assert_clean(world)
  assert.same({}, world:errors())
  for kind, count in pairs(world:glitches()) do
    assert.equal(0, count, kind)
  end
end

return support
