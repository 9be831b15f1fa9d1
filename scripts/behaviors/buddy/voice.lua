-- A monitor that has her speak up: of enemies that the leader has missed, and of kills, bodies and
-- the level's points that are tagged "remark". She mentions each thing once.
local party = require "lib.party"

---@param self skulk.Self
---@param agent skulk.Agent
---@param subject string
---@param kind string
local function mention(self, agent, subject, kind)
  if not self.said[subject] and agent:bark(kind) then self.said[subject] = true end
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param leader skulk.Agent
local function speak_of_enemies(self, agent, leader)
  for _, seen in ipairs(agent:contacts()) do
    local other = seen.agent
    if seen.awareness > 0 and not other:alive() then
      mention(self, agent, "killed " .. other.name, "kill_seen")
    elseif seen.awareness >= 1 and seen.visible and not leader:last_seen(other) then
      mention(self, agent, "enemy " .. other.name, "call_out")
    end
  end
end

---@type skulk.Callback
local function speak_of_places(self, agent)
  for index, point in ipairs(skulk.points "remark") do
    if agent:distance_to(point) <= self.params.range and agent:in_view(point) then
      mention(self, agent, "point " .. index, point.data and point.data.bark or "remark")
    end
  end
end

---@type skulk.Behavior
return {
  params = {
    every = { default = 0.4, min = 0.1, max = 60, doc = "Seconds between her chances to speak" },
    range = { default = 5, min = 0, max = 100, doc = "Metres within which she remarks on a point" },
    voices = { default = { "guarded", "warming", "close" }, doc = "At each stage of the story" },
  },
  enter = function(self) self.said = {} end,
  update = function(self, agent)
    local state, voices = party.of(agent), self.params.voices
    agent:sleep(self.params.every)
    if not state then return end
    agent:set_voice(voices[math.min(math.floor(state.stage), #voices)])
    speak_of_enemies(self, agent, state.leader)
    if not (state.stealth or state.danger) then speak_of_places(self, agent) end
  end,
  on = {
    interest = function(self, agent, event)
      if event.detail == "body" then agent:bark "body_seen" end
      agent:dismiss_interest()
    end,
  },
}
