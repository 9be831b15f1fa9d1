-- Where the people on a bot's screen are about to be, and what they will see from there.
local alibi = require "lib.alibi"
local errand = require "lib.errand"
local motion = require "lib.motion"
local quest = require "lib.quest"

local forecast = {}

local MOMENTS, DIRECTIONS, METRES = 3, 8, { 2.5, 5, 8 }
local VIEW = 50 -- degrees to each side within which somebody is taken to be looking
local DARK = 0.25 -- the share of their range at which people see into darkness

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function forecast.params(own)
  own.clear =
    { default = 3.2, min = 0, max = 20, doc = "Metres that it keeps from a guard's course" }
  own.anticipate =
    { default = 4, min = 0, max = 30, doc = "Seconds of that course that it foresees" }
  own.view = { default = 16, min = 0, max = 200, doc = "Metres that it expects a guard to see" }
  return own
end

---Where each of those nearby is, and will be if it keeps on.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@return { at: skulk.Place, figure: skulk.Figure, weight: number }[]
function forecast.sightings(self, agent, figures)
  local params, task, found = self.params, self.errand.task or {}, {}
  for _, figure in ipairs(self.errand.on_mission and figures or {}) do
    local moving = motion.is_moving(figure)
    local matters = figure.agent ~= task.holder and agent:distance_to(figure) < params.eyeshot
    for moment = 0, not matters and -1 or moving and MOMENTS or 0 do
      local at = motion.ahead(figure, params.anticipate * moment / MOMENTS)
      table.insert(found, { at = at, figure = figure, weight = 1 - moment / (MOMENTS + 1) })
    end
  end
  return found
end

---How likely it is to be found out at a place, from 0 up, and by whom.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param sightings table[]
---@param place skulk.Place
---@return number risk
---@return skulk.Figure? by
function forecast.risk(self, agent, figures, sightings, place)
  local params, risk, by = self.params, 0, nil
  local standing = sightings[1] and alibi.standing(self, agent, figures, place)
  if not sightings[1] or standing == "visitor" then return 0 end
  local disguised = standing == "staff"
  local range = disguised and 0 or params.view * math.max(agent:light(place), DARK)
  for _, each in ipairs(sightings) do
    local metres = skulk.distance(each.at, place)
    local angle = math.deg(math.atan(place.y - each.at.y, place.x - each.at.x))
    local foreseen = each.weight < 1 and math.abs(skulk.turn(each.figure.facing, angle)) < VIEW
    local within = foreseen and math.max(range, params.clear) or params.clear
    if metres < within and agent:can_touch(place, within, each.at) then
      risk, by = risk + each.weight * (2 - metres / within), by or each.figure
    end
  end
  return risk, by
end

---Steps out of the way of whoever is coming, if there is a safer place nearby.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param sightings table[]
function forecast.dodge(self, agent, figures, sightings)
  local params, here = self.params, agent:place()
  local risk = forecast.risk(self, agent, figures, sightings, here)
  local best, least = nil, risk / 2
  for turn = 1, risk > 0 and DIRECTIONS or 0 do
    for _, metres in ipairs(METRES) do
      local place = skulk.toward(here, 360 * turn / DIRECTIONS, metres)
      local walk = agent:walk_distance(place, METRES[#METRES] + 1)
      if walk and not agent:exposed(place, true) then
        local halfway = skulk.toward(here, 360 * turn / DIRECTIONS, metres / 2)
        local score = forecast.risk(self, agent, figures, sightings, place)
          + forecast.risk(self, agent, figures, sightings, halfway) / 4
          + walk / params.range
        if score < least then
          best, least = place, score
        end
      end
    end
  end
  if best then errand.turn_aside(self, agent, quest.task(best), params.anticipate) end
end

return forecast
