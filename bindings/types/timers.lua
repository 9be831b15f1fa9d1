---@meta
-- Named timers. If a script has no timer of the name that it asks about, it reads the timer of that name
-- that another script of the same agent has started.

---@class (partial) skulk.Agent
local Agent = {}

---@class (partial) skulk.LevelHandle
local Level = {}

---Starts a timer, or starts it again. A timer both counts down, for `time_left`, and counts up, for
---`since`. It belongs to the skill, behavior, monitor or bot that calls this, and ends when that
---script ends.
---@param name string
---@param seconds? number The time to count down from. 0 if left out, which makes it just a stopwatch.
---@param ago? number Treats the timer as having started this many seconds ago.
function Agent:start_timer(name, seconds, ago) end

---Takes a timer away, as if it had never been started.
---@param name string
function Agent:stop_timer(name) end

---Seconds until a timer runs out. It may be the timer of any of the agent's scripts. Works on allies.
---@param name string
---@return number seconds 0 if it has run out, or was never started.
function Agent:time_left(name) end

---Seconds since a timer was started. It may be the timer of any of the agent's scripts. Works on allies.
---@param name string
---@return number seconds `math.huge` if it never was.
function Agent:since(name) end

---Returns true the first time that it is called, and after that at most once in each period of
---`seconds`.
---@param name string
---@param seconds number
---@return boolean due
function Agent:every(name, seconds) end

---How long a condition has been true without a break. Call it at every think, since it knows only
---the values that you pass.
---@param name string
---@param condition any
---@return number seconds 0 while it is false, and at the first call in which it is true.
function Agent:how_long(name, condition) end

---As `agent:start_timer`, for the level.
---@param name string
---@param seconds? number
---@param ago? number
function Level:start_timer(name, seconds, ago) end

---As `agent:stop_timer`, for the level.
---@param name string
function Level:stop_timer(name) end

---As `agent:time_left`, for the level.
---@param name string
---@return number seconds
function Level:time_left(name) end

---As `agent:since`, for the level.
---@param name string
---@return number seconds
function Level:since(name) end

---As `agent:every`, for the level.
---@param name string
---@param seconds number
---@return boolean due
function Level:every(name, seconds) end

---As `agent:how_long`, for the level.
---@param name string
---@param condition any
---@return number seconds
function Level:how_long(name, condition) end
