-- Asks the game for an animation, and waits until the game says that it has ended. An agent that no
-- game moves, as in the viewer, waits for `seconds` instead.
---@type skulk.Behavior
return {
  args = {
    name = "The animation, as the game knows it",
    seconds = "How long it takes where there is no game",
  },
  params = {
    seconds = { default = 1, min = 0, max = 60, doc = "Seconds it takes, if the skill says none" },
    patience = { default = 10, min = 0.1, max = 600, doc = "Seconds it waits for the game" },
  },
  exit = function(self, agent)
    if not self.over then agent:emit("animation_stopped", self.args.name) end
  end,

  start = "play",
  states = {
    play = {
      enter = function(self, agent)
        agent:emit("animation", self.args.name)
        agent:sleep(
          agent:hosted() and self.params.patience or self.args.seconds or self.params.seconds
        )
      end,
      update = function(self, agent)
        self.over = not agent:hosted()
        return self.over and "success" or "failure"
      end,
      on = {
        animation_finished = function(self, agent, event)
          self.over = event.detail == self.args.name
          if self.over then return "success" end
          agent:sleep(self.params.patience)
        end,
      },
    },
  },
}
