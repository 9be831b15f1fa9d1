-- One blow at the target. It lunges during the wind-up, so only a sprint gets away. If the target
-- does, the blow falls on any other enemy in reach.

---@type skulk.Callback
local function square_up(self, agent)
  local foe = agent:belief()
  if not foe then return end
  agent:face(foe)
  agent:go(foe, self.params.lunge, self.params.stand_off, true)
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param victim? skulk.Agent
local function hit(self, agent, victim)
  return victim and agent:strike(victim, self.params.damage, self.params.reach, "blow")
end

---@type skulk.Behavior
return {
  params = {
    damage = { default = 34, min = 0, max = 1000, doc = "Health that a blow takes" },
    reach = { default = 1.9, min = 0, max = 5, doc = "Metres within which it lands" },
    lunge = { default = 3.2, min = 0.1, max = 12, doc = "Metres a second during the wind-up" },
    stand_off = { default = 1, min = 0, max = 5, doc = "Metres at which the lunge stops" },
    wind_up = { default = 0.35, min = 0, max = 5, doc = "Seconds before it lands" },
    recovery = { default = 0.7, min = 0, max = 5, doc = "Seconds before it can move again" },
  },
  exit = function(self, agent) agent:face(nil) end,

  start = "wind_up",
  states = {
    wind_up = {
      enter = square_up,
      update = square_up,
      exit = function(self, agent) agent:stop() end,
      timeout = "wind_up",
      success = "recover",
    },
    recover = {
      enter = function(self, agent)
        local landed = hit(self, agent, agent:target())
          or hit(self, agent, (agent:foe_within(self.params.reach) or {}).agent)
        agent:start_timer(landed and "struck" or "missed")
      end,
      timeout = "recovery",
    },
  },
}
