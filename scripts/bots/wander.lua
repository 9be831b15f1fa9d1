-- Plays like somebody with no plan: ambles, now and then sprints or creeps, and runs when hunted.

---A direction with room to walk in, as near to `wanted` as chance finds.
---@param self skulk.Self
---@param agent skulk.Agent
---@param wanted number
---@return number
local function open_heading(self, agent, wanted)
  local here, stride = agent:place(), self.params.stride
  for try = 0, self.params.tries do
    local heading = wanted + (2 * math.random() - 1) * 180 * try / self.params.tries
    local walk = agent:walk_distance(skulk.toward(here, heading, stride), 2 * stride)
    if walk and agent:view_distance(heading, stride) >= stride then return heading end
  end
  return math.random() * 360
end

---@type skulk.Bot
return {
  params = {
    stride = { default = 2.5, min = 0.5, max = 20, doc = "Metres of room that a heading needs" },
    tries = { default = 12, min = 1, max = 100, doc = "Headings it tries" },
    veer = { default = 25, min = 0, max = 180, doc = "Degrees it drifts at each decision" },
    every = { default = 0.4, min = 0.1, max = 10, doc = "Seconds between decisions" },
    mood = { default = 0.08, min = 0, max = 1, doc = "The chance at each of changing its pace" },
    paces = { default = { "walk", "walk", "sprint", "crouch" }, doc = "Each is equally likely" },
    fright = { default = 6, min = 0, max = 60, doc = "Seconds it runs after being hurt" },
  },

  enter = function(self, agent)
    self.heading, self.pace, self.afraid_until = agent:facing(), "walk", 0
  end,
  update = function(self, agent)
    local params = self.params
    if math.random() < params.mood then self.pace = params.paces[math.random(#params.paces)] end
    local wanted = self.heading + (2 * math.random() - 1) * params.veer
    if agent:speed() == 0 then wanted = math.random() * 360 end
    self.heading = open_heading(self, agent, wanted) % 360

    local stick = skulk.toward({ x = 0, y = 0 }, self.heading, 1)
    local sprint = self.pace == "sprint" or skulk.time() < self.afraid_until
    agent:set_input {
      move_x = stick.x,
      move_y = stick.y,
      sprint = sprint,
      crouch = self.pace == "crouch",
    }
    agent:sleep(params.every)
  end,
  on = {
    hurt = function(self) self.afraid_until = skulk.time() + self.params.fright end,
  },
}
