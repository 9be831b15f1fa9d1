---@meta
-- Level files, and the scripts that run levels.

---What a level file returns.
---@class skulk.Level
---@field format? integer The version of the format that it was written for: 1.
---@field map? string A line for each row and a character for each cell: `.` floor, `#` wall, `=` low cover, `o` window, `"` grass, `+` door, `/` open door, `_` open air.
---@field storeys? skulk.Storey[] In place of `map`: up to 16 maps of one size, from the lowest up.
---@field links? skulk.LevelLink[] Stairs, ladders and the like.
---@field auto_links? boolean|table<string, boolean> Whether vaults, drops and the like are made from the geometry: all, none, or all but those set to false. If left out, a level with `storeys` has them, and one with `map` does not.
---@field step? number Metres that a body can step up. 0.5 if left out.
---@field cell? number Metres along the side of a cell. 1 if left out.
---@field origin? number[] Where the top left corner of the map lies in the editor that made it, as `{ x, y }` in metres. If a reload changes this, agents stay on the same ground.
---@field legend? table<string, skulk.Terrain|"floor"|"wall"|"low"|"window"|"grass"|"door"|"open_door"|"air"> What other characters in the map mean.
---@field groups? table<string, skulk.Rectangle|skulk.Polygon> Areas, by name.
---@field paths? table<string, skulk.Path> Patrol routes, by name.
---@field posts? skulk.Post[] Places to stand, for selectors to consider.
---@field points? skulk.LevelPoint[] Places for scripts to find with `skulk.points`.
---@field emitters? skulk.Emitter[] Things that keep making a sound.
---@field lamps? skulk.LevelLamp[] Lights, which can be switched and broken.
---@field light? number The light where no lamp shines, from 0 (dark) to 1. A darker group overrides it. 1 if left out.
---@field items? skulk.Item[] What lies about at the start.
---@field spawns? skulk.Spawn[] Who is there at the start, or waits to be woken.
---@field script? string The name of a file in the scripts' levels/.
---@field data? any The game's own. Skulk does not read it.

---What Tiled and LDtk call one of the things that a level lists.
---@alias skulk.Entity "group"|"path"|"spawn"|"post"|"item"|"point"|"emitter"|"link"|"light_source"

---One floor of a level.
---@class skulk.Storey
---@field map string As a level's `map`.
---@field name? string What the viewer calls it.
---@field z? number The height of its floor, in metres. 0 if left out.
---@field heights? string A line for each row, with the metres by which each cell's floor is above `z`. `3*0.5` stands for three such cells.
---@field depths? string The same, with the metres that are solid under each cell's floor. If left out they are 0.25, and the lowest storey is solid all the way down.

---A way between two places that is not plain walking.
---@class skulk.LevelLink
---@field kind string A key of links.lua.
---@field from skulk.Place One end, on a floor.
---@field to skulk.Place The other. A one-way kind leads only to here.
---@field needs? skulk.Needs|boolean Locks it. With true, nobody gets through.
---@field name? string What `level:lock` and `level:unlock` know it by. Several links can share one.

---A kind of cell.
---@class skulk.Terrain
---@field blocks_movement? boolean Whether bodies are kept out.
---@field stops_shots? boolean Whether it stops shots, up to its height. Grass does not.
---@field height? number Metres up to which it blocks sight. Low cover is 1.1, and a wall is 1000.
---@field noise? number Scales how far footsteps carry from it, from 0 to 10. 1 if left out.
---@field pace? number Scales the speed of whoever walks on it, from 0.1 to 1. 1 if left out.
---@field crawl? boolean Makes it a crawlspace. A body crouches in it, or is kept out if its `crawl_speed` is 0.
---@field opens_to? string Makes this cell a shut door. The value is the map character that it becomes when it is opened.
---@field shuts_to? string Makes this cell an open door. The value is the map character that it becomes when it is shut.
---@field needs? skulk.Needs|boolean Makes this cell a locked door, which needs no other keys. With true, nobody can open it. With false it is unlocked, until `level:lock`.
---@field borrowed? boolean Whether its floor is a copy of another storey's. A strip of such cells lets bodies walk from one storey onto the next, as on a ramp.
---@field look? skulk.TerrainLook How the viewer draws it.

