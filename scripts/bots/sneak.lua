-- Plays like somebody careful. It learns where the guards look, creeps by the way that they do not,
-- waits where that runs out, and throws something if the watcher will not move. Once it is found
-- out, it runs for the goal.
--
-- On a mission it also robs whoever has a key, puts out lamps, covers its tracks, and strolls where
-- it passes for a visitor or is in disguise.
local alibi = require "lib.alibi"
local blackout = require "lib.blackout"
local decoy = require "lib.decoy"
local errand = require "lib.errand"
local forecast = require "lib.forecast"
local motion = require "lib.motion"
local stalk = require "lib.stalk"
local tracks = require "lib.tracks"

local MOST_SHAPES = 32 -- that a path is weighed against
local LOOK_EVERY = 1 -- seconds between second thoughts

---It also keeps away from whoever it has lately seen, since some hear and do not see. On a mission
---it has studied the guards, and keeps off the ground that each is about to walk on.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@return skulk.PathCosts
local function costs(self, agent, figures)
  local params, shapes = self.params, {}
  for _, foe in ipairs(agent:contacts()) do
    local fresh = foe.age < params.recall and foe.agent:alive() and foe.agent ~= stalk.holder(self)
    if fresh and agent:relation(foe.agent) == "hostile" then
      local at = skulk.place(foe)
      table.insert(shapes, { from = at, to = at, radius = params.berth, cost = params.caution })
    end
  end
  for _, figure in ipairs(self.errand.on_mission and figures or {}) do
    local near = agent:distance_to(figure) < params.eyeshot and #shapes < MOST_SHAPES
    if near and figure.agent ~= stalk.holder(self) then
      local from, to = skulk.place(figure), motion.ahead(figure, params.anticipate)
      table.insert(shapes, { from = from, to = to, radius = params.clear, cost = params.wariness })
    end
  end
  return {
    exposed = params.caution,
    was_exposed = params.wariness,
    lit = figures[1] and skulk.lamps()[1] and params.gloom,
    noisy = figures[1] and params.tiptoe,
    shapes = shapes,
    detour = params.detour,
    speed = 0, -- so it vaults nothing that it can walk round
  }
end

---The first place on the way, within a few steps, at which it would be seen.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@return skulk.Place?
local function danger_ahead(self, agent, figures)
  local sightings = forecast.sightings(self, agent, figures)
  local risk = forecast.risk(self, agent, figures, sightings, agent:place())
  for _, place in ipairs(errand.steps(self, agent, self.params.foresight)) do
    if risk == 0 and forecast.risk(self, agent, figures, sightings, place) > 0 then return place end
    if agent:exposed(place, true) and not alibi.holds(self, agent, figures, place) then
      return place
    end
  end
end

