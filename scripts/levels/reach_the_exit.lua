-- The run is won when every living player is in the group "exit", and lost when none is left.
---@type skulk.LevelScript
return {
  params = {
    group = { default = "exit", doc = "The group to reach" },
    objective = { default = "Reach the exit without being caught", doc = "Shown to the player" },
  },

  start = function(self, level) level:set_objective(self.params.objective, self.params.group) end,

  update = function(self, level)
    local players, living, safe = level:players(), 0, 0
    for _, player in ipairs(players) do
      if player:alive() then
        living = living + 1
        if player:in_group(self.params.group) then safe = safe + 1 end
      end
    end
    if #players > 0 and safe == living then level:finish(living > 0 and "escaped" or "caught") end
  end,
}
