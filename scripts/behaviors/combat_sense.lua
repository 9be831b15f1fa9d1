-- A monitor that turns what a hunter perceives into a fight: whom it is after, and how that stands.
-- It keeps `memory.fight` (see lib/fight.lua), and sleeps while there is none.
local morale = require "lib.morale"

---@param agent skulk.Agent
---@param key string
---@param foe skulk.Belief
local function learned_since(agent, key, foe)
  local news = agent:fact(key, foe.agent)
  return news ~= nil and news.age < foe.age
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return fight.Stage? stage Nil once it is time to search instead.
local function stage_of(self, agent, foe)
  if foe.age > self.params.give_up or learned_since(agent, "checked", foe) then return nil end
  if learned_since(agent, "left", foe) then return "left" end
  return foe.age > self.params.lost_after and "lost" or "engaged"
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return fight.State
local function engage(self, agent, foe)
  local now = skulk.time()
  agent.memory.fight = {
    stage = "engaged",
    began = now,
    covered_at = now,
    lair = { x = foe.x, y = foe.y },
    lair_since = now,
    comrades = {},
    wants_flank = math.random() < self.params.flank_chance,
  }
  morale.alarm(agent)
  return agent.memory.fight
end

---Anyone will flank a target that keeps to one place, and shoot one that keeps to the open.
---@param self skulk.Self
---@param state fight.State
---@param foe skulk.Belief
local function size_up(self, state, foe)
  local now = skulk.time()
  if foe.covered or foe.age > self.params.trust then
    state.covered_at, state.hiding = now, true
  end
  state.easy = now - state.covered_at > self.params.open_time
  if state.easy then state.hiding = false end
  if skulk.distance(foe, state.lair) > self.params.lair_size then
    state.lair, state.lair_since = { x = foe.x, y = foe.y }, now
  elseif now - state.lair_since > self.params.lair_time then
    state.wants_flank, state.lair_since = true, now
  end
end

---With its enemy down, it needs no second look at the next one.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Agent?
local function next_in_view(self, agent)
  local seen = agent.memory.fight and agent:threat()
  if not seen or not seen.visible or seen.awareness < self.params.jumpy then return nil end
  agent:believe(seen.agent, seen)
  return seen.agent
end

---@param self skulk.Self
---@param agent skulk.Agent
local function take_stock(self, agent)
  local old, enemy = agent:target(), agent:nearest_enemy(self.params.staleness, self.params.loyalty)
  enemy = enemy or next_in_view(self, agent)
  local foe = enemy and agent:belief(enemy)
  local stage = foe and stage_of(self, agent, foe)
  if old and not old:alive() and agent.memory.fight then agent:bark "killed" end
  if agent.memory.fight or stage then
    agent:set_target(enemy)
    -- Nothing else matters while it fights, nor should the fight's own noises afterwards.
    if agent:in_combat() or not stage then agent:dismiss_interest() end
    agent.memory.fought_at = skulk.time()
  end
  if not foe or not stage then
    agent.memory.fight = nil
    return agent:sleep()
  end
  local state = agent.memory.fight or engage(self, agent, foe)
  if stage == "lost" and state.stage == "engaged" then agent:bark "lost_him" end
  state.stage, state.hiding = stage, state.hiding and enemy == old
  size_up(self, state, foe)
  if skulk.time() >= (self.next_roll_call or 0) then
    self.next_roll_call = skulk.time() + self.params.roll_call
    morale.call_roll(agent, state, self.params.earshot, self.params.panic_chance)
  end
end

---A shot or a wound says where an enemy was, unless it has seen them since.
---@param self skulk.Self
---@param agent skulk.Agent
---@param event skulk.Event
local function trace(self, agent, event)
  local enemy = event.other
  if not enemy or not enemy:alive() or agent:relation(enemy) ~= "hostile" then return end
  local known = agent:belief(enemy)
  if not known or known.age > self.params.trust then agent:believe(enemy, event) end
end

---An ally's shout or shot says where the enemy is that the ally can see.
---@param self skulk.Self
---@param agent skulk.Agent
---@param ally skulk.Agent
local function heed(self, agent, ally)
  local theirs, enemy = ally.memory.fight, ally:target()
  if theirs and enemy then agent:believe(enemy, theirs.lair) end
  if skulk.time() - (agent.memory.fought_at or -math.huge) < self.params.trust then
    agent:dismiss_interest()
  end
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param event skulk.Event
local function notice(self, agent, event)
  local cause, giveaway = event.other, self.params.giveaways[event.detail]
  if event.detail == "body" then
    morale.alarm(agent)
    agent:bark "body"
  elseif cause and cause:alive() and agent:relation(cause) == "ally" then
    if giveaway and agent.memory.fight then return agent:dismiss_interest() end
    if giveaway then heed(self, agent, cause) end
  elseif giveaway or agent.memory.fight then
    trace(self, agent, event)
  end
  take_stock(self, agent)
end

---@type skulk.Behavior
return {
  params = {
    lost_after = { default = 10, min = 0, max = 120, doc = "Seconds unseen before one checks" },
    give_up = { default = 22, min = 0, max = 120, doc = "Seconds unseen before all search anyway" },
    flank_chance = { default = 0.65, min = 0, max = 1, doc = "That it wants to, on engaging" },
    lair_size = { default = 2.5, min = 0, max = 20, doc = "Metres that count as one place" },
    lair_time = { default = 6, min = 0, max = 600, doc = "Seconds there before anyone will flank" },
    open_time = { default = 1.5, min = 0, max = 600, doc = "Seconds exposed before all open fire" },
    panic_chance = { default = 0.5, min = 0, max = 1, doc = "When its last comrade falls" },
    earshot = { default = 25, min = 0, max = 100, doc = "Metres within which allies are comrades" },
    roll_call = { default = 0.5, min = 0.1, max = 10, doc = "Seconds between counting them" },
    staleness = { default = 3, min = 0, max = 100, doc = "Metres that a second's age counts as" },
    loyalty = { default = 3, min = 0, max = 100, doc = "Metres nearer that its target counts as" },
    jumpy = {
      default = 0.2,
      min = 0,
      max = 1,
      doc = "Awareness that will do, straight after a kill",
    },
    trust = { default = 0.6, min = 0, max = 10, doc = "Seconds that a sighting outweighs a sound" },
    giveaways = {
      default = { gunshot = true, shout = true },
      doc = "Sounds that start a fight, and are not just looked into",
    },
  },
  update = take_stock,
  on = {
    told = take_stock,
    interest = notice,
    spotted = function(self, agent)
      if not agent.memory.fight then
        agent:bark "spotted"
        agent:noise "shout"
      end
      take_stock(self, agent)
    end,
    lost_sight = function(self, agent, event)
      if agent:cloud(event) or agent:cloud() then agent:bark "smoke" end
    end,
    shot_at = function(self, agent, event)
      trace(self, agent, event)
      take_stock(self, agent)
    end,
    hurt = function(self, agent, event)
      morale.alarm(agent)
      agent:bark "hurt"
      trace(self, agent, event)
      take_stock(self, agent)
      local state = agent.memory.fight
      if state then
        state.hurt_at, state.hurt_in = skulk.time(), agent:place()
      end
    end,
    ran_dry = function(self, agent)
      agent:bark "out_of_ammo"
      if not agent:input() then agent:drop_weapon() end
    end,
  },
}
