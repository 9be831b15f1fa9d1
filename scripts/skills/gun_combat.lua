-- Fights with a gun: from cover if there is any, and otherwise in the open. The reason why there
-- was none is in `self.no_cover`.
local fight = require "lib.fight"

---@type skulk.Callback
local function choose(self, agent)
  local gun = agent:weapon()
  agent:start_timer("choice", self.params.resolve)
  self.post, self.no_cover = agent:find_post("attack", agent:place())
  if self.post then return "take_cover" end
  if gun and agent:distance_to(fight.foe(agent)) < gun.range * self.params.reach then
    self.post = agent:find_post("open_fire", agent:place())
  end
  return self.post and "step_aside" or "close_in"
end

---@param self skulk.Self
local function to_post(self)
  return { post = self.post, costs = fight.TO_COVER, speed = self.params.speed }
end

---The one cheat: it learns that the target has left, though not where for.
---@type skulk.Callback
local function sense_absence(self, agent)
  local metres, _, age = self.params.knows_if_left, agent:belief_distance()
  if metres == 0 or age < self.params.out_of_sight then return end
  local foe = fight.foe(agent)
  if skulk.distance(agent:true_place(foe.agent), foe) > metres then
    agent:share("left", foe, { agent = foe.agent })
  end
end

---@type skulk.Skill
return {
  params = {
    speed = { default = 3.8, min = 0.1, max = 12, doc = "Metres a second" },
    review = { default = 20, min = 1, max = 600, doc = "Seconds in cover before it seeks better" },
    restless = { default = 3, min = 0.5, max = 60, doc = "Seconds out of cover before it moves" },
    resolve = { default = 0.7, min = 0, max = 60, doc = "Seconds between choices, at least" },
    patience = {
      default = 0.8,
      min = 0,
      max = 60,
      doc = "Seconds it stays in the open with no shot",
    },
    reach = {
      default = 0.7,
      min = 0,
      max = 1,
      doc = "The share of its weapon's range within which it stands and shoots",
    },
    nearest = { default = 3, min = 0, max = 20, doc = "Metres that it closes to" },
    linger = { default = 0.5, min = 0, max = 10, doc = "Seconds it waits for the next enemy" },
    knows_if_left = {
      default = 5,
      min = 0,
      max = 100,
      doc = "A cheat: it knows when an unseen target has moved this many metres. 0 for off",
    },
    out_of_sight = {
      default = 1.5,
      min = 0,
      max = 60,
      doc = "Seconds that the target is unseen before `knows_if_left` applies",
    },
  },
  needs = "enemy",
  senses = fight.SENSES,
  can_run = fight.with_gun,
  keep_running = fight.with_gun,
  linger = "linger",

  update = function(self, agent)
    local left = fight.state(agent).stage == "left"
    if left ~= (self.converging or false) then
      self.converging = left
      return left and "converge" or "choose"
    end
    if not left then sense_absence(self, agent) end
  end,

  start = "choose",
  states = {
    choose = { enter = choose },
    take_cover = {
      enter = function(self, agent)
        if agent:distance_to(self.post) > self.params.nearest then agent:bark "taking_cover" end
      end,
      behavior = "fire_and_move",
      args = to_post,
      update = function(self, agent)
        if not agent:sheltered(self.post) then return "think_again" end
      end,
      success = "in_cover",
      failure = "think_again",
    },
    in_cover = {
      behavior = "use_cover",
      timeout = "review",
      on = { hurt = "choose" },
      success = "choose",
      failure = "think_again",
    },
    step_aside = {
      behavior = "fire_and_move",
      args = to_post,
      success = "in_the_open",
      failure = "think_again",
    },
    in_the_open = {
      behavior = "shoot",
      args = function(self, agent)
        local waits = not fight.sees_within(agent, math.huge) and agent:has_shot(fight.foe(agent))
        return { patience = not waits and self.params.patience or nil }
      end,
      timeout = "restless",
      on_timeout = "choose",
      success = "reload",
      failure = "think_again",
    },
    close_in = {
      enter = function(self, agent) agent:release_post() end,
      behavior = "fire_and_move",
      args = function(self, agent)
        local foe, params = fight.foe(agent), self.params
        local to = agent:can_reach(foe) and foe or agent:find_post("nearby", foe)
        return { to = to, costs = fight.STRAIGHT_IN, speed = params.speed, within = params.nearest }
      end,
      timeout = function(self) return self.params.restless / 2 end,
      on_timeout = "choose",
      success = "in_the_open",
      failure = "in_the_open",
    },
    reload = {
      enter = function(self, agent)
        if agent:reload() then agent:bark "reloading" end
      end,
      behavior = "cower",
      on = { weapon_reloaded = "choose" },
      timeout = "restless",
      success = "choose",
    },
    -- A choice that has only just been made would come out the same.
    think_again = {
      enter = function(self, agent) agent:release_post() end,
      timeout = function(self, agent) return agent:time_left "choice" end,
      success = "choose",
    },
    converge = { behavior = "check_spot", success = "think_again" },
  },
}
