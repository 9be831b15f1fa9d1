-- Hauls itself up onto a ledge.
return require("lib.crossing").behavior {
  animation = "clamber",
  up = 1.8,
  ready = 0.2,
  sound = "scuff",
}
