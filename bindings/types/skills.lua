---@meta
-- Skills, behaviors, their states, and bots.

---The `self` of a skill, behavior, bot or level script, which its states share. It starts empty
---each time that the script starts. Keep only plain data and agents in it, so that it can be saved.
---@class skulk.Self
---@field params table<string, any> The module's params as tuned for this agent. Read-only.
---@field args table<string, any> In a behavior, the `args` of the state that runs the behavior.
---@field [any] any

---A value that designers can tune. Overrides must have the type of the default.
---@class skulk.Param
---@field default any The value unless an archetype, a spawn or the host overrides it.
---@field min? number The least that a number may be.
---@field max? number The most that a number may be.
---@field doc? string What it means, with its unit.

---Params by name. Each is either a table with a `default`, or just its default value.
---@alias skulk.Params table<string, skulk.Param|number|string|boolean|table>

---Values for params, by module and then by name: `{ patrol = { speed = 5 } }`. The numbers of an
---archetype are nested as they are there: `{ senses = { sight = { range = 9 } } }`.
---@alias skulk.Overrides table<string, table<string, any>|number>

---A number of seconds, or the name of a param of the same file that holds the number.
---@alias skulk.Seconds number|string

---What a callback returns to say where to go next.
---@alias skulk.Word
---| "success" # A state goes to its `success`. A skill or behavior ends well.
---| "failure" # A state goes to its `failure`. A skill or behavior ends badly.
---| "done" # The whole skill or behavior ends well.
---| "failed" # The whole skill or behavior ends badly.
---| string # The name of a state.

---Why a skill, behavior or state is ending. Its `exit` is given this.
---@alias skulk.Why
---| "done" # It ended well.
---| "failed" # It ended badly.
---| "timeout" # The state ran out of time.
---| "interrupted" # A higher skill, a `when` test, a handler or something it runs in took over.
---| "stopped" # `keep_running` said no, the role was lost, or the bot was replaced.
---| "fault" # A script raised an error.
---| "reloaded" # A reload took away what was running.
---| "died" # The agent was killed.
---| "knocked_out" # The agent was knocked out.
---| "removed" # The agent was taken out of the world.

---@alias skulk.Callback fun(self: skulk.Self, agent: skulk.Agent): any, any

---@alias skulk.Handler fun(self: skulk.Self, agent: skulk.Agent, event: skulk.Event): skulk.Word?

---The callbacks that skills, behaviors and states all have. A skill's callbacks run before those of
---its state, and a state's before those of its behavior.
---@class skulk.Node
---@field enter? fun(self: skulk.Self, agent: skulk.Agent): skulk.Word? Runs as it starts.
---@field update? fun(self: skulk.Self, agent: skulk.Agent, dt: number): skulk.Word? Runs at each think. `dt` is the seconds since it last ran.
---@field exit? fun(self: skulk.Self, agent: skulk.Agent, why: skulk.Why) Runs once as it ends, however it ends.
---@field on? table<string, skulk.Handler|skulk.Word> For each kind of event, a function to call or the name of a state to go to.
---@field interruptible? boolean With false, skills of higher priority must wait until this ends. True if left out.
---@field still? boolean It is meant to stand and do nothing, so that is no "stand_off" or "no_progress" glitch.

---What skills and behaviors have in common.
---@class skulk.Machine: skulk.Node
---@field params? skulk.Params What designers can tune. Read it as `self.params`.
---@field data? any The game's own. Skulk does not read it.
---@field start? string The first state. Required if there are states.
---@field states? table<string, skulk.State> By name. One runs at a time.

