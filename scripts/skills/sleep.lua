-- Sleeps on its feet, with its senses dulled by the mood "asleep". One disturbance makes it stir. A
-- second, or a great one, wakes it, and it casts about before it does anything else.
local chance = require "lib.chance"

---@type skulk.Handler
local function disturb(self, agent, event)
  local stirred = agent:since "stirred"
  self.cause = skulk.place(event)
  if event.amount >= self.params.rude then self.roused = true end
  if stirred == math.huge then return "stir" end
  if stirred >= self.params.stir then self.roused = true end
end

---@type skulk.Handler
local function start_up(self, _, event)
  self.cause = skulk.place(event)
  return "wake"
end

---@type skulk.Skill
return {
  params = {
    sentry = { default = false, doc = "It starts asleep, and always goes back there to sleep" },
    nap = {
      default = 15,
      min = 0,
      max = 3600,
      doc = "About how many seconds it sleeps, unless it is a sentry",
    },
    speed = { default = 1, min = 0.1, max = 10, doc = "Metres a second, going back" },
    stir = { default = 0.7, min = 0, max = 10, doc = "Seconds it stirs before it can wake" },
    settle = { default = 3, min = 0, max = 60, doc = "Seconds it stirs before it sleeps again" },
    rude = {
      default = 3,
      min = 0,
      max = 100,
      doc = "The priority of a disturbance that wakes it at once",
    },
    groggy = { default = 1.5, min = 0, max = 60, doc = "Seconds it casts about on waking" },
  },
  wake_on = { "drowsy" },
  still = true,
  can_run = function(self, agent) return self.params.sentry or agent.memory.drowsy, "it is wakeful" end,
  enter = function(self, agent) agent.memory.drowsy = nil end,
  exit = function(self, agent) agent:set_mood(nil) end,

  start = "go_back",
  states = {
    go_back = {
      enter = function(self) return not self.params.sentry and "doze" or nil end,
      behavior = "move_to",
      args = function(self, agent) return { to = agent:home(), speed = self.params.speed } end,
      success = "doze",
      failure = "doze",
    },
    doze = {
      enter = function(self, agent)
        agent:stop_timer "stirred"
        agent:set_mood "asleep"
        agent:face(self.params.sentry and agent:home().facing or nil)
      end,
      timeout = function(self)
        return not self.params.sentry and chance.about(self.params.nap) or nil
      end,
      on = { interest = disturb, hurt = "done", shot_at = start_up },
    },
    stir = {
      enter = function(self, agent)
        agent:start_timer "stirred"
        agent:face(self.cause)
        agent:bark "stirring"
      end,
      when = { { test = function(self) return self.roused end, after = "stir", go = "wake" } },
      timeout = "settle",
      on = { interest = disturb, hurt = "done", shot_at = start_up },
      success = "doze",
    },
    wake = {
      enter = function(self, agent)
        agent:set_mood(nil)
        agent:share("lure", self.cause)
      end,
      behavior = "canvass",
      args = function(self) return { seconds = self.params.groggy } end,
      interruptible = false,
      on = { afflicted = "done", hurt = "done", shot_at = "done" },
    },
  },
}
