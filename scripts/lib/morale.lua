-- What a hunter has been through, and what that does to its nerve.
local morale = {}

---From now on it is never as calm as it was at first.
---@param agent skulk.Agent
function morale.alarm(agent) agent:set_mood "wary" end

---@param list skulk.Agent[]
---@param wanted skulk.Agent
local function has(list, wanted)
  for _, each in ipairs(list) do
    if each == wanted then return true end
  end
  return false
end

local MOST_COMRADES = 6

---Notes who has joined the fight and who has fallen. One left alone by a death may lose its nerve.
---@param agent skulk.Agent
---@param state fight.State
---@param earshot number Metres.
---@param panic_chance number
function morale.call_roll(agent, state, earshot, panic_chance)
  local comrades, fallen = state.comrades, false
  for i = #comrades, 1, -1 do
    if not comrades[i]:alive() then
      table.remove(comrades, i)
      fallen = true
    end
  end
  for _, ally in ipairs(#comrades < MOST_COMRADES and agent:allies(earshot) or {}) do
    if #comrades == MOST_COMRADES then break end
    if ally.memory.fight and not has(comrades, ally) then table.insert(comrades, ally) end
  end
  if not fallen then return end
  agent:bark "man_down"
  if #comrades == 0 and math.random() < panic_chance then state.outmatched = true end
end

return morale
