-- What a player makes of the walls round a place. The selectors in selectors/spots score by it.
local ground = {}

local RAYS, WIDEST_DOORWAY = 12, 4

---@param agent skulk.Agent
---@param place skulk.Place
---@param angle number
---@param metres number
---@return boolean
local function is_clear(agent, place, angle, metres)
  return agent:has_shot(skulk.toward(place, angle, metres), place)
end

---The share of all directions in which a shot from a place would fly some way.
---@param agent skulk.Agent
---@param place skulk.Place
---@param metres number
---@return number
function ground.openness(agent, place, metres)
  local clear = 0
  for ray = 1, RAYS do
    if is_clear(agent, place, 360 * ray / RAYS, metres) then clear = clear + 1 end
  end
  return clear / RAYS
end

---Whether a place has a wall at arm's length, in a direction.
---@param agent skulk.Agent
---@param place skulk.Place
---@param angle number
---@return boolean
local function is_walled(agent, place, angle)
  return not agent:can_reach(skulk.toward(place, angle, 1)) and not is_clear(agent, place, angle, 1)
end

---Whether two walls meet at a place.
---@param agent skulk.Agent
---@param place skulk.Place
---@return boolean
function ground.is_corner(agent, place)
  return (is_walled(agent, place, 0) or is_walled(agent, place, 180))
    and (is_walled(agent, place, 90) or is_walled(agent, place, 270))
end

---Whether a wall that is followed from a place has a narrow gap, two steps on, that leads somewhere.
---@param agent skulk.Agent
---@param wall skulk.Place
---@param along number Degrees.
---@param through number Degrees.
---@return boolean
local function has_gap(agent, wall, along, through)
  local gap = skulk.toward(wall, along, 2)
  if agent:can_reach(skulk.toward(wall, along, 1)) or not agent:can_reach(gap) then return false end
  if not agent:can_reach(skulk.toward(gap, through, 1)) then return false end
  for width = 1, WIDEST_DOORWAY do
    if not agent:can_reach(skulk.toward(gap, along, width)) then return true end
  end
  return false
end

---Whether a place is against a wall, two steps from a doorway in it.
---@param agent skulk.Agent
---@param place skulk.Place
---@return boolean
function ground.is_beside_doorway(agent, place)
  for through = 0, 270, 90 do
    if is_walled(agent, place, through) then
      local wall = skulk.toward(place, through, 1)
      for along = through - 90, through + 90, 180 do
        if has_gap(agent, wall, along, through) then return true end
      end
    end
  end
  return false
end

return ground
