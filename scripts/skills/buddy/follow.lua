-- Keeps the leader company: walks with it, waits out its small moves, steps out of its way, and
-- takes cover beside it when enemies are about.
local chance = require "lib.chance"
local party = require "lib.party"

---@type skulk.Callback
local function is_in_the_way(self, agent)
  local leader, params = party.leader(agent), self.params
  local _, pace = leader:course()
  local ahead, aside = party.bearings(leader, agent:place())
  return pace > params.still
    and ahead > 0
    and ahead < params.notice + pace * params.foresight
    and aside < params.lane
end

---Whether an enemy's eye is on her, and there is somewhere to get away from it.
---@type skulk.Callback
local function must_duck(self, agent)
  local state = assert(party.of(agent))
  if not state.stealth or state.danger or not state.onlooker then return false end
  self.post = agent:find_post("buddy/duck", agent:place())
  return self.post ~= nil
end

---@type skulk.Callback
local function is_left_behind(self, agent)
  local leader, params = party.leader(agent), self.params
  local gap = agent:distance_to(leader:place())
  local slack = assert(party.of(agent)).stealth and params.stealth_slack or params.slack
  if gap > params.farthest then return agent:can_reach(leader:place()) end
  return leader:distance_to(self.anchor) > slack and gap > params.near
end

---@type skulk.Callback
local function needs_cover(self, agent)
  if not assert(party.of(agent)).stealth then return false end
  if party.leader(agent):speed() > self.params.still then return false end
  if not agent:every("review", self.params.review) then return false end
  if self.covered and not agent:exposed(agent:place(), true) then return false end
  self.post = agent:find_post("buddy/cover", party.focus(agent))
  return self.post ~= nil
end

local MAKE_WAY = { test = is_in_the_way, go = "make_way" }
local DUCK = { test = must_duck, go = "duck" }
local CATCH_UP = { test = is_left_behind, go = "walk" }

---@type skulk.Skill
return {
  params = {
    slack = {
      default = 1.2,
      min = 0,
      max = 20,
      doc = "Metres that the leader can move before she follows",
    },
    stealth_slack = { default = 0.7, min = 0, max = 20, doc = "Metres of slack during stealth" },
    near = { default = 1.8, min = 0, max = 20, doc = "Metres within which she need not follow" },
    farthest = { default = 3.6, min = 1, max = 50, doc = "Metres beyond which she always follows" },
    still = { default = 0.3, min = 0, max = 5, doc = "Metres a second that count as standing" },
    notice = { default = 1, min = 0, max = 10, doc = "Metres ahead of the leader that she yields" },
    foresight = {
      default = 0.5,
      min = 0,
      max = 5,
      doc = "Seconds of the leader's travel that are added to `notice`",
    },
    lane = {
      default = 0.7,
      min = 0,
      max = 5,
      doc = "Metres to either side of the leader's way that she keeps clear",
    },
    squeeze = { default = 1.5, min = 0.1, max = 10, doc = "Seconds she takes to brush past" },
    scurry = { default = 3, min = 0.1, max = 12, doc = "Metres a second, making for cover" },
    settle = { default = 0.4, min = 0, max = 60, doc = "Seconds she stands before the first look" },
    review = { default = 0.7, min = 0.2, max = 60, doc = "Seconds between looks for cover" },
    fidget = { default = 9, min = 1, max = 600, doc = "About how many seconds between gestures" },
  },
  can_run = party.exists,
  keep_running = party.exists,

  start = "wait",
  states = {
    wait = {
      still = true,
      enter = function(self, agent)
        self.anchor = self.anchor or party.leader(agent):place()
        agent:stop_timer "review"
        agent:start_timer("fidget", chance.about(self.params.fidget))
      end,
      update = function(self, agent)
        local state = assert(party.of(agent))
        agent:crouch(state.leader:crouching() or state.stealth and self.covered)
        agent:look(agent:belief() or state.leader:place())
        if not (state.stealth or state.danger) and agent:time_left "fidget" == 0 then
          return "fidget"
        end
      end,
      exit = function(self, agent) agent:look(nil) end,
      when = {
        MAKE_WAY,
        DUCK,
        CATCH_UP,
        { test = needs_cover, after = "settle", go = "take_cover" },
      },
    },
    walk = {
      behavior = "buddy/keep_up",
      exit = function(self)
        self.anchor, self.covered = nil, false
      end,
      when = { MAKE_WAY, DUCK },
      success = "wait",
    },
    -- With no room to step aside, she gets behind the leader by brushing past.
    squeeze = {
      behavior = "buddy/keep_up",
      timeout = "squeeze",
      success = "walk",
    },
    make_way = {
      enter = function(self) self.covered = false end,
      behavior = "buddy/make_way",
      success = "wait",
      failure = "squeeze",
    },
    take_cover = {
      enter = function(self, agent)
        self.covered = true
        agent:crouch()
      end,
      behavior = "move_to",
      args = function(self) return { post = self.post, speed = self.params.scurry } end,
      when = { MAKE_WAY, CATCH_UP },
      success = "wait",
      failure = "wait",
    },
    duck = {
      enter = function(self, agent) agent:crouch() end,
      behavior = "move_to",
      args = function(self) return { post = self.post, speed = self.params.scurry } end,
      exit = function(self)
        self.anchor, self.covered = nil, true
      end,
      success = "wait",
      failure = "wait",
    },
    fidget = {
      still = true,
      enter = function(_, agent) agent:emit("animation", "fidget") end,
      behavior = "look_around",
      when = { MAKE_WAY, CATCH_UP },
      success = "wait",
    },
  },
}
