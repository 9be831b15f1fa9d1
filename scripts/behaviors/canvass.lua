-- Looks over the ground round it, in one move after another. Each stands for an animation, and the
-- host is told which. Succeeds when time is up, or all has been seen.

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.CanvassChoice?
local function next_move(self, agent)
  local params = self.params
  if not params.at_random then
    return agent:canvass_move { moves = params.moves, repeats = params.repeats, whim = params.whim }
  end
  local cell, move = agent:canvass_cell(), agent:place() --[[@as skulk.CanvassChoice]]
  if not cell then return nil end
  move.facing, move.gaze = agent:angle_to(cell), agent:angle_to(cell)
  move.name, move.arc, move.seconds = "turn", params.arc, params.turn_time
  return move
end

---@type skulk.Callback
local function play(self, agent)
  local left = agent:time_left "canvass"
  local seen = agent:canvass_look(self.arc)
  local move = left > self.params.shortest and seen < self.params.enough and next_move(self, agent)
  if not move then return "success" end
  local distance = agent:distance_to(move)
  if distance > 0 then agent:go(move, self.params.burst * distance / move.seconds) end
  agent:face(move.facing)
  agent:look(move.gaze)
  agent:emit("animation", move.name)
  self.arc = move.arc
  agent:sleep(math.min(move.seconds, left))
end

---@type skulk.Behavior
return {
  args = { seconds = "The longest that it takes" },
  params = {
    radius = { default = 5, min = 1, max = 30, doc = "Metres round it that it covers" },
    seconds = { default = 8, min = 0, max = 600, doc = "Seconds at most, if the skill says none" },
    shortest = {
      default = 0.2,
      min = 0,
      max = 10,
      doc = "Seconds that must be left to start a move",
    },
    enough = { default = 0.95, min = 0, max = 1, doc = "The share of the cells that it must see" },
    repeats = {
      default = 8,
      min = 0,
      max = 1000,
      doc = "Score, in cells, that a move loses if it was just used",
    },
    whim = { default = 3, min = 0, max = 1e6, doc = "Score, in cells, that luck can add to a move" },
    burst = { default = 1.6, min = 1, max = 10, doc = "Scales a move's speed, so it ends at rest" },
    at_random = { default = false, doc = "Turn to a random unseen cell, and play no moves" },
    arc = { default = 70, min = 1, max = 360, doc = "Degrees that it takes in with no move" },
    turn_time = { default = 0.9, min = 0.1, max = 10, doc = "Seconds for a turn at random" },
    moves = {
      default = {
        { name = "head_left", look = -68, arc = 70, seconds = 0.6 },
        { name = "head_right", look = 68, arc = 70, seconds = 0.6 },
        { name = "turn_left", turn = -68, arc = 70, seconds = 0.8 },
        { name = "turn_right", turn = 68, arc = 70, seconds = 0.8 },
        { name = "swing_left", turn = -136, arc = 70, seconds = 1 },
        { name = "swing_right", turn = 136, arc = 70, seconds = 1 },
        { name = "whirl", turn = 180, arc = 70, seconds = 1.2 },
        { name = "lunge", advance = 1.2, arc = 70, seconds = 0.9 },
        { name = "lurch_left", turn = -100, advance = 0.8, arc = 70, seconds = 1 },
        { name = "lurch_right", turn = 100, advance = 0.8, arc = 70, seconds = 1 },
      },
      doc = "The moves that it can play, as for canvass_move",
    },
  },

  enter = function(self, agent)
    self.arc = self.params.arc
    agent:start_timer("canvass", self.args.seconds or self.params.seconds)
    agent:stop()
    agent:begin_canvass(self.params.radius)
    return play(self, agent)
  end,
  update = play,
  exit = function(self, agent)
    agent:stop()
    agent:face(nil)
    agent:look(nil)
  end,
}
