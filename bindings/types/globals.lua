---@meta
-- What the sandbox adds to Lua.

---The clock, the level's points, and a little geometry.
skulk = {}

---The time in the world. Call it only inside a callback. To measure how long something has lasted,
---use a timer such as `agent:since`.
---@return number seconds Since the start, in steps of 1/60.
function skulk.time() end

---The level's points that have this name or tag, in the level's order. It can be asked only inside
---a callback.
---@param tag? string All of them, if left out.
---@return skulk.Point[]
function skulk.points(tag) end

---The level's groups that hold a place, in the level's order. It can be asked only inside a callback.
---@param place skulk.Place
---@return { name: string, data: table }[]
function skulk.groups(place) end

---Places spread over one of the level's groups, clear of walls: one in each cell, or 12 by 12 in a
---larger group. It can be asked only inside a callback.
---@param group string
---@return skulk.Place[] # Empty if there is no such group.
function skulk.places_in(group) end

---What the level's script last gave to `set_objective`. It can be asked only inside a callback.
---@return { text?: string, take?: string, use?: string, reach?: string }
function skulk.objective() end

---What the floor at a place is like.
---@class skulk.Surface
---@field symbol string Its map character.
---@field noise number Scales how far footsteps carry.
---@field pace number Scales a walker's speed.
---@field crawl boolean Whether only a crouching body fits.

---The floor at a place. It can be asked only inside a callback.
---@param place skulk.Place
---@return skulk.Surface? surface Nil off the map.
function skulk.surface(place) end

---Puts a question to the game, such as whether the power is on. The answer is recorded, so a replay
---gets it too. It changes nothing, so any callback may call it.
---@param question string
---@param about? any Plain data, which may hold agents.
---@return any answer Nil if there is no game, as in the viewer, or it does not answer.
function skulk.ask(question, about) end

---A new table that holds only the place of an event, a belief, a post or the like. Keep this
---in `memory` rather than copying x and y, which would lose the height.
---@param thing skulk.Place
---@return skulk.Place
function skulk.place(thing) end

---The distance between two places in a straight line.
---@param from skulk.Place
---@param to skulk.Place
---@return number metres
function skulk.distance(from, to) end

---The place that lies at a direction and distance from another place. It may be inside a wall.
---@param from skulk.Place
---@param angle number Degrees. 0 is +x and 90 is +y.
---@param distance number Metres.
---@return skulk.Place
function skulk.toward(from, angle, distance) end

---The shorter turn from one direction to another.
---@param from number Degrees.
---@param to number Degrees.
---@return number degrees From -180 to 180: positive is to the right.
function skulk.turn(from, to) end

---Draws on the viewer's tactics layer: a dot, a ring or a line. It changes nothing, so any callback
---may call it.
---@param place skulk.Place
---@param sketch? skulk.Sketch
function skulk.draw(place, sketch) end

---What to draw at a place.
---@class skulk.Sketch
---@field to? skulk.Place Makes it a line to there.
---@field radius? number Makes it a ring of this many metres.
---@field label? any Words to write beside it, up to 63 bytes.
---@field color? integer As 0xRRGGBB.
---@field seconds? number How long it stays. 0.1 if left out, which is until the next think.

---`x` to the power `y`. Unlike `x ^ y`, it gives the same bits on every computer.
---@param x number
---@param y number
---@return number
function math.pow(x, y) end
