-- Keeps her head down in a fight that she is not shooting in, and gets away from whatever hits her.
local commands = require "lib.commands"
local party = require "lib.party"

---@type skulk.Callback
local function is_unsafe(self, agent)
  local state = party.of(agent)
  if not state then return false, "she has no leader" end
  if not state.danger and agent:since "targeted" > self.params.fright then
    return false, "there is no fight"
  end
  return agent:distance_to(commands.anchor(agent)) <= self.params.tether,
    "the leader is too far off"
end

---Somewhere else, even if it is no safer: a moving target is harder to hit.
---@type skulk.Handler
local function bolt(self, agent, event)
  local harmless = event.kind == "shot_at" and agent:sheltered()
  if not harmless and agent:since "settled" >= self.params.nerve then return "run" end
end

---@type skulk.Skill
return {
  params = {
    fright = { default = 3, min = 0, max = 60, doc = "Seconds she stays down after an attack" },
    tether = {
      default = 4.5,
      min = 0,
      max = 100,
      doc = "Metres from the leader at which she gives up",
    },
    hurry = { default = 1, min = 0, max = 20, doc = "The leader's speed at which she just follows" },
    speed = { default = 3.2, min = 0.1, max = 12, doc = "Metres a second" },
    dash = { default = 2.5, min = 0.1, max = 60, doc = "Seconds she allows for getting there" },
    nerve = { default = 0.5, min = 0, max = 60, doc = "Seconds she stays put, even if attacked" },
    rest = { default = 3, min = 0, max = 600, doc = "Seconds from stopping to starting again" },
  },
  needs = "enemy",
  senses = { combat = true },
  can_run = function(self, agent)
    local unsafe, why = is_unsafe(self, agent)
    if not unsafe then return false, why end
    local following = not agent.memory.hold_at and party.leader(agent):speed() > self.params.hurry
    return not following, "the leader is on the move"
  end,
  keep_running = is_unsafe,
  exit = function(self, agent, why)
    if why ~= "interrupted" then agent:cool_down(self.params.rest) end
  end,

  start = "choose",
  states = {
    choose = { enter = function(_, agent) return agent:sheltered() and "cower" or "run" end },
    run = {
      enter = function(self, agent)
        self.post = agent:find_post("buddy/shelter", commands.anchor(agent))
        if not self.post then return "cower" end
        agent:crouch(false)
        agent:bark "sheltering"
      end,
      behavior = "move_to",
      args = function(self) return { post = self.post, speed = self.params.speed } end,
      exit = function(_, agent) agent:release_post() end,
      timeout = "dash",
      success = "cower",
      failure = "cower",
    },
    cower = {
      still = true,
      enter = function(_, agent)
        agent:crouch()
        agent:start_timer "settled"
      end,
      update = function(_, agent) agent:look(agent:belief()) end,
      on = { hurt = bolt, shot_at = bolt },
    },
  },
}
