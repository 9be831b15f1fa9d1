-- Runs this way and that, screaming, for as long as it burns.
local chance = require "lib.chance"

---@type skulk.Callback
local function is_burning(_, agent) return agent:afflicted "burning", "it is not burning" end

---@type skulk.Skill
return {
  params = {
    speed = { default = 3, min = 0.1, max = 12, doc = "Metres a second" },
    lurch = { default = 0.7, min = 0.2, max = 10, doc = "Seconds between changes of direction" },
  },
  wake_on = { "afflicted" },
  senses = { sight = 0, hearing = 0 },
  can_run = is_burning,
  keep_running = is_burning,

  enter = function(self, agent)
    agent:noise "scream"
    agent:bark "burning"
  end,
  update = function(self, agent)
    local way = skulk.toward({ x = 0, y = 0 }, chance.direction(), self.params.speed)
    agent:drive(way.x, way.y)
    agent:sleep(chance.about(self.params.lurch))
  end,
}
