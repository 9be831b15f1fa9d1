-- The player's buttons, with their keys and gamepad buttons in the viewer. An action fires an event
-- of its name, once. One that is held shows in agent:input().
---@type table<string, skulk.Button|skulk.ButtonKind>
return {
  sprint = { kind = "held", key = "Shift", pad = "LB", doc = "Sprint", hint = true },
  crouch = {
    kind = "held",
    key = "Ctrl",
    toggle_key = "C",
    toggle_pad = "B",
    doc = "Crouch",
    hint = true,
  },

  -- The mouse presses these two as well.
  aim = { kind = "held", pad = "LT", doc = "Aim", aimed = true, hint = true },
  fire = { key = "X", pad = "RT", doc = "Fire", aimed = true, repeats = true, hint = true },

  reload = { key = "R", pad = "X", doc = "Reload" },
  strike = { key = "V", pad = "Y", doc = "Strike, or take down", hint = true },
  takedown = { key = "T", pad = "R press", doc = "Take down only" },
  knock_out = { key = "Alt+T", pad = "LB+Y", doc = "Knock out" },
  carry = { key = "Alt+E", pad = "LB+A", doc = "Lift or put down a body" },
  throw = { key = "Space", pad = "RB", doc = "Throw", aimed = true, hint = true },
  next_item = { key = "Q", pad = "D-right", doc = "Next item" },
  use = { key = "E", pad = "A", doc = "Use, or pick up", hint = true },
  climb = { key = "H", pad = "LB+B", doc = "Climb, vault or drop" },
  drop = { key = "G", pad = "D-down", doc = "Drop the weapon" },
  flashlight = { key = "Z", pad = "D-up", doc = "Flashlight" },

  tell_hold = { key = ";", pad = "LB+D-down", doc = "Buddy: hold here" },
  tell_come = { key = "'", pad = "LB+D-up", doc = "Buddy: come" },
  tell_hold_fire = { key = "\\", pad = "LB+D-left", doc = "Buddy: hold fire, or fire" },
}
