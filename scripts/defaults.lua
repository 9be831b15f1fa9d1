-- What every archetype starts from. Units are metres, seconds and degrees.
local lamps = require "lib.lamps"
local orders = require "lib.orders"

---@type skulk.Archetype
return {
  faction = "neutral",
  think_rate = 10, -- thinks a second
  cooldown = 2, -- before a skill that failed is tried again
  fault_pause = 5, -- before a script that raised an error is tried again
  on = {
    order = orders.receive,
    died = orders.abandon,
    knocked_out = orders.abandon,
    used = lamps.used,
    lamp_hit = lamps.hit,
  },

  body = {
    kind = "mobile", -- or "fixed", or "none"
    radius = 0.3,
    health = 100,
    acceleration = 10,
    turn_rate = 300,
    gaze_rate = 400,
    gaze_limit = 75, -- how far the head turns from the body
    eye = 1.6,
    chest = 1.3,
    crouched_eye = 1.0,
    crouched_chest = 0.7,
    crawl_speed = 1.3, -- the most, in a crawlspace; with 0, it does not fit into one
  },

  -- How it follows a path, and gets by other bodies. Speeds are in metres a second.
  steering = {
    slow_angle = 35, -- degrees off its course at which it starts to slow...
    pivot_angle = 100, -- ...and at which it stops to turn on the spot
    look_ahead = 3, -- it steers for a point this far along its path
    corner_swing = 0.3, -- it takes a corner slowly enough to swing no wider than this
    wall_gap = 0.15, -- the room that it leaves at a corner, where the cells allow
    braking = 0.4, -- the share of its acceleration with which it plans to stop
    catch_up = 2.5, -- pushed back, it makes up the lost ground in this long...
    hurry = 3, -- ...at up to this many times the speed that it was told
    horizon = 1.5, -- it dodges those whom it would meet within this long
    separation = 0.12, -- the gap that it wants in passing somebody
    headway = 0.4, -- it follows this long behind somebody who is going its way
    keep_right = 0.75, -- it passes those who come at it on the right; with 0, on the nearer side
    brush_speed = 1.6, -- past somebody who is too close to miss
    aside_speed = 0.9, -- at which it steps out of a walker's way; with 0, it does not
    patience = 1, -- held up for this long, it edges forward...
    barge_after = 2.5, -- ...and after this long, it pushes through
    weight = 1, -- of two who bump, the heavier gives less ground
    crawl_cost = 3, -- it goes this far round to avoid each metre of crawlspace
    ask_game = false, -- ask the game for its paths
    hazard_margin = 0.5, -- the gap that it keeps from a fire or the like, if it can see
    hazard_delay = 0.3, -- it takes this long to notice a new one
    hazard_speed = 3, -- at which it gets out of one; with 0, it pays them no heed
  },

  -- How it keeps out of the way of a player whom it counts as an ally, under any skill.
  courtesy = {
    path = true, -- it leaves the ground that the player is about to walk on...
    look_ahead = 0.5, -- ...which is this far ahead...
    foresight = 0.6, -- ...and this long more, at the player's pace
    line_of_fire = true, -- it leaves the line of the player's raised weapon, and does not cross it
    margin = 0.35, -- the gap that it keeps from that line...
    flare = 0.04, -- ...and more, for each metre from the player
    retreat = 2.5, -- it backs this far to find room; with none, it squeezes past the player
    detour = 6, -- from this near, it goes round behind a player who aims; from farther, it waits
    speed = 2.8, -- at which it gets clear, unless the player is faster
    linger = 1, -- once the player has not needed the room for this long...
    return_speed = 1.4, -- ...it goes back to where it stood
  },

  -- Functions that have the last word. Each may ask anything, but may not act.
  --   harm(agent, harm) gives what a harm costs it; false to refuse it; or nothing.
  --   may_open(agent, door) says whether it may open the doors with that map character.
  --   `needs` has a test for each key of a lock's `needs`. One that fails says what is lacking.
  rules = {
    needs = {
      key = function(agent, item) return agent:carrying(item) > 0, "the " .. item:gsub("_", " ") end,
      faction = function(agent, side) return agent.faction == side, "one of the " .. side end,
      ability = function(agent, what) return agent:has_ability(what), "somebody " .. what end,
    },
  },
  abilities = { slim = false }, -- words that a lock can ask for

  senses = {
    sight = {
      -- The whole angle of view at each distance. Sight ends at the last point, or at a `range`.
      angle = { { 0.9, 360 }, { 1.4, 190 }, { 4, 150 }, { 9, 90 }, { 15, 45 }, { 20, 16 } },
      notice_time = { { 2, 1.1 }, { 18, 1.8 } }, -- for awareness to fill, at each distance
      reaction = 0.3, -- all that it takes in combat
      forget_time = 6, -- for full awareness to drain
      remember = 60, -- in a crowd, it may forget anyone but an enemy once unseen for this long
      glimpse = 0.3, -- the awareness at which a sighting becomes an interest
      close = 1.2, -- nearer than this, only walls hide anyone
      every = 0.1, -- between looks for enemies
      glance_every = 0.5, -- between looks for allies and bodies
      dark = 0.25, -- the share of its range at which it sees into total darkness
      -- In a level with lamps or a `light`, this scales `notice_time`, by the light on the body.
      dimness = { { 0, 4 }, { 0.3, 2.2 }, { 0.8, 1 } },
      beam_range = 45, -- it notices an enemy's flashlight from this far...
      beam_angle = 170, -- ...within this angle of view
      witness_range = 20, -- it sees a door open, a cloud or a friend's death from this far...
      witness_close = 2.5, -- ...and from this near, whichever way it is looking
      priority = 5, -- of a sighting, as an interest
      body_priority = 4,
      beam_priority = 3,
    },
    hearing = {
      factor = 1, -- scales the radius of every sound
      loud = 0.5, -- a sound this loud alerts at once
      noticeable = 0.1, -- one this loud must go on...
      lasting = 1.2, -- ...for this long...
      gap = 1, -- ...with no longer pause than this
      muffle = 1.5, -- a metre of wall divides a sound's range by 1 + this
      by_path = false, -- hear only along routes, never through walls
      ask_game = false, -- ask the game how much of each sound gets through
    },
    pain = { delay = 0.5, priority = 6 },
    interest = {
      span = 45, -- an interest that is not renewed fades after this
      moved = 1, -- one that moves this far is news again
      -- What this agent is heard or seen doing is one disturbance to others, until it has gone
      -- this far or been unnoticed for this long.
      trail_length = 10,
      trail_lull = 5,
    },
  },

  -- `carry` scales the radius of the sound, by the speed at which it came to the door.
  doors = {
    reach = 0.15,
    delay = 0.3,
    shut_after = 0, -- never
    sound = "door",
    carry = { { 1.4, 0.25 }, { 2.4, 0.5 }, { 4.5, 1.2 } },
  },

  flashlight = { range = 16, angle = 44 },

  weapon = false, -- or a key of weapons.lua
  shooting = {
    accuracy = 1, -- divides the spread of its weapon
    arc = 12, -- it fires only this near to the way it faces
    ally_margin = 0.25, -- it has no shot that could stray this close to an ally...
    ally_lead = 0.3, -- ...or to where one will be in this long
    vulnerability = 1, -- scales the damage that shots do to it
    cover_reach = 1.5, -- low cover shelters it, crouching, from no farther than this
    near_miss = 2, -- it knows that it is shot at when a shot comes this close
  },

  -- What it has seen or been told.
  knowledge = {
    near = 0, -- it tells the allies within this distance at once
    group_every = 0, -- between telling all who are in the same group; 0 for never
    span = 120, -- news this old is forgotten
  },

  -- The line that those who fight it take it to be watching and shooting along.
  combat_vector = {
    length = 30, -- unless a wall comes first
    smoothing = 1.5, -- it comes most of the way round in this long
    memory = 12, -- a shot, by this agent or at it, counts for this long
  },

  -- Sounds that the body makes by itself. `carry` scales the radius in sounds.lua, by speed.
  sounds = {
    footstep = {
      every = 0.4,
      carry = { { 0.1, 0 }, { 1.3, 0.15 }, { 2.4, 0.45 }, { 5, 1.2 } },
      underfoot = true, -- the surface scales it too
    },
    breath = { every = 0.9, carry = 1 },
  },
}
