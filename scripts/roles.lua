-- Jobs that only so many agents in one scope do at once. The fittest who ask get them.
local fight = require "lib.fight"

---Whoever has the shortest walk; or, if nobody is near on foot, whoever is nearest.
---@type skulk.Callback
local function nearness(_, agent)
  local spot, short_walk = agent:interest(), 25
  if not spot then return 0 end
  return -(agent:walk_distance(spot, short_walk) or short_walk + agent:distance_to(spot))
end

---@type table<string, skulk.Role>
return {
  investigator = { cap = 1, scope = "disturbance", fitness = nearness },

  -- Goes with the investigator, when it is not the first such disturbance.
  backup = { cap = 1, scope = "disturbance", fitness = nearness },

  -- Whoever has the cheapest way round that does not cross the combat vector.
  flanker = {
    cap = 1,
    scope = "target",
    ballot = 0.5,
    fitness = function(_, agent)
      local post, why = agent:find_post("flank", agent:belief())
      if not post then return false, why end
      local way, cost = agent:path_by(post, fight.ROUND_THE_SIDE)
      return way and -cost
    end,
  },

  -- Whoever is nearest. To press forward under fire it needs nearer cover to make for.
  approacher = {
    cap = 1,
    scope = "target",
    ballot = 0.3,
    fitness = function(_, agent)
      local state, foe = fight.of(agent), agent:belief()
      if not state or not foe then return false end
      if state.stage == "engaged" then
        local post, why = agent:find_post("advance", agent:place())
        if not post then return false, why end
      end
      return -agent:distance_to(foe)
    end,
  },

  -- The first with a clear shot takes it at once, wherever it is, so that the rest can move.
  shooter = { cap = 1, scope = "target", ballot = 0 },

  -- Whoever is nearest, of those who have a place to throw from.
  thrower = {
    cap = 1,
    scope = "target",
    ballot = 0.3,
    fitness = function(_, agent)
      local foe = agent:belief()
      if not foe then return false end
      local post, why = agent:find_post("lob", agent:place())
      return post and -agent:distance_to(post), why
    end,
  },

  -- Calls the others to the fight.
  caller = { cap = 1, scope = "target", ballot = 0 },

  -- Fires at the target's cover while an ally is on the move.
  suppressor = { cap = 1, scope = "target", ballot = 0 },

  -- One of those in cover stays up with its gun on the target.
  aimer = { cap = 1, scope = "target", ballot = 0 },
}
