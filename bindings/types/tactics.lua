---@meta
-- Posts, selectors and roles.

---@class (partial) skulk.Agent
local Agent = {}

---The place to stand that a selector ranks highest. Finding a post does not reserve it: call
---`hold_post` for that.
---@param selector string The name of a file in selectors/.
---@param focus? skulk.Place The place to search round. If left out, the agent's interest, or else the agent itself. It may have a `facing`; if not, the agent's facing is used.
---@return skulk.Post? post
---@return string? reason If there is none, which criteria ruled out the candidates.
function Agent:find_post(selector, focus) end

---Reserves a post, so that others cannot take it. The agent keeps it until it holds another,
---releases this one, or ends the skill.
---@param post skulk.Post|skulk.Place Any place will do. Its `facing` and `peek` count, if it has them.
---@return boolean held False if another agent holds one too close to it, or it is off the map.
function Agent:hold_post(post) end

---Gives up the post that the agent holds, if any.
function Agent:release_post() end

---The post that the agent holds, if any. Works on allies.
---@return skulk.Post?
function Agent:post() end

---Where the agent stands to look and shoot from the post that it holds, if any. Works on allies.
---@return skulk.Place?
function Agent:peek_place() end

---Whether the agent would be safe from shots if it crouched at a place. This counts its target, and
---every other enemy of whom it has had news in the last two seconds.
---@param place? skulk.Place Where it stands, if left out.
---@return boolean
function Agent:sheltered(place) end

---The line along which the agent's target is watching and shooting. It starts where the agent
---believes the target to be. Nil if the agent has no belief.
---@return skulk.CombatVector?
function Agent:combat_vector() end

---Asks for a role from within a skill, and takes the role if it is granted. The role is given back
---when the skill ends. A role with a `ballot` is not granted at once, so ask again on the
---"role_granted" event.
---@param role string A key of roles.lua.
---@return boolean held
function Agent:request_role(role) end

---Whether the agent has asked for a role, and is still waiting for the answer. Works on allies.
---@param role string
---@return boolean
function Agent:awaits_role(role) end

---Gives a role back, if the agent holds it.
---@param role string
function Agent:release_role(role) end

---Whether the agent holds a role. Works on allies.
---@param role string
---@return boolean
function Agent:has_role(role) end

---The line that a target is watching and shooting along. Its place is the target's.
---@class skulk.CombatVector: skulk.Pose
---@field length number Metres, as far as the first wall.

---An archetype's `combat_vector`. It describes the combat vector of an agent of this kind, while
---that agent is somebody's target.
---@class skulk.CombatVectorRules
---@field length? number Its greatest length, in metres.
---@field smoothing? number Seconds that the vector takes to swing most of the way to a new direction.
---@field memory? number Seconds for which a shot, fired by the target or at it, affects the vector.

---An entry of roles.lua: a job that only a limited number of agents may do at once.
---@class skulk.Role
---@field cap integer How many agents in one scope may hold it.
---@field scope? skulk.Scope Who competes with whom. "squad" if left out.
---@field ballot? number Seconds for which requests are collected before the fittest agents are chosen. 0.2 if left out. With 0, the first fit agent to ask gets the role at once.
---@field fitness? fun(self: skulk.Self, agent: skulk.Agent): skulk.Fitness, string? Returns how well an agent suits the role, and the highest wins. False or nil means that the agent is unfit, and may be followed by a reason. The function must not change anything.

---@alias skulk.Fitness number|boolean|nil

---@alias skulk.Scope
---| "squad" # Those of one faction with the same `squad` in their spawns, or with none.
---| "group" # Those of one faction who stand in the same group of the level.
---| "disturbance" # Those of one faction who have the same interest.
---| "target" # Those of one faction who have the same target.
---| "pair" # Two agents that have each other as their targets.

