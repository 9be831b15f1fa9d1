-- A sound is as loud as `volume` at its source, and fades to nothing at `radius` metres. Of two
-- disturbances, an agent attends to the one with the higher priority.
---@type table<string, skulk.SoundKind>
return {
  generator = { radius = 10, volume = 0.45, priority = 1 },
  breath = { radius = 0.6, volume = 3, priority = 2 },
  footstep = { radius = 10, volume = 1.5, priority = 2 },
  scuff = { radius = 5, volume = 1.5, priority = 2 },
  landing = { radius = 10, volume = 2, priority = 2 },
  door = { radius = 12, volume = 2, priority = 2 },
  brick = { radius = 20, volume = 5, priority = 3 },
  bottle = { radius = 28, volume = 6, priority = 3 },
  glass = { radius = 18, volume = 5, priority = 3 },
  molotov = { radius = 14, volume = 5, priority = 3 },
  click = { radius = 6, volume = 0.5, priority = 1 },
  scream = { radius = 18, volume = 4, priority = 4 },
  blow = { radius = 10, volume = 3, priority = 4, alerts_allies = true },
  bell = { radius = 80, volume = 8, priority = 4 },
  gunshot = { radius = 40, volume = 8, priority = 5, alerts_allies = true },
  shout = { radius = 16, volume = 4, priority = 4, alerts_allies = true },
}
