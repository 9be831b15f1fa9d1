-- Walks with the leader, at the leader's pace, by way of the best follow point. Succeeds once the
-- leader has stopped and she is near.
local party = require "lib.party"

---Her goal, and the metres by which she is short of her place.
---@param self skulk.Self
---@param agent skulk.Agent
---@param state party.State
---@return skulk.Place, number, number?
local function aim_for(self, agent, state)
  local params, focus = self.params, party.focus(agent)
  local post = agent:find_post(state.stealth and params.close_selector or params.selector, focus)
  if not post then return focus, agent:distance_to(focus) - params.gap, params.gap end
  agent:hold_post(post)
  -- She makes for a little past it, where its rays have shown the way to be clear.
  local lead = state.leader:speed() > params.still and params.lead or 0
  if state.stealth and agent:exposed(skulk.toward(post, focus.facing, lead), true) then lead = 0 end
  local goal = skulk.toward(post, focus.facing, lead)
  return goal, agent:distance_to(goal) - lead
end

---@type skulk.Callback
local function keep_up(self, agent)
  local params, state = self.params, assert(party.of(agent))
  local leader = state.leader
  local goal, lag, within = aim_for(self, agent, state)
  local pace, gap = leader:speed(), agent:distance_to(leader:place())
  local _, effort = leader:course()
  if effort < params.still and (lag < params.slack or gap < params.gap) then return "success" end
  -- Round a corner she is farther behind than she looks.
  if gap > params.gap and not agent:in_view(leader:place()) then lag = math.max(lag, gap) end
  local fastest = leader:crouching() and params.creep or params.fastest
  local speed = math.max(params.slowest, math.min(pace + params.urge * lag, fastest))
  if state.onlooker then speed = fastest end
  local going, nearest = agent:go(goal, speed, within, pace > params.still)
  if not going and nearest then agent:go(nearest, speed) end
  agent:crouch(leader:crouching())
end

---@type skulk.Behavior
return {
  params = {
    selector = { default = "buddy/follow", doc = "What finds her follow points" },
    close_selector = { default = "buddy/follow_closely", doc = "What finds them during stealth" },
    gap = { default = 1.3, min = 0.8, max = 20, doc = "Metres behind, with no follow point" },
    lead = { default = 1, min = 0, max = 5, doc = "Metres past her follow point that she aims for" },
    urge = { default = 1.2, min = 0, max = 10, doc = "Metres a second more, for each metre behind" },
    slowest = { default = 0.6, min = 0.1, max = 10, doc = "Metres a second" },
    fastest = { default = 6.5, min = 0.1, max = 20, doc = "Metres a second" },
    creep = { default = 3, min = 0.1, max = 20, doc = "Metres a second, crouching" },
    still = { default = 0.3, min = 0, max = 5, doc = "Metres a second that count as standing" },
    slack = {
      default = 0.5,
      min = 0,
      max = 5,
      doc = "Metres from her follow point that count as there",
    },
  },
  enter = keep_up,
  update = keep_up,
  exit = function(self, agent)
    agent:stop()
    agent:release_post()
  end,
}