---How a kind of cell is drawn. What is left out is chosen so that a level's own characters differ.
---@class skulk.TerrainLook
---@field color? integer As 0xRRGGBB. It is the colour of the pattern and the edges, and the cell is filled with a dark shade of it.
---@field pattern? "auto"|"plain"|"letter"|"dots"|"stripes"|"checks"|"waves"|"planks"|"grating" With "letter", the map character itself.

---A rectangular group. Its `x` and `y` are its top left corner.
---@class skulk.Rectangle
---@field x number Metres from the left edge of the map.
---@field y number Metres down from the top edge.
---@field w number Metres along x.
---@field h number Metres along y.
---@field z? number The height of the floor that it lies on. The lowest, if left out.
---@field light? number From 0 (dark) to 1 (the default). Whoever stands in the dark is seen only from nearer.
---@field lamp? boolean Whether it lights up the darker groups that it overlaps. Otherwise the darkest wins.
---@field data? table Plain data, which scripts get from `skulk.groups`.

---A group of any shape.
---@class skulk.Polygon
---@field polygon number[][] Three corners or more, each `{ x, y }` in metres.
---@field z? number The height of the floor that it lies on. The lowest, if left out.
---@field light? number From 0 (dark) to 1 (the default). Whoever stands in the dark is seen only from nearer.
---@field lamp? boolean Whether it lights up the darker groups that it overlaps. Otherwise the darkest wins.
---@field data? table Plain data, which scripts get from `skulk.groups`.

---A patrol route as a level writes it: a list of one stop or more.
---@class skulk.Path
---@field [integer] skulk.PathStop
---@field loop? boolean Whether the last stop leads on to the first.

---A waypoint as a level writes it: `{ x, y }` in metres, and then any options.
---@class skulk.PathStop
---@field [integer] number
---@field z? number The height of its floor. The lowest, if left out.
---@field wait? number Seconds to stay. 0 if left out.
---@field facing? number Degrees to face while waiting.

---A place that means something to scripts.
---@class skulk.LevelPoint: skulk.Place
---@field name? string A name by which `skulk.points` finds it.
---@field tags? string[] More words by which `skulk.points` finds it.
---@field facing? number Degrees. 0 if left out.
---@field data? table Plain data for the scripts that find it.

---Something that keeps making a sound.
---@class skulk.Emitter: skulk.Place
---@field sound string A key of sounds.lua.
---@field every? number Seconds between one sound and the next. 0.5 if left out.

---Something lying on the floor.
---@class skulk.Item: skulk.Place
---@field kind string A key of items.lua or of weapons.lua.
---@field rounds? integer In a weapon's magazine. Full if left out.
---@field spare? integer Rounds that lie with a weapon. As in weapons.lua if left out.

---A request for an agent, from a level file, a level's script or the host.
---@class skulk.Spawn: skulk.Place
---@field archetype string The name of a file in archetypes/.
---@field name? string Must be unique. One is made up if left out.
---@field z? number The height of its feet, which picks its floor. A fixed body, or any on a level with no storeys or links, stays that high, as a camera or a lookout does.
---@field facing? number Degrees. If left out, the agent faces along its path.
---@field faction? string A key of factions.lua, in place of the archetype's.
---@field squad? string Any name. Roles with the scope "squad" are counted within it.
---@field path? string A key of the level's `paths`: its route.
---@field waypoint? integer The number of the waypoint that it walks to first. The nearest one, if left out.
---@field bot? string The name of a file in bots/ that plays it.
---@field weapon? string|false A key of weapons.lua, or false for none, in place of the archetype's.
---@field inventory? table<string, integer> How many of each item it starts with, laid over its archetype's.
---@field dormant? boolean In a level file: it stays out of the world until `level:wake`.
---@field params? skulk.Overrides Its own values for the params of skills and behaviors, and for the archetype's numbers.
---@field memory? table What `agent.memory` starts as.

---A file in the scripts' levels/: sets objectives, brings agents in, and ends the run.
---@class skulk.LevelScript
---@field params? skulk.Params What designers can tune. In overrides, the module is called "levels/NAME".
---@field data? any The game's own. Skulk does not read it.
---@field start? fun(self: skulk.Self, level: skulk.LevelHandle) Runs in the first tick, before any agent thinks.
---@field update? fun(self: skulk.Self, level: skulk.LevelHandle, dt: number) Runs `think_rate` times a second. `dt` is the seconds since it last ran.
---@field on? table<string, fun(self: skulk.Self, level: skulk.LevelHandle, event: skulk.Event)> Handlers, by kind of event. They hear every agent's events, and what agents emit.
---@field think_rate? number Updates a second, up to 60. 10 if left out.

