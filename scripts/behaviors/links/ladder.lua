-- Climbs a ladder, with both hands.
return require("lib.crossing").behavior { animation = "ladder", up = 1.4, down = 1.9, ready = 0.25 }
