---@meta
-- Posts, selectors and roles.

---@class (partial) skulk.Agent
local Agent = {}

---The place to stand that a selector ranks highest. Finding a post does not hold it.
---@param selector string The name of a file in selectors/.
---@param focus? skulk.Place What to search round. If left out, its interest, or else itself.
---@return skulk.Post? post
---@return string? reason If there is none, which criteria vetoed the candidates.
function Agent:find_post(selector, focus) end

---Keeps others from taking a post, until it holds another, releases this one or ends the skill.
---@param post skulk.Post A table with any other key is an error.
---@return boolean held False if another agent holds one too close to it, or it is off the map.
function Agent:hold_post(post) end

---Gives up the post that it holds, if any.
function Agent:release_post() end

---The post that it holds, if any. Works on allies.
---@return skulk.Post?
function Agent:post() end

---The name of the role that it holds, if any. Works on allies.
---@return string?
function Agent:role() end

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
