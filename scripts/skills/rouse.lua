-- Brings round an ally whom it has found knocked out, and raises the alarm.

---@param agent skulk.Agent
---@return skulk.Interest?
local function sleeper(agent)
  local spot = agent:interest()
  local body = spot and spot.kind == "body" and spot.agent
  return body and body:unconscious() and agent:relation(body) == "ally" and spot or nil
end

---@type skulk.Skill
return {
  params = {
    speed = { default = 3.6, min = 0.1, max = 10, doc = "Metres a second" },
    within = { default = 0.9, min = 0, max = 5, doc = "Metres from the body at which it kneels" },
    reach = { default = 1.8, min = 0, max = 5, doc = "Metres within which it can wake somebody" },
    seconds = { default = 3, min = 0, max = 60, doc = "Seconds that the waking takes" },
  },
  needs = "interest",
  role = "investigator",
  can_run = function(self, agent)
    local spot = sleeper(agent)
    return spot ~= nil and agent:can_reach(spot), "it has found nobody whom it could wake"
  end,
  enter = function(self, agent) self.spot = sleeper(agent) end,

  start = "go",
  states = {
    go = {
      behavior = "move_to",
      args = function(self)
        return { to = self.spot, speed = self.params.speed, within = self.params.within }
      end,
      success = "kneel",
    },
    kneel = {
      still = true,
      enter = function(self, agent)
        agent:face(self.spot)
        agent:crouch()
        agent:bark "rousing"
      end,
      timeout = "seconds",
      success = "wake",
    },
    wake = {
      enter = function(self, agent)
        if sleeper(agent) then agent:revive(self.spot.agent, self.params.reach) end
        agent:share("alarm", self.spot)
        agent:retire_interest()
        return "done"
      end,
    },
  },
}