---On a mission it walks upright where nobody would mind, and where nobody would see or hear it.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param openly boolean
---@return boolean
local function dares_stand(self, agent, figures, openly)
  if not (openly or self.errand.on_mission) then return false end
  local steps = errand.steps(self, agent, self.params.foresight)
  if openly and alibi.holds(self, agent, figures, steps[#steps] or agent:place()) then
    return true
  end
  local floor = skulk.surface(steps[1] or agent:place())
  local earshot = self.params.alone * math.max(floor and floor.noise or 1, 1)
  for _, figure in ipairs(figures) do
    if agent:distance_to(figure) < earshot then return false end
  end
  for _, step in ipairs(steps) do
    if agent:exposed(step) then return false end
  end
  return self.waited == 0 and not agent:exposed(agent:place())
end

---Whom to draw off. On a mission it has studied the guards, and need not see the one who is watching.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param danger skulk.Place
---@return skulk.Figure?
local function watcher_of(self, agent, figures, danger)
  local nearest
  for _, figure in ipairs(self.errand.on_mission and figures or {}) do
    local nearer = not nearest or skulk.distance(figure, danger) < skulk.distance(nearest, danger)
    if nearer and agent:can_touch(danger, self.params.eyeshot, figure) then nearest = figure end
  end
  return nearest
end

---The input that keeps still, and throws something once that has gone on for too long.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param danger skulk.Place
---@return skulk.Controls
local function bide(self, agent, figures, danger)
  local input, params = { aim_x = danger.x, aim_y = danger.y, aim_z = danger.z }, self.params
  local watcher = watcher_of(self, agent, figures, danger)
  local lingers = agent:how_long("lingering", watcher and not motion.is_moving(watcher))
  -- One who is on the move will go by, and a throw would only bring it nearer.
  if self.waited < params.patience or self.errand.on_mission and lingers < params.rethink then
    return input
  end
  if watcher then stalk.consider(self, agent, figures, watcher) end
  if self.waited == 0 then return input end
  for _, item in ipairs(params.decoys) do
    local way = agent:carrying(item) > 0 and errand.steps(self, agent, params.range)
    local place = way
      and decoy.spot(agent, item, way, params.aside, watcher or agent:threat() or danger)
    if place then
      input.aim_x, input.aim_y, input.aim_z = place.x, place.y, place.z
      if errand.use_item(agent, input, item) then self.waited = 0 end
      break
    end
  end
  return input
end

---The input that follows its way, unless that is about to come into view.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
---@param dt number
---@param safe boolean Whether it is safe where it is.
---@return skulk.Controls
local function creep(self, agent, figures, dt, safe)
  local danger = safe and agent:time_left "dawdle" == 0 and danger_ahead(self, agent, figures)
  if not danger then agent:stop_timer "lingering" end
  self.waited = danger and self.waited + dt or math.max(self.waited - dt, 0)
  return danger and self.waited < self.params.nerve and bide(self, agent, figures, danger)
    or errand.follow(self, agent)
end

---@type skulk.Callback
local function is_found_out(self, agent)
  local watcher = agent:watcher(self.params.range)
  if watcher and watcher.looking and watcher.awareness >= 1 then agent:start_timer "seen" end
  return agent:since "seen" < self.params.flight
end

---Turns aside for a disguise or a switch, or to keep out of somebody's way.
---@param self skulk.Self
---@param agent skulk.Agent
---@param figures skulk.Figure[]
local function think_again(self, agent, figures)
  local params, aside = self.params, self.errand.aside
  if not aside and agent:every("look_about", LOOK_EVERY) then
    alibi.dress_up(self, agent)
    -- Darkness draws a guard, which is worth it to one in disguise only if it is held up.
    local disguised = alibi.standing(self, agent, figures, agent:place()) == "staff"
    if not self.strolling and (not disguised or self.waited > params.patience / 2) then
      blackout.consider(self, agent, costs(self, agent, figures))
    end
  end
  if (not aside or aside.verb) and agent:every("watch", params.replan) then
    forecast.dodge(self, agent, figures, forecast.sightings(self, agent, figures))
  end
end

---@param own skulk.Params
---@return skulk.Params
local function with_libs(own)
  for _, lib in ipairs { errand, alibi, blackout, forecast, stalk, tracks } do
    lib.params(own)
  end
  return own
end

---@type skulk.Bot
return {
  params = with_libs {
    caution = {
      default = 60,
      min = 0,
      max = 100,
      doc = "Extra metres it will walk to avoid one metre in an enemy's view",
    },
    wariness = {
      default = 20,
      min = 0,
      max = 100,
      doc = "Extra metres it will walk to avoid one metre that has been in view",
    },
    gloom = {
      default = 2,
      min = 0,
      max = 100,
      doc = "Extra metres it will walk to avoid one metre of lamplight",
    },
    tiptoe = {
      default = 3,
      min = 0,
      max = 100,
      doc = "Extra metres it will walk to avoid one metre of floor that is twice as loud",
    },
    detour = { default = 50, min = 0, max = 200, doc = "Metres longer that its way may be" },
    berth = { default = 4, min = 0, max = 20, doc = "Metres that it keeps from an enemy" },
    alone = { default = 8, min = 0, max = 200, doc = "Metres from anybody at which it dares stand" },
    recall = {
      default = 5,
      min = 0,
      max = 120,
      doc = "Seconds for which it avoids the place where an enemy was",
    },
    foresight = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Metres short of an enemy's view that it stops",
    },
    patience = { default = 6, min = 0, max = 600, doc = "Seconds it waits before it throws" },
    nerve = { default = 25, min = 0, max = 600, doc = "Seconds it waits before it goes anyway" },
    decoys = { default = { "bottle", "brick" }, doc = "What it throws" },
    aside = { default = 4, min = 0, max = 20, doc = "Metres from its way that a decoy should land" },
    flight = { default = 3, min = 0, max = 60, doc = "Seconds it runs after it was last seen" },
  },

  enter = function(self, agent)
    errand.begin(self, agent)
    self.waited = 0
  end,
  update = function(self, agent, dt)
    local figures = agent:on_screen(self.params.range)
    local leaving = alibi.heed_warning(self, agent, figures)
    local fleeing = is_found_out(self, agent) and not leaving
    if fleeing then self.errand.aside = nil end
    local hauling = tracks.hide_body(self, agent, fleeing)
    if hauling then return errand.press(self, agent, hauling) end
    if not (fleeing or agent:link() or agent:burden()) then think_again(self, agent, figures) end

    local goal = errand.goal(self, agent)
    local victim = stalk.victim(self, agent, figures)
    local openly = leaving or not fleeing and alibi.holds(self, agent, figures, agent:place())
    local input = victim and not fleeing and stalk.close_in(self, agent, figures, victim, openly)
    if input then return errand.press(self, agent, input) end
    if victim then goal = stalk.behind(self, agent, victim) end

    if goal then
      if leaving or not openly or agent:every("stroll", LOOK_EVERY) then
        self.strolling = leaving or openly and alibi.holds_to(self, agent, figures, goal) or nil
      end
      errand.plan(self, agent, goal, not self.strolling and costs(self, agent, figures) or nil)
    end
    local safe = not (fleeing or leaving) and (openly or not agent:exposed(agent:place(), true))
    input = creep(self, agent, figures, dt, safe)
    local upright = leaving or dares_stand(self, agent, figures, openly)
    input.sprint = fleeing or leaving and goal and not agent:walk_distance(goal, self.params.amble)
    input.crouch, input.takedown = not (fleeing or upright), not openly
    input.strike = fleeing and input.strike
    input.use = input.use
      or self.errand.on_mission and not fleeing and tracks.shuts_door(self, agent)
    errand.press(self, agent, input)
  end,
  on = { hurt = function(self, agent) agent:start_timer "seen" end },
}
