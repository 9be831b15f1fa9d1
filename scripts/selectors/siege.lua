-- Out of the target's sight, with a view of the place where allies have died, which is the focus.
local fight = require "lib.fight"

---@type skulk.Selector
return {
  radius = 8,
  candidates = 48,
  criteria = {
    { name = "free" },
    { name = "reachable" },
    { name = "hidden" },
    { name = "focus_distance", curve = { { 3.4, 0 }, { 4, 1 }, { 8, 0.6 } } },
    { name = "target_distance", curve = { { 4.5, 0 }, { 5.5, 1 } } },
    { name = "ally_distance", curve = { { 1, 0.3 }, { 2.5, 1 } } },
    { name = "sees_focus", curve = { { 0, 0.3 }, { 1, 1 } } },
    fight.NOT_TRIED,
    { name = "path_cost", costs = fight.TO_COVER, curve = { { 8, 1 }, { 70, 0 } } },
  },
}
