-- Jobs that only so many agents in one scope do at once. The fittest who ask get them.
---@type table<string, skulk.Role>
return {
  investigator = {
    cap = 1,
    scope = "disturbance",
    -- Whoever has the shortest walk; or, if nobody is near on foot, whoever is nearest.
    fitness = function(_, agent)
      local spot, short_walk = agent:interest(), 25
      if not spot then return 0 end
      return -(agent:walk_distance(spot, short_walk) or short_walk + agent:distance_to(spot))
    end,
  },
}
