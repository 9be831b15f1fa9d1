-- A monitor that has her speak up: of enemies that the leader has missed, of how a fight goes, and,
-- when no enemy is about, of bodies, the level's points that are tagged "remark", and nothing much.
local call_out = require "lib.call_out"
local party = require "lib.party"

---Whether no enemy has been seen, heard or felt for so long.
---@param agent skulk.Agent
---@param seconds number
---@return boolean
local function is_quiet(agent, seconds) return agent:since "trouble" >= seconds end

---Outside a fight she points out each enemy once. In one, she does so whenever it has got round.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state party.State
---@param foe skulk.Contact
local function warn_of(self, agent, state, foe)
  local params, leader, name = self.params, state.leader, foe.agent.name
  local unseen = leader:last_seen(foe.agent)
  local urgent = state.danger and leader:distance_to(foe) < params.threat_range
  if urgent then
    if unseen and unseen < params.overlooked or self.warned == name then return end
  elseif unseen or self.called[name] then
    return
  end
  local subject = call_out.subject(leader, foe, self.count)
  if not agent:bark(state.danger and "look_out" or "call_out", subject) then return end
  self.called[name], self.warned, self.count = true, urgent and name or nil, self.count + 1
  agent:start_timer("warned", params.nag)
end

---By name, `self.in_view` has the living whom she saw just now, `self.foes` the enemies of the present
---trouble, and `self.no_news` all whose bodies would be no surprise.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state party.State
local function speak_of_enemies(self, agent, state)
  if agent:time_left "warned" == 0 then self.warned = nil end
  local before = self.in_view
  self.in_view = {}
  for _, seen in ipairs(agent:contacts()) do
    local other, name = seen.agent, seen.agent.name
    if other:alive() then
      self.in_view[name] = seen.age < self.params.witness or nil
      if seen.awareness > 0 then
        self.foes[name], self.no_news[name] = other, true
      end
      if seen.awareness >= 1 and seen.visible then warn_of(self, agent, state, seen) end
    elseif before[name] then
      self.no_news[name], self.called[name] = true, nil
      if seen.awareness > 0 then agent:bark(state.danger and "enemy_down" or "kill_seen") end
    end
  end
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param state party.State
local function speak_of_leader(self, agent, state)
  local health, watcher = state.leader:health(), state.watcher
  if health < (self.health or health) then agent:bark "leader_hurt" end
  self.health = health
  if not state.danger and watcher and watcher.looking then
    if watcher.awareness >= self.params.exposed then agent:bark "noticed" end
  end
end

---It is over only if every enemy that she saw in it is dead.
---@type skulk.Callback
local function sum_up(self, agent)
  local over = true
  for _, foe in pairs(self.foes) do
    over = over and not foe:alive()
  end
  if self.fought and next(self.foes) then agent:bark(over and "all_clear" or "slipped_away") end
  self.fought, self.foes = false, {}
end

---@type skulk.Callback
local function speak_of_places(self, agent)
  for index, point in ipairs(skulk.points "remark") do
    local near = agent:distance_to(point) <= self.params.range
    if near and not self.remarked[index] and agent:in_view(point) then
      self.remarked[index] = agent:bark(point.data and point.data.bark or "remark")
    end
  end
end

---Not an `enter`, which a restored save would skip.
---@type skulk.Callback
local function begin(self)
  if self.count then return end
  self.in_view, self.foes, self.no_news, self.called, self.remarked = {}, {}, {}, {}, {}
  self.count = 0
end

---@type skulk.Behavior
return {
  params = {
    every = { default = 0.4, min = 0.1, max = 60, doc = "Seconds between her chances to speak" },
    range = { default = 5, min = 0, max = 100, doc = "Metres within which she remarks on a point" },
    voices = {
      default = { "guarded", "warming", "close" },
      doc = "Her voice at each stage of the story",
    },
    threat_range = { default = 12, min = 0, max = 100, doc = "Metres within which she warns anew" },
    overlooked = {
      default = 2,
      min = 0,
      max = 600,
      doc = "Seconds that the leader must have missed an enemy before she warns of it",
    },
    nag = { default = 12, min = 0, max = 600, doc = "Seconds between warnings of one enemy" },
    witness = {
      default = 1,
      min = 0,
      max = 60,
      doc = "Seconds out of view within which an enemy's death still counts as seen",
    },
    exposed = {
      default = 0.2,
      min = 0,
      max = 1,
      doc = "The awareness of an enemy at which she warns the leader",
    },
    settle = { default = 4, min = 0, max = 600, doc = "Seconds with no enemy that end the trouble" },
    lull = { default = 12, min = 0, max = 600, doc = "Seconds more before she makes small talk" },
  },
  update = function(self, agent)
    local params, state = self.params, party.of(agent)
    agent:sleep(params.every)
    begin(self, agent)
    if self.leader and not state and not self.leader:alive() then agent:bark "leader_down" end
    self.leader = state and state.leader
    if not state then return end
    agent:set_voice(params.voices[math.min(math.floor(state.stage), #params.voices)])
    if state.danger or state.watcher or agent:belief_distance() or agent:awareness() > 0 then
      agent:start_timer "trouble"
    end
    self.fought = self.fought or state.danger
    speak_of_enemies(self, agent, state)
    speak_of_leader(self, agent, state)

    local quiet = is_quiet(agent, params.settle)
    local chatty = agent:how_long("quiet", quiet) >= params.lull
    if not quiet then return end
    sum_up(self, agent)
    if not state.stealth then speak_of_places(self, agent) end
    if chatty and agent:distance_to(state.leader:place()) <= params.threat_range then
      agent:bark(state.stealth and "sneaking" or "idle")
    end
  end,
  on = {
    interest = function(self, agent, event)
      local cause = event.other
      begin(self, agent)
      if event.detail == "body" then
        local known = cause and (self.no_news[cause.name] or self.in_view[cause.name])
        if not known and is_quiet(agent, self.params.settle) then agent:bark "body_seen" end
      elseif cause and cause:alive() and agent:relation(cause) == "hostile" then
        agent:start_timer "trouble"
      end
      agent:dismiss_interest()
    end,
    making_way = function(self, agent, event)
      if event.detail == "line_of_fire" then
        agent:bark "out_of_aim"
      elseif is_quiet(agent, self.params.settle) then
        agent:bark "excuse_me"
      end
    end,
  },
}
