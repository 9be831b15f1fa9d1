-- Shoots from a distance, runs out of sight before they close in, and shoots whoever follows.
local chance = require "lib.chance"
local cunning = require "lib.cunning"
local hands = require "lib.hands"

---Of a few places within a short run, the one farthest from the enemy, and better out of their sight.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return skulk.Place?
local function refuge(self, agent, foes)
  local params, best, most = self.params, nil, agent:distance_to(foes[1])
  for _ = 1, params.refuges do
    local place = skulk.toward(agent:place(), chance.direction(), chance.about(params.bound))
    local way = agent:can_reach(place) and agent:path_to(place, 2 * params.bound)
    if way and way[1] then
      local score = math.huge
      for _, foe in ipairs(foes) do
        local shelter = agent:has_shot(foe, place) and 0 or params.bound
        local brushes = skulk.distance(foe, way[1]) < math.min(params.keep, agent:distance_to(foe))
        score = math.min(score, brushes and 0 or skulk.distance(foe, place) + shelter)
      end
      if score > most then
        best, most = way[#way], score
      end
    end
  end
  return best
end

---Whether it has stood here long enough.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return boolean
local function is_pressed(self, agent, foes)
  local params, gun, alerted = self.params, agent:weapon(), cunning.alerted(foes)
  local traded = agent:how_long("trading", self.hands.mark and alerted[1]) > params.stand
  local crowded = alerted[1] and agent:distance_to(alerted[1]) < params.keep
  local spent = gun and gun.reloading and self.hands.mark
  local hunted = agent:since "ran" < params.lie_low and agent:distance_to(foes[1]) < 2 * params.keep
  return (traded or spent or hunted or crowded and agent:since "ran" > params.stand) and true
    or false
end

---@type cunning.Tactic
return {
  name = "kite",
  params = {
    keep = { default = 6, min = 0, max = 50, doc = "Metres that it keeps from an enemy" },
    stand = { default = 2, min = 0, max = 60, doc = "Seconds it trades shots before it runs" },
    bound = { default = 8, min = 1, max = 50, doc = "Metres that it runs each time, or so" },
    refuges = { default = 16, min = 1, max = 100, doc = "Places that it considers running to" },
    wait = { default = 8, min = 0, max = 600, doc = "Seconds it waits for them to follow" },
    lie_low = {
      default = 0,
      min = 0,
      max = 600,
      doc = "Seconds it hides after running, unless found",
    },
  },
  play = function(self, agent, foes)
    local plan, params = self.plan, self.params
    if not plan.refuge and foes[1] and is_pressed(self, agent, foes) then
      plan.refuge = agent:every("refuge", params.replan) and refuge(self, agent, foes) or nil
      agent:stop_timer "plan"
    end
    if plan.refuge then
      agent:start_timer "ran"
      local input = cunning.walk(self, agent, plan.refuge)
      input.sprint, self.hands.mark = true, nil
      if not self.errand.way[1] or agent:distance_to(plan.refuge) < 2 * params.near then
        plan.refuge = nil
      end
      return input
    end

    local hiding = agent:since "ran" < params.lie_low
    if hiding and #cunning.alerted(foes) == 0 then return { crouch = true, reload = true } end
    local input, foe = hands.attack(self, agent, foes), cunning.quarry(agent, foes)
    if input then cunning.announce(self, agent, "kite") end
    input = input or cunning.rearm(self, agent)
    if input then return input end
    if not foe then return cunning.press_on(self, agent) end
    if math.min(agent:since "ran", agent:last_shot() or math.huge) > params.wait then
      return cunning.walk(self, agent, foe)
    end
    input = { aim = true, reload = true }
    hands.point(self, agent, input, foe)
    return input
  end,
}
