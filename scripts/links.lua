-- The kinds of link: the ways from place to place that are not plain walking. A path takes a link
-- as if it were `cost` metres, plus `per_metre` for each that it is long. While a body is on one,
-- its `behavior` runs beside the skill, and sets the pace.
--
-- A kind with `generate` is also made wherever the shape of a level allows it.

---@type table<string, skulk.LinkKind>
return {
  stairs = { behavior = "links/stairs", per_metre = 1.2, walked = true, lane = 0.25 },
  ladder = {
    behavior = "links/ladder",
    cost = 3,
    per_metre = 2.5,
    capacity = 1,
    max_radius = 0.45,
    steep = true,
    hands = true,
  },
  vent = {
    behavior = "links/vent",
    cost = 4,
    per_metre = 3,
    who = { "survivors", "thieves", "stalker" },
    capacity = 1,
    crouch = true,
    hands = true,
  },
  -- Over low cover, and through windows. Nobody who is strolling does it to save a few steps.
  vault = {
    behavior = "links/vault",
    cost = 4,
    leisure_speed = 2.2,
    leisure_cost = 60,
    max_radius = 0.45,
    hop = 0.7,
    hands = true,
    generate = { lowest = -0.5, highest = 0.5, over = 1.25, across = 1.1 },
  },
  -- Off an edge, or over a railing.
  drop = {
    behavior = "links/drop",
    cost = 5,
    leisure_speed = 2.2,
    leisure_cost = 60,
    one_way = true,
    steep = true,
    hands = true,
    generate = { lowest = -3.6, highest = -0.55, over = 1.25, across = 1.1 },
  },
  -- Up onto a ledge or a crate.
  clamber = {
    behavior = "links/clamber",
    cost = 4,
    per_metre = 2,
    leisure_speed = 2.2,
    leisure_cost = 60,
    one_way = true,
    steep = true,
    hands = true,
    generate = { lowest = 0.55, highest = 1.7, across = 0.6 },
  },
}
