-- What a hunter has been through, and what that does to its nerve. A part of `combat_sense`.
local losses = require "lib.losses"

local morale = {}

local MOST_COMRADES = 6

---It cries out, and is never again as calm as it was at first.
---@param agent skulk.Agent
---@param bark? string
function morale.shake(agent, bark)
  agent:set_mood "wary"
  if bark then agent:bark(bark) end
end

---Adds those who are fighting within earshot to its comrades.
---@param self skulk.Self
---@param agent skulk.Agent
---@param comrades skulk.Agent[]
local function recruit(self, agent, comrades)
  local listed = {}
  for _, comrade in ipairs(comrades) do
    listed[comrade] = true
  end
  for _, ally in ipairs(agent:allies(self.params.earshot)) do
    if not listed[ally] and ally.memory.fight then table.insert(comrades, ally) end
    if #comrades == MOST_COMRADES then return end
  end
end

---Notes who has joined the fight, who is under fire, who has fired and who has fallen. One left alone
---by a death may lose its nerve.
---@type skulk.Callback
function morale.call_roll(self, agent)
  if not agent:every("roll_call", self.params.roll_call) then return end
  losses.forget_old(self, agent)
  local state = agent.memory.fight
  local comrades, before = state.comrades, #state.comrades
  local under_fire, quiet = nil, nil
  for i = before, 1, -1 do
    local comrade = comrades[i]
    if comrade:alive() then
      local theirs = not under_fire and comrade.memory.fight
      if theirs then under_fire = theirs.under_fire end
      local since = comrade:last_shot()
      if since and since < (quiet or math.huge) then quiet = since end
    else
      table.remove(comrades, i)
      local is_there, place = pcall(comrade.place, comrade) -- the game may have removed it
      if is_there then losses.report(self, agent, comrade, place) end
    end
  end
  state.comrade_under_fire, state.comrade_fired = under_fire, quiet and skulk.time() - quiet
  local fallen = #comrades < before
  if #comrades < MOST_COMRADES then recruit(self, agent, comrades) end
  if not fallen then return end
  agent:bark "man_down"
  if #comrades == 0 and math.random() < self.params.panic_chance then state.outmatched = true end
end

return morale
