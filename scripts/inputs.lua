-- The buttons. One that is held shows in agent:input(); an action fires an event of its name, once.
---@type table<string, "held"|"action">
return {
  crouch = "held",
  sprint = "held",
  aim = "held",

  fire = "action",
  reload = "action",
  strike = "action",
  takedown = "action",
  use = "action",
  climb = "action", -- a ladder, a vault or a drop; `use` does it too, if there is nothing to use
  carry = "action", -- takes hold of a body, or lets go
  drop = "action",
  flashlight = "action",
  throw = "action",
  next_item = "action",

  -- Orders to the buddy. The last also lets her fire at will again.
  tell_hold = "action",
  tell_come = "action",
  tell_hold_fire = "action",
}
