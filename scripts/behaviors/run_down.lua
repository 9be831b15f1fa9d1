-- Runs at the target while there is news of it. After that it runs to where the target was
-- heading, and succeeds on getting there.
local motion = require "lib.motion"

---@param self skulk.Self
---@param agent skulk.Agent
---@param goal skulk.Place
---@param flat_out? boolean Braking for a goal that is walking away would never catch it
local function run_to(self, agent, goal, flat_out)
  local speed, within = self.args.speed, self.params.within
  local going, nearest = agent:go(goal, speed, within, flat_out)
  -- Somewhere it cannot get to, as behind a window: as near as it can, then.
  if not going and nearest then agent:go(nearest, speed, within) end
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return skulk.Place
local function best_guess(self, agent, foe)
  local ahead = motion.ahead(foe, self.params.lead)
  local range = math.min(self.params.detour + agent:distance_to(ahead), self.params.farthest)
  return agent:walk_distance(ahead, range) and ahead or foe
end

---@type skulk.Callback
local function steer(self, agent)
  local foe = agent:belief()
  if not foe then return "failure" end
  if foe.age < self.params.fresh then
    self.guessed = false
    agent:look(foe)
    run_to(self, agent, foe, true)
  elseif not self.guessed then
    self.guessed = true
    agent:look(nil)
    run_to(self, agent, best_guess(self, agent, foe))
  elseif agent:travel() ~= "going" and foe.age > self.params.cold then
    return "success"
  end
end

---@type skulk.Behavior
return {
  args = { speed = "Metres a second" },
  params = {
    within = { default = 0.8, min = 0, max = 5, doc = "Metres from the goal that count as there" },
    fresh = { default = 0.25, min = 0, max = 5, doc = "Seconds for which news is current" },
    cold = { default = 1, min = 0, max = 60, doc = "Seconds with no news before the trail ends" },
    lead = { default = 0.6, min = 0, max = 5, doc = "Seconds ahead that it guesses a lost target" },
    detour = { default = 4, min = 0, max = 20, doc = "Extra metres it will run for that guess" },
    farthest = { default = 20, min = 0, max = 100, doc = "Metres beyond which it does not guess" },
  },
  enter = steer,
  update = steer,
  exit = function(self, agent)
    agent:stop()
    agent:look(nil)
  end,
}
