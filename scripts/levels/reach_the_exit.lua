-- The run is won when every living player is in the group "exit", and lost when none is left.
-- A level that has no such group yet can only be lost.
---@type skulk.LevelScript
return {
  params = {
    group = { default = "exit", doc = "The group to reach" },
    objective = { default = "Reach the exit without being caught", doc = "Shown to the player" },
  },

  start = function(self, level)
    local group = self.params.group
    if level:has_group(group) then level:set_objective(self.params.objective, group) end
  end,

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
