-- Walks to a hiding place and opens it. Any stranger who is inside is an enemy.
local hideouts = require "lib.hideouts"

---@type skulk.Behavior
return {
  args = { place = "The hiding place" },
  params = {
    speed = { default = 2.6, min = 0.1, max = 10, doc = "Metres a second" },
    within = { default = 1.4, min = 0, max = 5, doc = "Metres from it at which it stops" },
    reach = { default = 2, min = 0, max = 5, doc = "Metres within which it can open it" },
    seconds = { default = 1.2, min = 0, max = 60, doc = "Seconds that it takes to open" },
  },
  enter = function(self, agent) hideouts.mark(agent, self.args.place, true) end,
  update = function(self)
    skulk.draw(self.args.place, { radius = 0.7, color = 0xf28c28, label = "to be opened" })
  end,
  exit = function(self, agent, why)
    agent:face(nil)
    if why ~= "done" and why ~= "failed" then hideouts.mark(agent, self.args.place, false) end
  end,

  start = "go",
  states = {
    go = {
      behavior = "move_to",
      args = function(self)
        local params = self.params
        return { to = self.args.place, speed = params.speed, within = params.within, nearest = true }
      end,
      success = "reach_in",
    },
    reach_in = {
      enter = function(self, agent) agent:face(self.args.place) end,
      timeout = "seconds",
      success = "open",
    },
    open = {
      enter = function(self, agent)
        local found = agent:uncover(self.args.place, self.params.reach)
        if found and found:alive() and agent:relation(found) ~= "ally" then
          agent:set_relation(found, "hostile")
          agent:believe(found, self.args.place)
          agent:bark "found_hiding"
        end
        return "done"
      end,
    },
  },
}
