-- Tells a trespasser to leave, and sees it out. One who stays, or comes back, becomes an enemy.
local offences = require "lib.offences"

---@param agent skulk.Agent
---@return skulk.Contact?
local function sight_of_suspect(agent)
  local suspect = agent.memory.suspect
  return suspect and suspect.agent:alive() and agent:contact(suspect.agent) or nil
end

---@type skulk.Callback
local function has_left(self, agent)
  return self.seen.visible and agent:suspicion(self.seen.agent) == 0
end

---@type skulk.Callback
local function will_not_go(self, agent)
  local standing = self.seen.visible and self.seen.speed < self.params.dawdle
  return agent:how_long("standing", standing) > self.params.grace
    or self.seen.visible and agent:since "warning" > self.params.patience
end

---@type skulk.Callback
local function blocks_a_door(self, agent)
  local close = agent:distance_to(self.seen) < self.params.distance + self.params.doorway
  return close and self.seen.visible and agent:doors(self.params.doorway)[1]
end

local HAS_LEFT = { test = has_left, go = "see_off" }
local WILL_NOT_GO = { test = will_not_go, go = "attack" }
local IS_LOST = { test = function(self) return self.seen.age > self.params.lost end, go = "lose" }

---@type skulk.Skill
return {
  params = {
    grace = { default = 5, min = 0, max = 60, doc = "Seconds that a trespasser may stand still" },
    patience = { default = 12, min = 0, max = 120, doc = "Seconds that it has to get out" },
    dawdle = { default = 0.5, min = 0, max = 5, doc = "Metres a second that count as leaving" },
    speed = { default = 2.2, min = 0.1, max = 10, doc = "Metres a second" },
    distance = { default = 2.5, min = 0.5, max = 20, doc = "Metres that it keeps from it" },
    doorway = {
      default = 1.2,
      min = 0,
      max = 5,
      doc = "Metres from a door where it will not stand",
    },
    lost = { default = 4, min = 0, max = 60, doc = "Seconds unseen before it looks round for it" },
    priority = { default = 5, min = 0, max = 100, doc = "Of one whom it has lost, as an interest" },
    stare = { default = 1.5, min = 0, max = 20, doc = "Seconds that it watches one who has left" },
  },
  still = true,
  senses = { notice = 0.5 },
  can_run = function(self, agent) return sight_of_suspect(agent) ~= nil, "it suspects nobody" end,
  keep_running = function(self, agent)
    self.seen = self.seen.agent:alive() and agent:contact(self.seen.agent)
    return self.seen
  end,
  enter = function(self, agent) self.seen = sight_of_suspect(agent) end,
  update = function(self, agent)
    agent:face(self.seen)
    skulk.draw(agent:place(), { to = self.seen, color = 0xf2b134, label = "warning" })
  end,
  exit = function(self, agent) agent.memory.suspect = nil end,

  start = "warn",
  states = {
    warn = {
      enter = function(self, agent)
        local before = agent:fact("warned", self.seen.agent)
        if before and before.age > self.params.patience then return "attack" end
        if not before then agent:share("warned", self.seen, { agent = self.seen.agent }) end
        agent:start_timer "warning"
        agent:bark "warning"
        return "follow"
      end,
    },
    follow = {
      update = function(self, agent)
        local params = self.params
        agent:go(self.seen, params.speed, self.seen.visible and params.distance or 0)
      end,
      when = { HAS_LEFT, WILL_NOT_GO, IS_LOST, { test = blocks_a_door, go = "stand_aside" } },
    },
    stand_aside = {
      enter = function(self, agent)
        local post = agent:find_post("clear_of_doors", agent:place())
        if post then agent:go(post, self.params.speed) end
      end,
      when = { HAS_LEFT, WILL_NOT_GO },
      timeout = "lost",
      success = "follow",
    },
    see_off = {
      enter = function(self, agent)
        agent:stop()
        agent:retire_interest()
        agent:bark "warned_off"
      end,
      timeout = "stare",
    },
    lose = {
      enter = function(self, agent)
        agent:add_interest("trespasser", self.seen, self.params.priority)
        return "done"
      end,
    },
    attack = {
      enter = function(self, agent)
        offences.denounce(agent, self.seen.agent, self.seen)
        agent:bark "spotted"
        agent:noise "shout"
      end,
      timeout = "stare",
    },
  },
}
