-- Whole maps with nobody in them, and seeded places on them.
local support = require "support"

local arenas = {}

local BODY_RADIUS = 0.3
local OPEN = { ["."] = true, [" "] = true, ['"'] = true }

---A level file or a Moving AI map, with nobody in it and no script.
function arenas.load(path)
  local level
  if path:match "%.map$" then
    local file <close> = assert(io.open(path))
    level = { map = file:read("a"):match("\nmap%s+(.*)"):gsub("\r", ""):gsub("[^.\n]", "#") }
  else
    local whole = dofile(path)
    level = { map = whole.map, legend = whole.legend, groups = whole.groups, posts = whole.posts }
    level.storeys, level.links = whole.storeys, whole.links
  end
  local arena = { name = path:match "([^/]+)%.%a+$", level = level, rows = {}, floor = {} }
  for _, storey in ipairs(level.storeys or { level }) do
    arena.rows = {}
    for row in storey.map:gmatch "[^\n]+" do
      for x = 1, #row do
        if OPEN[row:sub(x, x)] then
          table.insert(arena.floor, { x = x - 0.5, y = #arena.rows + 0.5, z = storey.z })
        end
      end
      table.insert(arena.rows, row)
    end
  end
  return arena
end

function arenas.symbol_at(arena, x, y)
  local row = arena.rows[math.floor(y) + 1]
  return row and row:sub(math.floor(x) + 1, math.floor(x) + 1)
end

function arenas.within_walk(world, from, to, metres)
  if support.distance(from, to) > metres then return false end
  local path, length = world:find_path(from, to, { radius = BODY_RADIUS })
  return path ~= nil and length <= metres
end

---A random floor cell that passes a test; nil if there is none.
function arenas.pick(arena, test)
  local untried = table.move(arena.floor, 1, #arena.floor, 1, {})
  for left = #untried, 1, -1 do
    local index = math.random(left)
    if test(untried[index]) then return untried[index] end
    untried[index] = untried[left]
  end
end

return arenas
