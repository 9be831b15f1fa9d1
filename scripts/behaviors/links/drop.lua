-- Lets itself down from an edge, and lands with a thud.
return require("lib.crossing").behavior {
  animation = "drop",
  up = 5,
  ready = 0.25,
  sound = "landing",
}
