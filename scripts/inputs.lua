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
  drop = "action",
  flashlight = "action",
  throw = "action",
  next_item = "action",
}
