---@meta
-- What an agent does to others, and its input.

---@class (partial) skulk.Agent
local Agent = {}

---Skips the next calls of the caller's `update` and `when` tests, for a time. The caller may be a
---skill, a behavior, a state or a bot. This function returns at once. An event that the caller has
---a handler for ends the sleep early.
---@param seconds? number At least one tick. If left out, it sleeps until such an event.
function Agent:sleep(seconds) end

---Says, from a monitor's handler, that the event is no reason to choose a skill before the next
---think. The agent chooses at once all the same if any other handler, or a `wake_on`, takes the event.
function Agent:carry_on() end

---Starts a cooldown, during which the running skill cannot start again, however it ends. The
---skill's `exit` may call this.
---@param seconds number Counted from now. If the skill already has a longer cooldown, that one stays.
function Agent:cool_down(seconds) end

---Sends an event to another agent. It arrives in the next tick, with the sender as its `other`.
---@param to skulk.Agent
---@param kind string The key of the handler in `on`. Skulk's own kinds are refused, and none of those will ever begin with "game_".
---@param data? any Plain data and agents, up to 64 KB. It is copied.
---@return boolean sent False if that agent is dead or removed.
function Agent:send(to, kind, data) end

---Sends an event to the host and to the level's script. The host finds the sender in the event's
---`agent`, and the level's script finds it in `other`.
---@param kind string Any name but one of Skulk's own kinds, none of which will ever begin with "game_".
---@param data? any Plain data and agents, up to 64 KB. It is copied.
function Agent:emit(kind, data) end

---Makes a sound where the agent stands.
---@param kind string A key of sounds.lua.
---@param carry? number Scales the sound's radius, from 0 to 100. 1 if left out.
function Agent:noise(kind, carry) end

---Whether a place is within the agent's reach, with no wall, shut door or window in between. An
---agent can reach over cover that is lower than its chest. Blows, grapples, using and picking up
---all make this test. Works on allies.
---@param place skulk.Place
---@param reach number Metres from its centre, from 0 to 100.
---@param from? skulk.Place Where it would stand, with its hands free. Where it is, if left out.
---@return boolean
function Agent:can_touch(place, reach, from) end

---Deals a melee blow. The blow lands if the victim is alive and `can_touch` is true for where the
---victim stands.
---@param victim skulk.Agent
---@param damage number Health to take, before the `damage` param of settings.lua scales it.
---@param reach number Metres from centre to centre, from 0 to 100.
---@param sound? string A key of sounds.lua. The victim makes this sound if the blow lands, so that a fight counts as one disturbance however many attackers join in.
---@param kind? string The kind of harm, which the victim's `rules.harm` is told. "blow" if left out.
---@return boolean landed False too if that rule refuses it.
function Agent:strike(victim, damage, reach, sound, kind) end

---The nearest enemy that a blow would reach, whether or not the agent can see that enemy.
---@param reach number Metres from centre to centre, from 0 to 5.
---@return skulk.Foe?
function Agent:foe_within(reach) end

---Uses the nearest named point of the level that is within reach. The level's script gets a "used"
---event.
---@param reach number Metres, from 0 to 5.
---@return string? name Nil if there was none.
function Agent:use_point(reach) end

---An enemy at arm's length.
---@class skulk.Foe: skulk.Place
---@field agent skulk.Agent Who it is.
---@field bearing number Degrees from the enemy's facing to the agent that asked. 180 means that the agent is right behind the enemy.
---@field awareness number The enemy's awareness of the agent that asked, from 0 to 1.

---What a person, a bot or the host is pressing for the agent, or nil if nobody is playing it.
---@return skulk.Input?
function Agent:input() end

---Replaces the agent's input, as a bot does. If the input has changed, the agent gets an "input"
---event.
---@param input? skulk.Controls Nil gives up control of the agent.
function Agent:set_input(input) end

---The living enemies round it, as whoever plays it has them on the screen: from above, and so over
---walls and smoke. It is for bots, and is empty for an agent that nobody is playing.
---@param range number Metres, from 0 to 200.
---@return skulk.Figure[]
function Agent:on_screen(range) end

---An enemy as the viewer draws it.
---@class skulk.Figure: skulk.Pose
---@field agent skulk.Agent Who it is.
---@field velocity_x number Metres a second.
---@field velocity_y number Metres a second.
---@field awareness number Its awareness of whoever asked, from 0 to 1.
---@field hostile boolean Whether it takes whoever asked for an enemy.
---@field suspects? string What it would suspect if it saw whoever asked: the reason from its `agent:suspicion`.
---@field covered boolean Whether it is crouching behind cover that stops shots from whoever asked.
