-- Take the idol from the vault to the van. Lifting it rings a bell, unless the alarm is off.
local alert = require "lib.alert"
local mission = require "lib.mission"

---@param level skulk.LevelHandle
local function warn_both_floors(level)
  alert.raise(level.memory, "upstairs", "caution")
  alert.raise(level.memory, "downstairs", "caution")
end

return mission {
  objectives = {
    {
      text = "Switch off the alarm in the security office",
      use = "alarm_panel",
      test = function(self) return self.disarmed end,
    },
    { text = "Take the idol from the vault upstairs", take = "exhibit" },
    { text = "Get to the van in the yard", reach = "van", stay = 4, staying = "Load the van" },
  },
  on = {
    used = function(self, _, event) self.disarmed = self.disarmed or event.detail == "alarm_panel" end,

    picked_up = function(self, level, event)
      if event.detail ~= "exhibit" or self.disarmed then return end
      self.disarmed = true -- It rings only once.
      level:noise("bell", event)
      warn_both_floors(level)
    end,

    alert_phase = function(_, level, event)
      if event.data.phase == "alert" then warn_both_floors(level) end
    end,
  },
}
