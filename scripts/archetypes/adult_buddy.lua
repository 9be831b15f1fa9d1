-- A grown companion: the buddy, with a looser region to follow in.
---@type skulk.Archetype
return {
  extends = "buddy",
  body = { radius = 0.3, eye = 1.6, chest = 1.3, crouched_eye = 1, crouched_chest = 0.7 },
  params = {
    ["buddy/keep_up"] = {
      selector = "buddy/follow_loosely",
      close_selector = "buddy/follow",
      gap = 2.2,
    },
    ["buddy/follow"] = { slack = 2, near = 3, farthest = 5.5 },
    ["buddy/shelter"] = { slack = 3.5, tether = 6 },
    ["buddy/gun"] = { near = 6, tether = 8 },
  },
}
