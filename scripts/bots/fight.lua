-- Plays like somebody who came for a fight: walks to each goal, and stops to shoot whoever it sees
-- on the way. It takes no cover.
local cunning = require "lib.cunning"
local errand = require "lib.errand"
local hands = require "lib.hands"

---The input that fights, if there is anybody to fight.
---@param self skulk.Self
---@param agent skulk.Agent
---@param dt number
---@return skulk.Controls?
local function fight(self, agent, dt)
  local seen = {}
  for _, foe in ipairs(hands.look(self, agent, dt)) do
    if agent:can_see(foe.agent) then table.insert(seen, foe) end
  end
  local input = hands.attack(self, agent, seen)
  if input or agent:since "blow" >= self.params.glance then return input end
  -- It turns to see who hit it.
  input = {}
  hands.point(self, agent, input, self.blow)
  return input
end

---@type skulk.Bot
return {
  params = cunning.params {
    glance = { default = 1, min = 0, max = 10, doc = "Seconds it looks toward a blow" },
  },
  enter = errand.begin,
  update = function(self, agent, dt)
    local input = fight(self, agent, dt) or cunning.rearm(self, agent)
    errand.press(self, agent, input or cunning.press_on(self, agent))
  end,
  on = {
    hurt = function(self, agent, event)
      self.blow = skulk.place(event)
      agent:start_timer "blow"
    end,
  },
}
