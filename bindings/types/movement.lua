---@meta
-- Orders to move and turn, and questions about getting there.

---@class (partial) skulk.Agent
local Agent = {}

---Finds a path to a place and walks it, avoiding other bodies. The order ends with an "arrived" or
---a "path_failed" event, unless another order replaces it. To follow a moving goal, call this at
---every think.
---@param place skulk.Place
---@param speed number Metres a second, from 0.01 to 100.
---@param within? number Metres from the goal at which the agent counts as having arrived. 0 if left out.
---@param passing? boolean True if another order will follow, so that the agent does not slow down at this goal.
---@return boolean going False if there is no way there. The order is not taken, and no event comes.
---@return skulk.Place? nearest If not going, the nearest place that it can reach.
function Agent:go(place, speed, within, passing) end

---Walks to a place by the path that costs least, such as one that keeps out of sight. The path is
---found at once and is never planned again. If it becomes blocked, the order ends with
---"path_failed".
---@param place skulk.Place
---@param costs skulk.PathCosts
---@param speed number Metres a second, from 0.01 to 100.
---@param within? number Metres from the goal at which the agent counts as having arrived. 0 if left out.
---@return boolean going If false, the order is not taken, and no event comes.
---@return string? reason
function Agent:go_by(place, costs, speed, within) end

---Moves at a velocity, with no path and no avoidance, as a player's stick does.
---@param x number Metres a second, from -100 to 100.
---@param y number Metres a second, from -100 to 100.
function Agent:drive(x, y) end

---Cancels the order to go or drive. Orders to face, look and crouch remain.
function Agent:stop() end

---The status of the latest order to go. Works on allies.
---@return skulk.Travel
function Agent:travel() end

---What is overruling its orders, if anything: it is making way for the "player", has stopped for a
---"hazard_ahead" such as a fire, or is "in_hazard" and getting out; or it is on a "link", or in the
---queue for a "link_taken". Or it waits for an "obstacle" of the game's to go by. Works on allies.
---@return "player"|"hazard_ahead"|"in_hazard"|"link"|"link_taken"|"obstacle"|nil
function Agent:hindrance() end

---The link that the agent is on. Works on allies.
---@return skulk.Crossing? # Nil if it is on none.
function Agent:link() end

---Sets the speed at which the agent crosses the link that it is on. This is for the behavior that
---the link's kind names. On a kind that is `walked`, it is only a limit.
---@param speed number Metres a second, from 0 to 100.
function Agent:cross(speed) end

---Starts across a link that is at hand, as a player does. It takes the one that the agent is most
---nearly driving at, or else facing. An agent that is told to `go` somewhere needs no such call.
---@param reach number Metres to the link's end, from 0 to 10.
---@return string? kind Nil if there is none that it may use, or that has room.
function Agent:use_link(reach) end

---Turns the body, and keeps it facing that way until the next such order or the end of the skill.
---@param toward? skulk.Place|number A place, or a direction in degrees. Nil faces the way it moves.
function Agent:face(toward) end

---Turns the head, and with it the field of view. If the head cannot turn that far, an agent that is
---standing still and has no order to face turns its body too.
---@param toward? skulk.Place|number A place, or a direction in degrees. Nil looks straight ahead.
function Agent:look(toward) end

---Crouches or stands up. Crouching lowers the eyes and the chest, which cover may then hide.
---@param down? boolean With no argument it crouches. False or an explicit nil stands it up.
function Agent:crouch(down) end

---Whether there is any path to a place. Takes constant time. Works on allies.
---@param place skulk.Place
---@return boolean
function Agent:can_reach(place) end

---The length of the walk to a place, measured along the grid. The time that this takes grows with
---the area within `range`. Works on allies.
---@param place skulk.Place
---@param range number Metres at which to give up, from 0 to 200.
---@return number? metres Nil if the walk is longer than `range`, or there is none.
function Agent:walk_distance(place, range) end

---The corners of the walk to a place, for a bot to steer by. This does not move the agent, and
---takes as long as `walk_distance`. Works on allies.
---@param place skulk.Place
---@param range number Metres at which to give up, from 0 to 200.
---@return skulk.Corner[]? corners Without the start. Nil if the walk is longer than `range`, or there is none.
function Agent:path_to(place, range) end

---The path that `go_by` would take. This does not move the agent.
---@param place skulk.Place
---@param costs skulk.PathCosts
---@return skulk.Corner[]? corners Without the start. Nil if there is no such path.
---@return number|string cost The length of the path plus its extra costs; or why there is no path.
function Agent:path_by(place, costs) end

