-- Runs to the nearest guard, and tells it what it has seen.

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Agent?
local function nearest_guard(self, agent)
  local nearest, metres = nil, math.huge
  for _, ally in ipairs(agent:allies(self.params.range)) do
    local there = ally:place()
    if
      ally.faction == self.params.faction
      and agent:distance_to(there) < metres
      and agent:can_reach(there)
    then
      nearest, metres = ally, agent:distance_to(there)
    end
  end
  return nearest
end

---@type skulk.Callback
local function tell(self, agent)
  local memory = agent.memory
  local tale = memory.suspect or { at = (memory.fright or self).at, crime = true }
  agent:send(self.guard, "reported", tale)
  agent:bark(tale.crime and "reporting" or "complaining")
  memory.suspect = nil
  if memory.fright then memory.fright.untold = false end
  agent:cool_down(self.params.rest)
end

---@type skulk.Skill
return {
  params = {
    faction = { default = "guards", doc = "Whom it reports to" },
    range = { default = 60, min = 0, max = 1000, doc = "Metres that it will go to find one" },
    speed = { default = 2, min = 0.1, max = 10, doc = "Metres a second, about a trespasser" },
    run_speed = { default = 4.2, min = 0.1, max = 10, doc = "Metres a second, when frightened" },
    earshot = { default = 3, min = 0.5, max = 20, doc = "Metres from which it can tell its tale" },
    seconds = { default = 1.5, min = 0, max = 60, doc = "Seconds that it stays after telling it" },
    rest = { default = 20, min = 0, max = 600, doc = "Seconds between its tales" },
  },
  can_run = function(self, agent)
    local fright = agent.memory.fright
    if not (agent.memory.suspect or fright and fright.untold) then
      return false, "it has nothing to tell"
    end
    return nearest_guard(self, agent) ~= nil, "there is no guard to run to"
  end,
  enter = function(self, agent) self.at = agent:place() end,

  start = "run",
  states = {
    run = {
      update = function(self, agent)
        local params = self.params
        if agent:every("choice", params.seconds) or not self.guard:alive() then
          self.guard = nearest_guard(self, agent)
        end
        if not self.guard then return "failed" end
        local there = self.guard:place()
        skulk.draw(agent:place(), { to = there, color = 0xf2b134, label = "to report" })
        if agent:can_touch(there, params.earshot) then return "tell" end
        local speed = agent.memory.fright and params.run_speed or params.speed
        if not agent:go(there, speed) then return "failed" end
      end,
      exit = function(self, agent) agent:stop() end,
    },
    tell = {
      enter = tell,
      timeout = "seconds",
      still = true,
      on = { hurt = "done", shot_at = "done" },
    },
  },
}
