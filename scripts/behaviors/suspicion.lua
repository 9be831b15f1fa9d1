-- The monitor of whoever watches strangers who are not yet enemies. It says how fast each is
-- noticed, and keeps the one who has been in `memory.suspect`. A guard then warns a trespasser
-- (see the skill `challenge`), and treats a criminal as an enemy at once.
local offences = require "lib.offences"

---@class suspicion.Suspect
---@field agent skulk.Agent
---@field at skulk.Place Where it was last seen offending.
---@field crime boolean

---@param agent skulk.Agent
---@param other? skulk.Agent
---@return boolean
local function is_stranger(agent, other)
  return other ~= nil and other:alive() and agent:relation(other) == "neutral"
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param other skulk.Agent
---@param place skulk.Place
---@param crime boolean
local function accuse(self, agent, other, place, crime)
  if crime and self.params.attacks then return offences.denounce(agent, other, place) end
  local known = agent.memory.suspect
  if known and known.crime and not crime then return end
  agent.memory.suspect = { agent = other, at = skulk.place(place), crime = crime }
end

---An ally's enemy is its own, however it came to hear of them.
---@param self skulk.Self
---@param agent skulk.Agent
---@param other? skulk.Agent
local function take_sides(self, agent, other)
  if not (other and self.params.attacks and is_stranger(agent, other)) then return end
  agent.memory.suspect = nil
  agent:set_relation(other, "hostile")
end

---@type skulk.Handler
local function on_attack(self, agent, event)
  if is_stranger(agent, event.other) then accuse(self, agent, event.other, event, true) end
end

---Whoever it sees standing over a friend who falls is taken for the culprit.
---@type skulk.Handler
local function on_fall(self, agent, event)
  for _, seen in ipairs(agent:contacts()) do
    local near = seen.visible and skulk.distance(seen, event) < self.params.red_handed
    if near and is_stranger(agent, seen.agent) then accuse(self, agent, seen.agent, seen, true) end
  end
end

---@type skulk.Behavior
return {
  params = {
    attacks = { default = true, doc = "Whether it treats a criminal as an enemy" },
    trespass = { default = 1, min = 0, max = 10, doc = "How fast it notices a trespasser" },
    crime = { default = 2, min = 0, max = 10, doc = "How fast it notices a crime" },
    disguise = { default = 0.4, min = 0, max = 10, doc = "How fast it sees through a disguise" },
    see_through = { default = 3, min = 0, max = 50, doc = "Metres within which a disguise fails" },
    smoking_gun = { default = 4, min = 0, max = 60, doc = "Seconds that a shot marks the shooter" },
    red_handed = { default = 2.5, min = 0, max = 20, doc = "Metres from a victim that mean guilt" },
    priority = { default = 5, min = 0, max = 100, doc = "The priority of a report, as an interest" },
    loot = { default = { exhibit = true }, doc = "Items that are too big to hide" },
  },
  notice = offences.judge,

  update = function(self, agent)
    local foe, seen = agent:belief(), agent:threat()
    take_sides(self, agent, foe and foe.agent)
    if not (seen and seen.awareness == 1) then
      if self.params.attacks and agent:skill() ~= "challenge" then agent.memory.suspect = nil end
      return agent:sleep()
    end
    if not (seen.visible and is_stranger(agent, seen.agent)) then return end
    local factor, reason = agent:suspicion(seen.agent)
    if factor > 0 then accuse(self, agent, seen.agent, seen, offences.is_crime(reason)) end
  end,
  on = {
    interest = function() end, -- A sighting wakes it.
    noticed = function() end,
    hurt = on_attack,
    shot_at = on_attack,
    afflicted = on_attack,
    witnessed = function(self, agent, event)
      if event.detail == "death" or event.detail == "knockout" then on_fall(self, agent, event) end
    end,
    told = function(self, agent, event)
      if not event.detail then take_sides(self, agent, event.other) end
    end,
    summoned = function(self, agent, event)
      local call = event.data
      if is_stranger(agent, call.enemy) then accuse(self, agent, call.enemy, call.at, true) end
    end,
    reported = function(self, agent, event)
      local tale = event.data
      if tale.crime and is_stranger(agent, tale.agent) then
        return accuse(self, agent, tale.agent, tale.at, true)
      end
      if tale.agent and tale.agent:alive() then
        agent:share("warned", tale.at, { agent = tale.agent })
      end
      agent:add_interest(tale.crime and "shout" or "sighting", tale.at, self.params.priority)
    end,
  },
}
