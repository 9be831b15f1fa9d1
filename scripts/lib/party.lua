-- What the buddy's skills share. The monitor `buddy/attend` keeps `memory.party`.
local party = {}

---How things stand with her leader.
---@class party.State
---@field leader skulk.Agent
---@field heading number Degrees: the way that the leader has been going.
---@field stage? integer Of the story.
---@field whim number From 0 to 1, drawn afresh now and then, for a `can_run` that goes by chance.
---@field stealth? boolean The leader is crouching, or she knows of an enemy nearby.
---@field danger? boolean The leader has opened fire or is under attack, and is not hidden again.
---@field onlooker? boolean Her target has her in view, or would but for her invisibility.
---@field skill? string The one that she was running at the monitor's last look.
---@field watcher? skulk.Watcher The enemy who is most aware of the leader.

---@param agent skulk.Agent
---@return party.State? state Nil unless she has a living leader.
function party.of(agent)
  local state = agent.memory.party
  return state and state.leader:alive() and state or nil
end

---For skills that have `party.exists` as their `keep_running`.
---@param agent skulk.Agent
---@return skulk.Agent
function party.leader(agent) return assert(party.of(agent), "she has no leader").leader end

---@param _ skulk.Self
---@param agent skulk.Agent
---@return boolean, string
function party.exists(_, agent) return party.of(agent) ~= nil, "she has no leader" end

---Her state, if the story has reached a stage; or else why a skill cannot run.
---@param agent skulk.Agent
---@param stage integer
---@return party.State? state
---@return string reason
function party.from_stage(agent, stage)
  local state = party.of(agent)
  if not state then return nil, "she has no leader" end
  return state.stage >= stage and state or nil, "it is too early in the story"
end

---Whether she has just been caught under attack, neither getting away nor shooting back.
---@param agent skulk.Agent
---@return boolean
function party.is_pinned_down(agent) return agent:time_left "pinned_down" > 0 end

---Where the leader is, and the way it has been going: the focus of her selectors.
---@param agent skulk.Agent
---@return skulk.Pose
function party.focus(agent)
  local state = assert(party.of(agent))
  local focus = state.leader:place() --[[@as skulk.Pose]]
  focus.facing = state.heading
  return focus
end

---A place as metres ahead of the leader and metres to either side, by the way it is trying to go.
---@param leader skulk.Agent
---@param place skulk.Place
---@return number ahead
---@return number aside
function party.bearings(leader, place)
  local turn = math.rad(skulk.turn((leader:course()), leader:angle_to(place)))
  local distance = leader:distance_to(place)
  return distance * math.cos(turn), math.abs(distance * math.sin(turn))
end

return party
