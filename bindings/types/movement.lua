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