---A file in skills/: something that an agent decides to do. The agent runs the first skill in its
---archetype's list that can run. When a skill ends, the agent gives up its role, its post, and its
---orders to move and turn.
---@class skulk.Skill: skulk.Machine
---@field can_run? fun(self: skulk.Self, agent: skulk.Agent): any, string? Returns whether to start, and then a reason to show if not. It must not change anything, and its `self` has only `params`. It is not called for an archetype's last skill.
---@field keep_running? fun(self: skulk.Self, agent: skulk.Agent): any Called at each think, and before any timeout or event handler. Return false or nil to stop the skill.
---@field needs? "interest"|"news"|"enemy" Skips the skill, without calling `can_run`, unless the agent has an interest ("interest"), any belief or fact ("news"), or a belief about a living enemy ("enemy").
---@field role? string A key of roles.lua, which the agent must be granted first.
---@field wake_on? skulk.EventKind[] While another skill runs, `can_run` is called only after one of these events.
---@field cooldown? number Seconds before it is tried again after failing. The archetype's if left out.
---@field confirm? skulk.Seconds The skill starts only after `can_run` has said yes at every think for this long.
---@field commit? skulk.Seconds For this long after the skill starts, only a skill that has `wake_on` can interrupt it.
---@field linger? skulk.Seconds When `keep_running` says no, the skill waits this long before it ends, and its other callbacks are not called. If `keep_running` says yes again in that time, the skill goes on from its `start` state.
---@field calm? boolean Marks an idle skill: 2 seconds of it within 15 of an attack count as the glitch "oblivious".
---@field senses? skulk.Attention How it sharpens or dulls the senses while it runs.

---A skill's changes to the archetype's senses.
---@class skulk.Attention
---@field sight? number Scales the range of sight. 1 if left out.
---@field hearing? number Scales the range of hearing. 1 if left out.
---@field notice? number Scales the time that awareness takes to fill. 1 if left out.
---@field loud? number Replaces the archetype's `hearing.loud`.
---@field noticeable? number Replaces the archetype's `hearing.noticeable`.
---@field bold? boolean Goes into the harmless clouds that its `steering.avoid_clouds` lists.
---@field combat? boolean The agent looks for heads as well as chests, and detects an enemy after only its `reaction` time.
---@field ignores? {allies?: boolean, spotted?: boolean} What is no disturbance while the skill runs: an ally's noise, and the sight of an enemy that the agent has already spotted.

---A file in behaviors/: a reusable action, which any state can run. A behavior with no states can
---also be listed among an archetype's `monitors`.
---@class skulk.Behavior: skulk.Machine
---@field args? table<string, string> The args that it takes, each with a line of help. Passing any other is then an error.
---@field notice? fun(self: skulk.Self, agent: skulk.Agent, other: skulk.Agent): number?, string? Of a monitor: how suspicious somebody is, and why. It may only ask questions, and may ask them of `other` as of an ally.

---One step of a skill or behavior. It shares the `self` of that skill or behavior.
---@class skulk.State: skulk.Node
---@field behavior? string The name of a file in behaviors/ to run. When the behavior succeeds or fails, so does the state.
---@field args? table<string, any>|(fun(self: skulk.Self, agent: skulk.Agent): table?) The behavior's `self.args`. A function runs after `enter`.
---@field success? string The state to go to on success, or "done" (the default) or "failed".
---@field failure? string The state to go to on failure, or "done" or "failed" (the default).
---@field timeout? skulk.Seconds|(fun(self: skulk.Self, agent: skulk.Agent): number?) Seconds after which it ends. A function runs after `enter`, and may give nil for no limit.
---@field on_timeout? string The state to go to when the timeout runs out. The same as `success` if left out.
---@field when? skulk.Condition[] Ways out of the state, which are tested in order before each `update`.

---A way out of a state.
---@class skulk.Condition
---@field test fun(self: skulk.Self, agent: skulk.Agent): any Whether to leave now.
---@field after? skulk.Seconds The test is not made until the state has lasted this long.
---@field hold? skulk.Seconds The test must have been true, without a break, for this long.
---@field go skulk.Word Where to go when the test passes.

---A file in bots/. A bot plays an agent by calling `set_input`, and runs beside the agent's skills.
---@class skulk.Bot
---@field params? skulk.Params What designers can tune. In overrides, the module is called "bots/NAME".
---@field data? any The game's own. Skulk does not read it.
---@field enter? fun(self: skulk.Self, agent: skulk.Agent) Runs as it takes over.
---@field update? fun(self: skulk.Self, agent: skulk.Agent, dt: number) Runs at each think. `dt` is the seconds since it last ran.
---@field exit? fun(self: skulk.Self, agent: skulk.Agent, why: skulk.Why) Runs when it is replaced, or the agent dies or is removed.
---@field on? table<string, fun(self: skulk.Self, agent: skulk.Agent, event: skulk.Event)> Handlers, by kind of event.
