-- Shoots while the leader is in a fight, and at no other time. She is there to be seen helping: she
-- picks enemies that the leader can see, and what the leader cannot see she does not hurt.
local chance = require "lib.chance"
local party = require "lib.party"

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Belief?
local function choose_mark(self, agent)
  local leader, best, least = party.leader(agent), nil, math.huge
  for _, foe in ipairs(agent:beliefs()) do
    local rank = leader:distance_to(foe) + (leader:in_view(foe) and 0 or self.params.offstage)
    if foe.visible and rank < least and agent:has_shot(foe) then
      best, least = foe, rank
    end
  end
  return best
end

---@param self skulk.Self
---@param agent skulk.Agent
---@return boolean, string
local function is_called_for(self, agent)
  local state, why = party.from_stage(agent, self.params.stage)
  if not state then return false, why end
  if not state.danger then return false, "the leader is hidden" end
  return agent:distance_to(state.leader:place()) <= self.params.tether, "the leader is too far off"
end

---@type skulk.Skill
return {
  params = {
    stage = { default = 3, min = 1, max = 100, doc = "Of the story, from which she does this" },
    accuracy = { default = 0.5, min = 0, max = 1, doc = "The share of her shots that can hurt" },
    rate = { default = 0.7, min = 0.05, max = 10, doc = "Shots a second" },
    offstage = { default = 50, min = 0, max = 1000, doc = "Metres farther the unseen count as" },
    offstage_harm = { default = 0, min = 0, max = 1, doc = "A cheat: scales what she does to them" },
    tether = { default = 4.5, min = 0, max = 100, doc = "Metres from the leader where she quits" },
    near = { default = 3, min = 0, max = 100, doc = "Metres from it within which she starts" },
    hurry = { default = 2, min = 0, max = 20, doc = "The leader's speed at which she just follows" },
    patience = { default = 1.5, min = 0, max = 60, doc = "Seconds she waits for a shot" },
    rest = { default = 6, min = 0, max = 600, doc = "Seconds from stopping to starting again" },
  },
  needs = "enemy",
  senses = { combat = true },
  can_run = function(self, agent)
    local called_for, why = is_called_for(self, agent)
    if not called_for then return false, why end
    if agent:distance_to(party.leader(agent):place()) > self.params.near then
      return false, "she must catch up first"
    end
    if party.leader(agent):speed() > self.params.hurry then
      return false, "the leader is running"
    end
    return choose_mark(self, agent) ~= nil, "she has no shot"
  end,
  keep_running = is_called_for,
  exit = function(self, agent) agent:cool_down(self.params.rest) end,

  enter = function(self, agent) agent:bark "opening_fire" end,
  update = function(self, agent)
    local params, foe = self.params, choose_mark(self, agent)
    agent:aim(foe)
    if agent:how_long("no_shot", not foe) > params.patience then return "done" end
    if not foe then return end
    agent:face(foe)
    if agent:since "shot" < 1 / params.rate then return end
    local harm = party.leader(agent):in_view(foe) and 1 or params.offstage_harm
    local fired, why = agent:fire(chance.of(params.accuracy) and harm or 0)
    if why == "empty" then agent:reload() end
    if not fired then return end
    agent:start_timer "shot"
    agent:supply_rounds(1) -- she never runs dry
  end,
}
