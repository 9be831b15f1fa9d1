-- What makes a stranger suspicious. A part of the monitor `suspicion`.
--
-- A group of the level is private if it has `data = { private = true }`. With `admits = "uniform"`
-- as well, whoever carries that item may pass for one of the staff.
local offences = {}

---Each is a crime, for which there is no warning.
---@type { reason: string, test: fun(params: table, other: skulk.Agent): any }[]
local CRIMES = {
  { reason = "carrying a body", test = function(_, other) return other:burden() end },
  {
    reason = "shooting",
    test = function(params, other) return (other:last_shot() or math.huge) < params.smoking_gun end,
  },
  {
    reason = "pointing a gun",
    test = function(_, other) return other:armed() and other:weapon().aiming end,
  },
  {
    reason = "carrying stolen goods",
    test = function(params, other)
      for item, is_loot in pairs(params.loot) do
        if is_loot and other:carrying(item) > 0 then return true end
      end
    end,
  },
}

---@param reason? string As `agent:suspicion` gives it.
---@return boolean
function offences.is_crime(reason)
  for _, crime in ipairs(CRIMES) do
    if crime.reason == reason then return true end
  end
  return false
end

---The private group that holds a place, if any.
---@param place skulk.Place
---@return { name: string, data: table }?
function offences.private_ground(place)
  for _, group in ipairs(skulk.groups(place)) do
    if group.data.private then return group end
  end
end

---Whether a disguise has stopped working on this agent.
---@param agent skulk.Agent
---@param other skulk.Agent
---@return boolean
local function knows_the_face(agent, other)
  local suspect = agent.memory.suspect
  return suspect and suspect.agent == other or agent:fact("warned", other) ~= nil
end

---@param self skulk.Self The monitor's.
---@param agent skulk.Agent
---@param other skulk.Agent
---@return number factor
---@return string reason
function offences.judge(self, agent, other)
  local params, place = self.params, other:place()
  if agent:relation(other) == "hostile" then return 1, "a known enemy" end
  for _, crime in ipairs(CRIMES) do
    if crime.test(params, other) then return params.crime, crime.reason end
  end

  local ground = offences.private_ground(place)
  if not ground then return 0, "on public ground" end
  local disguise = ground.data.admits
  if not disguise or other:carrying(disguise) == 0 or knows_the_face(agent, other) then
    return params.trespass, "trespassing in " .. ground.name
  end
  if agent:distance_to(place) > params.see_through then return 0, "taken in by the " .. disguise end
  return params.disguise, "an unknown face in the " .. disguise
end

---From now on it is an enemy, to this agent and to all who hear of it.
---@param agent skulk.Agent
---@param other skulk.Agent
---@param place skulk.Place Where that one was.
function offences.denounce(agent, other, place)
  if not other:alive() then return end
  agent.memory.suspect = nil
  agent:set_relation(other, "hostile")
  agent:believe(other, place)
  agent:send(agent, "denounced") -- for combat_sense
end

return offences
