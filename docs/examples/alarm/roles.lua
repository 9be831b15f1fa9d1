---@type table<string, skulk.Role>
return {
  alarm_runner = {
    cap = 1,
    fitness = function(_, agent) return -agent:distance_to(skulk.points("alarm")[1]) end,
  },
}
