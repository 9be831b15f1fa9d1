-- What the words in a Tiled or LDtk level stand for. Letter case and plurals make no difference.
-- Every meaning, archetype, item and weapon already stands for itself.
---@type skulk.Import
return {
  names = {
    barrier = "wall",
    blocked = "wall",
    blocker = "wall",
    blocking = "wall",
    collide = "wall",
    collidable = "wall",
    collider = "wall",
    collision = "wall",
    impassable = "wall",
    non_walkable = "wall",
    not_walkable = "wall",
    obstacle = "wall",
    solid = "wall",
    unwalkable = "wall",

    cover = "low",
    half_wall = "low",
    low_wall = "low",
    glass = "window",
    bush = "grass",
    tall_grass = "grass",
    door_closed = "door",
    door_open = "open_door",
    empty = "floor",
    ground = "floor",
    ground_cover = "floor",
    passable = "floor",
    walkable = "floor",

    hero = "player",
    spawn_point = "player",
    start = "player",
    enemy = "hunter",
    guard = "hunter",
    sentry = "hunter",
    soldier = "hunter",
    zombie = "runner",
    companion = "buddy",

    pickup = "item",
    weapon = "item",
    first_aid = "medkit",
    health = "medkit",
    health_pack = "medkit",

    patrol = "path",
    route = "path",
    area = "group",
    exit = "group",
    region = "group",
    trigger = "group",
    zone = "group",
    darkness = "dark",
    dark_area = "dark",
    dark_zone = "dark",
    lamp_post = "lamp",
    light = "lamp",
    cover_point = "post",

    -- Common in other games, and not to be taken for walls in a layer of obstacles.
    ammo = "ignore",
    camera = "ignore",
    checkpoint = "ignore",
    coin = "ignore",
    gem = "ignore",
    note = "ignore",
  },

  -- Dropped from a name, so that "Collision Layer" and "PlayerStart" match.
  fillers = {
    layer = true,
    map = true,
    mask = true,
    object = true,
    point = true,
    position = true,
    shape = true,
    spawn = true,
    spawner = true,
    start = true,
    storey = true,
    tile = true,
  },

  -- A name with one of these means nothing, as in "no collision".
  negations = { no = true, non = true, ["not"] = true, without = true },

  -- An object of the type "enemy" is a runner if its name is "zombie".
  generic = { enemy = true },

  -- These do not say who. Any other word outranks them, and a layer with such a name does not make
  -- a player of everything in it.
  vague = { spawn_point = true, start = true },

  -- The properties that say whether a tile, object or layer stops movement, each way round.
  solid = {
    blocked = true,
    blocking = true,
    blocks_movement = true,
    collidable = true,
    collides = true,
    collision = true,
    impassable = true,
    is_solid = true,
    obstacle = true,
    solid = true,
    unwalkable = true,
    wall = true,
  },
  walkable = {
    can_walk = true,
    is_passable = true,
    is_walkable = true,
    no_collision = true,
    passable = true,
    traversable = true,
    walkable = true,
  },

  -- Likewise for sight.
  opaque = {
    blocks_light = true,
    blocks_sight = true,
    blocks_vision = true,
    is_opaque = true,
    opaque = true,
  },
  transparent = { is_transparent = true, see_through = true, transparent = true },

  -- Groups of layers with these names are storeys, as is one called "Floor 2". 0 is the ground.
  storeys = {
    basement = -1,
    cellar = -1,
    downstairs = 0,
    ground_floor = 0,
    first_floor = 1,
    upper_floor = 1,
    upstairs = 1,
    second_floor = 2,
    third_floor = 3,
  },

  -- Metres from one storey to the next, where a layer has no property `z`.
  storey_height = 3,

  -- Which way a kind of link goes from the storey that it is drawn on. Any other kind is "level".
  leads = { stairs = "up", ladder = "up", clamber = "up", drop = "down" },

  -- More than this gets a warning, since some word was probably misread.
  most_players = 4,
}
