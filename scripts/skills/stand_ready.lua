-- Its enemy has just fallen. It reloads and keeps watch for a moment, in case there are more.
local chance = require "lib.chance"
local fight = require "lib.fight"

---@type skulk.Skill
return {
  params = {
    seconds = { default = 4, min = 0, max = 60, doc = "About how long it keeps watch" },
    recent = { default = 1, min = 0, max = 60, doc = "Seconds after a fight in which it starts" },
  },
  wake_on = { "lost_sight" },
  senses = fight.SENSES,
  can_run = function(self, agent)
    if agent:belief() then return false, "it knows of an enemy who lives" end
    return agent:since "fight" < self.params.recent, "it has not just been fighting"
  end,
  enter = function(self, agent) agent:reload() end,

  start = "look",
  states = {
    look = {
      behavior = "look_around",
      args = function(self) return { seconds = chance.about(self.params.seconds) } end,
      on = { interest = function(self, agent, event) agent:face(event) end },
    },
  },
}
