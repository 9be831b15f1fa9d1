-- A civilian's monitor. Whatever frightens it goes in `memory.fright`, for the skills `report` and
-- `take_refuge`. The monitor `suspicion` supplies the culprit, if it saw one.

---@param self skulk.Self
---@param agent skulk.Agent
---@param place skulk.Place
---@param is_news boolean Whether the guards need to be told.
local function take_fright(self, agent, place, is_news)
  local known = agent.memory.fright
  if not known then agent:bark "frightened" end
  local untold = known and known.untold or is_news and not known
  agent.memory.fright = { at = skulk.place(place), untold = untold }
  agent:start_timer("fright", self.params.recovery)
  agent:set_mood "wary"
end

---@type skulk.Handler
local function on_attack(self, agent, event) take_fright(self, agent, event, true) end

---@type skulk.Behavior
return {
  params = {
    recovery = { default = 25, min = 0, max = 600, doc = "Seconds of peace that a fright lasts" },
    frights = {
      default = { blow = true, body = true, gunshot = true, scream = true, shout = true },
      doc = "The disturbances that frighten it",
    },
  },
  update = function(self, agent)
    local memory = agent.memory
    local suspect = memory.suspect
    local hunted = suspect and suspect.agent:alive() and agent:belief(suspect.agent) ~= nil
    if suspect and suspect.crime and (hunted or not memory.fright) then
      take_fright(self, agent, suspect.at, not hunted)
    end
    if hunted then memory.suspect = nil end -- The guards know.
    if memory.fright and agent:time_left "fright" == 0 and agent:skill() ~= "report" then
      memory.fright, memory.suspect = nil, nil
    end
  end,
  on = {
    hurt = on_attack,
    shot_at = on_attack,
    afflicted = on_attack,
    revived = on_attack,
    spotted = on_attack,
    witnessed = function(self, agent, event)
      if event.detail == "death" or event.detail == "knockout" then
        on_attack(self, agent, event)
      end
    end,
    interest = function(self, agent, event)
      if not self.params.frights[event.detail] then return end
      local cause = event.other
      take_fright(
        self,
        agent,
        event,
        not (cause and cause:alive() and agent:relation(cause) == "ally")
      )
      agent:dismiss_interest()
    end,
  },
}
