-- A hunter with a rifle and a long, narrow gaze, who keeps to the high ground and leaves the
-- legwork to the others.

---@type skulk.Archetype
return {
  extends = "hunter",
  weapon = "rifle",
  senses = {
    sight = {
      angle = { { 0.9, 360 }, { 1.4, 190 }, { 4, 130 }, { 9, 75 }, { 20, 40 }, { 32, 14 } },
      notice_time = { { 2, 1.1 }, { 30, 2.6 } },
    },
  },
  links = { drop = false, vault = false },
  skills = {
    "on_fire",
    "stunned",
    "struggle",
    "control",
    "scripted",
    "panic",
    "break_out",
    "hide",
    "shift",
    "fetch_weapon",
    "melee",
    "call_for_help",
    "overwatch",
    "gun_combat",
    "stand_ready",
    "investigate",
    "search",
    "watch",
    "patrol",
    "stand",
  },
}
