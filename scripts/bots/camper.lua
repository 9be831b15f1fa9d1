-- Plays to win from one spot: beside a doorway, in a corner, in the dark, down a long view or behind
-- cover. It fires a shot to bring the enemy, and leaves only while the spot is on fire.
local cunning = require "lib.cunning"

return cunning.bot { (require "lib.tactics.camp") }
