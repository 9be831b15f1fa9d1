-- Takes one unsearched place after another, and walks until it has seen into each. On the way it
-- turns its head to whatever else is unsearched. Succeeds when the agent's search has none left.

---When the others have claimed all that is left, it works closer to them.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function claim(self, agent)
  local params = self.params
  local terms = {
    from_origin = params.from_origin,
    from_self = params.from_self,
    turning = params.turning,
    spacing = params.spacing,
  }
  local place = agent:claim_search(terms)
  if place then return place end
  terms.spacing = params.least_spacing
  return agent:claim_search(terms)
end

---@param self skulk.Self
---@param agent skulk.Agent
local function look_about(self, agent)
  if skulk.time() < self.next_look then return end
  self.next_look = skulk.time() + self.params.look_time
  agent:look(agent:search_view(self.params.view))
end

---@type skulk.Behavior
return {
  params = {
    speed = { default = 2.8, min = 0.1, max = 10, doc = "Metres a second, near its claim" },
    hurry = { default = 4, min = 0.1, max = 10, doc = "Metres a second, over searched ground" },
    near = { default = 4, min = 0, max = 50, doc = "Metres from its claim at which it slows" },
    from_origin = { default = 1, min = 0, max = 10, doc = "Cost of a metre from the origin" },
    from_self = { default = 3, min = 0, max = 10, doc = "Cost of a metre from the searcher" },
    turning = { default = 8, min = 0, max = 100, doc = "Cost of turning right round" },
    spacing = { default = 6, min = 0, max = 50, doc = "Metres between searchers' claims" },
    least_spacing = { default = 2, min = 0, max = 50, doc = "The same, when little is left" },
    look_time = { default = 0.7, min = 0.1, max = 10, doc = "Seconds that each look is held" },
    view = { default = 14, min = 0, max = 100, doc = "Metres within which a place draws a look" },
    wait = { default = 2, min = 0.5, max = 20, doc = "Seconds it keeps watch, with no claim" },
  },
  enter = function(self) self.next_look = 0 end,
  exit = function(self, agent)
    agent:stop()
    agent:look(nil)
  end,

  start = "walk",
  states = {
    walk = {
      update = function(self, agent)
        if not (self.place and agent:unsearched(self.place)) then
          self.place = claim(self, agent)
        end
        if not self.place then return agent:search_progress() == 1 and "done" or "wait" end
        local params = self.params
        local speed = agent:distance_to(self.place) > params.near and params.hurry or params.speed
        if not agent:go(self.place, speed) then return "wait" end
        look_about(self, agent)
      end,
      exit = function(self) self.place = nil end,
    },
    wait = {
      enter = function(self, agent) agent:bark "clear" end,
      behavior = "look_around",
      args = function(self) return { seconds = self.params.wait } end,
      success = "walk",
    },
  },
}
