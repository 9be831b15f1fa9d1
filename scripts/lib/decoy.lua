-- Where to throw something, so as to draw a guard off one's way.
local decoy = {}

local DIRECTIONS, METRES = 16, { 6, 9, 12, 15 }

---Of the places that a throw can reach, the one nearest the guard that is well off the way.
---@param agent skulk.Agent
---@param item string
---@param way skulk.Place[] Places all along it.
---@param aside number Metres that count as well off.
---@param guard skulk.Place
---@return skulk.Place?
function decoy.spot(agent, item, way, aside, guard)
  local best, least = nil, math.huge
  for turn = 1, DIRECTIONS do
    for _, metres in ipairs(METRES) do
      local place = skulk.toward(agent:place(), 360 * turn / DIRECTIONS, metres)
      local gap = skulk.distance(place, guard)
      local fit = gap < least and agent:can_reach(place) and agent:can_throw(item, place)
      for _, step in ipairs(fit and way or {}) do
        fit = fit and skulk.distance(step, place) >= aside
      end
      if fit then
        best, least = place, gap
      end
    end
  end
  return best
end

return decoy
