-- What belongs to the whole world.
---@type skulk.Settings
return {
  params = {
    damage = { default = 1, min = 0, max = 100, doc = "Scales all damage" },
    vector_from_shooters = {
      default = false,
      doc = "The combat vector points at who is shooting, not where the target faces",
    },
  },

  -- Archetypes override themselves for each of these.
  difficulties = {
    easy = "Enemies are slow to notice, and slow to turn on the player",
    normal = "As designed",
    hard = "Enemies notice sooner, and hit harder",
  },

  -- The maps of what each side can see.
  exposure = {
    standing = 1.6, -- metres to the top of the head that they look for
    crouching = 1.0,
    refresh = 0.5, -- seconds between fresh looks at each part of a map
    linger = 2, -- a part that nobody has asked about for this long is dropped
  },

  -- The keys that scripts read from the `data` of a level's things, each with what its value names.
  -- A level gets a warning for a slip in such a key or name.
  level_data = {
    groups = { private = true, alert_zone = true, admits = "items" },
    points = { switch = "lamps", bark = "barks" },
    lamps = { unbreakable = true, sound = "sounds" },
  },

  player = "player", -- the archetype that --populate adds to a level with no player
  populate = {
    clearance = 20, -- metres kept free round the player, if there is room
    waypoints = 4, -- in each patrol route
    reach = 25, -- the longest walk from a spawn to one of its waypoints
    wait = 1.5, -- seconds at each
    elbow_room = 1.4, -- waypoints with this much room round them are preferred...
    spacing = 6, -- ...and so are those this far from the waypoints of other patrols
  },
}
