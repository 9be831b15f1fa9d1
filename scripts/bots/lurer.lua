-- Plays to win by throwing something to draw one guard off, and killing him, again and again.
local cunning = require "lib.cunning"

return cunning.bot { (require "lib.tactics.lure") }
