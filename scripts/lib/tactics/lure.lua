-- Hides near a guard, throws something to draw him off, kills him, and fetches it for the next.
local chance = require "lib.chance"
local cunning = require "lib.cunning"
local hands = require "lib.hands"

---A place to throw to: a few steps off, and where the guard will have its back to the thrower.
---@param self skulk.Self
---@param agent skulk.Agent
---@param item string
---@param guard skulk.Figure
---@return skulk.Place?
local function bait_spot(self, agent, item, guard)
  local params, best, most = self.params, nil, -1
  for _ = 1, params.options do
    local place = skulk.toward(agent:place(), chance.direction(), chance.about(params.bait))
    local aside = math.abs(skulk.turn(agent:angle_to(guard), agent:angle_to(place)))
    local score = math.min(aside, 180 - aside)
    if score > most and agent:can_reach(place) and agent:can_throw(item, place) then
      best, most = place, score
    end
  end
  return best
end

---@param self skulk.Self
---@param agent skulk.Agent
---@return string?
local function bait(self, agent)
  if agent:carrying "bottle" > 0 then return "bottle" end
  return not self.plan.lying and cunning.has(self, agent, "brick", "bricks") and "brick" or nil
end

---The input that kills whoever has come close: from behind if it can, and else before he is sure.
---@param self skulk.Self
---@param agent skulk.Agent
---@param guard skulk.Figure
---@return skulk.Controls?
local function pounce(self, agent, guard)
  local params = self.params
  if not agent:can_touch(guard, params.pounce) then return nil end
  if cunning.bearing(agent, guard) > 90 then
    local input = cunning.knife(self, agent, guard)
    input.crouch = guard.velocity_x == 0 and guard.velocity_y == 0
    return input
  end
  return guard.awareness >= params.nerve and hands.attack(self, agent, { guard }) or nil
end

---@type cunning.Tactic
return {
  name = "lure",
  params = {
    bricks = {
      default = 0,
      min = 0,
      max = 100,
      doc = "Spare bricks that it is given, one at a time",
    },
    earshot = { default = 11, min = 1, max = 50, doc = "Metres from a guard at which it throws" },
    bait = { default = 4, min = 1, max = 20, doc = "About how many metres away the throw lands" },
    options = { default = 16, min = 1, max = 100, doc = "Places that it weighs for each choice" },
    pounce = { default = 6, min = 0, max = 20, doc = "Metres within which it goes for the kill" },
    nerve = { default = 0.5, min = 0, max = 1, doc = "A guard's awareness at which it shoots" },
    patience = { default = 14, min = 0, max = 600, doc = "Seconds it waits after a throw" },
  },
  play = function(self, agent, foes)
    local plan, params, guard = self.plan, self.params, cunning.quarry(agent, foes)
    local alerted = cunning.alerted(foes)
    local near = guard and agent:distance_to(guard) <= params.earshot
    if near or alerted[1] then cunning.announce(self, agent, "lure") end
    local input = alerted[1] and hands.attack(self, agent, alerted)
      or guard and pounce(self, agent, guard)
      or cunning.rearm(self, agent)
    if input then return input end
    if agent:time_left "bait" > 0 then return { crouch = true, reload = true } end

    if
      plan.lying and (agent:distance_to(plan.lying) < params.near or agent:carrying "brick" > 0)
    then
      plan.lying = nil
    end
    local item = bait(self, agent)
    if not item and plan.lying then return cunning.walk(self, agent, plan.lying, true) end
    if not guard then return cunning.press_on(self, agent) end
    plan.target = near and item and (plan.target or bait_spot(self, agent, item, guard)) or nil
    if not item or not plan.target then return cunning.walk(self, agent, guard, true) end

    input = { crouch = true }
    if hands.throw(self, agent, input, item, plan.target) then
      agent:start_timer("bait", params.patience)
      plan.lying, plan.target = item == "brick" and plan.target or plan.lying, nil
    end
    return input
  end,
}
