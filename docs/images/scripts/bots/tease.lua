-- For a picture: creeps into the subway's concourse, and throws a brick.
---@type skulk.Bot
return {
  update = function(self, agent)
    local x, y = agent:position()
    agent:set_input {
      move_x = x < 13.5 and 1 or 0,
      move_y = y < 28 and 1 or 0,
      sprint = x < 7,
      crouch = x >= 7,
      throw = x > 11,
      aim_x = 21,
      aim_y = 26.5,
    }
  end,
}
