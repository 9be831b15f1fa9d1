---@meta
-- What belongs to the whole game.

---What settings.lua returns.
---@class skulk.Settings
---@field params? skulk.Params Params of the whole world. `damage` scales every blow.
---@field difficulties table<string, string> The name of each difficulty, with a line that describes it.
---@field exposure skulk.ExposureSettings The maps of what each side can see.
---@field level_data? table<string, table<string, true|string>> By list of the level, the keys that scripts read from its things' `data`. Each is true, or says what its value names: "lamps", or a table of the scripts such as "items". A level gets a warning for a slip in either.
---@field player string The archetype that populating adds to a level with no player.
---@field populate skulk.PopulateSettings How populating scatters agents.

---How agents are scattered over a level, each with a patrol route of its own.
---@class skulk.PopulateSettings
---@field clearance number Metres kept free round the player, if there is room.
---@field waypoints integer How many each route has, from 1 to 32.
---@field reach number Metres of the longest walk from a spawn to one of its waypoints.
---@field wait number Seconds at each waypoint.
---@field elbow_room number Waypoints with this many metres clear round them are preferred.
---@field spacing? number Waypoints this many metres from those of other patrols are preferred too.

---What the exposure maps look for, and how often.
---@class skulk.ExposureSettings
---@field standing number Metres to the top of a standing head.
---@field crouching number Metres to the top of a crouching head.
---@field refresh number Seconds between fresh looks at each part of a map, from 0 to 1.
---@field linger number Seconds for which a part is kept up after the last question about it.
