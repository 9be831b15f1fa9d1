---@type table<string, skulk.BarkKind>
return {
  small_talk = { patience = 5, lines = { "Cold one tonight.", "Is it beans again?" } },
  reply = { patience = 5, lines = { "It always is.", "Don't remind me." } },
  missed = { priority = 3, lines = { "Where have you got to?" } },
}
