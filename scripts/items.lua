-- What can be carried and thrown. `arc` is the height at which it flies, and so what it clears.
-- For `trace` seconds, whoever sees where it fell can tell which way it came from.
-- For what the keys cannot say, give an item `use = function(agent)`, which returns true if that
-- used it up, or `land = function(level, event)`.
---@type table<string, skulk.ItemKind>
return {
  brick = {
    most = 3,
    range = 16,
    speed = 14,
    arc = 2.5,
    sound = "brick",
    trace = 20,
    inflicts = "stunned",
    splash = 0.6,
  },
  bottle = {
    most = 3,
    range = 18,
    speed = 15,
    arc = 2.5,
    sound = "bottle",
    trace = 20,
    breaks = true,
  },
  smoke_bomb = { most = 2, range = 14, speed = 12, arc = 2.5, cloud = "smoke", breaks = true },
  molotov = {
    most = 2,
    range = 14,
    speed = 12,
    arc = 2.5,
    sound = "molotov",
    cloud = "fire",
    breaks = true,
  },
  firebomb = { most = 1, range = 16, speed = 11, arc = 2.5, cloud = "embers", breaks = true },
  spore_sac = { most = 1, range = 18, speed = 9, arc = 2.5, cloud = "spores", breaks = true },
  rubble = {
    most = 1,
    range = 16,
    speed = 24,
    arc = 2.5,
    inflicts = "stunned",
    splash = 1.2,
    breaks = true,
  },
  medkit = { most = 2, range = 5, speed = 8, arc = 1.5, heals = 50 },

  -- What is `stowed` is never taken in hand or thrown, and can be taken from a body.
  key = { most = 1, stowed = true },
  vault_key = { most = 1, stowed = true },
  uniform = { most = 1, stowed = true },
  exhibit = { most = 10, stowed = true },
}
