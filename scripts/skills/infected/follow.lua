-- Trails one of its kind that has rushed by. It does not know what that one is after.
local chance = require "lib.chance"

---@param agent skulk.Agent
---@return skulk.Agent?
local function rusher(agent)
  local other = agent.memory.rusher
  return other and other:alive() and other:skill() == "chase" and other or nil
end

---@type skulk.Skill
return {
  params = {
    chance = { default = 0.6, min = 0, max = 1, doc = "The chance that it goes along" },
    indifference = {
      default = 8,
      min = 0,
      max = 600,
      doc = "Seconds before it considers again, if it did not go",
    },
    speed = { default = 3.2, min = 0.1, max = 12, doc = "Metres a second" },
    behind = { default = 2.5, min = 0, max = 20, doc = "Metres that it keeps back" },
    range = { default = 16, min = 0, max = 100, doc = "Metres at which it loses the other" },
    look_time = { default = 3, min = 0, max = 60, doc = "Seconds it casts about, once lost" },
  },
  wake_on = { "rushing" },
  senses = { hearing = 1.5 },
  can_run = function(self, agent) return rusher(agent), "nobody is rushing by" end,
  enter = function(self, agent)
    if chance.of(self.params.chance) then return end
    agent:cool_down(self.params.indifference)
    return "done"
  end,
  exit = function(self, agent) agent.memory.rusher = nil end,

  start = "trail",
  states = {
    trail = {
      update = function(self, agent)
        local other, params = rusher(agent), self.params
        if not other or agent:distance_to(other:place()) > params.range then return "success" end
        if not agent:go(other:place(), params.speed, params.behind) then return "success" end
      end,
      success = "cast_about",
    },
    cast_about = {
      behavior = "canvass",
      args = function(self) return { seconds = self.params.look_time } end,
    },
  },
}
