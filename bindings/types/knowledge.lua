---@meta
-- What an agent has seen or been told.

---@class (partial) skulk.Agent
local Agent = {}

---Where it believes an enemy was, from the newest that it has seen, heard or been told.
---@param enemy? skulk.Agent If left out, its target; with no living target that it knows of, the enemy with the newest news.
---@return skulk.Belief?
function Agent:belief(enemy) end

---The gist of `belief()`, or nil if there is none. It makes no table, so it suits a test that is
---asked at every think.
---@return number? metres
---@return number age
---@return boolean visible
function Agent:belief_distance() end

---Of the living enemies that it knows of, the one that it believes is nearest.
---@param staleness? number Metres that each second of a belief's age counts as.
---@param loyalty? number Metres nearer that its target counts as.
---@return skulk.Agent?
function Agent:nearest_enemy(staleness, loyalty) end

---What it believes about each living enemy that it knows of.
---@return skulk.Belief[]
function Agent:beliefs() end

---Concludes that an enemy is at a place now, as from a shot or a wound, and tells its allies.
---@param enemy skulk.Agent
---@param place skulk.Place It may have a `velocity_x` and a `velocity_y` too.
function Agent:believe(enemy, place) end

---Knows a fact of the script's own, which spreads as sightings do. Each who learns it gets a "told"
---event. It replaces any older fact with the same key about the same agent.
---@param key string Any name.
---@param place? skulk.Place Where it stands, if left out.
---@param more? { agent?: skulk.Agent, detail?: string, amount?: number } Whom it is about, a word and a number.
function Agent:share(key, place, more) end

---The newest fact that it knows with this key, if any.
---@param key string
---@param about? skulk.Agent For a fact that was shared about somebody.
---@return skulk.Fact?
function Agent:fact(key, about) end

---Takes no more notice of a belief or a fact, until there is newer news of it.
---@param what skulk.Agent|string An enemy, or a fact's key.
---@param about? skulk.Agent For a fact that was shared about somebody.
function Agent:forget(what, about) end

---The living allies within a distance, through any walls.
---@param range number Metres.
---@return skulk.Agent[]
function Agent:allies(range) end

---A place and a time at which an enemy was.
---@class skulk.Belief: skulk.Place
---@field agent skulk.Agent The enemy.
---@field source skulk.Agent Who saw or heard it.
---@field age number Seconds since then.
---@field velocity_x number Metres a second, as seen or as given to `believe`; otherwise 0.
---@field velocity_y number Metres a second, as seen or as given to `believe`; otherwise 0.
---@field covered? true If it was seen crouching behind cover that stops shots from where this agent is.
---@field visible boolean Whether this agent has it spotted with its own eyes now.

---What a script has shared.
---@class skulk.Fact: skulk.Place
---@field agent? skulk.Agent Whom it is about.
---@field source skulk.Agent Who shared it.
---@field age number Seconds since then.
---@field detail? string As it was shared.
---@field amount number As it was shared, or 0.

---An archetype's `knowledge`.
---@class skulk.KnowledgeRules
---@field near? number Metres within which it tells allies its own news at once.
---@field group_every? number Seconds between telling all it knows to the allies in the same group. 0 for never.
---@field span? number Seconds after which news is forgotten.
