-- Stands and looks ahead, to one side, then to the other. It does not stare at walls.

---The direction nearest to `wanted`, on the way back to the middle, that has a view.
---@param self skulk.Self
---@param agent skulk.Agent
---@param offset number
---@return number
local function with_a_view(self, agent, offset)
  local view = self.params.view
  for _, share in ipairs { 1, 0.6, 0.3, -1 } do
    local angle = self.middle + offset * share
    if agent:view_distance(angle, view) >= view then return angle end
  end
  return self.middle
end

---@type skulk.Callback
local function rest(self, agent)
  agent:sleep(self.params.glance * (1 + self.params.variety * (2 * math.random() - 1)))
end

---@type skulk.Behavior
return {
  args = {
    seconds = "How long to look",
    facing = "The middle of the sweep; the way it faces if left out",
    sweep = "Degrees to each side",
  },
  params = {
    seconds = {
      default = 3,
      min = 0,
      max = 60,
      doc = "Seconds that it looks, unless the skill says",
    },
    sweep = { default = 80, min = 0, max = 180, doc = "Degrees each way, if the skill says none" },
    glance = { default = 1, min = 0.2, max = 10, doc = "Seconds that each look is held" },
    variety = {
      default = 0.2,
      min = 0,
      max = 1,
      doc = "The share by which the length of a look varies",
    },
    view = { default = 2.5, min = 0, max = 20, doc = "Metres of view that are worth a look" },
  },

  enter = function(self, agent)
    self.middle = self.args.facing or agent:facing()
    self.side = math.random(2) == 1 and 1 or -1
    agent:stop()
    agent:face(self.middle)
    rest(self, agent)
  end,
  update = function(self, agent)
    self.side = -self.side
    agent:face(nil)
    agent:look(with_a_view(self, agent, self.side * (self.args.sweep or self.params.sweep)))
    rest(self, agent)
  end,
  exit = function(self, agent)
    agent:face(nil)
    agent:look(nil)
  end,

  start = "look",
  states = {
    look = { timeout = function(self) return self.args.seconds or self.params.seconds end },
  },
}
