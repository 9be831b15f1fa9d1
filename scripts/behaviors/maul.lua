-- Seizes the target, and bites until it is dead or has broken free. Fails if the grab misses,
-- or the target has only just been in one.

---@type skulk.Behavior
return {
  params = {
    reach = { default = 1.4, min = 0, max = 5, doc = "Metres within which the grab holds" },
    lunge = { default = 4, min = 0.1, max = 12, doc = "Metres a second as it springs" },
    wind_up = { default = 0.25, min = 0, max = 5, doc = "Seconds before it grabs" },
    damage = { default = 7, min = 0, max = 1000, doc = "Health that a bite takes" },
    every = { default = 0.5, min = 0.1, max = 10, doc = "Seconds between bites" },
    longest = { default = 6, min = 0, max = 600, doc = "Seconds after which it lets go" },
    stagger = { default = 1.5, min = 0, max = 60, doc = "Seconds it reels, once it has no hold" },
  },

  start = "spring",
  states = {
    spring = {
      enter = function(self, agent)
        local prey = agent:belief()
        if prey then agent:go(prey, self.params.lunge, self.params.reach / 2, true) end
      end,
      exit = function(self, agent) agent:stop() end,
      timeout = "wind_up",
      success = "bite",
    },
    bite = {
      enter = function(self, agent)
        local prey, reach = agent:target(), self.params.reach
        local held = prey and agent:afflict(prey, "mauled", reach) and agent:grapple(prey, reach)
        if not held then return "failed" end
        agent:sleep(self.params.every)
      end,
      update = function(self, agent)
        local prey = agent:holding()
        if not prey then return "reel" end
        agent:strike(prey, self.params.damage, 2 * self.params.reach, "blow")
        agent:sleep(self.params.every)
      end,
      exit = function(self, agent)
        if agent:holding() then agent:end_grapple() end
      end,
      on = { released = "reel" },
      timeout = "longest",
      success = "reel",
    },
    reel = { timeout = "stagger" },
  },
}
