-- A hunter with few enough skills for a small panel.
---@type skulk.Archetype
return {
  extends = "hunter",
  skills = { "melee", "gun_combat", "investigate", "search", "fetch_tea", "patrol", "stand" },
}
