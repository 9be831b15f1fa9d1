-- Puts who and where into words, for the "{}" in the buddy's call-outs.
local call_out = {}

-- By archetype. Any other is a STRANGER.
local WHO = {
  hunter = { "Hunter", "One of them", "Someone", "A hunter" },
  runner = { "Runner", "Infected", "A runner", "Fast one" },
  stalker = { "Stalker", "Infected", "A stalker", "Sneaky one" },
  clicker = { "Clicker", "Infected", "A clicker", "Blind one" },
  bloater = { "Bloater", "Infected", "A bloater", "Big one" },
}
local STRANGER = { "Trouble", "One of them", "Something", "Enemy" }

-- By quarter turns to the right of the way that the leader faces.
local WHERE = {
  [0] = { "ahead", "in front of you", "up ahead", "straight on" },
  { "on your right", "to the right", "off to your right", "right side" },
  { "behind you", "at your back", "back behind you", "to the rear" },
  { "on your left", "to the left", "off to your left", "left side" },
}

---@param leader skulk.Agent
---@param foe skulk.Contact
---@param count integer Of the call-outs so far. The wordings take turns by it.
---@return string
function call_out.subject(leader, foe, count)
  local quarter = math.floor(skulk.turn(leader:facing(), leader:angle_to(foe)) / 90 + 0.5) % 4
  local who, where = WHO[foe.agent.archetype] or STRANGER, WHERE[quarter]
  return who[count % #who + 1] .. " " .. where[(count + count // #who) % #where + 1]
end

return call_out
