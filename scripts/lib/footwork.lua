-- Keeps a bot out of fire and the like, as anybody who saw it on the screen would.
local errand = require "lib.errand"

local footwork = {}

local DIRECTIONS, FARTHEST = 12, 8

---@param self skulk.Self
---@param agent skulk.Agent
---@param place skulk.Place
---@return boolean
local function is_harmful(self, agent, place)
  local kind = agent:can_reach(place) and agent:cloud(place)
  return kind and not self.params.harmless[kind] or false
end

---The first corner of the walk to the nearest place that is clear.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function way_out(self, agent)
  for metres = 1, FARTHEST do
    for turn = 1, DIRECTIONS do
      local place = skulk.toward(agent:place(), 360 * turn / DIRECTIONS, metres)
      if agent:can_reach(place) and not is_harmful(self, agent, place) then
        local way = agent:path_to(place, metres + 2)
        if way and way[1] then return way[1] end
      end
    end
  end
end

---The input that runs out of a harmful cloud, or else the given one with no step into one.
---@param self skulk.Self
---@param agent skulk.Agent
---@param input skulk.Controls
---@return skulk.Controls
function footwork.mind(self, agent, input)
  local here = agent:place()
  local inside = is_harmful(self, agent, here)
  local out = agent:how_long("burning", inside) > self.params.reaction and way_out(self, agent)
  if out then
    input = errand.stick(agent:angle_to(out))
    input.sprint = true
  elseif not inside and input.move_x then
    local ahead = { x = here.x + input.move_x, y = here.y + input.move_y, z = here.z }
    if is_harmful(self, agent, ahead) then
      input.move_x, input.move_y = 0, 0
    end
  end
  return input
end

return footwork
