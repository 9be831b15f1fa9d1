-- A monitor that keeps up with how things stand for the leader: see lib/party.lua.
local deadlock = require "lib.deadlock"
local fight = require "lib.fight"
local party = require "lib.party"
local standstill = require "lib.standstill"

---The one that the param names; or else the nearest player.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Agent?
local function find_leader(self, agent)
  local nearest, least = nil, math.huge
  for _, ally in ipairs(agent:allies(self.params.range)) do
    local wanted = ally.name == self.params.leader or self.params.leader == "" and ally:playable()
    local distance = agent:distance_to(ally:place())
    if wanted and distance < least then
      nearest, least = ally, distance
    end
  end
  return nearest
end

---@param self skulk.Self
---@param state party.State
---@param dt number
local function track_heading(self, state, dt)
  local course, pace = state.leader:course()
  local most = self.params.swing * pace * dt
  local turn = math.max(-most, math.min(most, skulk.turn(state.heading, course)))
  state.heading = (state.heading + turn) % 360
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param state party.State
local function is_under_attack(self, agent, state)
  local params, leader, watcher = self.params, state.leader, state.watcher
  local health, before = leader:health(), self.health
  self.health = health
  local hurt = health < (before or health)
  if hurt then agent:start_timer "leader_hurt" end
  if hurt or leader:held_by() then return true end
  if watcher and watcher.looking and watcher.awareness >= 1 then return true end
  -- The blind are aware of nobody, so she goes by how they move.
  local foe = agent:threat()
  return foe ~= nil
    and foe.visible
    and leader:distance_to(foe) < params.charge_range
    and foe.speed > params.charge
end

---Makes her target the enemy that she most needs to hide from. Gives whether it has her in view.
---@type skulk.Callback
local function mind_onlookers(self, agent)
  local watcher = agent:watcher(self.params.sixth_sense)
  if watcher then agent:believe(watcher.agent, watcher) end
  agent:set_target(watcher and watcher.agent)
  if watcher then return watcher.looking end
  return agent:exposed(agent:place(), true) and agent:target_sees(agent:place(), true)
end

---@type skulk.Handler
local function place_attacker(_, agent, event)
  local foe = event.other
  if not (foe and foe:alive() and agent:relation(foe) == "hostile") then return end
  agent:believe(foe, event)
  agent:start_timer "targeted"
  if event.kind == "hurt" then agent:start_timer "wounded" end
end

---Whatever her skill meant to do, a fire, the leader's aim or a crowd may be keeping her where she is.
---@type skulk.Callback
local function mind_own_skin(self, agent)
  local params = self.params
  local safe = agent:since "targeted" > params.lull
    or agent:crouching() and agent:since "wounded" > params.lull and agent:sheltered()
  if safe or not self.stood or agent:distance_to(self.stood) > params.headway then
    self.stood = not safe and agent:place() or nil
    agent:start_timer "stood"
  elseif
    agent:since "stood" > params.endurance and (agent:last_shot() or math.huge) > params.lull
  then
    agent:start_timer("pinned_down", params.lull)
  end
end

---While a fire holds her up and she is shot at, she keeps her head down unless she is shooting.
---@type skulk.Callback
local function duck_at_fire(self, agent)
  local before = self.ducked
  self.ducked = agent:hindrance() == "hazard_ahead"
    and agent:travel() == "going"
    and agent:since "targeted" < 2 * self.params.lull
    and (agent:last_shot() or math.huge) > self.params.lull
  if self.ducked or before and agent:travel() == "going" then agent:crouch(self.ducked) end
end

---She may keep still in view of an enemy if she is hiding from it, and not while it has her range.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state party.State
---@param dt number
local function mind_standstill(self, agent, state, dt)
  if standstill.has_attacked(agent, dt) or agent:held_by() then
    return standstill.clear(self, agent)
  end
  local params = self.params
  local under_fire = agent:since(agent:crouching() and "wounded" or "targeted") < params.lull
  local hiding = not state.danger or agent:skill() == "buddy/shelter" and agent:crouching()
  local rate = under_fire and fight.is_composed(self, agent) and params.urgency
    or not hiding and standstill.faces_enemy(agent) and 1
  standstill.watch(self, agent, dt, rate)
