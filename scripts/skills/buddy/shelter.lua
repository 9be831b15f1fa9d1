-- Keeps her head down in a fight that she is not shooting in, and gets away from whatever hits her.
-- She runs with a leader who runs, but does not join one who stands in the line of fire.
local commands = require "lib.commands"
local fight = require "lib.fight"
local party = require "lib.party"
local standstill = require "lib.standstill"

---She is under attack, and either cannot get on, or would only be joining a leader who stands in it.
---@type skulk.Callback
local function must_save_herself(self, agent)
  if party.is_pinned_down(agent) then return true end
  if agent:since "targeted" > self.params.fright then return false end
  local state = party.of(agent)
  if not state then return true end
  return state.leader:speed() <= self.params.hurry and not agent:sheltered(commands.anchor(agent))
end

---@type skulk.Callback
local function is_unsafe(self, agent)
  if must_save_herself(self, agent) then return true end
  local state = party.of(agent)
  if not state then return false, "she has no leader" end
  if not state.danger and agent:since "targeted" > self.params.fright then
    return false, "there is no fight"
  end
  local post = agent.memory.hold_at
  return not post or agent:distance_to(post) <= self.params.tether, "she is too far from her place"
end

---@type skulk.Callback
local function must_keep_up(self, agent)
  if agent.memory.hold_at or must_save_herself(self, agent) then return false end
  local leader, params = party.leader(agent), self.params
  local slack = leader:speed() > params.hurry and params.slack or params.tether
  return agent:distance_to(leader:place()) > slack
end

---Somewhere else, even if it is no safer: a moving target is harder to hit.
---@type skulk.Handler
local function bolt(self, agent, event)
  local harmless = event.kind == "shot_at" and agent:sheltered()
  if not harmless and agent:since "settled" >= self.params.nerve then return "run" end
end

---Near the leader if she can, and otherwise near where she is.
---@type skulk.Callback
local function find_shelter(self, agent)
  local anchor = commands.anchor(agent)
  local near = agent:distance_to(anchor) <= self.params.tether and agent:time_left "balked" == 0
  return near and agent:find_post("buddy/shelter", anchor)
    or agent:find_post("buddy/shelter", agent:place())
end

---Something is in her way. Her selector rules out that direction for a while.
---@type skulk.Callback
local function is_balked(self, agent)
  local params = self.params
  if agent:how_long("stopped", agent:speed() < params.stopped) < params.patience then
    return false
  end
  agent:how_long("stopped", false)
  standstill.rule_out(agent, self.post, params.dash)
  agent:bark "pinned_down"
  return true
end

---@type skulk.Skill
return {
  params = {
    composure = {
      default = 6,
      min = 0,
      max = 600,
      doc = "She keeps at it while the timer `restless` has more than these seconds left",
    },
    fright = { default = 3, min = 0, max = 60, doc = "Seconds she stays down after an attack" },
    tether = {
      default = 4.5,
      min = 0,
      max = 100,
      doc = "Metres from a leader who has stopped at which she goes after it",
    },
    slack = { default = 2, min = 0, max = 100, doc = "The same, if the leader is on the move" },
    hurry = {
      default = 1,
      min = 0,
      max = 20,
      doc = "The leader's speed that counts as on the move",
    },
    speed = { default = 3.2, min = 0.1, max = 12, doc = "Metres a second" },
    dash = { default = 2.5, min = 0.1, max = 60, doc = "Seconds she allows for getting there" },
    nerve = { default = 0.5, min = 0, max = 60, doc = "Seconds she stays put, even if attacked" },
    stopped = {
      default = 0.8,
      min = 0,
      max = 5,
      doc = "Metres a second below which she is held up",
    },
    patience = {
      default = 0.3,
      min = 0.1,
      max = 60,
      doc = "Seconds held up before she tries another way",
    },
  },
  needs = "enemy",
  senses = { combat = true },
  can_run = is_unsafe,
  keep_running = function(self, agent)
    return is_unsafe(self, agent) or party.of(agent) and not fight.is_composed(self, agent)
  end,

  start = "choose",
  states = {
    choose = {
      enter = function(self, agent) return must_keep_up(self, agent) and "keep_up" or "stop" end,
    },
    stop = {
      enter = function(_, agent)
        return agent:sheltered() and not party.is_pinned_down(agent) and "cower" or "run"
      end,
    },
    keep_up = {
      enter = function(_, agent) agent:bark "keeping_up" end,
      behavior = "buddy/keep_up",
      when = { { test = must_save_herself, go = "stop" } },
      success = "stop",
    },
    run = {
      enter = function(self, agent)
        self.post = find_shelter(self, agent)
        agent:how_long("stopped", false)
        if not self.post then return "cower" end
        agent:crouch(false)
        agent:bark "sheltering"
      end,
      behavior = "move_to",
      args = function(self) return { post = self.post, speed = self.params.speed } end,
      exit = function(_, agent) agent:release_post() end,
      when = {
        { test = must_keep_up, after = "nerve", go = "keep_up" },
        { test = is_balked, go = "run" },
      },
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
      when = { { test = must_keep_up, after = "nerve", go = "keep_up" } },
      on = { hurt = bolt, shot_at = bolt },
    },
  },
}
