-- A monitor for the blind: each click opens its eyes for a moment.
local chance = require "lib.chance"

---@type skulk.Behavior
return {
  params = {
    every = { default = 2.5, min = 0.2, max = 60, doc = "About how many seconds between clicks" },
    picture = { default = 0.35, min = 0.1, max = 10, doc = "Seconds that each picture lasts" },
  },
  update = function(self, agent)
    local mood = agent:mood()
    if mood == "between_clicks" then
      agent:noise "click"
      agent:set_mood(nil)
      return agent:sleep(self.params.picture)
    end
    if mood ~= "asleep" then agent:set_mood "between_clicks" end
    agent:sleep(chance.about(self.params.every))
  end,
}
