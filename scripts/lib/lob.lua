-- Where to throw something that spreads, so that it gets at a target behind cover or round a corner.
local lob = {}

local AROUND = 12 -- places that it tries, in a ring

---@param agent skulk.Agent
---@param params { item: string, splash: number } Metres from where it lands that it gets at somebody.
---@param foe skulk.Place
---@return skulk.Place[] places The target's own first, then those from which it would spread there.
function lob.landings(agent, params, foe)
  local places = { foe }
  for i = 1, AROUND do
    local place = skulk.toward(foe, 360 * i / AROUND, params.splash)
    if agent:can_throw(params.item, place, foe) then table.insert(places, place) end
  end
  return places
end

---@param agent skulk.Agent
---@param item string
---@param places skulk.Place[]
---@param from? skulk.Place
---@return skulk.Place? place The first that a throw would get to.
function lob.first_in_reach(agent, item, places, from)
  for _, place in ipairs(places) do
    if agent:can_throw(item, place, from) then return place end
  end
end

return lob
