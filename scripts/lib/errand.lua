-- What the bots share: somewhere to get to, a way there, and the stick that follows it.
--
-- A bot visits the level's points tagged "goal" in order, and uses each. In a level with none, it
-- follows the objectives. Either way it fetches the keys that it needs. With no objective either, it
-- goes from one far place to the next for ever.
local chance = require "lib.chance"
local motion = require "lib.motion"
local quest = require "lib.quest"

local errand = {}

local TRIES = 40
local LINK_END = 1.5 -- metres by which a corner may miss the end of its link

---What a bot keeps as `self.errand`.
---@class errand.State
---@field reached integer How many goals.
---@field goal? skulk.Place
---@field task? quest.Task The goal, if that is for an objective or a key.
---@field on_mission? true It has a task, or is waiting for a way to one.
---@field despaired? true It has said that it finds none.
---@field aside? quest.Task What it has turned aside to do first.
---@field key? string The item that it is fetching, to get through a lock.
---@field way skulk.Corner[] The corners that are left.
---@field link? { to: skulk.Place, along: number, meant: boolean } The link that it is on.
---@field dodge? number Degrees: the way that it steps round whatever has held it up.

---Adds the params that these functions read to a bot's own.
---@param own skulk.Params
---@return skulk.Params
function errand.params(own)
  own.dawdle = { default = 30, min = 0, max = 600, doc = "Seconds it waits to start, at most" }
  own.range = { default = 150, min = 1, max = 200, doc = "Metres that the walk to a goal can be" }
  own.roam = { default = 40, min = 1, max = 100, doc = "Metres between places, with no goal" }
  own.near = { default = 0.5, min = 0.1, max = 5, doc = "Metres from a corner at which it turns" }
  own.replan = { default = 0.5, min = 0.1, max = 60, doc = "Seconds between looks for a way" }
  own.shove = { default = 0.5, min = 0.1, max = 10, doc = "Seconds it pushes before going round" }
  own.arm = { default = 1.2, min = 0.1, max = 5, doc = "Metres from which it uses a thing" }
  own.rethink =
    { default = 4, min = 0.1, max = 60, doc = "Seconds between thoughts about locks and keys" }
  own.despair = {
    default = 15,
    min = 1,
    max = 600,
    doc = "Seconds with no way to its objective before it says so",
  }
  own.mash = {
    default = 0.6,
    min = 0,
    max = 1,
    doc = "The chance at each think that it presses strike, when grappled",
  }
  own.heal_at = { default = 0.5, min = 0, max = 1, doc = "The share of health at which it heals" }
  own.remedy = { default = "medkit", doc = "The item that it heals with" }
  return own
end

---Patrols are the same under every seed, so it dawdles first.
---@param self skulk.Self
---@param agent skulk.Agent
function errand.begin(self, agent)
  agent:start_timer("dawdle", math.random() * self.params.dawdle)
  self.errand = { reached = 0, way = {} }
end

