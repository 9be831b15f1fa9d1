---@type table<string, skulk.ItemKind>
return {
  brick = { most = 3, range = 16, speed = 14, arc = 2.5, sound = "brick" },
}
