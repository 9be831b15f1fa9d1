---@meta
-- Orders to move and turn, and questions about getting there.

---@class (partial) skulk.Agent
local Agent = {}

---Walks to a place by a path, round other bodies. The order ends with an "arrived" or a
---"path_failed" event, unless another replaces it. A moving goal can be given at every think.
---@param place skulk.Place
---@param speed number Metres a second, from 0.01 to 100.
---@param within? number Metres from the goal that count as there. 0 if left out.
---@param passing? boolean Another order will follow, so do not slow down for this one.
---@return boolean going False if there is no way there. The order is not taken, and no event comes.
---@return skulk.Place? nearest If not going, the nearest place that it can reach.
function Agent:go(place, speed, within, passing) end

---Walks to a place by the path that costs least. The path is found at once and is never replaced:
---if it comes to be blocked, the order ends with "path_failed".
---@param place skulk.Place
---@param costs skulk.PathCosts
---@param speed number Metres a second, from 0.01 to 100.
---@param within? number Metres from the goal that count as there. 0 if left out.
---@return boolean going If false, the order is not taken, and no event comes.
---@return string? reason
function Agent:go_by(place, costs, speed, within) end

---Moves at a velocity, with no path and no swerving, as a player's stick does.
---@param x number Metres a second, from -100 to 100.
---@param y number Metres a second, from -100 to 100.
function Agent:drive(x, y) end

---Drops the order to go or drive. Orders to face, look and crouch stand.
function Agent:stop() end

---How the latest order to go stands. Works on allies.
---@return skulk.Travel
function Agent:travel() end

---Turns the body, and keeps it so until the next such order or the end of the skill.
---@param toward? skulk.Place|number A place, or a direction in degrees. Nil faces the way it moves.
function Agent:face(toward) end

---Turns the head, and with it the field of view. A standing agent with no order to face turns its
---body too, if it must.
---@param toward? skulk.Place|number A place, or a direction in degrees. Nil looks straight ahead.
function Agent:look(toward) end

---Crouches or stands up. Crouching lowers the eyes and the chest, which cover may then hide.
---@param down? boolean With no argument it crouches. False or an explicit nil stands it up.
function Agent:crouch(down) end

---Whether there is any path to a place. Takes constant time. Works on allies.
---@param place skulk.Place
---@return boolean
function Agent:can_reach(place) end

---The length of the walk to a place, along the grid. The cost grows with the area within `range`.
---Works on allies.
---@param place skulk.Place
---@param range number Metres at which to give up, from 0 to 200.
---@return number? metres Nil if the walk is longer than `range`, or there is none.
function Agent:walk_distance(place, range) end

---The corners of the walk to a place, for a bot to steer by. It gives no order, and costs what
---`walk_distance` does. Works on allies.
---@param place skulk.Place
---@param range number Metres at which to give up, from 0 to 200.
---@return skulk.Place[]? corners Without the start. Nil if the walk is longer than `range`, or there is none.
function Agent:path_to(place, range) end

---The path that `go_by` would take. It gives no order.
---@param place skulk.Place
---@param costs skulk.PathCosts
---@return skulk.Place[]? corners Without the start. Nil if there is no such path.
---@return number|string cost Its length, with the extra for each metre of it; or why there is none.
function Agent:path_by(place, costs) end

---The corners that it has still to walk to, ending with its goal. Works on allies.
---@return skulk.Place[]
function Agent:path() end

---How far along its path it would cross its target's combat vector, or the line of an ally's raised weapon.
---@param what "combat_vector"|"line_of_fire"
---@return number? metres Nil if it would not.
function Agent:path_crosses(what) end

---What each metre of a path costs, on top of the 1 that it always does.
---@class skulk.PathCosts
---@field target_sees? number Where the agent's target could see it.
---@field exposed? number Where any enemy can see somebody crouching now. This cheats, as `agent:exposed` does.
---@field was_exposed? number Where one could at any time since the asking began. A pause longer than `exposure.linger` in settings.lua forgets it.
---@field target? skulk.Curve By the distance from where it believes its target is.
---@field combat_vector? skulk.Curve By the distance from its target's combat vector.
---@field line_of_fire? skulk.Curve By the distance from each line that an ally is firing along, or will from the cover it holds.
---@field never_cross? boolean The path may not cross the combat vector.
---@field shapes? skulk.CostlyShape[] The script's own places to avoid. 256 at most.
---@field detour? number Metres by which going through a place may lengthen the straight line. 20 if left out.

---All that lies near a line.
---@class skulk.CostlyShape
---@field from skulk.Place One end.
---@field to skulk.Place The other end. The same again makes a circle.
---@field radius number Metres.
---@field cost number For each metre walked there.
