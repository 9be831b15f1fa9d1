-- The hunters' monitor. It hands what they perceive to its parts: `alarm` says that an enemy is near,
-- `clues` where, `threat` which is the worst, `standing` how the fight stands, `deadlock` whether
-- they are getting anywhere, and `morale` how they take it.
local alarm = require "lib.alarm"
local clues = require "lib.clues"
local deadlock = require "lib.deadlock"
local losses = require "lib.losses"
local morale = require "lib.morale"
local standing = require "lib.standing"
local threat = require "lib.threat"

---@type skulk.Behavior
return {
  params = {
    door_priority = { default = 3, min = 0, max = 100, doc = "Of a door that it sees move" },
    cloud_barks = { default = { smoke = "smoke", fire = "fire" }, doc = "What it cries, by cloud" },
    tricks = {
      default = { brick = true, bottle = true, door = true, door_moved = true, footstep = true },
      doc = "Disturbances that wear out",
    },
    trick_memory = { default = 60, min = 0, max = 600, doc = "Seconds of peace that clear them" },
    trick_lull = { default = 8, min = 0, max = 60, doc = "Seconds between two, by somebody near" },
    trick_echo = { default = 1, min = 0, max = 60, doc = "Seconds between two, by nobody it knows" },
    last_trick = { default = 3, min = 1, max = 100, doc = "The one that starts a search" },

    trust = { default = 0.6, min = 0, max = 10, doc = "Seconds that a sighting outweighs a sound" },
    giveaways = { default = { gunshot = true, shout = true }, doc = "Sounds that start a fight" },

    staleness = { default = 3, min = 0, max = 100, doc = "Metres that a second's age counts as" },
    loyalty = { default = 3, min = 0, max = 100, doc = "Metres nearer that its target counts as" },
    grudge = { default = 4, min = 0, max = 60, doc = "Seconds that an attacker comes first" },
    respite = { default = 2, min = 0, max = 60, doc = "Seconds it must let up for another to" },
    lost_after = { default = 10, min = 0, max = 120, doc = "Seconds unseen before one checks" },
    give_up = { default = 22, min = 0, max = 120, doc = "Seconds unseen before all search anyway" },
    flank_chance = { default = 0.65, min = 0, max = 1, doc = "That it wants to, on engaging" },
    lair_size = { default = 2.5, min = 0, max = 20, doc = "Metres that count as one place" },
    lair_time = { default = 6, min = 0, max = 600, doc = "Seconds there before anyone will flank" },
    open_time = { default = 1.5, min = 0, max = 600, doc = "Seconds exposed before all open fire" },

    a_move = { default = 1.5, min = 0, max = 20, doc = "Metres that count as getting somewhere" },
    under_fire = { default = 2, min = 0, max = 20, doc = "Seconds that a shot at it counts for" },
    urgency = { default = 1.8, min = 0, max = 20, doc = "How much faster it stalls under fire" },

    panic_chance = { default = 0.5, min = 0, max = 1, doc = "When its last comrade falls" },
    earshot = { default = 25, min = 0, max = 100, doc = "Metres within which allies are comrades" },
    roll_call = { default = 0.5, min = 0.1, max = 10, doc = "Seconds between counting them" },
  },
  update = function(self, agent, dt)
    if not standing.review(self, agent) then return agent:sleep() end
    deadlock.watch(self, agent, dt)
    morale.call_roll(self, agent)
  end,
  on = {
    told = function(self, agent, event)
      if event.detail == "alarm" then morale.shake(agent) end
      if event.detail ~= "loss" then standing.review(self, agent) end
    end,
    saw = alarm.on_saw,
    afflicted = alarm.on_afflicted,
    interest = function(self, agent, event)
      if event.detail == "body" then
        local known = agent.memory.fight or losses.near(agent, event)
        morale.shake(agent, not known and "body" or nil)
      end
      alarm.count_trick(self, agent, event)
      clues.notice(self, agent, event)
      standing.review(self, agent)
    end,
    spotted = function(self, agent)
      clues.call_out(self, agent)
      standing.review(self, agent)
    end,
    shot_at = function(self, agent, event)
      threat.note(self, agent, event)
      clues.trace(self, agent, event)
      standing.review(self, agent)
    end,
    hurt = function(self, agent, event)
      morale.shake(agent, "hurt")
      threat.note(self, agent, event)
      clues.trace(self, agent, event)
      local state = standing.review(self, agent)
      if state then state.hurt_in = agent:place() end
      agent:start_timer "wound"
    end,
    lost_sight = function(self, agent, event)
      if agent:cloud(event) or agent:cloud() then agent:bark "smoke" end
    end,
    ran_dry = function(self, agent)
      agent:bark "out_of_ammo"
      if not agent:input() then agent:drop_weapon() end
    end,
  },
}
