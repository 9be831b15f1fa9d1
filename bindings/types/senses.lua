---@meta
-- What an agent perceives.

---@class (partial) skulk.Agent
local Agent = {}

---What it has seen of another agent, or nil if it remembers nothing.
---@param other skulk.Agent
---@return skulk.Contact?
function Agent:contact(other) end

---Everyone it remembers seeing: six at most.
---@return skulk.Contact[]
function Agent:contacts() end

---The living hostile that it is most aware of, the nearest among equals, if any.
---@return skulk.Contact?
function Agent:threat() end

---How aware it is of another agent. Only hostile ones raise awareness.
---@param other? skulk.Agent Its threat, if left out.
---@return number awareness From 0 (unnoticed) to 1 (detected).
function Agent:awareness(other) end

---Whether another agent was in view at its latest look, however little it is aware of that one.
---@param other skulk.Agent
---@return boolean
function Agent:can_see(other) end

---How long ago it saw another agent. Works on allies.
---@param other skulk.Agent
---@return number? seconds 0 while in view; nil if it remembers nothing.
function Agent:last_seen(other) end

---How far it could see in a direction, at the height of its eyes, before something is in the way.
---@param angle number Degrees. 0 is +x and 90 is +y.
---@param range number Metres at which to stop, from 0 to 1000.
---@return number metres
function Agent:view_distance(angle, range) end

---Whether it would see somebody standing at a place, as it is looking now. Works on allies.
---@param place skulk.Place
---@return boolean
function Agent:in_view(place) end

---The one disturbance that it is attending to, if any.
---@return skulk.Interest?
function Agent:interest() end

---Offers it a new disturbance, which takes over unless the present one has a higher priority.
---@param kind string Any name.
---@param place skulk.Place
---@param priority integer On the scale of the priorities in sounds.lua.
---@return boolean taken Also false for a place off the map.
function Agent:add_interest(kind, place, priority) end

---Stops attending to its interest. Others who noticed the same thing go on.
function Agent:dismiss_interest() end

---Marks its interest as checked: it and all its allies stop attending to that one.
function Agent:retire_interest() end

---Whether its running skill has `senses.combat`. Works on allies.
---@return boolean
function Agent:in_combat() end

---The mood last given to `set_mood`. Works on allies.
---@return string?
function Agent:mood() end

---Scales its senses under every skill from now on.
---@param mood? string A key of its archetype's `senses.moods`, or nil for none.
function Agent:set_mood(mood) end

---The agent last given to `set_target`, unless that has been removed. Works on allies.
---@return skulk.Agent?
function Agent:target() end

---Chooses whom it is after. The choice outlasts the skill, and defines a role's "pair" scope.
---@param other? skulk.Agent Nil for nobody.
function Agent:set_target(other) end

---An entry of sounds.lua.
---@class skulk.SoundKind
---@field radius number Metres at which it has faded to nothing.
---@field volume? number Its loudness at the source. 1 if left out.
---@field priority integer Of two disturbances, an agent attends to the one with the higher.
---@field alerts_allies? boolean Otherwise only those hostile to its maker take notice.
