-- What a bot must do next to meet an objective: go straight there, or first fetch the key to a lock
-- that is in the way, or the key to that key.
local quest = {}

local STEP_BACK = 0.85 -- metres from a thing on a table to where one stands

---Somewhere to go, and what for.
---@class quest.Task: skulk.ItemPlace
---@field verb? "take"|"use"|"reach" With none, it waits there, or fells the `holder`.
---@field what? string The item, the point or the group.

---@param place skulk.Place
---@param verb? "take"|"use"|"reach"
---@param what? string
---@param holder? skulk.Agent
---@return quest.Task
function quest.task(place, verb, what, holder)
  return { x = place.x, y = place.y, z = place.z, verb = verb, what = what, holder = holder }
end

---Each place at which a goal could be met. Nil if it names nothing.
---@param agent skulk.Agent
---@param goal skulk.Goal
---@return quest.Task[]?
function quest.tasks(agent, goal)
  local verb = goal.take and "take" or goal.use and "use" or goal.reach and "reach"
  if not verb then return nil end
  local what, tasks = goal[verb], {}
  local places = verb == "take" and agent:locate_items(what)
    or verb == "use" and skulk.points(what)
    or skulk.places_in(what)
  for _, place in ipairs(places) do
    local holder = place.holder --[[@as skulk.Agent?]]
    if not (holder and holder:alive() and agent:relation(holder) == "ally") then
      table.insert(tasks, quest.task(place, verb, what, holder))
    end
  end
  return tasks
end

---@param a? quest.Task
---@param b? quest.Task
---@return boolean
function quest.is_same(a, b)
  if not a or not b then return a == b end
  return a.what == b.what
      and a.holder == b.holder
      and (a.holder or skulk.distance(a, b) == 0)
      and true
    or false
end

---Whether a task is to rob somebody who is still standing.
---@param task? quest.Task
---@return boolean
function quest.is_robbery(task) return task and task.holder and task.holder:alive() or false end

---Where it can stand to do a task: at it, or beside it if it is on a table or the like.
---@param agent skulk.Agent
---@param task quest.Task
---@param opened? table<integer, boolean> Locks to suppose open, as for `agent:could_reach`.
---@return skulk.Place?
function quest.footing(agent, task, opened)
  local function connects(place)
    if opened then return agent:could_reach(place, opened) end
    return agent:can_reach(place)
  end
  if connects(task) then return task end
  local best
  for angle = 0, task.verb == "reach" and -1 or 270, 90 do
    local beside = skulk.toward(task, angle, STEP_BACK)
    local nearer = not best or agent:distance_to(beside) < agent:distance_to(best)
    if nearer and connects(beside) and agent:can_touch(task, 2 * STEP_BACK, beside) then
      best = beside
    end
  end
  return best
end

---Whether it has the item of a task, or has felled the one whom it meant only to fell.
---@param agent skulk.Agent
---@param task quest.Task
---@return boolean
function quest.is_done(agent, task)
  if task.verb == "take" then return agent:carrying(task.what) > 0 end
  return task.holder ~= nil and not task.holder:alive()
end

---Lower for the task that a person would sooner do.
---@param agent skulk.Agent
---@param task quest.Task
---@return number
local function bother(agent, task)
  return agent:distance_to(task) + (quest.is_robbery(task) and 1000 or 0)
end

---The task that it has begun, or else the easiest, of those that it can get to.
---@param agent skulk.Agent
---@param tasks quest.Task[]
---@param begun? quest.Task
---@return quest.Task?
local function easiest(agent, tasks, begun)
  local best
  for _, task in ipairs(tasks) do
    if quest.is_same(task, begun) and quest.footing(agent, task) then return task end
  end
  for _, task in ipairs(tasks) do
    if (not best or bother(agent, task) < bother(agent, best)) and quest.footing(agent, task) then
      best = task
    end
  end
  return best
end

