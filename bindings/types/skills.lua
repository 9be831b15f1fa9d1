---@meta
-- Skills, behaviors, their states, and bots.

---The table of one run of a skill, behavior, bot or level script, shared with its states. It starts
---empty. Keep plain data and agents in it, so that it can be saved.
---@class skulk.Self
---@field params table<string, any> The module's params as tuned for this agent. Read-only.
---@field args table<string, any> In a behavior, what the state that runs it passed.
---@field [any] any

---A value that designers can tune. Overrides must have the type of the default.
---@class skulk.Param
---@field default any The value unless an archetype, a spawn or the host overrides it.
---@field min? number The least that a number may be.
---@field max? number The most that a number may be.
---@field doc? string What it means, with its unit.

---Params by name: each is spelled out, or is just its default.
---@alias skulk.Params table<string, skulk.Param|number|string|boolean|table>

---Values for params, by module and then by name: `{ patrol = { speed = 5 } }`.
---@alias skulk.Overrides table<string, table<string, any>>

---Seconds, or the name of a param of the same file that gives them.
---@alias skulk.Seconds number|string

---Where to go next.
---@alias skulk.Word
---| "success" # A state goes to its `success`. A skill or behavior ends well.
---| "failure" # A state goes to its `failure`. A skill or behavior ends badly.
---| "done" # The whole skill or behavior ends well.
---| "failed" # The whole skill or behavior ends badly.
---| string # The name of a state.

---Why something is being left.
---@alias skulk.Why
---| "done" # It ended well.
---| "failed" # It ended badly.
---| "timeout" # The state ran out of time.
---| "interrupted" # A higher skill, a `when` test, a handler or something it runs in took over.
---| "stopped" # `keep_running` said no, the role was lost, or the bot was replaced.
---| "fault" # A script raised an error.
---| "reloaded" # A reload took away what was running.
---| "died" # The agent was killed.
---| "removed" # The agent was taken out of the world.

---@alias skulk.Callback fun(self: skulk.Self, agent: skulk.Agent): any, any

---@alias skulk.Handler fun(self: skulk.Self, agent: skulk.Agent, event: skulk.Event): skulk.Word?

---Something that is entered, updated, told of events, and left. Outer ones go before inner ones.
---@class skulk.Node
---@field enter? fun(self: skulk.Self, agent: skulk.Agent): skulk.Word? Runs as it starts.
---@field update? fun(self: skulk.Self, agent: skulk.Agent, dt: number): skulk.Word? Runs at each think. `dt` is the seconds since it last ran.
---@field exit? fun(self: skulk.Self, agent: skulk.Agent, why: skulk.Why) Runs once as it ends, however it ends.
---@field on? table<string, skulk.Handler|skulk.Word> By kind of event, a function to call or a place to go.
---@field interruptible? boolean False keeps higher skills waiting while this runs. True if left out.

---What skills and behaviors have in common.
---@class skulk.Machine: skulk.Node
---@field params? skulk.Params What designers can tune. Read it as `self.params`.
---@field data? any The game's own. Skulk does not read it.
---@field start? string The first state. Required if there are states.
---@field states? table<string, skulk.State> By name. One runs at a time.

---A file in skills/: something that an agent decides to do. The first of an archetype's skills that
---can run does. When it ends, its role, its post and its orders to move and turn are dropped.
---@class skulk.Skill: skulk.Machine
---@field can_run? fun(self: skulk.Self, agent: skulk.Agent): any, string? Whether to start, and if not, why not. It may change nothing, and `self` has only `params`. An archetype's last skill is not asked.
---@field keep_running? fun(self: skulk.Self, agent: skulk.Agent): any Asked at each think, and before any timeout or event handler. False or nil stops it.
---@field needs? "interest"|"news"|"enemy" Without an interest, any belief or fact, or a belief about a living enemy, it is passed over with no call to `can_run`.
---@field role? string A key of roles.lua, which the agent must be granted first.
---@field wake_on? skulk.EventKind[] While another skill runs, `can_run` is asked only after one of these events.
---@field cooldown? number Seconds before it is tried again after failing. The archetype's if left out.
---@field confirm? skulk.Seconds For which it must have been able to run, at every think, before it starts.
---@field commit? skulk.Seconds From its start, in which only a skill with `wake_on` can interrupt it.
---@field linger? skulk.Seconds For which it stays, with no callback called, when `keep_running` says no. If that says yes again in time, it goes on from its `start` state.
---@field calm? boolean Marks an idle skill: staying in it for 2 seconds after a blow counts as the glitch "oblivious".
---@field senses? skulk.Attention How it sharpens or dulls the senses while it runs.

---A skill's changes to the archetype's senses.
---@class skulk.Attention
---@field sight? number Scales the range of sight. 1 if left out.
---@field hearing? number Scales the range of hearing. 1 if left out.
---@field notice? number Scales the time that awareness takes to fill. 1 if left out.
---@field loud? number Replaces the archetype's `hearing.loud`.
---@field noticeable? number Replaces the archetype's `hearing.noticeable`.
---@field combat? boolean Looks for heads as well, and needs only its reaction time to spot anyone.

---A file in behaviors/: a way of doing something, which any state can run. One with no states can
---also be an archetype's monitor.
---@class skulk.Behavior: skulk.Machine
---@field args? table<string, string> The args that it takes, each with a line of help. Passing any other is then an error.

---One step of a skill or behavior, whose `self` it shares.
---@class skulk.State: skulk.Node
---@field behavior? string The name of a file in behaviors/ to run. Its result is the state's.
---@field args? table<string, any>|(fun(self: skulk.Self, agent: skulk.Agent): table?) The behavior's `self.args`. A function runs after `enter`.
---@field success? string The state to go to on success, or "done" (the default) or "failed".
---@field failure? string The state to go to on failure, or "done" or "failed" (the default).
---@field timeout? skulk.Seconds|(fun(self: skulk.Self, agent: skulk.Agent): number?) Seconds after which it ends. A function runs after `enter`, and may give nil for no limit.
---@field on_timeout? string Where to go then. The same as `success` if left out.
---@field when? skulk.Condition[] Tested in order before each `update`.

---A way out of a state.
---@class skulk.Condition
---@field test fun(self: skulk.Self, agent: skulk.Agent): any Whether to leave now.
---@field after? skulk.Seconds In the state before it is first tested.
---@field hold? skulk.Seconds For which the test must have said yes, at every try.
---@field go skulk.Word Where to.

---A file in bots/: plays an agent through `set_input`, beside whatever skill is running.
---@class skulk.Bot
---@field params? skulk.Params What designers can tune. Overrides call the module "bots/NAME".
---@field data? any The game's own. Skulk does not read it.
---@field enter? fun(self: skulk.Self, agent: skulk.Agent) Runs as it takes over.
---@field update? fun(self: skulk.Self, agent: skulk.Agent, dt: number) Runs at each think. `dt` is the seconds since it last ran.
---@field exit? fun(self: skulk.Self, agent: skulk.Agent, why: skulk.Why) Runs when it is replaced, or the agent dies or is removed.
---@field on? table<string, fun(self: skulk.Self, agent: skulk.Agent, event: skulk.Event)> Handlers, by kind of event.
