---@meta
-- Looking over the ground round one spot, one turn of the head or body at a time.

---@class (partial) skulk.Agent
local Agent = {}

---Begins a canvass. It lays a square grid round the agent, which records the cells that the agent
---has looked at. The grid lasts until the skill ends or begins another canvass. Cells that are
---outside the radius, in walls or hidden by walls start as seen. Call this before the other methods
---of this section.
---@param radius number Metres, up to 100. Cells are 1 m wide, or wider for a radius over 15.
function Agent:begin_canvass(radius) end

---Marks the cells that the agent is facing as seen.
---@param arc number The width of its gaze, in degrees.
---@return number share How many of the cells that began unseen are now seen, from 0 to 1.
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
---@field repeats? number A move's score is the number of unseen cells that it would face. This much is taken off the score of the move just used, and half as much off the move before that.
---@field whim? number The most that is added to each score at random.

---One move, which stands for one of the game's animations. The agent turns, advances, and then
---looks.
---@class skulk.CanvassMove
---@field name string Any name.
---@field turn? number Degrees that the body turns: positive is to the right.
---@field advance? number Metres that it then moves forward.
---@field look? number Degrees from there that the head turns.
---@field arc number The width of what it sees at the end, in degrees.
---@field seconds number How long it takes.

---A move, and the pose in which it ends.
---@class skulk.CanvassChoice: skulk.Pose
---@field gaze number Degrees.
---@field name string As in the move.
---@field arc number As in the move.
---@field seconds number As in the move.
