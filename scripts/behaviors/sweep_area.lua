-- Takes one unsearched place after another, and walks until it has seen into each. On the way it
-- turns its head to whatever else is unsearched. Succeeds when the agent's search is complete, and
-- fails if there is nothing for it to take for now.

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function claim(self, agent)
  local params = self.params
  agent:start_timer("resolve", params.resolve)
  return agent:claim_search {
    from_origin = params.from_origin,
    from_self = params.from_self,
    turning = params.turning,
    crowding = params.crowding,
    room = params.room,
    spacing = params.spacing,
  }
end

---Toward the most that is unsearched; with none in view, to each side in turn.
---@type skulk.Callback
local function look_about(self, agent)
  local params = self.params
  if not agent:every("look", params.look_time) then return end
  self.side = -(self.side or 1)
  agent:look(agent:search_view(params.view) or agent:facing() + self.side * params.sweep)
end

---@type skulk.Behavior
return {
  params = {
    speed = { default = 2.2, min = 0.1, max = 10, doc = "Metres a second, near its claim" },
    hurry = { default = 3.8, min = 0.1, max = 10, doc = "Metres a second, over searched ground" },
    near = { default = 4, min = 0, max = 50, doc = "Metres from its claim at which it slows" },
    from_origin = { default = 1, min = 0, max = 10, doc = "Cost of a metre from the origin" },
    from_self = { default = 1, min = 0, max = 10, doc = "Cost of a metre from the searcher" },
    turning = { default = 3, min = 0, max = 100, doc = "Cost of turning right round" },
    crowding = {
      default = 3,
      min = 0,
      max = 100,
      doc = "Cost of each metre by which a claim is nearer to another than `room`",
    },
    room = {
      default = 25,
      min = 0,
      max = 100,
      doc = "Metres that it prefers to keep from other claims",
    },
    spacing = { default = 2, min = 0, max = 100, doc = "Metres it must keep from other claims" },
    resolve = { default = 0.6, min = 0, max = 10, doc = "Seconds it keeps to a course, at least" },
    look_time = { default = 0.7, min = 0.1, max = 10, doc = "Seconds that each look is held" },
    view = { default = 14, min = 0, max = 100, doc = "Metres within which a place draws a look" },
    sweep = {
      default = 25,
      min = 0,
      max = 90,
      doc = "Degrees it looks aside when no place draws a look",
    },
  },

  update = function(self, agent)
    local params, goal = self.params, agent:search_goal()
    local resolved = agent:time_left "resolve" > 0 and agent:travel() == "going"
    if not goal and resolved then return look_about(self, agent) end
    goal = goal or claim(self, agent)
    if not goal then return agent:search_progress() == 1 and "success" or "failure" end
    local speed = agent:distance_to(goal) > params.near and params.hurry or params.speed
    if not agent:go(goal, speed) then return "failure" end
    look_about(self, agent)
  end,
  exit = function(self, agent)
    agent:stop()
    agent:look(nil)
  end,
}
