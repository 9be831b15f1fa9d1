-- Goes to whatever drew it and casts about, then perhaps tries a spot or two that it cannot see.
-- It tells nobody, and shares the work with nobody.
local chance = require "lib.chance"

---A newer lure sends it on: at once if it has stopped, and otherwise only one from elsewhere.
---@type skulk.Callback
local function has_newer_lure(self, agent)
  local lure = agent:fact "lure"
  if not lure or lure.age >= agent:since "lure" then return false end
  return self.arrived or skulk.distance(lure, self.spot) > self.params.drift
end

---@type skulk.Callback
local function is_uneasy(self, agent)
  return agent:time_left "rattled" > 0 or agent:since "clouded" < self.params.unease
end

local NEWER_LURE = { { test = has_newer_lure, go = "approach" } }

---@type skulk.Skill
return {
  params = {
    startle = { default = 0.5, min = 0, max = 10, doc = "About how many seconds before it goes" },
    speed = { default = 2.4, min = 0.1, max = 12, doc = "Metres a second" },
    within = { default = 1, min = 0, max = 10, doc = "Metres from the lure that count as there" },
    drift = { default = 1.5, min = 0, max = 20, doc = "Metres a lure moves before it turns" },
    stay = { default = 6, min = 0, max = 600, doc = "Seconds that it spends there, at least" },
    breather = { default = 0.6, min = 0.1, max = 60, doc = "Seconds between its canvasses" },
    spots = { default = 2, min = 0, max = 20, doc = "The most other spots that it tries" },
    curiosity = { default = 0.5, min = 0, max = 1, doc = "The chance that it tries each spot" },
    clouds = { default = { smoke = true, fire = true }, doc = "The clouds that make it uneasy" },
    unease = {
      default = 15,
      min = 0,
      max = 600,
      doc = "Seconds it searches on, after being in one",
    },
    patience = { default = 30, min = 0, max = 600, doc = "Seconds from the lure to giving up" },
  },
  needs = "news",
  senses = { hearing = 1.5 },
  can_run = function(self, agent) return agent:fact "lure", "nothing has drawn it" end,
  update = function(self, agent)
    if self.params.clouds[agent:cloud() or ""] then agent:start_timer "clouded" end
    if self.spot and agent:since "lure" > self.params.patience then return "give_up" end
  end,

  start = "startle",
  states = {
    startle = {
      enter = function(self, agent) agent:face(agent:fact "lure") end,
      exit = function(self, agent) agent:face(nil) end,
      timeout = function(self) return chance.about(self.params.startle) end,
      success = "approach",
    },
    approach = {
      enter = function(self, agent)
        -- The lure may be forgotten just now, and one that has been attacked must not leave it there.
        if not agent:fact "lure" and is_uneasy(self, agent) then
          agent:share("lure", agent:place())
        end
        local lure = agent:fact "lure"
        if not lure then return "done" end
        self.spot, self.tried, self.arrived = skulk.place(lure), 0, false
        agent:start_timer("lure", 0, lure.age)
      end,
      behavior = "move_to",
      args = function(self)
        local params = self.params
        return { to = self.spot, speed = params.speed, within = params.within, nearest = true }
      end,
      when = NEWER_LURE,
      success = "canvass",
      failure = "canvass",
    },
    canvass = {
      enter = function(self, agent)
        if not self.arrived then agent:start_timer "arrived" end
        self.arrived = true
      end,
      behavior = "canvass",
      when = NEWER_LURE,
      success = "try_elsewhere",
    },
    canvass_again = {
      timeout = "breather",
      when = NEWER_LURE,
      success = "canvass",
    },
    try_elsewhere = {
      enter = function(self, agent)
        if agent:since "arrived" < self.params.stay then return "canvass_again" end
        self.tried = self.tried + 1
        local curious = self.tried <= self.params.spots and chance.of(self.params.curiosity)
        if not curious and not is_uneasy(self, agent) then return "give_up" end
      end,
      behavior = "move_to",
      args = function(self, agent)
        return { post = agent:find_post("out_of_sight", agent:place()), speed = self.params.speed }
      end,
      when = NEWER_LURE,
      success = "canvass",
      failure = "give_up",
    },
    give_up = {
      enter = function(self, agent)
        if is_uneasy(self, agent) and agent:since "lure" < self.params.patience then
          return "canvass_again"
        end
        agent:forget "lure"
        return "done"
      end,
    },
  },
}
