-- Plays like somebody who trusts their legs: sprints the shortest way to each goal, whoever sees.
local errand = require "lib.errand"

---@type skulk.Bot
return {
  params = errand.params {},
  enter = errand.begin,
  update = function(self, agent)
    local goal = errand.goal(self, agent)
    if not goal then return errand.press(self, agent, {}) end
    errand.plan(self, agent, goal)
    local input = errand.follow(self, agent)
    input.sprint = true
    errand.press(self, agent, input)
  end,
}
