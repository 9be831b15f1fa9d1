-- Plays to win by shooting, running out of sight, and shooting whoever follows.
local cunning = require "lib.cunning"

return cunning.bot { (require "lib.tactics.kite") }
