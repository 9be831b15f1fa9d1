-- Crawls through a vent.
return require("lib.crossing").behavior { animation = "vent", up = 1.1, ready = 0.5 }
