---@meta
-- Barks, which are the lines that agents say.

---@class (partial) skulk.Agent
local Agent = {}

---Says a line of this kind, now or when the agent's turn to speak comes. If this returns true, one
---"bark_ended" event follows. Its `detail` is the kind, and its `amount` is the share of the line
---that was said, from 0 to 1.
---@param kind string A key of barks.lua.
---@param subject? string Words to say in place of the first "{}" in the line, such as who and where.
---@return boolean taken
---@return string? reason Why not.
function Agent:bark(kind, subject) end

---Gives the agent another voice. It is used for the kinds of bark that have lines in that voice,
---and the archetype's voice is used for the rest.
---@param voice? string A key of some bark's `voices`. Nil goes back to the archetype's voice.
function Agent:set_voice(voice) end

---An entry of barks.lua. It needs `lines` or `voices`.
---@class skulk.BarkKind
---@field lines? (string|skulk.BarkLine)[] What anybody says. At most 64, of 200 bytes each.
---@field voices? table<string, (string|skulk.BarkLine)[]> By voice, lines to say instead. An empty list is silence.
---@field priority? integer A bark interrupts one of lower priority, and waits for any other. 0 if left out.
---@field patience? number Seconds that it waits for its turn before it is dropped. 0 if left out.
---@field cooldown? number Seconds from its start before anybody in earshot says this kind again. 0 if left out.
---@field line_cooldown? number Seconds before anybody, anywhere, says the same words again. With no line left, the bark is refused. 0 if left out.
---@field needed? boolean With no line left, it is said anyway, in the words that were said longest ago.
---@field subject? string What takes the place of the "{}" in a line, if the script gives nothing.
---@field earshot? number Metres within which speakers take turns. 25 if left out.
---@field pace? number Bytes of text said in a second. 20 if left out.
---@field pause? number Seconds added to each line, before the next speaker's turn. 0.6 if left out.
---@field sound? string A key of sounds.lua to make as it starts. Without one, no agent hears it.

---A line that is not always fit to say.
---@class skulk.BarkLine
---@field [1] string The words.
---@field to_ally boolean If true, it is said only with a living ally within `earshot`.
