-- Takes the stairs at the speed that it was going, up to these.
return require("lib.crossing").behavior { animation = "stairs", up = 3.2, down = 4 }
