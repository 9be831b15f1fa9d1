-- It has seen somebody use a hiding place, so it goes straight there and opens it.

---@type skulk.Callback
local function is_free(_, agent)
  local _, _, enemy_in_view = agent:belief_distance()
  return not enemy_in_view
end

---@type skulk.Skill
return {
  wake_on = { "witnessed", "lost_sight" },
  senses = { combat = true },
  can_run = function(self, agent)
    if not agent.memory.hideout then return false, "it has seen nobody hide" end
    return is_free(self, agent), "an enemy is in view"
  end,
  keep_running = is_free,
  enter = function(self, agent) agent:bark "saw_hiding" end,
  exit = function(self, agent, why)
    if why ~= "interrupted" then agent.memory.hideout = nil end
  end,

  start = "open",
  states = {
    open = {
      behavior = "open_up",
      args = function(self, agent) return { place = agent.memory.hideout } end,
    },
  },
}