---A file in selectors/, which ranks places to stand. Each criterion gives a place a score. The
---scores are multiplied, so a score of 0 rules the place out.
---@class skulk.Selector
---@field posts? skulk.PostSource Which posts are candidates. "open" if left out.
---@field radius number How far to look, in metres from the focus, which is the place given to `find_post`. Up to 100.
---@field inner? number Metres from the focus within which "follow" and "fan" give no post.
---@field arc? number Degrees over which "follow" and "fan" spread their posts, centred behind the focus. 360 if left out.
---@field rays? integer How many rays "fan" casts, up to 360. 80 if left out.
---@field candidates? integer How many places to score, up to 64. 20 if left out.
---@field criteria skulk.Criterion[] 16 at most. The stock ones are tested first.
---@field params? skulk.Params Params for the `score` functions. In overrides, the module is called "selectors/NAME".
---@field data? any The game's own. Skulk does not read it.

---@alias skulk.PostSource
---| "open" # The level's posts with no `peek`, then any floor that is within walking distance of the focus.
---| "cover" # The level's posts with a `peek`, and the cover that Skulk finds in the map.
---| "any" # Both of those.
---| "follow" # Three rings of places round the focus, which face as it does. Some may be in walls.
---| "fan" # Places to crouch, wherever a ray from the focus meets something that stops shots.

---One score for a post, from 0 to 1.
---@class skulk.Criterion
---@field name skulk.CriterionName A stock criterion, or a label for `score`.
---@field score? fun(self: skulk.Self, agent: skulk.Agent, post: skulk.Post): number|boolean|nil Your own measure of a post. True counts as 1, and false or nil as 0. The function must not change anything.
---@field curve? skulk.Curve Turns the measure into a score. Required for a stock measure that has a unit.
---@field lazy? boolean Asks it only of posts that could still win, best first. The same post wins sooner, but the viewer shows the others without this score. "path_cost" is always lazy.
---@field costs? skulk.PathCosts The costs that the criterion "path_cost" uses.

---The stock criteria, in the order in which they are tested. In each, "it" is the post. They take
---the agent's target to be where the agent believes it is, or at the focus if there is no such
---belief.
---@alias skulk.CriterionName
---| "is_cover" # It is cover, from which an agent can lean out or stand up to shoot.
---| "distance" # Metres from the agent, in a straight line.
---| "focus_distance" # Metres from the focus, in a straight line.
---| "target_distance" # Metres from the target, in a straight line.
---| "height" # Metres above the target; negative if below.
---| "climb" # Metres above the agent; negative if below.
---| "progress" # Metres nearer to the target than the agent is; negative if farther.
---| "enemy_distance" # Metres from the nearest enemy that the agent knows of.
---| "focus_angle" # Degrees round the focus from its facing: 180 is behind it.
---| "same_side" # It is on the same side of the focus as the agent is, by that facing.
---| "light" # From 0 (dark) to 1.
---| "beside_focus" # The body fits there, and nothing that blocks movement lies between it and the focus.
---| "room_ahead" # Metres of open ground in front of it. This is measured in three steps, up to the last point of the curve.
---| "stays_beside" # Metres that the agent could go forward from it before a wall would come between the agent and the focus. This is measured in the same steps.
---| "reachable" # The agent has a path to it.
---| "in_my_group" # It is in the group where the agent stands, if there is one.
---| "free" # Nobody else holds a post too close to it.
---| "ally_distance" # Metres from the nearest post that an ally holds.
---| "vector_angle" # Degrees round the target from its combat vector: 0 is in front of it and 180 behind.
---| "sees_focus" # From it, the agent would see somebody crouching at the focus.
---| "hidden" # The target could not see somebody crouching there.
---| "unseen" # No enemy can see somebody crouching there now. This cheats, as `exposed` does.
---| "has_shot" # Peeking from it, the agent could hit the target if that were standing.
---| "flanks" # Peeking from it, the agent could hit the target even if that were crouching.
---| "protects" # Crouching there is safe. It scores 1 if that holds when the target steps to either side.
---| "fire_distance" # Metres from it to an ally's line of fire, or from that ally to its line of fire, whichever is less.
---| "walk_distance" # Metres from the agent, on foot.
---| "path_cost" # What the cheapest path there costs, by `costs`. With no such path, the post is ruled out.
---| string
