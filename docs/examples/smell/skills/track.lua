-- Runs from whiff to fresher whiff, and casts about whenever the trail is lost.
---@type skulk.Skill
return {
  params = {
    speed = { default = 2.6, min = 0.1, max = 12, doc = "Metres a second on a trail" },
    cast_speed = { default = 1.2, min = 0.1, max = 12, doc = "Metres a second off one" },
  },
  start = "cast",
  states = {
    cast = {
      behavior = "move_to",
      args = function(self, agent)
        return { post = agent:find_post "cast_about", speed = self.params.cast_speed }
      end,
      update = function(self, agent)
        if agent:sniff() then return "follow" end
      end,
      success = "cast",
    },
    follow = {
      update = function(self, agent)
        local whiff = agent:sniff()
        if not whiff then return "cast" end
        agent:go(whiff, self.params.speed)
      end,
    },
  },
}
