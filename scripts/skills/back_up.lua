-- It is not the first such disturbance, so a second hunter goes with the one who checks it. It keeps
-- a little way back, and watches the other's back rather than the spot.

---@type skulk.Callback
local function is_wanted(self, agent)
  if not agent:interest() then return false end
  if (agent.memory.tricks or 0) < self.params.tricks then return false, "once means nothing" end
  return agent:since "trick" < self.params.longest, "that was a while ago"
end

---@type skulk.Skill
return {
  params = {
    tricks = { default = 2, min = 1, max = 100, doc = "Disturbances in a row before two go" },
    delay = { default = 0.5, min = 0, max = 10, doc = "Seconds before it offers to go along" },
    speed = { default = 2, min = 0.1, max = 10, doc = "Metres a second" },
    within = { default = 3.5, min = 0, max = 20, doc = "Metres from the spot at which it stops" },
    sweep = { default = 120, min = 0, max = 180, doc = "Degrees to each side that it looks" },
    longest = {
      default = 22,
      min = 0,
      max = 120,
      doc = "Seconds after a trick that it keeps this up",
    },
  },
  needs = "interest",
  role = "backup",
  confirm = "delay", -- it may yet be the one to go first
  senses = { hearing = 1.2 },
  can_run = is_wanted,
  keep_running = is_wanted,
  enter = function(self, agent) agent:bark "backing_up" end,

  start = "go",
  states = {
    go = {
      behavior = "move_to",
      args = function(self, agent)
        local params = self.params
        return {
          to = agent:interest(),
          speed = params.speed,
          within = params.within,
          nearest = true,
        }
      end,
      success = "keep_watch",
      failure = "keep_watch",
    },
    keep_watch = {
      behavior = "look_around",
      args = function(self) return { seconds = self.params.longest, sweep = self.params.sweep } end,
      on = { interest = "go" },
    },
  },
}
