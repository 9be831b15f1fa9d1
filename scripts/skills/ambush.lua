-- Lies in wait out of its prey's sight, in the dark if it can. It rushes when the prey comes near,
-- strikes, and falls back to wait again.
local chance = require "lib.chance"
local prey = require "lib.prey"

---@type skulk.Callback
local function is_near(self, agent)
  local known = prey.fresh(agent)
  return known ~= nil and agent:walk_distance(known, self.params.spring) ~= nil
end

---@type skulk.Callback
local function to_hiding(self, agent)
  return { post = agent:find_post("ambush", agent:place()), speed = self.params.slink }
end

---@type skulk.Callback
local function is_flushed(_, agent)
  local post = agent:post()
  return agent:target_sees(agent:place(), true) or post and post.peek and not agent:sheltered(post)
end

---@type skulk.Callback
local function is_held_up(self, agent) return agent:speed() < self.params.crawl end

local SPRING = { test = is_near, go = "rush" }

---@type skulk.Skill
return {
  params = {
    slink = { default = 3.6, min = 0.1, max = 12, doc = "Metres a second, making for cover" },
    speed = { default = 5.2, min = 0.1, max = 12, doc = "Metres a second, rushing" },
    spring = { default = 4.5, min = 0, max = 30, doc = "Metres of walk from which it rushes" },
    rush_time = { default = 3, min = 0.1, max = 60, doc = "Seconds before it breaks off a rush" },
    crawl = { default = 0.5, min = 0, max = 5, doc = "Metres a second below which it is held up" },
    balked = {
      default = 0.7,
      min = 0,
      max = 60,
      doc = "Seconds into a rush from which it may veer off",
    },
    reach = { default = 1.4, min = 1.1, max = 5, doc = "Metres from which it strikes" },
    touch = { default = 0.9, min = 0, max = 5, doc = "Metres within which it feels anybody" },
    patience = { default = 6, min = 0.5, max = 600, doc = "About how long it keeps to one place" },
    nerve = {
      default = 0.7,
      min = 0,
      max = 60,
      doc = "Seconds in hiding before it can be flushed out",
    },
  },
  needs = "enemy",
  senses = prey.SENSES,
  keep_running = prey.is_known,

  start = "slink",
  states = {
    slink = {
      behavior = "move_to",
      args = to_hiding,
      when = { SPRING },
      success = "lurk",
      failure = "rush",
    },
    lurk = {
      still = true,
      enter = function(self, agent)
        if agent:since "rattled" < self.params.nerve then return "prowl" end -- It was seen going.
        agent:crouch()
      end,
      update = function(self, agent) agent:face(agent:belief()) end,
      exit = function(self, agent)
        agent:crouch(false)
        agent:face(nil)
      end,
      when = { SPRING, { test = is_flushed, after = "nerve", go = "slink" } },
      on = { hurt = "rush", shot_at = "prowl" },
      timeout = function(self) return chance.about(self.params.patience) end,
      success = "slink",
    },
    rush = {
      enter = function(self, agent)
        agent:release_post()
        agent:bark "scream"
      end,
      behavior = "run_down",
      args = function(self) return { speed = self.params.speed } end,
      update = function(self, agent)
        prey.feel(agent, self.params.touch)
        if prey.is_in_reach(agent, self.params.reach) then return "strike" end
      end,
      when = { { test = is_held_up, after = "balked", go = "prowl" } },
      timeout = "rush_time",
      success = "fall_back",
    },
    prowl = {
      behavior = "scramble",
      args = function(self) return { selector = "prowl", speed = self.params.speed } end,
      timeout = "rush_time",
      success = "slink",
      failure = "fall_back",
    },
    strike = { behavior = "strike", success = "fall_back" },
    fall_back = { behavior = "move_to", args = to_hiding, success = "lurk", failure = "lurk" },
  },
}
