-- Whom a hunter is after, and how that stands: `memory.fight`, which lib/fight.lua describes. A part
-- of the monitor `combat_sense`.
local threat = require "lib.threat"

local standing = {}

---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return fight.Stage? stage Nil once it is time to search instead.
local function stage_of(self, agent, foe)
  if foe.visible then return "engaged" end
  local checked, left = agent:fact("checked", foe.agent), agent:fact("left", foe.agent)
  if foe.age > self.params.give_up or checked and checked.age < foe.age then return nil end
  if left and left.age < foe.age then return "left" end
  return foe.age > self.params.lost_after and "lost" or "engaged"
end

---The greatest threat; unless that one has got away, and there is news of another.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Agent?, skulk.Belief?, fight.Stage?
local function choose_enemy(self, agent)
  local enemy = threat.greatest(self, agent)
  local foe = enemy and agent:belief(enemy)
  local stage = foe and stage_of(self, agent, foe)
  if stage or not foe then return enemy, foe, stage end
  for _, other in ipairs(agent:beliefs()) do
    stage = stage_of(self, agent, other)
    if stage then return other.agent, other, stage end
  end
  return enemy, foe
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return fight.State
local function engage(self, agent, foe)
  agent:set_mood "wary"
  agent:start_timer "engaged"
  agent:start_timer "covered"
  agent:start_timer "lair"
  agent:start_timer "settled"
  local keen = math.random() < self.params.flank_chance
  return { stage = "engaged", lair = skulk.place(foe), comrades = {}, wants_flank = keen }
end

---Anyone will flank a target that keeps to one place, and shoot one that keeps to the open.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state fight.State
---@param foe skulk.Belief
local function size_up(self, agent, state, foe)
  local hidden = foe.covered or foe.age > self.params.trust
  if hidden then agent:start_timer "covered" end
  state.easy = agent:since "covered" > self.params.open_time
  state.hiding = hidden or state.hiding and not state.easy
  if skulk.distance(foe, state.lair) > self.params.lair_size then
    state.lair = skulk.place(foe)
    agent:start_timer "lair"
    agent:start_timer "settled"
  elseif agent:every("lair", self.params.lair_time) then
    state.wants_flank = true
  end
end

---Brings `memory.fight` up to date.
---@param self skulk.Self
---@param agent skulk.Agent
---@return fight.State? state Nil unless it is in a fight.
function standing.review(self, agent)
  local state, old = agent.memory.fight, agent:target()
  local enemy, foe, stage = choose_enemy(self, agent)
  if not state and not stage then return nil end

  local killed = state and old and old ~= enemy and not old:alive()
  if killed then agent:bark(stage and "one_down" or "killed") end
  agent:set_target(enemy)
  agent:start_timer "fight"
  -- Nothing else matters while it fights, nor should the fight's own noises afterwards.
  if agent:in_combat() or not stage then agent:dismiss_interest() end
  if state and state.lit and not stage then agent:set_flashlight(false) end
  state = foe and stage and (state or engage(self, agent, foe))
  agent.memory.fight = state
  if not (foe and stage and state) then return nil end

  if stage == "lost" and state.stage == "engaged" then agent:bark "lost_him" end
  state.stage, state.hiding = stage, state.hiding and enemy == old
  state.missile, state.splash = self.params.missile, self.params.splash
  size_up(self, agent, state, foe)
  return state
end

---It has had news. One that has its target in view carries on, and weighs that when it next thinks.
---@type skulk.Callback
function standing.take_in(self, agent)
  local _, _, visible = agent:belief_distance()
  if visible and agent:in_combat() and agent.memory.fight then
    agent:dismiss_interest()
    agent:carry_on()
  else
    standing.review(self, agent)
  end
end

return standing
