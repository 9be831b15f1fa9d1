-- Plays like somebody in a hurry: walks to each of the level's points tagged "goal" and uses it,
-- and stops to shoot whoever it sees on the way. It takes no cover.

---The input that fights, if there is anybody to fight.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls?
local function fight(self, agent)
  local foe = agent:threat()
  if not foe or not foe.visible then
    -- It turns to see who hit it.
    local blow = self.blow
    if blow and skulk.time() < blow.ends then return { aim_x = blow.x, aim_y = blow.y } end
    return nil
  end
  if agent:distance_to(foe) < self.params.reach then
    return { aim_x = foe.x, aim_y = foe.y, strike = true }
  end
  if agent:has_shot(foe) then
    return { aim_x = foe.x, aim_y = foe.y, aim = true, fire = foe.awareness >= 1 }
  end
end

---The input that goes on toward a place, and uses what is there. Also gives whether it is there.
---@param self skulk.Self
---@param agent skulk.Agent
---@param place skulk.Place
---@return skulk.Controls, boolean?
local function go(self, agent, place)
  local params = self.params
  if agent:distance_to(place) < params.near then return { use = true }, true end
  if skulk.time() >= self.plan_at or not self.way[1] then
    self.way, self.plan_at = agent:path_to(place, params.range) or {}, skulk.time() + params.replan
  end
  if self.way[2] and agent:distance_to(self.way[1]) < params.near then table.remove(self.way, 1) end
  if not self.way[1] then return {} end
  local stick = skulk.toward({ x = 0, y = 0 }, agent:angle_to(self.way[1]), 1)
  return { move_x = stick.x, move_y = stick.y }
end

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls
local function press_on(self, agent)
  local weapon = not agent:armed() and agent:find_weapon(self.params.detour)
  local place = weapon or skulk.points("goal")[self.goal]
  if not place then return {} end
  local input, arrived = go(self, agent, place)
  if arrived then self.way = {} end
  if arrived and not weapon then self.goal = self.goal + 1 end

  local health, full = agent:health()
  if health < full * self.params.heal_at and agent:carrying(self.params.remedy) > 0 then
    input[agent:in_hand() == self.params.remedy and "throw" or "next_item"] = true
  end
  input.reload = true
  return input
end

---@type skulk.Bot
return {
  params = {
    range = { default = 150, min = 1, max = 200, doc = "Metres that the walk to a goal can be" },
    near = { default = 0.4, min = 0.1, max = 5, doc = "Metres from a corner at which it turns" },
    replan = { default = 2, min = 0.1, max = 60, doc = "Seconds between looks for the best way" },
    reach = { default = 1.3, min = 0, max = 5, doc = "Metres within which it strikes instead" },
    detour = { default = 20, min = 0, max = 100, doc = "Metres it goes for a weapon, with none" },
    glance = { default = 1, min = 0, max = 10, doc = "Seconds it looks toward a blow" },
    heal_at = { default = 0.5, min = 0, max = 1, doc = "The share of health at which it heals" },
    remedy = { default = "medkit", doc = "The item that it heals with" },
  },

  enter = function(self)
    self.goal, self.way, self.plan_at = 1, {}, 0
  end,
  update = function(self, agent) agent:set_input(fight(self, agent) or press_on(self, agent)) end,
  on = {
    hurt = function(self, agent, event)
      self.blow = { x = event.x, y = event.y, ends = skulk.time() + self.params.glance }
    end,
  },
}
