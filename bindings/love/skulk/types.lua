---@meta
-- The tables that the binding takes and gives. Those that are copies of C's structs have the same
-- members, and the headers say more of each. Units are metres, seconds and degrees.

---@class skulk.love.Options
---@field seed? integer The same seed gives the same run. 1 if left out.
---@field difficulty? string One of those in settings.lua. "normal" if left out.
---@field scripts? string|string[] Folders of the game's scripts, laid over the stock ones in order.
---@field stock? string The folder of the stock scripts, if they are not in skulk/scripts.
---@field disk? boolean Whether paths are the system's, and not love.filesystem's. They always are outside LÖVE.
---@field log? fun(message: string, severity: skulk.love.Severity) Told of each fault and warning, and of what scripts print. By default these are printed.
---@field answers? table<string, skulk.love.Answer> The game's answers to questions, by their names.
---@field history_limit? integer Bytes of the past to keep for `seek`. None if left out.
---@field instruction_budget? integer Lua instructions in one callback; 0 for no limit.
---@field heap_limit? integer Bytes for all scripts, besides...
---@field heap_limit_per_agent? integer

---@alias skulk.love.Data nil|boolean|number|string|skulk.love.Agent|table

---It may read the world, but not change it. If it raises an error, the answer is nil, and the error
---is raised again when the call that asked has finished.
---@alias skulk.love.Answer fun(about: any, world: skulk.love.World): skulk.love.Data

---@alias skulk.love.Severity "printed"|"warning"|"error"
---@alias skulk.love.Layer "things"|"sight"|"sound"|"paths"|"routes"|"tactics"|"posts"|"search"|"exposure"|"target_view"|"speech"|"all"

---@class skulk.love.Place
---@field x number
---@field y number
---@field z? number The height of the feet. The lowest floor there if left out.

---Any other key of a level's spawn may be given too.
---@class skulk.love.Spawn: skulk.love.Place
---@field archetype string
---@field name? string
---@field path? string A patrol route of the level.
---@field facing? number
---@field [string] skulk.love.Data

---@class skulk.love.Input
---@field move_x? number
---@field move_y? number
---@field aiming? boolean
---@field aim_x? number
---@field aim_y? number
---@field aim_z? number
---@field buttons? string[] Those that are down, by their names in inputs.lua.

---@class skulk.love.Pose
---@field x number
---@field y number
---@field z? number 0 if left out.
---@field facing? number If left out, Skulk turns the body.
---@field gaze? number If left out, Skulk turns the head.
---@field velocity_x? number
---@field velocity_y? number
---@field crouching? boolean

---A box, widened all round by `radius`.
---@class skulk.love.Obstacle
---@field x number
---@field y number
---@field z? number
---@field radius? number
---@field length? number Along its facing.
---@field width? number
---@field facing? number
---@field velocity_x? number
---@field velocity_y? number

---@class skulk.love.AgentState
---@field name string
---@field archetype string
---@field faction string
---@field skill? string
---@field state? string
---@field x number
---@field y number
---@field z number
---@field facing number
---@field gaze number
---@field radius number
---@field velocity_x number
---@field velocity_y number
---@field health number
---@field max_health number
---@field awareness number From 0 to 1, of the contact that it is most aware of.
---@field target? skulk.love.Agent
---@field alive boolean
---@field unconscious boolean Whether it is not alive, but can be revived.
---@field hidden boolean Whether it is in a hiding place, and should not be drawn.
---@field burden? skulk.love.Agent The body that it carries.
---@field crouching boolean
---@field playable boolean
---@field hosted boolean Whether the game moves it.

---@class skulk.love.Intent
---@field velocity_x number
---@field velocity_y number
---@field facing number
---@field gaze number
---@field crouching boolean
---@field aiming boolean
---@field next skulk.love.Place Where Skulk would move its feet in the next tick.
---@field link? string The kind of link that it is crossing.
---@field link_from skulk.love.Place
---@field link_to skulk.love.Place
---@field link_progress number

---@class skulk.love.Ray
---@field looker skulk.love.Agent
---@field target skulk.love.Agent
---@field from skulk.love.Place Without a z.
---@field to skulk.love.Place Without a z.
---@field from_height number
---@field to_height number

---@class skulk.love.Event
---@field tick integer
---@field kind string
---@field detail? string Which weapon, skill or bark.
---@field agent? skulk.love.Agent
---@field other? skulk.love.Agent
---@field x number
---@field y number
---@field z number
---@field amount number
---@field text? string A bark's words, or an animation's name.
---@field data any What a script attached.

---@class skulk.love.Report
---@field message string
---@field traceback string
---@field count integer How often it has happened.
---@field severity skulk.love.Severity

---@class skulk.love.Shape
---@field kind "line"|"outline"|"fan"|"patch"|"box"|"ring"|"marker"
---@field style string What it means, such as "sight" for SKULK_STYLE_SIGHT.
---@field owner? skulk.love.Agent
---@field count integer Of points.
---@field points number[] x, y, x, y and so on, as love.graphics takes them.
---@field heights number[] The z of each point.
---@field radius number
---@field amount number
---@field label? string
---@field figure? number
---@field color number[] Red, green and blue, from 0 to 1.

---@class skulk.love.SkillStatus
---@field skill string
---@field reason string Why it is not running.
---@field running boolean
---@field outdated boolean

---@class skulk.love.Row
---@field key string
---@field text? string Nil in a heading.
---@field share number From 0 to 1, for a meter; negative for none.
---@field depth integer How far to indent it.
---@field failed boolean Whether it tells why something is not so.

---@class skulk.love.Contact
---@field observer skulk.love.Agent
---@field target skulk.love.Agent
---@field awareness number From 0 to 1.
---@field place skulk.love.Place Where the target was last seen...
---@field tick integer ...and when.
---@field visible boolean
---@field detected boolean
---@field spotted boolean

---@class skulk.love.Machine
---@field name string
---@field states skulk.love.MachineState[]
---@field current? integer The index in `states` of the one that it is in.

---@class skulk.love.MachineState
---@field name string
---@field behavior? string
---@field next integer[] The indexes of the states that it may lead to.

---@class skulk.love.ParamGroup
---@field name string
---@field kind "skill"|"monitor"|"archetype"|"level_script"|"settings"

---@class skulk.love.Param
---@field name string
---@field doc string
---@field text? string
---@field value number
---@field default_value number
---@field min number
---@field max number
---@field kind "other"|"number"|"bool"|"text"
---@field whole boolean

---@class skulk.love.Equipment
---@field weapon? string
---@field in_hand? string
---@field range number
---@field reloading number The share of a reload that is still to do.
---@field light number On its body, from 0 to 1.
---@field rounds integer
---@field magazine integer
---@field spare integer
---@field aiming boolean
---@field flashlight boolean
---@field light_varies boolean

---@class skulk.love.Item
---@field kind string
---@field count integer

---@class skulk.love.Tactics
---@field role? string
---@field making_way? string
---@field hazard? string
---@field post skulk.love.Place If it is `posted`.
---@field posted boolean
---@field fighting boolean

---@class skulk.love.Path
---@field points { x: number, y: number, z: number, link: string? }[]
---@field count integer Of points; 0 if there is no path.
---@field length number
---@field reason? string Why there is none.
---@field nearest skulk.love.Place

---@class skulk.love.ScriptCost
---@field script string
---@field seconds number
---@field calls integer
