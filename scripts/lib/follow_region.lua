-- Makes a selector of follow points, for a region behind the leader.

---@class follow.Region
---@field inner number
---@field radius number
---@field arc number
---@field best number Metres from the leader that she likes.
---@field angle number Degrees round from its heading that she likes.

---@param region follow.Region
---@return skulk.Selector
return function(region)
  ---@type skulk.Criterion[]
  local criteria = {
    { name = "beside_focus" },
    { name = "room_ahead", curve = { { 0.8, 0 }, { 1.2, 1 } } },
    { name = "stays_beside", curve = { { 0.8, 0 }, { 1.2, 1 } } },
    {
      name = "focus_distance",
      curve = { { 0, 0.2 }, { region.best, 1 }, { 2 * region.radius, 0.2 } },
    },
    {
      name = "focus_angle",
      curve = { { 0, 0.1 }, { 90, 0.4 }, { region.angle, 1 }, { 200, 0.7 } },
    },
    { name = "same_side", curve = { { 0, 0.5 }, { 1, 1 } } },
    { name = "distance", curve = { { 0, 1 }, { 3, 0.5 }, { 30, 0.3 } } },
    { name = "enemy_distance", curve = { { 1, 0.1 }, { 6, 1 } } },
    { name = "ally_distance", curve = { { 0.6, 0.1 }, { 1.5, 1 } } },
  }
  return {
    posts = "follow",
    inner = region.inner,
    radius = region.radius,
    arc = region.arc,
    candidates = 3 * (region.arc // 22),
    criteria = criteria,
  }
end
