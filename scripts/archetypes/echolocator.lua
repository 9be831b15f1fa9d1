-- A clicker that gets a picture of its surroundings from each click. No stock level has one:
-- players cannot tell how a blind thing saw them.
---@type skulk.Archetype
return {
  extends = "clicker",
  monitors = { "instinct", "echolocate" },
  senses = {
    sight = { range = 6, angle = 200, notice_time = 0, reaction = 0.1, dark = 1, beam_range = 0 },
    moods = { between_clicks = { sight = 0 } },
  },
}
