-- Steps off the leader's line, or backs along it until she can. Fails if she is cornered.
local party = require "lib.party"

---@param self skulk.Self
---@param agent skulk.Agent
local function yield(self, agent)
  local leader, params, x, y = party.leader(agent), self.params, agent:position()
  local _, pace = leader:course()
  local ahead, aside = party.bearings(leader, agent:place())
  if pace == 0 or ahead < 0 or aside > params.clear then return "success" end
  local post =
    agent:find_post("buddy/make_way", { x = x, y = y, facing = agent:angle_to(leader:place()) })
  local wedged = skulk.time() > self.began + params.patience and agent:speed() < params.wedged
  if not post or wedged then return "failure" end
  -- Straight there: a walk would slow down to go round the very one that she is avoiding.
  local way = skulk.toward({ x = 0, y = 0 }, agent:angle_to(post), pace + params.haste)
  agent:drive(way.x, way.y)
end

---@type skulk.Behavior
return {
  params = {
    clear = {
      default = 0.8,
      min = 0,
      max = 5,
      doc = "Metres from its line that are out of the way",
    },
    haste = { default = 0.7, min = 0.1, max = 12, doc = "Metres a second over the leader's pace" },
    patience = { default = 0.25, min = 0, max = 5, doc = "Seconds in which she must get moving" },
    wedged = { default = 0.5, min = 0, max = 5, doc = "Metres a second that mean she cannot" },
  },
  enter = function(self, agent)
    self.began = skulk.time()
    return yield(self, agent)
  end,
  update = yield,
  exit = function(self, agent) agent:stop() end,
}
