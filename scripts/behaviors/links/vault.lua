-- Swings over low cover, or through a window.
return require("lib.crossing").behavior { animation = "vault", up = 2.6, sound = "scuff" }