---The keys that would open some lock that bars it, and that are to be had, the most bother first.
---@param agent skulk.Agent
---@param locks skulk.Lock[]
---@param ruled_out table<string, true>
---@return { name: string, tasks: quest.Task[], bother: number }[]
local function keys_about(agent, locks, ruled_out)
  local keys, listed = {}, {}
  for _, lock in ipairs(locks) do
    for _, name in ipairs(lock.barred and lock.needs.key or {}) do
      local key = { name = name, tasks = quest.tasks(agent, { take = name }), bother = math.huge }
      for _, task in ipairs(key.tasks) do
        key.bother = math.min(key.bother, bother(agent, task))
      end
      if key.tasks[1] and not ruled_out[name] and not listed[name] then table.insert(keys, key) end
      listed[name] = true
    end
  end
  table.sort(keys, function(a, b) return a.bother > b.bother end)
  return keys
end

---Whether some keys would get it to any of some tasks.
---@param agent skulk.Agent
---@param tasks quest.Task[]
---@param locks skulk.Lock[]
---@param held table<string, true>
---@return boolean
local function would_do(agent, tasks, locks, held)
  local opened = {}
  for i, lock in ipairs(locks) do
    for _, name in ipairs(lock.needs.key or {}) do
      opened[i] = opened[i] or held[name]
    end
  end
  -- The places of a group are many, and alike.
  for i = 1, #tasks, tasks[1] and tasks[1].verb == "reach" and #tasks // 4 + 1 or 1 do
    if quest.footing(agent, tasks[i], opened) then return true end
  end
  return false
end

---The key to fetch first. It supposes that it has them all, and drops each that it can do without.
---@param agent skulk.Agent
---@param tasks quest.Task[]
---@param ruled_out table<string, true> Keys that cannot help, since they wait on these tasks.
---@return string?
local function first_key(agent, tasks, ruled_out)
  local locks, held = agent:locks(), {}
  local keys = keys_about(agent, locks, ruled_out)
  for _, key in ipairs(keys) do
    held[key.name] = true
  end
  if not keys[1] or not would_do(agent, tasks, locks, held) then return nil end
  local needed
  for _, key in ipairs(keys) do
    held[key.name] = nil
    if not would_do(agent, tasks, locks, held) then
      held[key.name], needed = true, key
    end
  end
  if not needed or easiest(agent, needed.tasks) then return needed and needed.name end
  ruled_out[needed.name] = true
  return first_key(agent, needed.tasks, ruled_out) or first_key(agent, tasks, ruled_out)
end

---The one of some tasks to do, or else the task of fetching a key. Nil if it can only wait.
---@param self skulk.Self
---@param agent skulk.Agent
---@param tasks quest.Task[]
---@return quest.Task?
function quest.choose(self, agent, tasks)
  local state, rethink = self.errand, self.params.rethink
  local direct = easiest(agent, tasks, state.task)
  if state.key then
    -- A door that somebody has just opened will soon shut again.
    local needless = agent:how_long("way_open", direct) >= rethink
    local fetch = easiest(agent, quest.tasks(agent, { take = state.key }) or {}, state.task)
    if fetch and not needless and agent:carrying(state.key) == 0 then return fetch end
    state.key = nil
    agent:stop_timer "way_open"
    agent:start_timer("keys", self.params.replan) -- Locks take a moment to know of a key.
  elseif not direct and agent:time_left "keys" == 0 then
    state.key = first_key(agent, tasks, {})
    agent:start_timer("keys", rethink)
  end
  return direct
end

---The input that does a task, if it is near enough. What lies about is picked up by walking to it.
---@param self skulk.Self
---@param agent skulk.Agent
---@param task quest.Task
---@return skulk.Controls?
function quest.deed(self, agent, task)
  local params = self.params
  if task.verb == "reach" or not task.verb then
    local inside = not task.what or agent:in_group(task.what)
    return inside and agent:distance_to(task) < params.near and {} or nil
  end
  if
    not (task.holder or task.verb == "use") or not agent:can_touch(task, params.arm, agent:place())
  then
    return nil
  end
  local button = quest.is_robbery(task) and "strike" or "use"
  local due = agent:every("deed", params.replan)
  return { aim_x = task.x, aim_y = task.y, aim_z = task.z, [button] = due }
end

return quest
