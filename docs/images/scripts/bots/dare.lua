-- For a picture: walks out of the lane into the courtyard, under the balconies, and stands there.
---@type skulk.Bot
return {
  update = function(self, agent)
    local x, y = agent:position()
    agent:set_input { move_x = x > 26.5 and -1 or 0, move_y = x <= 26.5 and y > 19.5 and -1 or 0 }
  end,
}