---@param agent skulk.Agent
---@param metres number
---@return skulk.Place?
local function somewhere_far(agent, metres)
  for try = TRIES, 1, -1 do
    local place = chance.place(agent:place(), metres * try / TRIES)
    local way = agent:can_reach(place) and agent:path_to(place, 2 * metres)
    if way then return way[#way] end
  end
end

---Shows that it has no way to any of its tasks. If that lasts, it also says so, once.
---@param self skulk.Self
---@param agent skulk.Agent
---@param tasks? quest.Task[] Nil while it has a way.
local function own_up(self, agent, tasks)
  local state, params = self.errand, self.params
  local seconds = agent:how_long("baffled", tasks)
  if not tasks or seconds <= params.replan then return end
  local trouble = tasks[1] and "no way to its objective" or "its objective is nowhere to be found"
  skulk.draw(agent:place(), { label = trouble })
  if seconds < params.despair or state.despaired then return end
  state.despaired = true
  print(("%s has waited for %g s: %s"):format(agent.name, params.despair, trouble))
end

---Where it is making for. Nil once it has been everywhere, or if it is walled in.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
function errand.goal(self, agent)
  local state, goals = self.errand, skulk.points "goal"
  if state.aside and (agent:time_left "aside" == 0 or quest.is_done(agent, state.aside)) then
    state.aside = nil
  end
  local point, before = goals[state.reached + 1], state.task
  local tasks = #goals > 0 and { point } or quest.tasks(agent, skulk.objective())
  local task = state.aside or tasks and quest.choose(self, agent, tasks)
  state.task = task ~= point and task or nil
  state.on_mission = (state.task or #goals == 0 and tasks) and true or nil
  own_up(self, agent, state.on_mission and not task and not state.key and tasks or nil)
  if not quest.is_same(state.task, before) then
    state.way = agent:link() and state.way or {}
    agent:stop_timer "plan"
  end
  if task or tasks then
    state.goal = task or point
  elseif before or not state.goal then
    state.goal = somewhere_far(agent, self.params.roam)
  end
  return state.goal
end

---Has it do something else first, for some seconds at most.
---@param self skulk.Self
---@param agent skulk.Agent
---@param task quest.Task
---@param seconds number
function errand.turn_aside(self, agent, task, seconds)
  self.errand.aside = task
  agent:start_timer("aside", seconds)
end

---Keeps up the way to a place, which it finds afresh now and then.
---@param self skulk.Self
---@param agent skulk.Agent
---@param place skulk.Place
---@param costs? skulk.PathCosts Without them, or if it is too far to weigh up, the shortest way.
function errand.plan(self, agent, place, costs)
  local state, params = self.errand, self.params
  if not agent:link() and agent:every("plan", params.replan) then
    local stand = place == state.task and quest.footing(agent, state.task) or place
    state.way = costs and agent:path_by(stand, costs) or agent:path_to(stand, params.range) or {}
    local last = state.way[#state.way]
    if last then
      last.x, last.y, last.z = stand.x, stand.y, stand.z
    end
    if state.way[1] and stand ~= place then table.insert(state.way, skulk.place(place)) end
    if not state.way[1] then state.goal = nil end
  end
  while state.way[2] and agent:distance_to(state.way[1]) < params.near do
    table.remove(state.way, 1)
  end
end

---Places a stride apart along the first part of the way.
---@param self skulk.Self
---@param agent skulk.Agent
---@param metres number
---@param way? skulk.Place[] The corners of some other way.
---@return skulk.Place[]
function errand.steps(self, agent, metres, way)
  local steps, from, stride = {}, agent:place(), self.params.near
  for _, to in ipairs(way or self.errand.way) do
    local length, angle = motion.across(from, to), math.deg(math.atan(to.y - from.y, to.x - from.x))
    local count = math.ceil(length / stride)
    for i = 1, math.min(count, metres // stride - #steps) do
      table.insert(steps, skulk.toward(from, angle, length * i / count))
    end
    from = to
  end
  return steps
end

---The input that pushes the stick all the way, in a direction.
---@param angle number
---@return skulk.Controls
function errand.stick(angle)
  local push = skulk.toward({ x = 0, y = 0 }, angle, 1)
  return { move_x = push.x, move_y = push.y }
end

---The input that makes for the next corner of a way, and takes the link that leads there.
---@param agent skulk.Agent
---@param corner skulk.Corner
---@return skulk.Controls
function errand.toward(agent, corner)
  local link = agent:link()
  local input = errand.stick(agent:angle_to(link and link.to or corner))
  if corner.link and not link then input.climb = true end
  return input
end

---Stairs take whoever walks at them, even by a way that leads under them. This gives the input that
---goes back down, and then has it step aside.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls?
local function undo_false_step(self, agent)
  local state, link = self.errand, agent:link()
  local first = state.way[1]
  if
    link and (not state.link or state.link.meant and skulk.distance(state.link.to, link.to) > 0)
  then
    state.link = { to = link.to, along = agent:angle_to(link.to), meant = not first }
    for _, corner in ipairs(state.way) do
      if corner.link and skulk.distance(corner, link.to) < LINK_END then state.link.meant = true end
    end
  end
  local taken = state.link
  state.link = link and taken
  if not taken or taken.meant then return nil end
  if link then return errand.stick(taken.along + 180) end
  local side = first and skulk.turn(taken.along, agent:angle_to(first)) < 0 and -90 or 90
  local has_room = agent:can_reach(skulk.toward(agent:place(), taken.along + side, 1))
  state.dodge = taken.along + (has_room and side or -side)
  agent:start_timer("dodge", 2 * self.params.shove)
end

---The input that follows the way, steps round whoever is in it, and uses the goal on getting there.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls
function errand.follow(self, agent)
  local state, params, wait = self.errand, self.params, agent:time_left "dawdle"
  local retreat = undo_false_step(self, agent)
  if retreat then return retreat end
  local deed = state.task and wait == 0 and quest.deed(self, agent, state.task)
  if deed then
    if deed.use then state.aside = nil end
    return deed
  end
  if state.goal and not state.task and agent:can_touch(state.goal, params.near) then
    state.reached, state.goal, state.way = state.reached + 1, nil, {}
    agent:stop_timer "plan"
    return { use = #skulk.points "goal" > 0 }
  end
  if wait > 0 then skulk.draw(agent:place(), { label = ("sets off in %.0f s"):format(wait) }) end
  if not state.way[1] or wait > 0 then return {} end

  local angle, _, pushing = agent:angle_to(state.way[1]), agent:course()
  if
    agent:how_long("blocked", agent:speed() < pushing / 4 and not agent:link()) >= params.shove
  then
    state.dodge = angle + (math.random(2) == 1 and 90 or -90)
    agent:start_timer("dodge", params.shove)
    agent:stop_timer "blocked"
  end
  if agent:time_left "dodge" > 0 and not agent:link() then return errand.stick(state.dodge) end
  return errand.toward(agent, state.way[1])
end

---Adds to an input what takes an item in hand, or else uses it.
---@param agent skulk.Agent
---@param input skulk.Controls
---@param item string
---@return boolean used
function errand.use_item(agent, input, item)
  local ready = agent:in_hand() == item
  input[ready and "throw" or "next_item"] = true
  return ready
end

---Gives an input, with what anybody would press besides: to heal, and to break free of a grapple.
---@param self skulk.Self
---@param agent skulk.Agent
---@param input skulk.Controls
function errand.press(self, agent, input)
  local params, health, full = self.params, agent:health()
  if agent:hidden() then input = { use = true } end -- It meant to use something else.
  if agent:held_by() then input = { strike = math.random() < params.mash } end
  if health < full * params.heal_at and agent:carrying(params.remedy) > 0 then
    input.throw, input.next_item = nil, nil
    errand.use_item(agent, input, params.remedy)
  end
  agent:set_input(input)
end

return errand