---The corners that the agent has still to walk to, ending with its goal. Works on allies.
---@return skulk.Corner[]
function Agent:path() end

---How far along its path the agent would cross its target's combat vector, or an ally's line of
---fire.
---@param what "combat_vector"|"line_of_fire"
---@return number? metres Nil if it would not.
function Agent:path_crosses(what) end

---A place on a path.
---@class skulk.Corner: skulk.Place
---@field link? string The kind of link by which the path comes here from the corner before.

---An agent's way over a link.
---@class skulk.Crossing
---@field kind string A key of links.lua.
---@field from skulk.Place The end that it set off from.
---@field to skulk.Place The end that it is making for.
---@field length number Metres from one to the other, by the way that a body takes.
---@field along number The metres of that which it has covered.

---An entry of links.lua.
---@class skulk.LinkKind
---@field behavior? string A behavior with no states. It runs beside the skill while a body is on the link, and calls `agent:cross`.
---@field cost? number Metres of walk that a path would rather take than begin the link. 0 if left out.
---@field per_metre? number What each metre of its length counts as, from 1 (the default).
---@field leisure_speed? number Metres a second. Whoever is slower pays `leisure_cost` too.
---@field leisure_cost? number More metres, for those who are in no hurry.
---@field one_way? boolean Whether it leads only from `from` to `to`.
---@field who? string[] The factions and archetypes that may use it. All, if left out.
---@field max_radius? number The greatest radius of a body that may use it.
---@field capacity? integer How many can be on it at once. Others queue, or go round. No limit, if left out.
---@field patience? number Seconds for which a body that the game moves may get no farther, before it gives the link up. 10 if left out.
---@field walked? boolean Whether it is like a floor: a body walks onto it at its own speed, and can stop on it and turn back.
---@field steep? boolean Whether a body goes straight up or down at its lower end, instead of along the slope.
---@field hop? number Metres that a body rises half way across.
---@field lane? number Metres that a body keeps to the right, so that two can pass.
---@field crouch? boolean Whether a body crouches on it.
---@field hands? boolean Whether it takes both hands, so that a body on it cannot shoot, strike or throw.
---@field generate? skulk.LinkPattern|false Where links of this kind are made from the geometry.

---The shape of ground that a kind of link is made for. Each leads from the edge of a floor.
---@class skulk.LinkPattern
---@field lowest number The least metres by which the far end is above the near one; negative for below.
---@field highest number The most.
---@field over? number Metres by which what lies between may be higher than both ends.
---@field across? number Metres that it may be wide.
---@field gaps? boolean Whether what lies between may be open air.

---Extra costs for a path. Each metre costs 1, and these are added to that.
---@class skulk.PathCosts
---@field target_sees? number Extra cost for each metre that the agent's target could see.
---@field exposed? number Extra cost for each metre where any enemy can see a crouching body now. This cheats, as `agent:exposed` does.
---@field was_exposed? number Extra cost for each metre that an enemy has been able to see at any time since scripts began to ask about that ground. The record is forgotten when nobody has asked for `exposure.linger` seconds (see settings.lua).
---@field lit? number Extra cost for each metre in full light. A dimmer metre costs less, in proportion.
---@field noisy? number Extra cost for each metre of a loud surface, times the amount by which its `noise` is over 1.
---@field target? skulk.Curve Extra cost for each metre, by its distance from where the agent believes its target to be.
---@field combat_vector? skulk.Curve Extra cost for each metre, by its distance from the target's combat vector.
---@field line_of_fire? skulk.Curve Extra cost for each metre, by its distance from each line that an ally is firing along, or will fire along from the cover that it holds.
---@field never_cross? boolean If true, the path may not cross the combat vector.
---@field speed? number Metres a second at which the path will be walked. Some links cost more to those who are slow. Fast, if left out.
---@field shapes? skulk.CostlyShape[] The script's own places to avoid. 256 at most.
---@field detour? number Limits the search. A place is considered only if going through it would lengthen the straight line by at most this many metres. 20 if left out.

---An area to avoid: everything within a radius of a line.
---@class skulk.CostlyShape
---@field from skulk.Place One end.
---@field to skulk.Place The other end. Give the same place again to make a circle.
---@field radius number Metres.
---@field cost number Extra cost for each metre walked in the area.
