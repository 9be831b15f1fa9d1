-- The buttons. One that is held shows in agent:input(); an action fires an event of its name, once.
---@type table<string, "held"|"action">
return {
  crouch = "held",
  sprint = "held",
  throw = "action",
}
