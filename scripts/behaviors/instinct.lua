-- A monitor that is all the mind the infected have. Whatever they notice becomes the fact "lure",
-- which draws them. Prey that keeps on being heard becomes a belief, which they attack.
local threat = require "lib.threat"

---@type skulk.Callback
local function choose_prey(self, agent)
  agent:set_target(threat.greatest(self, agent))
  agent:sleep()
end

---Whether it has been hearing something for long enough to turn on it.
---@type skulk.Callback
local function is_provoked(self, agent)
  if agent:since "heard" > self.params.lull then agent:start_timer "hearing" end
  agent:start_timer "heard"
  return agent:since "hearing" >= self.params.provoke
end

---Two sounds close together say which way their maker is going.
---@param sound skulk.Event
---@param before skulk.Belief
---@return skulk.Place
local function reckon(sound, before)
  local place = skulk.place(sound) --[[@as skulk.Belief]]
  place.velocity_x = (sound.x - before.x) / before.age
  place.velocity_y = (sound.y - before.y) / before.age
  return place
end

---Prey that gives itself away, or keeps on being heard, becomes a belief.
---@param self skulk.Self
---@param agent skulk.Agent
---@param sound skulk.Event
---@param maker skulk.Agent
local function listen_to(self, agent, sound, maker)
  local params = self.params
  local known, age, visible = agent:belief_distance(maker)
  if visible then return end
  if not known then
    local is_prey = maker:alive() and agent:relation(maker) == "hostile"
    if not (is_prey and (params.giveaways[sound.detail] or is_provoked(self, agent))) then
      return
    end
  elseif age > params.blur and age < params.lull and maker == agent:target() then
    return agent:believe(maker, reckon(sound, assert(agent:belief(maker))))
  end
  agent:believe(maker, sound)
end

---@type skulk.Handler
local function notice(self, agent, event)
  local params, kind, fighting = self.params, event.detail, agent:in_combat()
  agent:dismiss_interest() -- or a brick would hide the footsteps after it
  if params.ignores[kind] or not fighting and agent:mood() == "asleep" then return end
  agent:share("lure", event)
  if event.other and not params.sights[kind] then listen_to(self, agent, event, event.other) end
  -- In a fight it weighs all that it has heard together, when it next thinks.
  if fighting then return agent:carry_on() end
  choose_prey(self, agent)
end

---A wound or a near miss says where its attacker is, even where it can neither see nor hear. A
---burn says only where the fire is.
---@type skulk.Handler
local function turn_on_attacker(self, agent, event)
  local enemy = event.other
  agent:start_timer("rattled", self.params.rattled)
  if event.kind == "hurt" and self.params.fires[agent:cloud(event) or ""] then return end
  if agent:mood() ~= "asleep" and enemy and enemy:alive() then
    agent:share("lure", event)
    local _, _, visible = agent:belief_distance(enemy)
    if agent:relation(enemy) == "hostile" and not visible then agent:believe(enemy, event) end
  end
  threat.note(self, agent, event)
  choose_prey(self, agent)
end

---@type skulk.Behavior
return {
  params = {
    provoke = { default = 0.7, min = 0, max = 60, doc = "Seconds it must hear prey to attack" },
    lull = {
      default = 1.5,
      min = 0,
      max = 60,
      doc = "Seconds of quiet after which it must hear its prey afresh",
    },
    blur = { default = 0.2, min = 0.01, max = 5, doc = "Seconds within which two sounds are one" },
    staleness = {
      default = 3,
      min = 0,
      max = 100,
      doc = "Metres farther that an enemy counts as, for each second since news of it",
    },
    loyalty = {
      default = 2,
      min = 0,
      max = 100,
      doc = "Metres nearer that its prey counts as, when it chooses among enemies",
    },
    grudge = {
      default = 4,
      min = 0,
      max = 60,
      doc = "Seconds for which an attacker stays its target",
    },
    elbow_room = {
      default = 4,
      min = 0,
      max = 20,
      doc = "Metres within which its prey outranks an attacker who only misses",
    },
    respite = {
      default = 2,
      min = 0,
      max = 60,
      doc = "Seconds that one attacker must let up before it turns to another",
    },
    rattled = {
      default = 18,
      min = 0,
      max = 600,
      doc = "Seconds after an attack on it for which it keeps searching",
    },
    giveaways = {
      default = { gunshot = true, shout = true, blow = true, hurt = true },
      doc = "The disturbances that make it attack at once",
    },
    sights = {
      default = { sighting = true, light = true },
      doc = "The disturbances that only draw it nearer",
    },
    lures = {
      default = { smoke = true, door_opened = true },
      doc = "The happenings that lure it when it sees them",
    },
    fires = { default = { embers = true, fire = true }, doc = "The clouds that burn it" },
    ignores = { default = { body = true }, doc = "The disturbances that it ignores" },
  },
  update = choose_prey,
  on = {
    interest = notice,
    spotted = choose_prey,
    lost_sight = function(_, agent, event)
      if agent:in_combat() then agent:share("lure", event) end
    end,
    hurt = turn_on_attacker,
    shot_at = function(self, agent, event)
      agent:share("lure", event)
      turn_on_attacker(self, agent, event)
    end,
    witnessed = function(self, agent, event)
      if self.params.lures[event.detail] and agent:mood() ~= "asleep" then
        agent:share("lure", event)
      end
    end,
    rushing = function(_, agent, event) agent.memory.rusher = event.other end,
  },
}
