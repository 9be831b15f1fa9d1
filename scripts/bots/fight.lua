-- Plays like somebody who came for a fight: walks to each goal, and stops to shoot whoever it sees
-- on the way. It takes no cover.
local errand = require "lib.errand"

---The input that fights, if there is anybody to fight.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls?
local function fight(self, agent)
  local foe = agent:threat()
  if not foe or not foe.visible then
    -- It turns to see who hit it.
    local blow = agent:since "blow" < self.params.glance and self.blow
    return blow and { aim_x = blow.x, aim_y = blow.y } or nil
  end
  if agent:can_touch(foe, self.params.reach) then
    return { aim_x = foe.x, aim_y = foe.y, strike = true }
  end
  if agent:has_shot(foe) then
    return { aim_x = foe.x, aim_y = foe.y, aim = true, fire = foe.awareness >= 1 }
  end
end

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls
local function press_on(self, agent)
  local weapon = not agent:armed() and agent:find_weapon(self.params.detour)
  local place = weapon or errand.goal(self, agent)
  if not place then return {} end
  if weapon and agent:can_touch(weapon, self.params.near) then return { use = true } end
  errand.plan(self, agent, place)
  local input = errand.follow(self, agent)
  input.reload = true
  return input
end

---@type skulk.Bot
return {
  params = errand.params {
    reach = { default = 1.3, min = 0, max = 5, doc = "Metres within which it strikes instead" },
    detour = { default = 20, min = 0, max = 100, doc = "Metres it goes for a weapon, with none" },
    glance = { default = 1, min = 0, max = 10, doc = "Seconds it looks toward a blow" },
  },
  enter = errand.begin,
  update = function(self, agent)
    errand.press(self, agent, fight(self, agent) or press_on(self, agent))
  end,
  on = {
    hurt = function(self, agent, event)
      self.blow = skulk.place(event)
      agent:start_timer "blow"
    end,
  },
}
