---@meta
-- Posts, selectors and roles.

---@class (partial) skulk.Agent
local Agent = {}

---The place to stand that a selector ranks highest. Finding a post does not hold it.
---@param selector string The name of a file in selectors/.
---@param focus? skulk.Place What to search round. If left out, its interest, or else itself. It may have a `facing`, which is otherwise the agent's.
---@return skulk.Post? post
---@return string? reason If there is none, which criteria vetoed the candidates.
function Agent:find_post(selector, focus) end

---Keeps others from taking a post, until it holds another, releases this one or ends the skill.
---@param post skulk.Post|skulk.Place Any place will do. Its `facing` and `peek` count, if it has them.
---@return boolean held False if another agent holds one too close to it, or it is off the map.
function Agent:hold_post(post) end

---Gives up the post that it holds, if any.
function Agent:release_post() end

---The post that it holds, if any. Works on allies.
---@return skulk.Post?
function Agent:post() end

---Where it stands to look and shoot from the post that it holds, if any. Works on allies.
---@return skulk.Place?
function Agent:peek_place() end

---Whether, crouching at a place, it would be safe from its target's shots, and from those of every
---other enemy that it has had news of in the last two seconds.
---@param place? skulk.Place Where it stands, if left out.
---@return boolean
function Agent:sheltered(place) end

---The line in front of its target, from where it believes that one is. Nil if it believes nothing.
---@return skulk.CombatVector?
function Agent:combat_vector() end

---Asks for a role within a skill, and takes it if it is granted. It is given back when the skill
---ends. For a role with a ballot, ask again on the "role_granted" event.
---@param role string A key of roles.lua.
---@return boolean held
function Agent:request_role(role) end

---Whether it has asked for a role, and neither holds it yet nor has been refused. Works on allies.
---@param role string
---@return boolean
function Agent:awaits_role(role) end

---Gives a role back, if it holds it.
---@param role string
function Agent:release_role(role) end

---Whether it holds a role. Works on allies.
---@param role string
---@return boolean
function Agent:has_role(role) end

---The line that a target is watching and shooting along. Its place is the target's.
---@class skulk.CombatVector: skulk.Pose
---@field length number Metres, as far as the first wall.

---An archetype's `combat_vector`: that of an agent of this kind, while others are after it.
---@class skulk.CombatVectorRules
---@field length? number Metres at most.
---@field smoothing? number Seconds that it takes to come most of the way round.
---@field memory? number Seconds for which a shot, by the target or at it, counts.

---An entry of roles.lua: a job that only so many agents do at once.
---@class skulk.Role
---@field cap integer How many in one scope can hold it.
---@field scope? skulk.Scope Who competes with whom. "squad" if left out.
---@field ballot? number Seconds for which requests are gathered before the fittest are chosen. 0.2 if left out. With 0, the first who asks and is fit has it at once.
---@field fitness? fun(self: skulk.Self, agent: skulk.Agent): skulk.Fitness, string? The highest wins. False or nil is unfit, and may come with a reason. It may change nothing.

---@alias skulk.Fitness number|boolean|nil

---@alias skulk.Scope
---| "squad" # Those of one faction with the same `squad` in their spawns, or with none.
---| "group" # Those of one faction who stand in the same group of the level.
---| "disturbance" # Those of one faction who have the same interest.
---| "target" # Those of one faction who have the same target.
---| "pair" # Two agents that have each other as their targets.

---A file in selectors/: ranks places to stand by the product of their scores, so 0 is a veto.
---@class skulk.Selector
---@field posts? skulk.PostSource Which posts are candidates. "open" if left out.
---@field radius number Metres round the focus in which to look, up to 100.
---@field inner? number Metres from the focus within which "follow" and "fan" give no post.
---@field arc? number Degrees that those two spread over, centred behind the focus. 360 if left out.
---@field rays? integer How many "fan" casts, up to 360. 80 if left out.
---@field candidates? integer How many places to score, up to 64. 20 if left out.
---@field criteria skulk.Criterion[] 16 at most. The stock ones are tested first.
---@field params? skulk.Params For `score` functions. Overrides call the module "selectors/NAME".
---@field data? any The game's own. Skulk does not read it.

---@alias skulk.PostSource
---| "open" # The level's posts with no `peek`, then floor within a walk of the focus.
---| "cover" # The level's posts with a `peek`, and those that the cells give.
---| "any" # Both of those.
---| "follow" # Three rings of places round the focus, which face as it does. Some may be in walls.
---| "fan" # Places to crouch, wherever a ray from the focus meets something that stops shots.

---One score for a post, from 0 to 1.
---@class skulk.Criterion
---@field name skulk.CriterionName A stock criterion, or a label for `score`.
---@field score? fun(self: skulk.Self, agent: skulk.Agent, post: skulk.Post): number|boolean|nil Its own measure. True is 1, and false or nil is 0. It may change nothing.
---@field curve? skulk.Curve Turns the measure into a score. Required for a stock measure that has a unit.
---@field costs? skulk.PathCosts For "path_cost".

---The stock criteria are in the order in which they are tested. They take the agent's target to be
---where the agent believes it is; with no such belief, at the focus.
---@alias skulk.CriterionName
---| "is_cover" # It can be peeked from.
---| "distance" # Metres from the agent, in a straight line.
---| "focus_distance" # Metres from the focus, in a straight line.
---| "target_distance" # Metres from the target, in a straight line.
---| "progress" # Metres nearer to the target than the agent is; negative if farther.
---| "enemy_distance" # Metres from the nearest enemy that the agent knows of.
---| "focus_angle" # Degrees round the focus from its facing: 180 is behind it.
---| "same_side" # It is on the same side of the focus as the agent is, by that facing.
---| "light" # From 0 (dark) to 1.
---| "beside_focus" # The body fits there, and nothing that blocks movement lies between it and the focus.
---| "room_ahead" # Metres that are open in front of it, in thirds of the curve's reach.
---| "stays_beside" # The same, before a wall would come between it and the focus.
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
---| "fire_distance" # Metres from an ally's line of fire, or of that ally from its own, whichever is less.
---| "walk_distance" # Metres from the agent, on foot.
---| "path_cost" # What the cheapest path there costs, by `costs`. With no such path it is a veto.
---| string
