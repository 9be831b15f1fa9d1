-- Holds its aim on whoever it has spotted for long enough that they can see it coming, and fires.

---@param _ skulk.Self
---@param agent skulk.Agent
local function has_mark(_, agent)
  local mark = agent:belief()
  return mark and mark.visible, "nobody is in its sights"
end

---@param _ skulk.Self
---@param agent skulk.Agent
local function track(_, agent)
  agent:face(agent:belief())
  agent:aim(agent:belief())
end

---@type skulk.Skill
return {
  params = { warning = 1.5 },
  needs = "enemy",
  senses = { combat = true },
  can_run = has_mark,
  keep_running = has_mark,
  update = track,

  start = "aim",
  states = {
    aim = { timeout = "warning", success = "fire" },
    fire = {
      enter = function(self, agent)
        if select(2, agent:fire()) == "empty" then agent:reload() end
        return "aim"
      end,
    },
  },
}
