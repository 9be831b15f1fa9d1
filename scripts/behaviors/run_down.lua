-- Runs at the target while it is in view. After that it runs to where the target was heading, or
-- to a newer sound, and succeeds on getting there.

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
---@param seen skulk.Contact
---@return skulk.Place
local function best_guess(self, agent, seen)
  local sign = agent:interest()
  if sign and sign.kind ~= "sighting" and sign.age < seen.age then return sign end
  local lead = self.params.lead
  local ahead = { x = seen.x + seen.velocity_x * lead, y = seen.y + seen.velocity_y * lead }
  local range = math.min(self.params.detour + agent:distance_to(ahead), self.params.farthest)
  local walk = agent:walk_distance(ahead, range)
  return walk and ahead or seen
end

---@param self skulk.Self
---@param agent skulk.Agent
local function steer(self, agent)
  local target = agent:target()
  local seen = target and agent:contact(target)
  if not seen then return "failure" end
  if seen.visible then
    self.guessed = false
    agent:look(seen)
    run_to(self, agent, seen, true)
  elseif not self.guessed then
    self.guessed = true
    agent:look(nil)
    run_to(self, agent, best_guess(self, agent, seen))
    -- Or the old sighting would outrank every new sound.
    local sign = agent:interest()
    if sign and sign.kind == "sighting" then agent:dismiss_interest() end
  elseif agent:travel() ~= "going" then
    return "success"
  end
end

---@type skulk.Behavior
return {
  args = { speed = "Metres a second" },
  params = {
    within = { default = 0.8, min = 0, max = 5, doc = "Metres from the goal that count as there" },
    lead = { default = 0.6, min = 0, max = 5, doc = "Seconds ahead that it guesses a lost target" },
    detour = { default = 4, min = 0, max = 20, doc = "Extra metres it will run for that guess" },
    farthest = { default = 20, min = 0, max = 100, doc = "Metres beyond which it does not guess" },
  },
  enter = steer,
  update = steer,
  on = { interest = function(self) self.guessed = false end },
  exit = function(self, agent)
    agent:stop()
    agent:look(nil)
  end,
}
