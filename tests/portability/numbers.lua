-- Not a level: it fails, with a message that sums up how this platform's Lua writes, reads and
-- divides numbers. The C library has a hand in all of those.
-- None is subnormal, since C lets %a write those in more than one way.
local EDGES = { 0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 1e15, 1e100, 1e-7, 2.3e-308, 1e308, math.huge }

local WAYS = {
  tostring = tostring,
  joined = function(x) return -x .. "" end,
  read = function(x) return ("%.17g"):format(tonumber(("%.15e"):format(x)) or 0) end,
  remainder = function(x) return ("%.17g %.17g"):format(x % 0.7, math.fmod(-x, 360)) end,
  root = function(x) return ("%.17g %.17g"):format(math.sqrt(x), x ^ 2) end,
  quoted = function(x) return ("%q"):format(x) end,
}
for _, format in ipairs { "%g", "%.17g", "%.0f", "%.2f", "%e", "%a", "%.3a" } do
  WAYS[format] = function(x) return format:format(x) end
end

local sums = {}
for name, way in pairs(WAYS) do
  local sum, bits = 0, 1
  for index = 1, 100 do
    bits = bits * 6364136223846793005 + 1442695040888963407
    local text = way(EDGES[index] or (bits >> 11) / (1 << (bits >> 58)) % 1e9)
    for _, byte in ipairs { text:byte(1, -1) } do
      sum = (sum * 31 + byte) & 0xffffff
    end
  end
  sums[#sums + 1] = ("%s=%x"):format(name, sum)
end
error(table.concat(sums, " "))
