-- In the leader's footsteps, which are likely to be safe; or beside it, if that is better hidden.
local selector =
  require "lib.follow_region" { inner = 0.75, radius = 1.5, arc = 250, best = 0.75, angle = 180 }
table.insert(selector.criteria, { name = "hidden", curve = { { 0, 0.1 }, { 1, 1 } } })
table.insert(selector.criteria, { name = "unseen", curve = { { 0, 0.3 }, { 1, 1 } } })
return selector
