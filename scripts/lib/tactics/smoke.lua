-- Creeps within a throw of the enemy, drops smoke on them, and walks in to knife them in it.
local cunning = require "lib.cunning"
local hands = require "lib.hands"

local BOMB, CLOUD = "smoke_bomb", "smoke"

---The input that kills the nearest of those in the smoke, if there are any.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return skulk.Controls?
local function cull(self, agent, foes)
  local params = self.params
  for _, foe in ipairs(foes) do
    if agent:cloud(foe) == CLOUD and agent:can_reach(foe) then
      if foe.awareness >= params.too_aware then return hands.attack(self, agent, { foe }) end
      if agent:can_touch(foe, params.lunge) then return cunning.knife(self, agent, foe) end
      local input = cunning.walk(self, agent, foe)
      input.sprint = true
      return input
    end
  end
end

---@type cunning.Tactic
return {
  name = "smoke",
  params = {
    smoke_bombs = { default = 3, min = 0, max = 100, doc = "Smoke bombs that it is given" },
    lob = { default = 10, min = 1, max = 50, doc = "Metres from an enemy at which it throws" },
    fuse = { default = 4, min = 0, max = 60, doc = "Seconds between one bomb and the next" },
    lunge = { default = 2.5, min = 0, max = 10, doc = "Metres from which it goes straight in" },
    too_aware = { default = 0.6, min = 0, max = 1, doc = "The awareness that rules out the knife" },
  },
  play = function(self, agent, foes)
    local params, foe, alerted = self.params, cunning.quarry(agent, foes), cunning.alerted(foes)
    local near = foe and agent:distance_to(foe) <= params.lob
    if near or alerted[1] then cunning.announce(self, agent, "smoke") end
    local input = cull(self, agent, foes)
    if input then return input end
    if agent:cloud() == CLOUD then
      -- Nobody can see in, so whoever is outside is a free shot.
      return hands.attack(self, agent, foes) or { crouch = true, reload = true }
    end

    local supplied, waiting =
      cunning.has(self, agent, BOMB, "smoke_bombs"), agent:time_left "fuse" > 0
    -- Found out from beyond a throw, it hides itself instead.
    local target = near and foe
      or alerted[1] and skulk.toward(agent:place(), agent:facing(), params.reach)
    if target and supplied and not waiting and agent:can_throw(BOMB, target) then
      input = { crouch = true }
      if hands.throw(self, agent, input, BOMB, target) then
        agent:start_timer("fuse", params.fuse)
      end
      return input
    end
    return hands.attack(self, agent, (supplied or waiting) and alerted or foes)
      or waiting and { crouch = true, reload = true }
      or cunning.rearm(self, agent)
      or foe and cunning.walk(self, agent, foe, true)
      or cunning.press_on(self, agent)
  end,
}
