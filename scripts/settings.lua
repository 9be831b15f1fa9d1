-- What belongs to the whole world.
---@type skulk.Settings
return {
  params = {
    damage = { default = 1, min = 0, max = 100, doc = "Scales all damage" },
  },

  -- Archetypes override themselves for each of these.
  difficulties = {
    easy = "Hunters are slow to notice, and can be outrun",
    normal = "As designed",
    hard = "Hunters notice sooner, and hit harder",
  },

  player = "player", -- the archetype that --populate adds to a level with no player
  populate = {
    clearance = 20, -- metres kept free round the player, if there is room
    waypoints = 4, -- in each patrol route
    reach = 25, -- the longest walk from a spawn to one of its waypoints
    wait = 1.5, -- seconds at each
    elbow_room = 1.4, -- waypoints with this much room round them are preferred
  },
}
