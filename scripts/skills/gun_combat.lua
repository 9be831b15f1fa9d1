-- Fights with a gun: from cover if there is any, and otherwise in the open. On the way there it
-- stops to shoot if nobody else is shooting.
local fight = require "lib.fight"

---@param self skulk.Self
---@param agent skulk.Agent
local function choose(self, agent)
  local foe = fight.foe(agent)
  self.chosen = skulk.time()
  self.post, self.no_cover = agent:find_post("attack", agent:place())
  if self.post then return "take_cover" end
  local gun = agent:weapon()
  if gun and agent:distance_to(foe) < gun.range * self.params.reach then
    self.post = agent:find_post("open_fire", agent:place())
  end
  return self.post and "step_aside" or "close_in"
end

---@param self skulk.Self
---@param agent skulk.Agent
local function first_with_a_shot(self, agent)
  local gun, post = agent:weapon(), agent:post()
  if not gun or gun.rounds == 0 or gun.reloading then return false end
  if skulk.time() < (self.next_turn or 0) then return false end
  if post and agent:distance_to(post) < self.params.nearly_there then return false end
  return fight.has_shot(agent, fight.foe(agent)) and agent:request_role "shooter"
end

local SNAP_SHOT = { { test = first_with_a_shot, go = "snap_shot" } }

---@param self skulk.Self
local function to_post(self)
  return { post = self.post, costs = fight.TO_COVER, speed = self.params.speed }
end

---The one cheat: it learns that the target has left, though not where for.
---@param self skulk.Self
---@param agent skulk.Agent
local function sense_absence(self, agent)
  local foe, metres = fight.foe(agent), self.params.knows_if_left
  if metres == 0 or foe.age < self.params.out_of_sight then return end
  if skulk.distance(agent:true_place(foe.agent), foe) > metres then
    agent:share("left", foe, { agent = foe.agent })
  end
end

---@type skulk.Skill
return {
  params = {
    speed = { default = 3.8, min = 0.1, max = 12, doc = "Metres a second" },
    review = { default = 20, min = 1, max = 600, doc = "Seconds in cover before it seeks better" },
    restless = { default = 3, min = 0.5, max = 60, doc = "The same, in the open" },
    turn = { default = 2.5, min = 0, max = 60, doc = "Seconds it stops to shoot, on its way" },
    between_turns = { default = 3, min = 0, max = 60, doc = "Seconds before it would again" },
    nearly_there = { default = 2.5, min = 0, max = 20, doc = "Metres from cover: it does not stop" },
    patience = { default = 0.7, min = 0, max = 60, doc = "Seconds it stays stopped with no shot" },
    reach = { default = 0.7, min = 0, max = 1, doc = "The share of its range it will stand at" },
    rethink = { default = 1.2, min = 0.2, max = 60, doc = "Seconds between choices, closing in" },
    knows_if_left = {
      default = 5,
      min = 0,
      max = 100,
      doc = "A cheat: all converge once an unseen target has moved this many metres. 0 for off",
    },
    out_of_sight = { default = 1.5, min = 0, max = 60, doc = "Seconds unseen before that applies" },
  },
  needs = "enemy",
  senses = fight.SENSES,
  can_run = fight.with_gun,
  keep_running = fight.with_gun,

  update = function(self, agent)
    local left = assert(fight.of(agent)).stage == "left"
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
        if agent:distance_to(self.post) > self.params.nearly_there then
          agent:bark "taking_cover"
        end
      end,
      behavior = "dash",
      args = to_post,
      when = SNAP_SHOT,
      update = function(self, agent)
        if not agent:sheltered(self.post) then return "think_again" end
      end,
      success = "in_cover",
      failure = "think_again",
    },
    in_cover = {
      behavior = "use_cover",
      timeout = function(self) return self.params.review end,
      on = { hurt = "choose" },
      success = "choose",
      failure = "think_again",
    },
    step_aside = {
      behavior = "dash",
      args = to_post,
      when = SNAP_SHOT,
      success = "in_the_open",
      failure = "think_again",
    },
    in_the_open = {
      behavior = "shoot",
      timeout = function(self) return self.params.restless end,
      on_timeout = "choose",
      success = "reload",
      failure = "think_again",
    },
    close_in = {
      enter = function(self, agent)
        agent:release_post()
        agent:crouch(false)
        agent:reload()
        local going, nearest =
          agent:go(fight.foe(agent), self.params.speed, self.params.nearly_there)
        if not going and nearest then agent:go(nearest, self.params.speed) end
      end,
      when = SNAP_SHOT,
      timeout = function(self) return self.params.rethink end,
      success = "choose",
    },
    snap_shot = {
      enter = function(self, agent)
        agent:stop()
        agent:bark "covering"
      end,
      behavior = "shoot",
      args = function(self) return { patience = self.params.patience } end,
      timeout = function(self) return self.params.turn end,
      on = { hurt = "choose" },
      exit = function(self) self.next_turn = skulk.time() + self.params.between_turns end,
      success = "choose",
      failure = "choose",
    },
    reload = {
      enter = function(self, agent)
        if agent:reload() then agent:bark "reloading" end
        agent:face(fight.foe(agent))
      end,
      timeout = function(self) return self.params.restless end,
      on = { reloaded = "choose" },
      exit = function(self, agent) agent:face(nil) end,
      success = "choose",
    },
    -- A choice that has only just been made would come out the same.
    think_again = {
      enter = function(self, agent) agent:release_post() end,
      timeout = function(self) return self.chosen + self.params.patience - skulk.time() end,
      success = "choose",
    },
    converge = { behavior = "check_spot", success = "think_again" },
  },
}