---The running level. Only its own script can call these methods.
---@class skulk.LevelHandle
---@field memory table<any, any> Plain data for the whole world, which agents have as `agent.shared`.
local Level = {}

---Adds an agent at once.
---@param spawn skulk.Spawn
---@return skulk.Agent
function Level:spawn(spawn) end

---Brings in the level's dormant spawns that have this name or squad. Each wakes only once.
---@param name string
---@return skulk.Agent[] woken
function Level:wake(name) end

---Takes an agent out of the world, leaving no body. Its `exit` functions are told "removed".
---@param agent skulk.Agent
function Level:remove(agent) end

---The agent with this name, living or dead, if there is one.
---@param name string
---@return skulk.Agent?
function Level:agent(name) end

---Every agent, living or dead.
---@return skulk.Agent[]
function Level:agents() end

---Every agent of a playable archetype, living or dead.
---@return skulk.Agent[]
function Level:players() end

---Sends an agent an event, which arrives in the next tick.
---@param to skulk.Agent
---@param kind string The key of the handler in `on`. Skulk's own kinds are refused, and none of those will ever begin with "game_".
---@param data? any Plain data and agents, up to 64 KB. It is copied.
function Level:send(to, kind, data) end

---Sends an event to the host.
---@param kind string As for `agent:emit`.
---@param data? any Plain data and agents, up to 64 KB. It is copied.
function Level:emit(kind, data) end

---Makes a sound that has no maker, so that agents of every faction take notice.
---@param kind string A key of sounds.lua.
---@param place skulk.Place Must be on the map.
function Level:noise(kind, place) end

---Hurts an agent, as far as its `rules.harm` allows.
---@param agent skulk.Agent
---@param amount number Health to take, before the `damage` param of settings.lua scales it.
---@param from? skulk.Place Where it comes from. Where `by` stands, if left out.
---@param cause? { kind?: string, detail?: string, by?: skulk.Agent } As in `skulk.Harm`. The kind is "level" if left out.
---@return boolean hurt False if the agent is dead already, or its rule refuses.
function Level:damage(agent, amount, from, cause) end

---Changes the cell that holds a place, as when a door opens.
---@param place skulk.Place Must be on the map.
---@param symbol string A character of the map's legend.
function Level:set_cell(place, symbol) end

---Locks every door of one map character, or every link of one name. An open door stays open.
---@param which string The character of the shut door, or the link's `name`.
---@param needs? skulk.Needs|boolean If left out, what the level says it needs. If the level says nothing, nobody gets through.
function Level:lock(which, needs) end

---Lets everybody through the doors of one map character, or the links of one name.
---@param which string As for `lock`.
function Level:unlock(which) end

---Tunes a param from now on, as for one encounter.
---@param param string As in "buddy/gun.accuracy" or "senses.sight.range".
---@param value any Of the default's type, and within the param's range.
---@param agent? skulk.Agent For this agent alone. For all if left out.
function Level:set_param(param, value, agent) end

---Changes how one faction regards another. The other's view stays as it was.
---@param faction string A key of factions.lua.
---@param toward string Another.
---@param relation skulk.Relation
function Level:set_relation(faction, toward, relation) end

---Says what the player is to do, for the viewer or the game to show.
---@param text? string Up to 200 bytes. Nil clears it.
---@param goal? string|skulk.Goal What to point out, and what bots make for. A name is that of a group to reach.
function Level:set_objective(text, goal) end

---What an objective is about.
---@class skulk.Goal
---@field take? string An item of items.lua.
---@field use? string The name of a point.
---@field reach? string The name of a group.

---Whether the level has a group of this name.
---@param group string
---@return boolean
function Level:has_group(group) end

---Gives the run its outcome. Only the first call counts.
---@param outcome string Any word, such as "escaped".
function Level:finish(outcome) end

---Skips the next calls of the script's `update`, for a time. This function returns at once. An
---event that the script has a handler for ends the sleep early.
---@param seconds? number At least one tick. If left out, it sleeps until such an event.
function Level:sleep(seconds) end
