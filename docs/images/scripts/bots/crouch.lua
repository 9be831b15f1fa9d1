-- For a picture: creeps up to the first cover in the showcase's street.
---@type skulk.Bot
return {
  update = function(self, agent)
    local x, y = agent:position()
    agent:set_input {
      move_x = x < 16.4 and 1 or 0,
      move_y = x > 14 and y > 14.5 and -1 or 0,
      crouch = true,
    }
  end,
}
