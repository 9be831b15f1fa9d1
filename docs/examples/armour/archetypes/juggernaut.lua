-- A hunter in a suit of plate, which is open only at the back. He is slow to turn round.
local BACK = 120 -- degrees from his facing at which the plate ends

---@type skulk.Archetype
return {
  extends = "hunter",
  weapon = false,
  look = {
    color = 0xaab4c4,
    outline = { { 1.3, 0 }, { 0.9, 1.1 }, { -0.6, 1.1 }, { 0, 0 }, { -0.6, -1.1 }, { 0.9, -1.1 } },
  },
  body = { radius = 0.45, acceleration = 4, turn_rate = 60 },
  steering = { weight = 10, aside_speed = 0 },
  skills = { "stunned", "melee", "investigate", "search", "patrol", "stand" },
  params = { melee = { speed = 1.6 } },

  rules = {
    -- Every harm comes here first. One with no direction, such as burning, has no bearing.
    harm = function(agent, harm)
      local from_behind = harm.bearing and harm.bearing >= BACK
      -- With 0 he still feels it, and comes for whoever did it. With false he would not notice.
      return from_behind and harm.amount or 0
    end,
  },
}
