-- The alert phase of each zone, in `shared.alert`. A guard's zone is its squad; or else a group that
-- holds its post and has `data = { alert_zone = true }`; or else its faction.
local alert = {}

---@alias alert.Phase "calm"|"caution"|"evasion"|"alert"

local RANK = { calm = 1, caution = 2, evasion = 3, alert = 4 }
local COOLER = { alert = "evasion", evasion = "caution", caution = "calm" }
local COLOR = { caution = 0xf2d134, evasion = 0xf28c28, alert = 0xe5484d }

---@param agent skulk.Agent
---@return string
function alert.zone_of(agent)
  if agent:squad() then
    return agent:squad() --[[@as string]]
  end
  for _, group in ipairs(skulk.groups(agent:home())) do
    if group.data.alert_zone then return group.name end
  end
  return agent.faction
end

---@param shared table `agent.shared`, or `level.memory`.
---@param zone string
---@return alert.Phase
function alert.phase(shared, zone)
  local state = shared.alert and shared.alert[zone]
  return state and state.phase or "calm"
end

---Puts a zone in a phase, unless it is in a higher one. The phase cools down from now.
---@param shared table `agent.shared`, or `level.memory`.
---@param zone string
---@param phase alert.Phase
function alert.raise(shared, zone, phase)
  if not RANK[phase] then error(('there is no alert phase "%s"'):format(phase), 2) end
  if RANK[phase] < RANK[alert.phase(shared, zone)] then return end
  shared.alert = shared.alert or {}
  local state = shared.alert[zone] or { announced = "calm" }
  state.phase, state.time = phase, skulk.time()
  shared.alert[zone] = state
end

---The phase that this guard's own knowledge calls for.
---@param agent skulk.Agent
---@return alert.Phase?
local function called_for(agent)
  local fight = agent.memory.fight
  if fight and fight.stage == "engaged" then return "alert" end
  if fight or agent:skill() == "search" then return "evasion" end
  if agent.memory.suspect then return "caution" end
end

---Cools the zone if its time is up, and tells the level and the game of any change.
---@param self skulk.Self The monitor's.
---@param agent skulk.Agent
local function keep_time(self, agent)
  local state = agent.shared.alert and agent.shared.alert[self.zone]
  if not state then return end
  if COOLER[state.phase] and skulk.time() - state.time > self.params[state.phase] then
    state.phase, state.time = COOLER[state.phase], skulk.time()
  end
  if state.announced == state.phase then return end
  if state.phase == "calm" then agent:bark "stand_down" end
  state.announced = state.phase
  agent:emit("alert_phase", { zone = self.zone, phase = state.phase })
end

---Brings the zone up to date with the guard, and the guard's moods with the zone.
---@param self skulk.Self The monitor's.
---@param agent skulk.Agent
---@return alert.Phase
function alert.review(self, agent)
  local wanted = called_for(agent)
  if wanted then alert.raise(agent.shared, self.zone, wanted) end
  keep_time(self, agent)

  local phase = alert.phase(agent.shared, self.zone)
  if phase ~= self.phase then
    for each in pairs(COOLER) do
      agent:add_mood(each, each == phase)
    end
    agent:add_mood("wary", phase ~= "calm")
    self.phase = phase
  end
  if COLOR[phase] then skulk.draw(agent:place(), { radius = 0.6, color = COLOR[phase] }) end
  return phase
end

return alert
