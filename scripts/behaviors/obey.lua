-- Moves, turns, aims and shoots as the input says. It stands up to shoot, so as to clear its cover.

---@type skulk.Callback
local function obey(self, agent)
  local params, input = self.params, agent:input() or { move_x = 0, move_y = 0 }
  local shooting = agent:time_left "raised" > 0
  local burdened = agent:burden() ~= nil
  local raised = agent:armed() and not burdened and (shooting or input.aim and not input.sprint)
  local sprinting = input.sprint and not (raised or burdened or self.reeling)
  local crouching = input.crouch and not sprinting

  local speed = sprinting and params.sprint_speed or params.walk_speed
  if raised then speed = params.aim_speed end
  if crouching then speed = params.crouch_speed end
  if burdened then speed = math.min(speed, params.carry_speed) end
  agent:drive(input.move_x * speed, input.move_y * speed)
  agent:crouch(crouching and not raised)

  local toward = self.shot or input.aim_x and { x = input.aim_x, y = input.aim_y, z = input.aim_z }
  agent:face(not sprinting and toward or nil)
  agent:aim(raised and (toward or skulk.toward(agent:place(), agent:facing(), params.ahead)) or nil)
  self.raised = raised
end

---Tries in every tick, until the shot that was asked for is fired or is too long in coming.
---@type skulk.Callback
local function pull_trigger(self, agent)
  local fired, reason = agent:fire()
  if fired then agent:start_timer("raised", self.params.linger) end
  if reason == "empty" then agent:reload() end
  if reason == "not ready" then return agent:sleep(0) end
  self.shot = nil
end

---@type skulk.Behavior
return {
  params = {
    crouch_speed = { default = 1.3, min = 0, max = 10, doc = "Metres a second, crouching" },
    carry_speed = { default = 1.2, min = 0, max = 10, doc = "Metres a second, with a body" },
    aim_speed = { default = 1.6, min = 0, max = 10, doc = "Metres a second, aiming" },
    walk_speed = { default = 2.4, min = 0, max = 10, doc = "Metres a second, walking" },
    sprint_speed = { default = 5, min = 0, max = 20, doc = "Metres a second, sprinting" },
    reel = { default = 1, min = 0, max = 10, doc = "Seconds after a wound that it cannot sprint" },
    ahead = { default = 10, min = 1, max = 100, doc = "Metres ahead that it aims with no pointer" },
    linger = { default = 0.7, min = 0, max = 5, doc = "Seconds the weapon stays up for a shot" },
  },

  enter = obey,
  update = function(self, agent)
    if agent:time_left "raised" == 0 then self.shot = nil end
    local recovered = self.reeling and agent:since "reel" >= self.params.reel
    if recovered then self.reeling = nil end
    if self.raised or recovered then obey(self, agent) end
    if self.shot then pull_trigger(self, agent) end
  end,
  exit = function(self, agent)
    agent:aim(nil)
    agent:drive(0, 0)
  end,
  on = {
    input = obey,
    picked_up = obey,
    burdened = obey,
    hurt = function(self, agent)
      self.reeling = true
      agent:start_timer "reel"
      obey(self, agent)
    end,
    reload = function(self, agent) agent:reload() end,
    fire = function(self, agent, event)
      local aimed = event.amount > 0
      self.shot = skulk.toward(event, agent:facing(), aimed and 0 or self.params.ahead)
      agent:start_timer("raised", self.params.linger)
      obey(self, agent)
      pull_trigger(self, agent)
    end,
  },
}
