-- For a grown companion, who needs more room.
return require "lib.follow_region" { inner = 2, radius = 4, arc = 190, best = 3, angle = 130 }
