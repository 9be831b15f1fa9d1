---@meta
-- Looking over the ground round one spot.

---@class (partial) skulk.Agent
local Agent = {}

---Lays a square grid round it, until its skill ends or it begins another. Cells outside the circle,
---in walls or hidden by walls start as seen. The methods below need this first.
---@param radius number Metres, up to 100. Cells are 1 m wide, or wider for a radius over 15.
function Agent:begin_canvass(radius) end

---Marks the cells that it faces now.
---@param arc number Degrees across its gaze.
---@return number share Of the cells that began unseen, those that are now seen.
function Agent:canvass_look(arc) end

---Picks the move that would face the most unseen cells. It gives no order, and marks nothing.
---@param terms skulk.CanvassTerms
---@return skulk.CanvassChoice? move Nil if all is seen, or no move has room.
function Agent:canvass_move(terms) end

---A random one of the unseen cells.
---@return skulk.Place? place Nil if there is none.
function Agent:canvass_cell() end

---What an agent can do in a canvass, and how it chooses.
---@class skulk.CanvassTerms
---@field moves? skulk.CanvassMove[] 16 at most. One that would leave the circle or meet a wall is passed over.
---@field repeats? number Cells taken off the score of the move just used, and half as many off the one before.
---@field whim? number Cells that luck can add to each score.

---One move, which stands for an animation. It turns, advances, and then looks.
---@class skulk.CanvassMove
---@field name string Any name.
---@field turn? number Degrees that the body turns: positive is to the right.
---@field advance? number Metres that it then moves forward.
---@field look? number Degrees from there that the head turns.
---@field arc number Degrees across what it takes in.
---@field seconds number How long it takes.

---A move, and the pose in which it ends.
---@class skulk.CanvassChoice: skulk.Pose
---@field gaze number Degrees.
---@field name string As in the move.
---@field arc number As in the move.
---@field seconds number As in the move.
