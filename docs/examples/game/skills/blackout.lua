-- With the power cut, a sentry crouches where he is and sees little. Only the game knows of the power.

---With no game there is no answer, and the power counts as on.
local function is_dark() return skulk.ask "power" == false, "the power is on" end

---@type skulk.Skill
return {
  calm = true,
  still = true,
  senses = { sight = 0.3 },
  can_run = is_dark,
  keep_running = is_dark,
  start = "wait",
  states = { wait = { enter = function(_, agent) agent:crouch() end } },
}
