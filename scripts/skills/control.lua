-- Does what the input says, whether a person, a bot or the host gives it.

---@param self skulk.Self
---@param agent skulk.Agent
local function obey(self, agent)
  local input = agent:input() or { move_x = 0, move_y = 0 }
  local speed = self.params.walk_speed
  if input.crouch then speed = self.params.crouch_speed end
  if input.sprint then speed = self.params.sprint_speed end
  agent:crouch(input.crouch and not input.sprint)
  agent:drive(input.move_x * speed, input.move_y * speed)
  agent:face(input.aim_x and not input.sprint and { x = input.aim_x, y = input.aim_y } or nil)
end

---@type skulk.Skill
return {
  params = {
    crouch_speed = { default = 1.3, min = 0, max = 10, doc = "Metres a second, crouching" },
    walk_speed = { default = 2.4, min = 0, max = 10, doc = "Metres a second, walking" },
    sprint_speed = { default = 5, min = 0, max = 20, doc = "Metres a second, sprinting" },
    reach = { default = 0.9, min = 0, max = 5, doc = "Metres within which items are picked up" },
    missile = { default = "brick", doc = "The item that the throw button throws" },
    toss = { default = 10, min = 0, max = 50, doc = "Metres ahead that an unaimed throw goes" },
  },
  wake_on = { "input" },
  can_run = function(self, agent) return agent:input() ~= nil, "nobody is playing it" end,

  enter = obey,
  update = function(self, agent) agent:pick_up(self.params.reach) end,
  on = {
    input = function(self, agent)
      if not agent:input() then return "success" end
      obey(self, agent)
    end,
    throw = function(self, agent, event)
      local aimed = event.amount > 0
      local target = aimed and event or skulk.toward(event, agent:facing(), self.params.toss)
      agent:throw(self.params.missile, target)
    end,
  },
}
