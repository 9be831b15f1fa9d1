-- A guard's monitor. It keeps the guard in step with its zone's alert phase (see lib/alert.lua), and
-- watches for things that are out of place (see lib/amiss.lua).
local alert = require "lib.alert"
local amiss = require "lib.amiss"

---@type skulk.Callback
local function look_about(self, agent)
  local busy = agent.memory.amiss or agent.memory.fight or agent:interest()
  if busy or not agent:every("look", self.params.every) then return end
  self.posts = self.posts or amiss.posts(self, agent)
  local found = amiss.find(self, agent)
  if not found then return end
  agent.memory.amiss = found
  amiss.set_aside(agent, found.key, self.params.reserve)
  if found.grave then alert.raise(agent.shared, self.zone, "caution") end
end

---@param self skulk.Self
---@param agent skulk.Agent
---@param hunting boolean
local function use_flashlight(self, agent, hunting)
  local lit = hunting and (self.lit or agent:light() < self.params.dark) or nil
  if lit or self.lit then agent:set_flashlight(lit) end
  self.lit = lit
end

---@type skulk.Behavior
return {
  params = {
    alert = { default = 2, min = 0, max = 600, doc = "Seconds from the end of a fight to evasion" },
    evasion = { default = 5, min = 0, max = 600, doc = "Seconds from a search's end to caution" },
    caution = { default = 45, min = 0, max = 600, doc = "Seconds of peace from caution to calm" },
    tricks = { default = 2, min = 1, max = 100, doc = "Disturbances in a row that mean caution" },
    dark = { default = 0.3, min = 0, max = 1, doc = "Light below which it hunts by flashlight" },

    every = { default = 0.5, min = 0.1, max = 60, doc = "Seconds between looks for what is amiss" },
    range = { default = 10, min = 0, max = 100, doc = "Metres within which it notices that" },
    valuables = { default = { exhibit = true }, doc = "The items that it would miss" },
    colleagues = { default = 60, min = 0, max = 1000, doc = "Metres within which it knows posts" },
    check_in = { default = 120, min = 0, max = 3600, doc = "Seconds until a silent one is missed" },
    reserve = { default = 45, min = 0, max = 600, doc = "Seconds that others leave its find to it" },
  },
  enter = function(self, agent) self.zone = alert.zone_of(agent) end,

  update = function(self, agent)
    look_about(self, agent)
    local phase = alert.review(self, agent)
    use_flashlight(self, agent, phase == "evasion" or phase == "alert")
    if phase == "calm" then agent:sleep(self.params.every) end
  end,
  on = {
    interest = function(self, agent, event)
      local body = event.detail == "body" and event.other
      if body then amiss.set_aside(agent, body.name, self.params.check_in) end
      if body or (agent.memory.tricks or 0) >= self.params.tricks then
        alert.raise(agent.shared, self.zone, "caution")
      end
    end,
    reported = function(self, agent) alert.raise(agent.shared, self.zone, "caution") end,
  },
}
