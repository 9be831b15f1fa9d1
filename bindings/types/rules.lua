---@meta
-- What belongs to the whole game: settings, sounds, items, roles and selectors.

---What settings.lua returns.
---@class skulk.Settings
---@field params? skulk.Params Params of the whole world. `damage` scales every blow.
---@field difficulties table<string, string> The name of each difficulty, with a line that describes it.
---@field player string The archetype that populating adds to a level with no player.
---@field populate skulk.PopulateSettings How populating scatters agents.

---How agents are scattered over a level, each with a patrol route of its own.
---@class skulk.PopulateSettings
---@field clearance number Metres kept free round the player, if there is room.
---@field waypoints integer How many each route has, from 1 to 32.
---@field reach number Metres of the longest walk from a spawn to one of its waypoints.
---@field wait number Seconds at each waypoint.
---@field elbow_room number Waypoints with this many metres clear round them are preferred.

---An entry of sounds.lua.
---@class skulk.SoundKind
---@field radius number Metres at which it has faded to nothing.
---@field volume? number Its loudness at the source. 1 if left out.
---@field priority integer Of two disturbances, an agent attends to the one with the higher.
---@field alerts_allies? boolean Otherwise only those hostile to its maker take notice.

---An entry of items.lua.
---@class skulk.ItemKind
---@field most integer How many one agent can carry.
---@field range number Metres that it can be thrown.
---@field speed number Metres a second in flight.
---@field arc number Metres above the floor at which it flies, and so what it clears.
---@field sound? string The key of sounds.lua that it makes on landing.
---@field breaks? boolean Whether it is gone once it lands. Otherwise it can be picked up again.

---An entry of roles.lua: a job that only so many agents do at once.
---@class skulk.Role
---@field cap integer How many in one scope can hold it.
---@field scope? skulk.Scope Who competes with whom. "squad" if left out.
---@field ballot? number Seconds for which requests are gathered before the fittest are chosen. 0.2 if left out.
---@field fitness? fun(self: skulk.Self, agent: skulk.Agent): number|boolean|nil The highest wins, and false or nil is unfit. It may change nothing.

---@alias skulk.Scope
---| "squad" # Those of one faction with the same `squad` in their spawns, or with none.
---| "group" # Those of one faction who stand in the same group of the level.
---| "disturbance" # Those of one faction who have the same interest.
---| "pair" # Two agents that have each other as their targets.

---A file in selectors/: ranks places to stand by the product of their scores, so 0 is a veto.
---@class skulk.Selector
---@field radius number Metres round the focus in which to look, up to 100.
---@field candidates? integer How many places to score, up to 64. 20 if left out.
---@field criteria skulk.Criterion[] 16 at most. The stock ones are tested first.
---@field params? skulk.Params For `score` functions. Overrides call the module "selectors/NAME".
---@field data? any The game's own. Skulk does not read it.

---One score for a post, from 0 to 1.
---@class skulk.Criterion
---@field name skulk.CriterionName A stock criterion, or a label for `score`.
---@field score? fun(self: skulk.Self, agent: skulk.Agent, post: skulk.Post): number|boolean|nil Its own measure. True is 1, and false or nil is 0. It may change nothing.
---@field curve? skulk.Curve Turns the measure into a score. Required for a stock measure in metres.

---@alias skulk.CriterionName
---| "distance" # Metres from the agent, in a straight line.
---| "focus_distance" # Metres from the focus, in a straight line.
---| "walk_distance" # Metres from the agent, on foot.
---| "reachable" # The agent has a path to it.
---| "in_my_group" # It is in the group where the agent stands, if there is one.
---| "free" # Nobody else holds a post too close to it.
---| "sees_focus" # From it, the agent would see somebody crouching at the focus.
---| string
