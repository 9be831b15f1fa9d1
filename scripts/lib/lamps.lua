-- What switches, shots and throws do to lamps. A switch is a point of the level with
-- `data = { switch = "CIRCUIT" }`.
local lamps = {}

---The switches of a lamp or a circuit; or with neither, all that the level has.
---@param called? string
---@return skulk.Point[]
function lamps.switches(called)
  local found = {}
  for _, point in ipairs(skulk.points()) do
    local works = point.data and point.data.switch
    if works and works == (called or works) then found[#found + 1] = point end
  end
  return found
end

---Whether any lamp of a circuit is switched on.
---@param circuit string
---@return boolean
function lamps.is_on(circuit)
  for _, lamp in ipairs(skulk.lamps(circuit)) do
    if lamp.on then return true end
  end
  return false
end

---@param agent skulk.Agent
---@param switch skulk.Point
local function flip(agent, switch)
  local circuit = assert(switch.data).switch
  agent:switch_lamp(circuit, not lamps.is_on(circuit))
end

---Flips a switch that is within reach, whether or not it has a name.
---@param agent skulk.Agent
---@param reach number
---@return boolean flipped
function lamps.use_switch(agent, reach)
  for _, switch in ipairs(lamps.switches()) do
    if agent:can_touch(switch, reach) then
      flip(agent, switch)
      return true
    end
  end
  return false
end

---For the event `used`, so that `agent:use_point` works a switch for anybody.
---@param agent skulk.Agent
---@param event skulk.Event
function lamps.used(agent, event)
  for _, switch in ipairs(lamps.switches()) do
    if switch.name == event.detail and skulk.distance(switch, event) == 0 then
      return flip(agent, switch)
    end
  end
end

---For the event `lamp_hit`. The lamp's own `data` may say `unbreakable = true`, or name another
---`sound`.
---@param agent skulk.Agent
---@param event skulk.Event
function lamps.hit(agent, event)
  local lamp = skulk.lamps(event.detail)[1]
  if not lamp then return end -- A new version of the level has taken it away.
  local data = lamp.data or {}
  if not data.unbreakable then agent:break_lamp(lamp.name, data.sound or "glass") end
end

return lamps
