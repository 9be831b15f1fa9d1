---@meta skulk
-- `require "skulk"`: drives worlds from an ordinary Lua program. Scripts cannot load it.

---@class skulk.Module
---@field version string Skulk's version, as "major.minor.patch".
local module = {}

---Makes a world at its first tick. Raises an error if the level, a script or an option is wrong.
---@param level string|skulk.Level The path of a level, a save or a recording; or a level itself.
---@param options? skulk.Options
---@return skulk.World
function module.world(level, options) end

---Makes a world from a save. Of the options, only `scripts`, `plugins`, `history` and the two limits apply, and any other is an error.
---@param save string What `world:save()` gave.
---@param options? skulk.Options
---@return skulk.World
function module.restore(save, options) end

---How to make a world.
---@class skulk.Options
---@field seed? integer The same seed gives the same run. 1 if left out.
---@field scripts? string|string[] Folders of scripts to add on top of the stock ones, in order. A file at the top of a folder, such as roles.lua, is merged over the earlier ones. Any other file replaces the earlier file of the same name.
---@field plugins? string[] Extensions written in C, as the paths of shared libraries. They load after the stock bindings, in order.
---@field difficulty? string One of those in settings.lua. "normal" if left out.
---@field populate? table<string, integer> How many of each archetype to scatter over the map.
---@field bot? string The name of a file in bots/ that plays the first player.
---@field params? table<string, any> Values for params, each named as for `world:set_param`.
---@field instruction_budget? integer Lua instructions in one callback. 1,000,000 if left out; 0 for no limit.
---@field heap_limit? integer Bytes for all scripts, besides 8 KB an agent. 64 MB if left out.
---@field history? boolean|integer How many bytes of the past to keep for rewinding, or false to keep none. 256 MB if left out.

---A running simulation. Its methods refer to agents by name. A bad argument raises an error. An
---error in a script does not: read those with `errors`. An `x, y` is on the lowest floor there, and a
---place with a `z` may always be given instead.
---@class skulk.World
local World = {}

-- ---- Running ----

---Advances by ticks, of which there are 60 in a second.
---@param ticks? integer 1 if left out.
function World:step(ticks) end

---Advances by a time, rounded to the nearest tick.
---@param seconds number
function World:run(seconds) end

---How many ticks have run.
---@return integer
function World:tick() end

---The outcome that the level's script gave the run, or nil while the run goes on.
---@return string?
function World:outcome() end

---What the level's script has told the player to do, or nil if it has said nothing.
---@return string?
function World:objective() end

---The events since the previous call, oldest first. If many pile up, at least the latest 10,000 are
---kept.
---@return skulk.WorldEvent[]
function World:events() end

---Reads the script folders again, and swaps in what has changed. If that fails, the old code runs on.
---@return boolean loaded
---@return string? message Why not, with the file and line.
function World:reload() end

---Swaps in another file as the level, as a reload would, and watches that one from now on.
---@param path string
function World:set_level(path) end

---The errors that scripts have raised: one entry for each place, with a count and a traceback.
---@return string[]
function World:errors() end

---What scripts do that is allowed but unwise, such as keeping data that a save cannot hold.
---@return string[]
function World:warnings() end

---How often each kind of visible misbehavior has happened.
---@return skulk.Glitches
function World:glitches() end

---A digest of the whole state, for comparing runs.
---@return string digest 16 hexadecimal digits.
function World:hash() end

---The whole state, for `skulk.restore`.
---@return string bytes
function World:save() end

---The memory in use, after a full garbage collection.
---@return integer bytes For the whole world.
---@return integer lua_bytes For its scripts.
function World:usage() end

---Frees the world now, as garbage collection or a `<close>` variable would. Using the world
---afterwards is an error. Raises an error if part of its recording could not be written.
function World:close() end

-- ---- Time ----

---Goes back, as far as the history reaches. See `seek`.
---@param seconds number
function World:rewind(seconds) end

---Puts the world as it was after a tick, under the scripts of that time. Running on from there
---replays the recorded commands under the current scripts and params.
---@param tick integer Between the `first` and `last` of `history()`.
function World:seek(tick) end

---How far back the world can be rewound, and how the run since the last rewind compares with the
---run that it replaced.
---@return skulk.History
function World:history() end

---What the timeline shows, in order of tick.
---@return skulk.Marker[]
function World:markers() end

---Leaves a marker at this tick.
---@param text string Up to 200 bytes.
function World:note(text) end

---Writes the history so far to a file, and appends to the file from then on. It replaces only a
---recording or an empty file. It raises an error if that file is read-only or is being written.
---@param path? string Nil ends the recording, and raises if a write has failed.
function World:record(path) end

---A world's past.
---@class skulk.History
---@field first integer The earliest tick that `seek` can go to.
---@field last integer The latest tick that `seek` can go to.
---@field bytes integer The memory that it takes.
---@field departed? integer The first tick at which somebody's pose, health or skill differed from the old run's.
---@field departer? string One of the first agents to differ.
---@field cut_short boolean Whether it was opened from a recording whose last chunk was incomplete.
---@field lacking? string If the recording can be watched but not simulated, the reason why.

