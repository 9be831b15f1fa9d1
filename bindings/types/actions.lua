---@meta
-- What an agent does to others, and its input.

---@class (partial) skulk.Agent
local Agent = {}

---Puts off the next `update` (and `when` tests) of whatever calls this: a skill, a behavior, a state
---or a bot. It returns at once. An event that the caller has a handler for ends the sleep early.
---@param seconds? number One tick at least. If left out, until such an event.
function Agent:sleep(seconds) end

---Keeps the running skill from starting again for a while, however it ends. Its `exit` may call this.
---@param seconds number From now. A longer wait that it has already is left to stand.
function Agent:cool_down(seconds) end

---Sends another agent an event, whose `other` is the sender. It arrives in the next tick.
---@param to skulk.Agent
---@param kind string The key of the handler in `on`. Skulk's own kinds are refused, and none of those will ever begin with "game_".
---@param data? any Plain data and agents, up to 64 KB. It is copied.
---@return boolean sent False if that agent is dead or removed.
function Agent:send(to, kind, data) end

---Tells the host and the level's script of something. For the host the event's `agent` is this one;
---for the level's script its `other` is.
---@param kind string Any name but one of Skulk's own kinds, none of which will ever begin with "game_".
---@param data? any Plain data and agents, up to 64 KB. It is copied.
function Agent:emit(kind, data) end

---Makes a sound where it stands.
---@param kind string A key of sounds.lua.
---@param carry? number Scales the sound's radius, from 0 to 100. 1 if left out.
function Agent:noise(kind, carry) end

---Whether a place is within reach, with no wall, shut door or window between. It reaches over cover
---that is lower than its chest. Blows, grapples, using and picking up all go by this. Works on allies.
---@param place skulk.Place
---@param reach number Metres from its centre, from 0 to 100.
---@return boolean
function Agent:can_touch(place, reach) end

---Deals a blow, which lands if the victim is alive, and `can_touch` holds for where it stands.
---@param victim skulk.Agent
---@param damage number Health to take, before the `damage` param of settings.lua scales it.
---@param reach number Metres from centre to centre, from 0 to 100.
---@param sound? string Made by the victim if the blow lands, so that a fight is one disturbance however many join in.
---@param kind? string Of the harm, for the victim's `rules.harm`. "blow" if left out.
---@return boolean landed False too if that rule refuses it.
function Agent:strike(victim, damage, reach, sound, kind) end

---The nearest enemy that a blow would reach, seen or not.
---@param reach number Metres from centre to centre, from 0 to 5.
---@return skulk.Foe?
function Agent:foe_within(reach) end

---Uses the nearest of the level's named points within reach. The level's script gets "used".
---@param reach number Metres, from 0 to 5.
---@return string? name Nil if there was none.
function Agent:use_point(reach) end

---Opens or shuts the nearest door within reach. Walking into a door opens it without this.
---@param reach number Metres, up to 5.
---@return "opened"|"shut"|nil # Nil if there is none, or somebody is in the doorway.
---@return "barred"? why If its `rules.may_open` refused.
function Agent:use_door(reach) end

---An enemy at arm's length.
---@class skulk.Foe: skulk.Place
---@field agent skulk.Agent Who it is.
---@field bearing number Degrees from its facing to whoever asked: 180 is right behind it.
---@field awareness number Its awareness of whoever asked, from 0 to 1.

---What a person, a bot or the host is pressing for it, or nil if nobody is playing it.
---@return skulk.Input?
function Agent:input() end

---Replaces its input, as a bot does. A change posts an "input" event.
---@param input? skulk.Controls Nil lets go of the agent.
function Agent:set_input(input) end
