-- Fights to get out of a grapple. Whoever is being played must press to strike, again and again.
local chance = require "lib.chance"

---@type skulk.Callback
local function is_held(_, agent) return agent:held_by(), "nobody has hold of it" end

---@param self skulk.Self
local function heave(self)
  self.heaves = (self.heaves or 0) + 1
  if self.heaves >= self.params.presses then return "break_free" end
end

---@type skulk.Skill
return {
  params = {
    presses = {
      default = 6,
      min = 1,
      max = 100,
      doc = "Presses that it takes a player to break free",
    },
    seconds = { default = 2.5, min = 0.1, max = 60, doc = "About how long it takes anybody else" },
  },
  wake_on = { "grappled" },
  senses = { combat = true },
  can_run = is_held,
  keep_running = is_held,

  start = "pinned",
  states = {
    pinned = {
      enter = function(self, agent) agent:bark(agent.memory.party and "caught" or "grabbed") end,
      timeout = function(self, agent)
        return not agent:input() and chance.about(self.params.seconds) or nil
      end,
      on = { strike = heave, takedown = heave },
      success = "break_free",
    },
    break_free = {
      enter = function(self, agent)
        agent:end_grapple()
        return "done"
      end,
    },
  },
}
