-- The dog is let loose once the fugitive has had a start.
---@type skulk.LevelScript
return {
  params = {
    start = { default = 8, min = 0, max = 600, doc = "Seconds before the dog is let loose" },
    bite = { default = 1.5, min = 0, max = 5, doc = "Metres within which it has caught up" },
  },
  update = function(self, level)
    if skulk.time() >= self.params.start then level:wake "dog" end
    local dog, fugitive = level:agent "dog", level:players()[1]
    if dog and dog:distance_to(fugitive:place()) < self.params.bite then level:finish "caught" end
  end,
}
