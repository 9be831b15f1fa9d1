-- Hiding places are the level's points that have the tag "hiding_place". When each was last opened
-- by a searcher is kept in `shared.opened`.
local hideouts = {}

---@param place skulk.Place
---@return string
local function key_of(place) return ("%.1f %.1f %.1f"):format(place.x, place.y, place.z or 0) end

---@param place skulk.Place
---@param range number Metres.
---@return skulk.Place[]? # Nil if there is none.
function hideouts.near(place, range)
  local found
  for _, point in ipairs(skulk.points "hiding_place") do
    if skulk.distance(point, place) <= range then
      found = found or {}
      table.insert(found, skulk.place(point))
    end
  end
  return found
end

---Gets into a hiding place that is within reach, or puts the body that it carries there.
---@param agent skulk.Agent
---@param reach number
---@return boolean
function hideouts.use(agent, reach)
  for _, place in ipairs(hideouts.near(agent:place(), reach) or {}) do
    if agent:hide(place, reach) then return true end
  end
  return false
end

---Notes that a searcher is opening one; or, with false, that it did not after all.
---@param agent skulk.Agent
---@param place skulk.Place
---@param opened boolean
function hideouts.mark(agent, place, opened)
  agent.shared.opened = agent.shared.opened or {}
  agent.shared.opened[key_of(place)] = opened and skulk.time() or nil
end

---The nearest of some hiding places that nobody has opened lately.
---@param agent skulk.Agent
---@param places skulk.Place[]
---@param seconds number What counts as lately.
---@param range number Metres from the agent.
---@return skulk.Place?
function hideouts.unopened(agent, places, seconds, range)
  local opened, nearest = agent.shared.opened or {}, nil
  for _, place in ipairs(places) do
    local metres = agent:distance_to(place)
    if metres < range and skulk.time() - (opened[key_of(place)] or -math.huge) > seconds then
      nearest, range = place, metres
    end
  end
  return nearest
end

return hideouts
