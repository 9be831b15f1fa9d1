-- Levels for the playtest that are made on the spot. Nobody is in them, and a run ends with the player.
local arenas = require "arenas"
local support = require "support"

local made_levels = {}

local FLOOR = 1600 -- square metres of a map from a game

local function write(path, map, groups)
  local file <close> = assert(io.open(path, "w"))
  local text = 'return {\nscript = "reach_the_exit",\n%s,\ngroups = {\n%s\n},\n}\n'
  assert(file:write(text:format(map, table.concat(groups, "\n"))))
  return path
end

local function map_text(width, height, marks)
  return ("map = [[\n%s]]"):format(support.room(width, height, marks))
end

---Where each of some rooms starts along one side, and where one more would.
local function divide(count, least, most)
  local starts = { 1 }
  for index = 1, count do
    starts[index + 1] = starts[index] + math.random(least, most) + 1
  end
  return starts
end

---Low cover and a pillar or two, which keep clear of the walls and so of the doorways.
local function furnish(marks, x, y, w, h)
  for _ = 1, w * h // 35 do
    local long, across = math.random(3), math.random(2) == 1
    local columns, rows = across and long or 1, across and 1 or long
    local column, row = x + math.random(1, w - columns - 1), y + math.random(1, h - rows - 1)
    table.insert(marks, { math.random(5) == 1 and "#" or "=", column, row, columns, rows })
  end
end

---A shut door, an open one or a wider gap: its symbol and its width.
local function doorway()
  local symbol = ({ "+", "+", "/", ".", "." })[math.random(5)]
  return symbol, symbol == "." and math.random(3) or 1
end

---The marks of some rooms with doorways between them and low cover. Adds their groups, some dark.
local function floor_plan(xs, ys, z, groups)
  local marks = {}
  for column = 1, #xs - 1 do
    for row = 1, #ys - 1 do
      local x, y = xs[column], ys[row]
      local w, h = xs[column + 1] - x - 1, ys[row + 1] - y - 1
      table.insert(marks, { "#", x + w, y, 1, h + 1 })
      table.insert(marks, { "#", x, y + h, w, 1 })
      -- Each row is joined from end to end, and to the next at its first room at least.
      local symbol, width = doorway()
      if column < #xs - 1 then
        table.insert(marks, { symbol, x + w, y + math.random(h - width - 1), 1, width })
      end
      symbol, width = doorway()
      if row < #ys - 1 and (column == 1 or math.random(3) > 1) then
        table.insert(marks, { symbol, x + math.random(w - width - 1), y + h, width, 1 })
      end
      furnish(marks, x, y, w, h)
      local light = ({ 0, 0.3, 1, 1, 1 })[math.random(5)]
      local group = "room%d = { x = %d, y = %d, w = %d, h = %d, z = %g, light = %g },"
      table.insert(groups, group:format(#groups + 1, x, y, w + 1, h + 1, z, light))
    end
  end
  return marks
end

---Writes twelve such rooms. Odd seeds are cramped.
function made_levels.rooms(path, seed)
  math.randomseed(seed)
  local most = seed % 2 == 1 and 9 or 18
  local xs, ys, groups = divide(4, 6, most), divide(3, 6, most), {}
  return write(path, map_text(xs[#xs] - 2, ys[#ys] - 2, floor_plan(xs, ys, 0, groups)), groups)
end

---Writes six such rooms on each of two or three floors. Stairs join them in one room, and ladders in
---another, which is open from top to bottom.
function made_levels.storeys(path, seed)
  math.randomseed(seed)
  local xs, ys, groups, storeys, links = divide(3, 8, 11), divide(2, 8, 10), {}, {}, {}
  local link =
    '{ kind = "%s", from = { x = %g, y = %g, z = %g }, to = { x = %g, y = %g, z = %g } },'
  local well = math.random(3)
  local x, y, w, h = xs[well] + 2, ys[2] + 2, xs[well + 1] - xs[well] - 5, ys[3] - ys[2] - 5
  for floor = 0, 1 + seed % 2 do
    local z = 3 * floor
    local marks = floor_plan(xs, ys, z, groups)
    table.insert(marks, { ".", x - 1, y - 1, w + 2, h + 2 })
    if floor > 0 then
      local foot = xs[(well + floor) % 3 + 1] + 1.5
      table.insert(marks, { "_", math.ceil(foot), 1, 4, 1 })
      table.insert(links, link:format("stairs", foot, 1.5, z - 3, foot + 5, 1.5, z))
      table.insert(marks, { "_", x, y, w, h })
      table.insert(marks, { "=", x, y + h - 1, w, 1 })
      table.insert(
        links,
        link:format("ladder", x + 0.5, y + floor - 0.5, 0, x - 0.5, y + floor - 0.5, z)
      )
    end
    table.insert(storeys, ("{ z = %d, %s },"):format(z, map_text(xs[#xs] - 2, ys[#ys] - 2, marks)))
  end
  local text = "storeys = {\n%s\n},\nlinks = {\n%s\n}"
  return write(path, text:format(table.concat(storeys, "\n"), table.concat(links, "\n")), groups)
end

---Writes a part of a Moving AI map as such a level: the floor within a walk of a random place. On the
---whole of a large map, nearly everybody would only patrol.
function made_levels.from_map(path, map, seed)
  math.randomseed(seed)
  local arena = arenas.load(map)
  local start = arena.floor[math.random(#arena.floor)]
  local cells, taken = { { x = start.x // 1, y = start.y // 1 } }, {}
  local left, top, right, bottom = math.huge, math.huge, 0, 0
  for _, cell in ipairs(cells) do
    left, right = math.min(left, cell.x), math.max(right, cell.x)
    top, bottom = math.min(top, cell.y), math.max(bottom, cell.y)
    for _, step in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
      local x, y = cell.x + step[1], cell.y + step[2]
      local key = x .. " " .. y
      if #cells < FLOOR and not taken[key] and x >= 0 and arenas.symbol_at(arena, x, y) == "." then
        taken[key], cells[#cells + 1] = true, { x = x, y = y }
      end
    end
  end
  if #cells < FLOOR then return made_levels.from_map(path, map, math.random(1 << 30)) end
  local width, height = right - left + 1, bottom - top + 1
  local marks = { { "#", 1, 1, width, height } }
  for _, cell in ipairs(cells) do
    table.insert(marks, { ".", cell.x - left + 1, cell.y - top + 1 })
  end
  return write(path, map_text(width, height, marks), {})
end

return made_levels
