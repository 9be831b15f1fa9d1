-- Steps off the leader's line, or backs along it until she can. Fails if she is cornered.
local party = require "lib.party"

---@type skulk.Callback
local function yield(self, agent)
  local leader, params = party.leader(agent), self.params
  local _, pace = leader:course()
  local ahead, aside = party.bearings(leader, agent:place())
  if pace == 0 or ahead < 0 or aside > params.clear then return "success" end
  local focus = agent:place() --[[@as skulk.Pose]]
  focus.facing = agent:angle_to(leader:place())
  local post = agent:find_post("buddy/make_way", focus)
  local wedged = agent:how_long("yielding", true) > params.patience
    and agent:speed() < params.wedged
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
      doc = "Metres from the leader's line at which she is out of the way",
    },
    haste = { default = 0.7, min = 0.1, max = 12, doc = "Metres a second over the leader's pace" },
    patience = { default = 0.25, min = 0, max = 5, doc = "Seconds in which she must get moving" },
    wedged = {
      default = 0.5,
      min = 0,
      max = 5,
      doc = "Metres a second below which she counts as wedged",
    },
  },
  enter = yield,
  update = yield,
  exit = function(self, agent) agent:stop() end,
}