end

---@type skulk.Behavior
return {
  params = {
    leader = { default = "", doc = "Whom she follows. The nearest player, if this is empty" },
    stage = {
      default = 3,
      min = 1,
      max = 100,
      doc = "The stage of the story. She throws from 2, and shoots from 3",
    },
    invisible = { default = true, doc = "A cheat: outside combat, enemies do not perceive her" },
    sixth_sense = {
      default = 25,
      min = 0,
      max = 100,
      doc = "A cheat: metres within which she knows who is looking at her or the leader",
    },
    range = { default = 200, min = 0, max = 10000, doc = "Metres within which she finds a leader" },
    swing = {
      default = 150,
      min = 1,
      max = 3600,
      doc = "Degrees that her idea of the leader's heading turns, for each metre walked",
    },
    wary_range = {
      default = 12,
      min = 0,
      max = 100,
      doc = "Metres from an enemy within which she sneaks",
    },
    calm_time = { default = 3, min = 0, max = 600, doc = "Seconds of quiet that end a fight" },
    charge = {
      default = 3,
      min = 0,
      max = 20,
      doc = "Metres a second above which an enemy counts as charging",
    },
    charge_range = {
      default = 6,
      min = 0,
      max = 50,
      doc = "Metres from the leader within which a charge counts as an attack",
    },
    lull = {
      default = 1.6,
      min = 0,
      max = 60,
      doc = "Seconds without a shot that end an exchange of fire",
    },
    endurance = {
      default = 1,
      min = 0,
      max = 60,
      doc = "Seconds under attack, with no headway and no shot, after which she is pinned down",
    },
    headway = { default = 1.2, min = 0, max = 20, doc = "Metres that count as getting somewhere" },
    rooted = {
      default = 3.2,
      min = 0,
      max = 600,
      doc = "Seconds of facing an enemy, with no move and no shot, before she breaks out",
    },
    leeway = { default = 2, min = 0, max = 20, doc = "Metres she must go to be no longer rooted" },
    composure = {
      default = 6,
      min = 0,
      max = 600,
      doc = "`urgency` does not apply while the timer `restless` has more than these seconds left",
    },
    urgency = {
      default = 1.7,
      min = 0,
      max = 20,
      doc = "How many times sooner she breaks out when she is under fire",
    },
    unsettling = {
      default = 3,
      min = 0,
      max = 60,
      doc = "Seconds that each change of skill adds to the timer `restless`",
    },
    fickle = { default = 10, min = 0.1, max = 600, doc = "About how many seconds a whim lasts" },
    retry = { default = 1, min = 0.1, max = 60, doc = "Seconds between looks for a leader" },
  },
  update = function(self, agent, dt)
    local params, state = self.params, party.of(agent)
    if not state or params.leader ~= "" and state.leader.name ~= params.leader then
      local leader = find_leader(self, agent)
      state = leader and { leader = leader, heading = leader:facing(), whim = math.random() }
      agent.memory.party, self.health = state, nil
      agent:conceal(params.invisible)
      if not state then return agent:sleep(params.retry) end
    end
    track_heading(self, state, dt)
    if math.random() < dt / params.fickle then state.whim = math.random() end
    state.stage, state.watcher = params.stage, state.leader:watcher(params.sixth_sense)
    if is_under_attack(self, agent, state) then agent:start_timer "attacked" end
    local quiet = math.min(agent:since "attacked", state.leader:last_shot() or math.huge)
    state.danger = quiet < params.calm_time
    if state.danger and state.watcher and state.watcher.looking then
      agent:believe(state.watcher.agent, state.watcher)
    end
    mind_own_skin(self, agent)
    if self.ducked or agent:hindrance() then duck_at_fire(self, agent) end
    mind_standstill(self, agent, state, dt)
    deadlock.count_changes(self, agent, state)
    local foe = agent:belief()
    state.stealth = state.leader:crouching()
      or foe ~= nil and agent:distance_to(foe) < params.wary_range
    state.onlooker = state.stealth and mind_onlookers(self, agent)
    agent:conceal(params.invisible and not state.danger)
  end,
  on = { shot_at = place_attacker, hurt = place_attacker },
}
