-- Now and then a bored sentry stretches, and sees little until the game's animation has ended.
---@type skulk.Skill
return {
  params = { every = { default = 4, min = 0, max = 600, doc = "Seconds between stretches" } },
  calm = true,
  senses = { sight = 0.3 },
  start = "stretch",
  states = {
    stretch = {
      behavior = "animate",
      args = { name = "stretch", seconds = 1.5 },
      exit = function(self, agent) agent:cool_down(self.params.every) end,
      success = "done",
    },
  },
}
