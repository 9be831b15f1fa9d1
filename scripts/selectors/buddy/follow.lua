-- Behind the leader, and to one side.
return require "lib.follow_region" { inner = 1.2, radius = 2.4, arc = 150, best = 1.8, angle = 140 }
