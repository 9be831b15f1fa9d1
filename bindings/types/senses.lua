---@meta
-- What an agent perceives.

---@class (partial) skulk.Agent
local Agent = {}

---What the agent has seen of another agent, or nil if it remembers nothing.
---@param other skulk.Agent
---@return skulk.Contact?
function Agent:contact(other) end

---Everybody whom the agent remembers seeing.
---@return skulk.Contact[]
function Agent:contacts() end

---The living enemy that the agent is most aware of, if any. If several are equal, it is the
---nearest.
---@return skulk.Contact?
function Agent:threat() end

---How aware the agent is of another agent. Only enemies and suspects raise awareness.
---@param other? skulk.Agent Its threat, if left out.
---@return number awareness From 0 (unnoticed) to 1 (detected).
function Agent:awareness(other) end

---Whether another agent was in this agent's view at its latest look, however low its awareness of
---that agent is.
---@param other skulk.Agent
---@return boolean
function Agent:can_see(other) end

---How long ago the agent saw another agent. Works on allies.
---@param other skulk.Agent
---@return number? seconds 0 while in view; nil if it remembers nothing.
function Agent:last_seen(other) end

---How far the agent could see in a direction, at the height of its eyes, before something is in the
---way.
---@param angle number Degrees. 0 is +x and 90 is +y.
---@param range number Metres at which to stop, from 0 to 1000.
---@return number metres
function Agent:view_distance(angle, range) end

---Whether the agent would see somebody standing at a place, given where it is looking now.
---Works on allies.
---@param place skulk.Place
---@return boolean
function Agent:in_view(place) end

---The one disturbance that has the agent's attention, if any.
---@return skulk.Interest?
function Agent:interest() end

---Offers the agent a new disturbance. It becomes the agent's interest, unless the present interest
---has a higher priority.
---@param kind string Any name.
---@param place skulk.Place
---@param priority integer On the scale of the priorities in sounds.lua.
---@return boolean taken Also false for a place off the map.
function Agent:add_interest(kind, place, priority) end

---Makes the agent drop its interest. Others who noticed the same thing keep theirs.
function Agent:dismiss_interest() end

---Marks the agent's interest as checked, so that the agent and all its allies drop it.
function Agent:retire_interest() end

---Whether the agent's running skill has `senses.combat`. Works on allies.
---@return boolean
function Agent:in_combat() end

---The mood last given to `set_mood`. Works on allies.
---@return string?
function Agent:mood() end

---Sets the agent's mood, which scales its senses. The mood outlasts the skill.
---@param mood? string A key of its archetype's `senses.moods`, or nil for none.
function Agent:set_mood(mood) end

---Adds a mood on top of the agent's own, or takes it off again. The factors of all its moods multiply.
---@param mood string A key of its archetype's `senses.moods`.
---@param on? boolean True if left out.
function Agent:add_mood(mood, on) end

---Whether the agent has a mood, from `set_mood` or from `add_mood`. Works on allies.
---@param mood string
---@return boolean
function Agent:has_mood(mood) end

---What the `notice` functions of the agent's monitors make of somebody now.
---@param other skulk.Agent
---@return number factor On the speed at which its awareness fills. With 0 it pays no attention.
---@return string? reason
function Agent:suspicion(other) end

---The agent last given to `set_target`, unless that has been removed. Works on allies.
---@return skulk.Agent?
function Agent:target() end

---Chooses the agent's target. The choice outlasts the skill. Roles with the scope "target" or
---"pair" go by it.
---@param other? skulk.Agent Nil for nobody.
function Agent:set_target(other) end

---An entry of sounds.lua.
---@class skulk.SoundKind
---@field radius number Metres at which it has faded to nothing.
---@field volume? number Its loudness at the source. 1 if left out.
---@field priority integer Of two disturbances, an agent attends to the one with the higher priority.
---@field alerts_allies? boolean If true, everybody takes notice, the maker's allies and neutrals too. Otherwise only its enemies do.
