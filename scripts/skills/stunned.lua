-- Reels where it stands, blind and deaf, until its head clears.

---@type skulk.Callback
local function is_stunned(_, agent) return agent:afflicted "stunned", "it is not stunned" end

---@type skulk.Skill
return {
  wake_on = { "afflicted" },
  senses = { sight = 0, hearing = 0 },
  can_run = is_stunned,
  keep_running = is_stunned,
  enter = function(self, agent) agent:bark "stunned" end,
}
