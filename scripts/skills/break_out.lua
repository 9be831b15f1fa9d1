-- The last resort of one who is rooted to the spot in a fight: see lib/standstill.lua. It outranks
-- every plan, so none can end in a stand-off. It strikes whoever is in reach, or fires if it can,
-- or else scrambles away.
local fight = require "lib.fight"

---@type skulk.Callback
local function is_rooted(_, agent)
  return agent:time_left "rooted" > 0, "it has lately moved or attacked, or had no cause to"
end

---One who may not attack from this skill leaves a shot to its others, if it cannot get away.
---@type skulk.Callback
local function must_yield(self, agent)
  return not self.params.attacks and agent:hindrance() == "hazard_ahead" and fight.can_fire(agent)
end

---@type skulk.Skill
return {
  params = {
    attacks = { default = true, doc = "Whether it may fire or strike, or only move" },
    aim_time = {
      default = 0.7,
      min = 0.1,
      max = 10,
      doc = "Seconds in which it must get a shot off",
    },
    reach = { default = 1.5, min = 0, max = 5, doc = "Metres within which it strikes" },
    speed = { default = 4, min = 0.1, max = 12, doc = "Metres a second" },
    longest = { default = 2, min = 0.5, max = 60, doc = "Seconds that it may scramble for" },
    wait = { default = 1, min = 0.1, max = 60, doc = "Seconds it stays down, with nowhere to go" },
  },
  needs = "enemy",
  senses = fight.SENSES,
  can_run = is_rooted,
  keep_running = function(_, agent) return agent:belief_distance() ~= nil end,

  start = "strike",
  states = {
    strike = {
      enter = function(self, agent)
        if not self.params.attacks then return "scramble" end
        if not agent:foe_within(self.params.reach) then return "fire" end
      end,
      behavior = "strike",
      when = { { test = fight.has_missed, go = "scramble" } },
    },
    fire = {
      enter = function(_, agent) return not fight.can_fire(agent) and "scramble" or nil end,
      behavior = "shoot",
      when = { { test = function(self, agent) return not is_rooted(self, agent) end, go = "done" } },
      timeout = "aim_time",
      on_timeout = "scramble",
    },
    scramble = {
      enter = function(_, agent) agent:bark(agent.memory.party and "pinned_down" or "dodging") end,
      behavior = "scramble",
      args = function(self) return { selector = "dodge", speed = self.params.speed } end,
      when = { { test = must_yield, go = "failed" } },
      timeout = "longest",
      failure = "cornered",
    },
    cornered = {
      enter = function(self, agent)
        if not self.params.attacks and fight.can_fire(agent) then return "failed" end
      end,
      behavior = "cower",
      timeout = "wait",
      success = "again",
    },
    again = {
      enter = function(self, agent) return is_rooted(self, agent) and "strike" or "done" end,
    },
  },
}
