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
    door_priority = {
      default = 3,
      min = 0,
      max = 100,
      doc = "The priority, as an interest, of a door that it sees move",
    },
    cloud_barks = {
      default = { smoke = "smoke", fire = "fire" },
      doc = "Its bark for each kind of cloud",
    },
    tricks = {
      default = { brick = true, bottle = true, door = true, door_moved = true, footstep = true },
      doc = "The kinds of disturbance that it counts as tricks",
    },
    trick_memory = {
      default = 60,
      min = 0,
      max = 600,
      doc = "Seconds of peace after which it forgets the tricks",
    },
    trick_lull = {
      default = 8,
      min = 0,
      max = 60,
      doc = "Seconds between an agent's disturbances for them to count as two tricks",
    },
    trick_echo = {
      default = 1,
      min = 0,
      max = 60,
      doc = "Seconds between disturbances of unknown cause for them to count as two tricks",
    },
    last_trick = { default = 3, min = 1, max = 100, doc = "How many tricks start a search" },

    trust = { default = 0.6, min = 0, max = 10, doc = "Seconds that a sighting outweighs a sound" },
    flash = {
      default = 3,
      min = 0,
      max = 60,
      doc = "Seconds for which the flash of a shot is worth firing at",
    },
    giveaways = { default = { gunshot = true, shout = true }, doc = "Sounds that start a fight" },

    staleness = {
      default = 3,
      min = 0,
      max = 100,
      doc = "Metres farther that an enemy counts as, for each second since news of it",
    },
    loyalty = {
      default = 3,
      min = 0,
      max = 100,
      doc = "Metres nearer that its target counts as, when it chooses among enemies",
    },
    grudge = {
      default = 4,
      min = 0,
      max = 60,
      doc = "Seconds for which an attacker stays its target",
    },
    elbow_room = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Metres within which its target outranks an attacker who only misses",
    },
    respite = {
      default = 2,
      min = 0,
      max = 60,
      doc = "Seconds that one attacker must let up before it turns to another",
    },
    lost_after = {
      default = 10,
      min = 0,
      max = 120,
      doc = "Seconds that the target is unseen before one hunter checks",
    },
    give_up = {
      default = 22,
      min = 0,
      max = 120,
      doc = "Seconds that the target is unseen before all search",
    },
    flank_chance = {
      default = 0.65,
      min = 0,
      max = 1,
      doc = "The chance that it wants to flank from the start of a fight",
    },
    lair_size = { default = 2.5, min = 0, max = 20, doc = "Metres that count as one place" },
    lair_time = {
      default = 6,
      min = 0,
      max = 600,
      doc = "Seconds that the target stays in one place before every hunter wants to flank",
    },
    open_time = {
      default = 1.5,
      min = 0,
      max = 600,
      doc = "Seconds that the target is exposed before all open fire",
    },
    missile = { default = "firebomb", doc = "What it throws to flush a target out" },
    splash = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Metres from the target that a throw may land",
    },

    a_move = { default = 1.5, min = 0, max = 20, doc = "Metres that count as getting somewhere" },
    rooted = {
      default = 3.6,
      min = 0,
      max = 600,
      doc = "Seconds in danger, with no move and no attack, before it breaks out",
    },
    leeway = { default = 2, min = 0, max = 20, doc = "Metres it must go to be no longer rooted" },
    under_fire = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Seconds after a shot at it that it counts as under fire",
    },
    lull = {
      default = 4,
      min = 0,
      max = 60,
      doc = "Seconds between attacks on it after which it counts them afresh",
    },
    unsettling = {
      default = 3,
      min = 0,
      max = 60,
      doc = "Seconds that each change of skill adds to the timer `restless`",
    },
    composure = {
      default = 6,
      min = 0,
      max = 600,
      doc = "Fire does not hurry it while the timer `restless` has more than these seconds left",
    },
    urgency = {
      default = 1.8,
      min = 0,
      max = 20,
      doc = "How many times faster it loses patience with a deadlock under fire",
    },

    loss_size = {
      default = 3.2,
      min = 0,
      max = 20,
      doc = "Metres round a death that count as that place",
    },
    loss_cost = {
      default = 10,
      min = 0,
      max = 1000,
      doc = "Extra cost of each metre walked where an ally has died",
    },
    loss_memory = {
      default = 60,
      min = 0,
      max = 600,
      doc = "Seconds for which it remembers a death",
    },
    most_losses = { default = 8, min = 1, max = 50, doc = "How many deaths it remembers" },

    panic_chance = {
      default = 0.5,
      min = 0,
      max = 1,
      doc = "The chance of panic when its last comrade falls",
    },
    earshot = { default = 25, min = 0, max = 100, doc = "Metres within which allies are comrades" },
    roll_call = {
      default = 0.5,
      min = 0.1,
      max = 10,
      doc = "Seconds between counts of its comrades",
    },
  },
  update = function(self, agent, dt)
    local state = standing.review(self, agent)
    if not state then return agent:sleep() end
    morale.call_roll(self, agent)
    deadlock.watch(self, agent, state, dt)
    deadlock.count_changes(self, agent, state)
  end,
  on = {
    told = function(self, agent, event)
      if event.detail == "alarm" then morale.shake(agent) end
      if event.detail == "loss" then return losses.hear(self, agent) end
      standing.take_in(self, agent)
    end,
    witnessed = alarm.on_witnessed,
    afflicted = alarm.on_afflicted,
    revived = function(self, agent, event) alarm.raise(agent, event, "come_round") end,
    interest = function(self, agent, event)
      if event.detail == "body" then
        local known = agent.memory.fight or losses.toll(agent, event) > 0
        if agent.memory.fight and event.other then alarm.on_body(self, agent, event) end
        morale.shake(agent, not known and "body" or nil)
      end
      alarm.count_trick(self, agent, event)
      clues.notice(self, agent, event)
      standing.take_in(self, agent)
    end,
    spotted = function(self, agent)
      clues.call_out(self, agent)
      standing.take_in(self, agent)
    end,
    shot_at = function(self, agent, event)
      threat.note(self, agent, event)
      clues.trace(self, agent, event)
      standing.review(self, agent)
      deadlock.note(self, agent, event)
    end,
    hurt = function(self, agent, event)
      morale.shake(agent, "hurt")
      threat.note(self, agent, event)
      clues.trace(self, agent, event)
      local state = standing.review(self, agent)
      if state then state.hurt_in = agent:place() end
      agent:start_timer "wound"
      deadlock.note(self, agent, event)
    end,
    denounced = function(self, agent) standing.review(self, agent) end,
    summoned = function(self, agent, event)
      clues.answer_call(self, agent, event)
      standing.review(self, agent)
    end,
    lost_sight = function(self, agent, event)
      if (agent:cloud(event) or agent:cloud()) == "smoke" then agent:bark "smoke" end
      if agent.memory.fight and event.other ~= agent:target() then agent:carry_on() end
    end,
    ran_dry = function(self, agent)
      agent:bark "out_of_ammo"
      if not agent:input() then agent:drop_weapon() end
    end,
  },
}