---A moment worth going back to.
---@class skulk.Marker
---@field tick integer When.
---@field kind "skill"|"spotted"|"shot"|"died"|"fault"|"glitch"|"reload"|"note"|"departure" What happened.
---@field agent? string To whom.
---@field detail? string The skill, the glitch, the other agent or the note.

-- ---- Changing ----

---Adds an agent.
---@param spawn skulk.Spawn
---@return string name
function World:spawn(spawn) end

---Scatters agents over the map, each with a patrol route, as settings.lua says.
---@param archetype string
---@param count integer
function World:populate(archetype, count) end

---Takes an agent out of the world, leaving no body.
---@param agent string
function World:remove(agent) end

---Puts an agent somewhere else at once. A place may stand for `x, y`, and its `z` then picks the
---floor. An agent that is mounted above its floor, as a camera is, stays as far above the new one.
---@param agent string
---@param x number Metres.
---@param y number Metres.
---@param facing? number Degrees. Unchanged if left out.
---@overload fun(self: skulk.World, agent: string, to: skulk.Place, facing?: number)
function World:teleport(agent, x, y, facing) end

---Replaces what is being pressed for an agent. It stays pressed until the next call.
---@param agent string
---@param input? skulk.Controls Nil gives up control of the agent.
function World:input(agent, input) end

---Has a bot play an agent.
---@param agent string
---@param bot? string The name of a file in bots/. Nil stops the present one.
function World:set_bot(agent, bot) end

---Makes a sound. If it has no maker, agents of every faction take notice. A place may stand for
---`x, y`.
---@param kind string A key of sounds.lua.
---@param x number Metres.
---@param y number Metres.
---@param maker? string An agent's name.
---@overload fun(self: skulk.World, kind: string, at: skulk.Place, maker?: string)
function World:noise(kind, x, y, maker) end

---Hurts an agent, as far as its `rules.harm` allows.
---@param agent string
---@param amount number Health to take, before the `damage` param of settings.lua scales it.
---@param by? string The agent that dealt the blow.
---@param kind? string The kind of harm, which that rule is told. "game" if left out.
function World:damage(agent, amount, by, kind) end

---Sends scripts an event, which arrives in the next tick.
---@param agent string? Nil for the level's script alone.
---@param kind string The key of the handler in `on`.
---@param data? any Plain data.
function World:send(agent, kind, data) end

---Changes one cell of the map.
---@param column integer Cells from the left, counting from 0.
---@param row integer Cells from the top, counting from 0.
---@param symbol string A character of the map's legend.
---@param storey? integer Counting from 0, the lowest, which is the default.
function World:set_cell(column, row, symbol, storey) end

---Switches, breaks or mends a lamp or a whole circuit.
---@param name string The name of a lamp or of a circuit.
---@param on? boolean Left as it is, if nil.
---@param broken? boolean Left as it is, if nil.
function World:set_lamp(name, on, broken) end

---Tunes a param while the world runs.
---@param param string As in "patrol.speed" or "senses.sight.range". "hunter:patrol.speed" is for one archetype.
---@param value any Of the default's type, and within the param's range.
---@param agent? string For this agent alone. For all if left out.
function World:set_param(param, value, agent) end

---Starts one of an agent's skills, whatever its `can_run` says. Nothing then interrupts it.
---@param agent string
---@param skill string
function World:force(agent, skill) end

---Runs Lua among the scripts, where it sees `agent`, the running skill's `self`, and `level`.
---@param code string An expression, or statements.
---@param agent? string
---@return string answer Its results written as Lua, or its error.
function World:console(code, agent) end

-- ---- Looking ----

---A snapshot of one agent, or nil if there is none of that name.
---@param agent string
---@return skulk.Inspection?
function World:inspect(agent) end

---A snapshot of every agent, living or dead.
---@return skulk.Inspection[]
function World:agents() end

---Collects one agent's `reasons` for `inspect`, from its next think on. They say why each of its
---other skills is not running.
---@param agent? string Nil stops collecting.
function World:watch(agent) end

---Whether a standing eye at one point sees a standing eye at another, at any range. A coordinate
---that is NaN, or beyond a million metres, raises an error. A place may stand for either pair.
---@param from_x number Metres.
---@param from_y number Metres.
---@param to_x number Metres.
---@param to_y number Metres.
---@return boolean
---@overload fun(self: skulk.World, from: skulk.Place, to: skulk.Place): boolean
function World:can_see(from_x, from_y, to_x, to_y) end

---How well lit a point is, flashlights aside.
---@param x number Metres.
---@param y number Metres.
---@return number light From 0 (dark) to 1.
---@overload fun(self: skulk.World, at: skulk.Place): number
function World:light(x, y) end

---The way from one point to another. A coordinate that is NaN, or beyond a million metres, raises
---an error. A place may stand for either pair of coordinates.
---@param from_x number Metres.
---@param from_y number Metres.
---@param to_x number Metres.
---@param to_y number Metres.
---@param options? skulk.PathOptions
---@return skulk.Corner[]? points Nil if there is no way.
---@return number|string length Metres, in three dimensions; or why there is no way.
---@return skulk.Place? nearest If there is no way, the nearest place that can be reached.
---@overload fun(self: skulk.World, from: skulk.Place, to: skulk.Place, options?: skulk.PathOptions): skulk.Corner[]?, number|string, skulk.Place?
function World:find_path(from_x, from_y, to_x, to_y, options) end

