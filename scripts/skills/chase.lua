-- Screams, and runs down its prey by whatever it last saw or heard. Now and then it stops to cast
-- about, which is the prey's chance. Kept from its prey by a crowd or a barrier, it prowls to and fro.
local chance = require "lib.chance"
local prey = require "lib.prey"

---Those that it runs past hear it go, and learn no more than that.
---@type skulk.Callback
local function rush_by(self, agent)
  if not agent:every("rush", self.params.rush_every) then return end
  for _, ally in ipairs(agent:allies(self.params.rush_range)) do
    if ally:skill() == "wander" then agent:send(ally, "rushing") end
  end
end

---Whether it is being shot at or struck.
---@type skulk.Callback
local function is_attacked(self, agent) return agent:since "rattled" < self.params.lull end

---Times how long it has been in one spot with no blow landed, though it knows where its prey is or
---is under attack.
---@type skulk.Callback
local function mind_the_spot(self, agent)
  local busy = agent:holding() or agent:since "struck" < math.huge
  if
    busy
    or not self.stood
    or agent:distance_to(self.stood) > self.params.reach
    or not (prey.is_within(agent, math.huge) or is_attacked(self, agent))
  then
    self.stood, self.missed = agent:place(), nil
    agent:start_timer "stood"
  elseif agent:since "missed" < math.huge then
    self.missed = true
  end
end

---@type skulk.Callback
local function is_balked(self, agent)
  local params = self.params
  local harried = is_attacked(self, agent) and agent:speed() < params.crawl
  return self.stood
    and agent:since "stood" > (harried and params.harried or params.balked)
    and (self.missed or not prey.is_in_reach(agent, params.reach))
end

---It has struck thin air, and is being attacked while it recovers.
---@type skulk.Callback
local function is_wasting_time(self, agent)
  local since = agent:since "missed"
  self.missed = self.missed or since < math.huge
  return since < math.huge and since > self.params.flinch and is_attacked(self, agent)
end

local BALKED = { test = is_balked, go = "prowl" }

---@type skulk.Skill
return {
  params = {
    speed = { default = 4.6, min = 0.1, max = 12, doc = "Metres a second" },
    scream = { default = 0.6, min = 0, max = 10, doc = "Seconds it screams before it runs" },
    run_time = { default = 5, min = 0.5, max = 600, doc = "About how many seconds between pauses" },
    pause = { default = 1.3, min = 0, max = 20, doc = "Seconds that a pause lasts" },
    too_near = { default = 3.5, min = 0, max = 50, doc = "Metres within which it never pauses" },
    reach = { default = 1.4, min = 1.1, max = 5, doc = "Metres from which it attacks" },
    stretch = {
      default = 1.9,
      min = 0,
      max = 5,
      doc = "Metres from which it strikes over a barrier",
    },
    touch = { default = 0.9, min = 0, max = 5, doc = "Metres within which it feels anybody" },
    grab_chance = {
      default = 0.4,
      min = 0,
      max = 1,
      doc = "The chance that an attack is a grapple",
    },
    balked = {
      default = 1.5,
      min = 0.5,
      max = 60,
      doc = "Seconds kept from its prey before it prowls",
    },
    harried = { default = 1.2, min = 0.5, max = 60, doc = "The same, held up and under attack" },
    flinch = { default = 0.3, min = 0, max = 5, doc = "Seconds to get over a miss, under attack" },
    crawl = { default = 0.5, min = 0, max = 5, doc = "Metres a second below which it is held up" },
    lull = { default = 3, min = 0, max = 60, doc = "Seconds after an attack that it is under it" },
    look_time = { default = 3, min = 0, max = 60, doc = "Seconds it looks where the trail ends" },
    rush_range = { default = 6, min = 0, max = 50, doc = "Metres within which others notice it" },
    rush_every = {
      default = 1,
      min = 0.1,
      max = 60,
      doc = "Seconds between others' chances to notice it",
    },
  },
  needs = "enemy",
  senses = prey.SENSES,
  keep_running = prey.is_known,
  update = mind_the_spot,
  exit = function(_, agent) -- One that has been attacked searches on, though its trail is cold.
    local rattled = agent:alive() and agent:time_left "rattled" > 0
    if rattled and not agent:fact "lure" then agent:share("lure", agent:place()) end
  end,

  start = "scream",
  states = {
    scream = {
      enter = function(self, agent)
        agent:face(agent:belief())
        agent:noise "scream"
        agent:bark "scream"
      end,
      exit = function(self, agent) agent:face(nil) end,
      on = { hurt = "pursue", shot_at = "pursue" },
      timeout = "scream",
      success = "pursue",
    },
    pursue = {
      behavior = "run_down",
      args = function(self) return { speed = self.params.speed } end,
      update = function(self, agent)
        prey.feel(agent, self.params.touch)
        rush_by(self, agent)
        if not prey.is_in_reach(agent, self.params.reach) then
          local stopped = agent:travel() == "arrived" -- as near as it can get
          return stopped and prey.is_in_reach(agent, self.params.stretch) and "strike" or nil
        end
        return chance.of(self.params.grab_chance) and "grab" or "strike"
      end,
      when = { BALKED },
      timeout = function(self) return chance.about(self.params.run_time) end,
      on_timeout = "pause",
      success = "lost",
    },
    pause = {
      enter = function(self, agent)
        return prey.is_within(agent, self.params.too_near) and "pursue" or nil
      end,
      behavior = "canvass",
      args = function(self) return { seconds = self.params.pause } end,
      on = { hurt = "pursue", shot_at = "pursue" },
      success = "pursue",
    },
    prowl = {
      enter = function(self, agent)
        self.stood, self.deceived = nil, self.missed -- It has been striking at thin air.
        agent:bark "scream"
      end,
      behavior = "scramble",
      args = function(self) return { selector = "prowl", speed = self.params.speed } end,
      when = {
        {
          test = function(self, agent)
            return not self.deceived and prey.is_in_reach(agent, self.params.reach)
          end,
          go = "pursue",
        },
      },
      exit = function(self, agent) agent:release_post() end,
      timeout = "balked",
      success = "pursue",
      failure = "pause",
    },
    grab = { behavior = "maul", success = "pursue", failure = "strike" },
    strike = {
      behavior = "strike",
      when = { { test = is_wasting_time, go = "prowl" } },
      success = "pursue",
    },
    lost = {
      behavior = "canvass",
      args = function(self) return { seconds = self.params.look_time } end,
      when = { { test = function(_, agent) return prey.fresh(agent) end, go = "pursue" }, BALKED },
      on = { hurt = function(_, agent) return prey.fresh(agent) and "pursue" or "prowl" end },
      success = "give_up",
    },
    give_up = {
      enter = function(self, agent)
        prey.forget_all(agent)
        return "done"
      end,
    },
  },
}
