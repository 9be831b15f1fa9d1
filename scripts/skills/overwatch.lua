-- Covers the ground from above, while others go and look. It moves along its floor to get a view,
-- and comes down only if none is to be had.

---What it is to watch: a disturbance, or else where its enemy was.
---@param agent skulk.Agent
---@return skulk.Place|{ age: number }|nil
local function concern(agent) return agent:interest() or agent:belief() or agent:fact "alarm" end

---@type skulk.Callback
local function has_cause(self, agent)
  local spot = concern(agent)
  if not spot then return false, "there is nothing to watch" end
  local foe = agent:belief()
  local seen = foe and agent:skill() ~= "overwatch" and agent:last_seen(foe.agent) or math.huge
  if foe and foe.visible or math.min(seen, agent:last_shot() or math.huge) < self.params.lull then
    return false, "it has an enemy to shoot at"
  end
  return (agent:place().z or 0) - (spot.z or 0) >= self.params.height, "it is not above the place"
end

---@type skulk.Callback
local function has_seen_enough(self, agent) return agent:since "placed" > self.params.longest end

---@type skulk.Skill
return {
  params = {
    height = {
      default = 2,
      min = 0,
      max = 50,
      doc = "Metres that it must be above what it watches",
    },
    lull = {
      default = 3,
      min = 0,
      max = 60,
      doc = "Seconds after a shot or a sighting before it starts",
    },
    speed = { default = 2.2, min = 0.1, max = 10, doc = "Metres a second" },
    look = { default = 6, min = 1, max = 60, doc = "Seconds that it looks from one place" },
    longest = { default = 12, min = 1, max = 60, doc = "The same, while there is more to look at" },
    sweep = { default = 25, min = 0, max = 180, doc = "Degrees to each side that it looks" },
    curiosity = { default = 6, min = 0, max = 600, doc = "Seconds that it watches a disturbance" },
    patience = { default = 60, min = 0, max = 600, doc = "Seconds that it watches for an enemy" },
  },

  can_run = has_cause,
  keep_running = has_cause,
  enter = function(self, agent) agent:start_timer "placed" end,

  update = function(self, agent)
    local spot, foe, alarm = agent:interest(), agent:belief(), agent:fact "alarm"
    if spot and spot.age > self.params.curiosity then agent:dismiss_interest() end
    if foe and foe.age > self.params.patience then agent:forget(foe.agent) end
    if alarm and alarm.age > self.params.patience then agent:forget "alarm" end
  end,

  start = "look",
  states = {
    move = {
      behavior = "move_to",
      args = function(self, agent)
        return { post = agent:find_post("overwatch", agent:place()), speed = self.params.speed }
      end,
      exit = function(self, agent) agent:start_timer "placed" end,
      success = "look",
      failure = "look",
    },
    look = {
      behavior = "look_around",
      args = function(self, agent)
        local params, spot = self.params, concern(agent)
        return {
          seconds = params.look,
          facing = spot and agent:angle_to(spot),
          sweep = params.sweep,
        }
      end,
      on = { interest = "look" },
      when = { { test = has_seen_enough, go = "move" } },
      success = "move",
    },
  },
}
