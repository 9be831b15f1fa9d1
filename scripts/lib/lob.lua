-- Where to throw something that spreads, so that it gets at a target behind cover or round a corner.
local fight = require "lib.fight"

local lob = {}

local AROUND = 12 -- places that it tries, in a ring

---The target's own place if a throw would get there, or else one from which it would spread there.
---@param agent skulk.Agent
---@param from? skulk.Place Where it would throw from. Where it stands, if left out.
---@return skulk.Place?
function lob.aim(agent, from)
  local state, foe = fight.of(agent), fight.foe(agent)
  if not state then return nil end
  local item = assert(state.missile)
  if agent:can_throw(item, foe, from) then return foe end
  for i = 1, AROUND do
    local place = skulk.toward(foe, 360 * i / AROUND, state.splash)
    if agent:can_throw(item, place, foe) and agent:can_throw(item, place, from) then
      return place
    end
  end
end

return lob
