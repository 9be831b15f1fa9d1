-- Reach the gate. The first shot rouses the barracks, and those inside come running to it.
local escape = require "lib.escape"

---@param self skulk.Self
---@param level skulk.LevelHandle
local function send_reinforcements(self, level)
  local params = self.params
  escape.open(level, "barracks_door")
  for _, name in ipairs(params.reinforcements) do
    for _, hunter in ipairs(level:wake(name)) do
      -- They know where the shot was, and no more. The interest is for when they get there.
      hunter:add_interest(params.sound, self.shot, params.priority)
      level:send(hunter, "order", {
        { bark = "reinforcing" },
        { go = self.shot, speed = params.speed, within = params.standoff },
      })
    end
  end
end

---@type skulk.LevelScript
return {
  params = {
    force_time = escape.force_time(3),
    reinforcements = { default = { "cook", "sleeper" }, doc = "The dormant spawns to wake" },
    sound = { default = "gunshot", doc = "What rouses them, once anybody has heard it" },
    delay = { default = 12, min = 0, max = 600, doc = "Seconds from the shot until they come" },
    speed = { default = 3.6, min = 0.1, max = 10, doc = "Metres a second at which they run" },
    standoff = { default = 10, min = 0, max = 50, doc = "Metres from the shot at which they slow" },
    priority = {
      default = 5,
      min = 0,
      max = 10,
      doc = "The priority of the shot, as their interest",
    },
  },

  start = function(self, level)
    level:set_objective("Reach the north gate. Shots bring more of them", "exit")
  end,

  update = function(self, level)
    if self.due and level:since "shot" >= self.params.delay then
      self.due = nil
      send_reinforcements(self, level)
    end
    escape.judge(level, "exit", self.params.force_time)
  end,

  on = {
    interest = function(self, level, event)
      if self.shot or event.detail ~= self.params.sound then return end
      self.shot, self.due = skulk.place(event), true
      level:start_timer "shot"
      level:set_objective("Reach the north gate. The barracks heard that", "exit")
    end,
  },
}
