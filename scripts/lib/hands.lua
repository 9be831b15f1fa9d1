-- A person's eyes and hands, for bots: it takes a moment to react, its pointer turns only so fast,
-- and its aim trails a moving target and wavers.
local motion = require "lib.motion"

local hands = {}

---What a bot keeps as `self.hands`.
---@class hands.State
---@field angle number Degrees: the way that its pointer lies.
---@field stray number Degrees by which its aim is off, for now.
---@field lag number Seconds by which its aim trails, for now.
---@field dt number Seconds since it last looked.
---@field mark? skulk.Agent Whom it has picked to attack.

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function hands.params(own)
  own.screen = { default = 25, min = 1, max = 200, doc = "Metres round it that the screen shows" }
  own.reaction = { default = 0.25, min = 0, max = 5, doc = "Seconds to react to somebody new" }
  own.dither = { default = 0.15, min = 0, max = 5, doc = "Extra seconds that a reaction may take" }
  own.turn_rate = { default = 540, min = 1, max = 3600, doc = "Degrees a second that it turns" }
  own.lag = { default = 0.08, min = 0, max = 2, doc = "Seconds that its aim trails, on average" }
  own.wobble = { default = 1, min = 0, max = 45, doc = "Degrees that its aim is off, at most" }
  own.waver =
    { default = 0.3, min = 0, max = 10, doc = "Seconds between changes in its lag and wobble" }
  own.care =
    { default = 0.04, min = 0, max = 1, doc = "Seconds between shots, for each metre of range" }
  own.reach = { default = 1.3, min = 0, max = 5, doc = "Metres within which it strikes instead" }
  return own
end

---The enemies on the screen, the nearest first. Call it first in each update.
---@param self skulk.Self
---@param agent skulk.Agent
---@param dt number
---@return skulk.Figure[]
function hands.look(self, agent, dt)
  self.hands = self.hands or { angle = agent:facing(), stray = 0, lag = 0 }
  local state, params = self.hands, self.params
  state.dt = dt
  if not (agent:input() or {}).aim_x then state.angle = agent:facing() end
  if agent:every("waver", params.waver) then
    state.stray, state.lag = params.wobble * (2 * math.random() - 1), 2 * params.lag * math.random()
  end
  local foes = agent:on_screen(params.screen)
  table.sort(foes, function(a, b) return agent:distance_to(a) < agent:distance_to(b) end)
  return foes
end

---Adds to an input the pointer, on its way to a place.
---@param self skulk.Self
---@param agent skulk.Agent
---@param input skulk.Controls
---@param place skulk.Place
---@return boolean there
function hands.point(self, agent, input, place)
  local state = self.hands
  local turn = skulk.turn(state.angle, agent:angle_to(place) + state.stray)
  local most = self.params.turn_rate * state.dt
  state.angle = (state.angle + math.max(-most, math.min(most, turn))) % 360
  local pointer = skulk.toward(agent:place(), state.angle, motion.across(agent:place(), place))
  input.aim_x, input.aim_y, input.aim_z = pointer.x, pointer.y, place.z
  return math.abs(turn) <= most
end

---Whom it could hurt from here: the one that it has picked, unless another is at arm's length.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return skulk.Figure?
local function pick(self, agent, foes)
  local nearest
  for _, foe in ipairs(foes) do
    if agent:can_touch(foe, self.params.reach) then return foe end
    if not foe.covered and agent:armed() and agent:has_shot(foe) then
      if foe.agent == self.hands.mark then return foe end
      nearest = nearest or foe
    end
  end
  return nearest
end

---The input that attacks one of some enemies, if any can be hurt from here. Until it has reacted to
---that one, it goes on as it was.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return skulk.Controls?
function hands.attack(self, agent, foes)
  local state, params, foe = self.hands, self.params, pick(self, agent, foes)
  if foe and foe.agent ~= state.mark then
    -- On average it appeared half way between two looks.
    agent:start_timer("reacting", params.reaction + params.dither * math.random(), state.dt / 2)
  end
  state.mark = foe and foe.agent
  if not foe then return nil end
  if agent:time_left "reacting" > 0 then
    return agent:input() --[[@as skulk.Controls]]
  end

  local input = {}
  local on_target = hands.point(self, agent, input, motion.ahead(foe, -state.lag))
  if agent:can_touch(foe, params.reach) then
    input.strike = true
  else
    local steady = (agent:last_shot() or math.huge) >= params.care * agent:distance_to(foe)
    input.aim, input.fire = true, on_target and steady
  end
  return input
end

---Adds to an input what throws an item at a place, once it has that in hand and has turned.
---@param self skulk.Self
---@param agent skulk.Agent
---@param input skulk.Controls
---@param item string
---@param place skulk.Place
---@return boolean thrown
function hands.throw(self, agent, input, item, place)
  local turned, ready = hands.point(self, agent, input, place), agent:in_hand() == item
  input.next_item, input.throw = not ready, ready and turned
  return ready and turned
end

return hands
