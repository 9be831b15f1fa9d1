-- Lobs something at where it believes its prey will be by the time that lands.
local motion = require "lib.motion"
local prey = require "lib.prey"

---@type skulk.Skill
return {
  params = {
    item = { default = "spore_sac", doc = "What it throws. It never runs out" },
    nearest = { default = 4, min = 0, max = 100, doc = "Metres within which it does not throw" },
    wind_up = { default = 0.8, min = 0, max = 10, doc = "Seconds before it lets fly" },
    flight = {
      default = 9,
      min = 0.1,
      max = 100,
      doc = "The speed that it assumes for the throw, to lead its prey",
    },
    recovery = { default = 0.6, min = 0, max = 10, doc = "Seconds before it can move again" },
    rest = { default = 7, min = 0, max = 600, doc = "Seconds from one throw to the next" },
  },
  needs = "enemy",
  senses = { hearing = 2 },
  can_run = function(self, agent)
    local known = prey.fresh(agent)
    if not known then return false, "it has lost track of its prey" end
    if agent:distance_to(known) < self.params.nearest then return false, "its prey is too near" end
    return agent:can_throw(self.params.item, known), "a throw would fall short"
  end,
  keep_running = prey.is_known,
  enter = function(self, agent) agent:cool_down(self.params.rest) end,

  start = "wind_up",
  states = {
    wind_up = {
      update = function(self, agent) agent:face(agent:belief()) end,
      timeout = "wind_up",
      success = "let_fly",
    },
    let_fly = {
      enter = function(self, agent)
        local known, params = assert(agent:belief()), self.params
        local lead = known.age + agent:distance_to(known) / params.flight
        agent:supply(params.item, 1)
        agent:throw(params.item, motion.ahead(known, lead))
      end,
      timeout = "recovery",
    },
  },
}
