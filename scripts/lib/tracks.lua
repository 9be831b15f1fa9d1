-- How a bot covers its tracks: it shuts doors behind it, and hides those whom it has felled.
local errand = require "lib.errand"
local hideouts = require "lib.hideouts"
local quest = require "lib.quest"

local tracks = {}

local REACH = 1.5 -- metres within which `use` and `carry` work
local DOORWAY = 0.9 -- metres from a door's middle within which it is in the way

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function tracks.params(own)
  own.haul =
    { default = 10, min = 0, max = 100, doc = "Metres that it will drag a body to hide it" }
  return own
end

---Whether to press `use`, to shut a door that it has opened and is leaving behind.
---@param self skulk.Self
---@param agent skulk.Agent
---@return boolean
function tracks.shuts_door(self, agent)
  local door, step = agent:doors(REACH)[1], errand.steps(self, agent, 1)[1]
  if not (door and step and door.open and not door.starts_open and door.by == agent) then
    return false
  end
  -- The same button would use a point, or take a weapon, first.
  for _, point in ipairs(skulk.points()) do
    if agent:distance_to(point) <= REACH then return false end
  end
  if agent:find_weapon(REACH) then return false end
  local metres = agent:distance_to(door)
  return metres > DOORWAY and skulk.distance(step, door) > metres and not agent:burden()
end

---A hiding place nearby that it has not filled.
---@param self skulk.Self
---@param agent skulk.Agent
---@return quest.Task?
local function free_place(self, agent)
  for _, place in ipairs(hideouts.near(agent:place(), self.params.haul) or {}) do
    local task = quest.task(place, "use", ("hiding place %g %g"):format(place.x, place.y))
    local stand = agent:since(task.what) == math.huge and quest.footing(agent, task)
    if stand and agent:walk_distance(stand, self.params.haul) then return task end
  end
end

---Takes a body that is at hand to a hiding place. Gives the input, while that is not just walking.
---@param self skulk.Self
---@param agent skulk.Agent
---@param fleeing boolean
---@return skulk.Controls?
function tracks.hide_body(self, agent, fleeing)
  local params, state, left = self.params, self.errand, agent:time_left "hauling"
  if agent:burden() then
    agent:stop_timer "lifting"
    if fleeing or left == 0 then
      state.aside = nil
      return { carry = agent:every("grip", params.replan) }
    end
    if not state.aside then errand.turn_aside(self, agent, self.locker, left) end
    return nil
  end
  local body = state.task and not fleeing and agent:body_within(REACH)
  if not body or body == state.task.holder then return nil end
  if body ~= self.hauled then
    self.hauled, self.locker = body, free_place(self, agent)
    if not self.locker then return nil end
    agent:start_timer(self.locker.what)
    agent:start_timer("hauling", params.nerve)
    agent:start_timer("lifting", params.rethink)
    state.aside = nil
  end
  if agent:time_left "lifting" == 0 then return nil end
  return { crouch = true, carry = agent:every("grip", params.replan) }
end

return tracks
