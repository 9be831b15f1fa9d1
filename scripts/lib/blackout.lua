-- How a bot puts out the lamps that show it up.
local errand = require "lib.errand"
local lamps = require "lib.lamps"
local quest = require "lib.quest"

local blackout = {}

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function blackout.params(own)
  own.grope = { default = 20, min = 0, max = 100, doc = "Metres that it will go to a switch" }
  own.glare = { default = 12, min = 0, max = 100, doc = "Metres of its way that it wants dark" }
  own.reswitch =
    { default = 40, min = 0, max = 600, doc = "Seconds before it tries the same switch again" }
  return own
end

---Whether a switch would put out a lamp that shines on any of some places.
---@param agent skulk.Agent
---@param switch skulk.Point
---@param places skulk.Place[]
---@return boolean
local function would_darken(agent, switch, places)
  for _, lamp in ipairs(skulk.lamps(switch.data and switch.data.switch)) do
    for _, place in ipairs(lamp.on and not lamp.broken and places or {}) do
      if agent:can_touch(place, lamp.radius, lamp) then return true end
    end
  end
  return false
end

---Turns aside to a switch that it can get to unseen, if that would darken ground ahead that is watched.
---@param self skulk.Self
---@param agent skulk.Agent
---@param costs skulk.PathCosts
function blackout.consider(self, agent, costs)
  local params, switches, watched = self.params, lamps.switches(), {}
  for _, step in ipairs(switches[1] and errand.steps(self, agent, params.glare) or {}) do
    if agent:exposed(step, true) then table.insert(watched, step) end
  end
  for i, switch in ipairs(watched[1] and switches or {}) do
    local timer = "switch " .. i
    local task = quest.task(switch, "use", timer)
    local stand = agent:time_left(timer) == 0
      and agent:distance_to(switch) < params.grope
      and would_darken(agent, switch, watched)
      and quest.footing(agent, task)
    local way, cost
    if stand then
      way, cost = agent:path_by(stand, { exposed = costs.exposed, shapes = costs.shapes })
    end
    if way and cost <= params.grope then
      agent:start_timer(timer, params.reswitch)
      return errand.turn_aside(self, agent, task, params.nerve + params.grope)
    end
  end
end

return blackout
