-- Plays to win by throwing smoke among the enemy, and knifing them in it.
local cunning = require "lib.cunning"

return cunning.bot { (require "lib.tactics.smoke") }