---What kind of path to find.
---@class skulk.PathOptions
---@field smooth? boolean False gives the shortest path as the centre of every cell on it. True if left out.
---@field radius? number Metres, of the body that must fit. 0, the default, fits any gap of one cell.

---An agent at one moment.
---@class skulk.Inspection: skulk.Pose
---@field z number The height of its feet, in metres.
---@field link? string The kind of link that it is crossing.
---@field name string Unique in the world.
---@field archetype string The name of its file in archetypes/.
---@field faction string A key of factions.lua.
---@field skill? string The skill that is running.
---@field state? string That skill's present state.
---@field gaze number The direction in which its head points, in degrees.
---@field speed number Metres a second.
---@field health number The health that it has left.
---@field awareness number Its awareness of the enemy that it is most aware of, from 0 to 1.
---@field alive boolean False if it is dead or unconscious.
---@field unconscious boolean Whether it has been knocked out.
---@field hidden boolean Whether it is in a hiding place.
---@field burden? string The body that it carries.
---@field crouching boolean Whether it is crouching.
---@field target? string The agent that it is after.
---@field roles string[] The roles that it holds, in the order that it asked for them.
---@field post? skulk.Post The post that it holds.
---@field interest? { x: number, y: number, z: number?, kind: string } The disturbance that it is attending to.
---@field weapon? skulk.Weapon What it holds.
---@field light number How well lit its body is, from 0 to 1.
---@field flashlight boolean Whether its flashlight is on.
---@field in_hand? string The item that it has in hand.
---@field items table<string, integer> How many of each it carries.
---@field locks { kind: string, name?: string, needs: string, barred: boolean, reason?: string }[] Each lock of the level, and whether it bars this agent. The kind is "door" or a kind of link. Only a watched agent has reasons.
---@field afflictions table<string, number> The seconds that are left of each affliction.
---@field held_by? string The agent that has hold of it.
---@field making_way? string How it is keeping out of the player's way, if it is.
---@field hazard? string How it is keeping out of a fire or the like, if it is.
---@field memory table A copy of `agent.memory`, with agents as their names.
---@field self? table A copy of the running skill's `self`.
---@field timers table<string, { since: number, left: number }> Its scripts' timers, by name.
---@field reasons table<string, string> Why each other skill is not running. Empty unless it is watched.

---An event as the host gets it.
---@class skulk.WorldEvent: skulk.Place
---@field kind skulk.EventKind|skulk.HostEventKind What happened; or whatever a script has emitted.
---@field tick integer When.
---@field detail? string Which sound, item, role, skill, archetype, outcome or glitch. Never what a script attached.
---@field agent? string Whom it happened to.
---@field other? string Who was seen, or dealt the blow.
---@field amount number Damage or priority. Otherwise 0.
---@field data? any What a script attached or printed, a bark's words, or the console's answer.

---The kinds of event that the host gets and scripts do not.
---@alias skulk.HostEventKind
---| "spawned" # It has joined the world. `detail` is its archetype.
---| "skill" # It has begun the skill in `detail`.
---| "shot" # It has fired the weapon in `detail`. `other` is whom that met, and the place is where it ended.
---| "damage_proposed" # A blow from `other` would take `amount` from a body that the game moves, and so is the game's to deal. `detail` is the kind of harm.
---| "hit" # It has lost `amount` of health to `other`. `detail` is the kind of harm.
---| "bark" # It has begun the bark in `detail`. `data` is the words, and `amount` the seconds that they take.
---| "threw" # It has thrown the item in `detail` at the place.
---| "finished" # The run has ended with the outcome in `detail`.
---| "glitch" # It has misbehaved as `detail` says.
---| "fault" # A script has raised an error in the skill in `detail`.
---| "print" # A script has printed `data`.
---| "console" # A line for the console has been answered with `data`.

---Counts of what a player would see as a bug.
---@class skulk.Glitches
---@field stuck integer An agent with somewhere to go got no nearer.
---@field in_wall integer A body was inside a wall.
---@field overlap integer Two bodies stayed inside each other.
---@field flip_flop integer An agent kept switching skills.
---@field friendly_fire integer An agent fired with an ally in the way.
---@field bad_cover integer An agent sat in cover that did not protect it from an enemy it knew of.
---@field oblivious integer An agent was calm soon after an attack on it.
---@field stand_off integer An armed agent had an enemy in view and in range, and neither attacked nor moved.
---@field unanswered integer An agent, or its whole side, did nothing about one attack after another.
---@field no_progress integer An agent stood idle with work to do, walked at a wall, or kept trying to go where it could not.
---@field self_harm integer An agent walked into a hazard that it could see, or hurt somebody who is no enemy.
---@field pile_up integer Armed agents came one by one to be killed in the same spot.

return module
