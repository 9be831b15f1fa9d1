-- Takes in the orders that the skill "scripted" carries out, and keeps each until the skill starts.
-- defaults.lua gives every archetype these handlers, so that no order goes unanswered.
local orders = {}

local function is_number(value) return type(value) == "number" and math.abs(value) < 1e9 end

local function is_place(value)
  return type(value) == "table"
    and is_number(value.x or value[1])
    and is_number(value.y or value[2])
    and is_number(value.z or value[3] or 0)
end

local function number_from(least, most)
  return {
    ("a number from %s to %s"):format(least, most),
    function(value) return is_number(value) and value >= least and value <= most end,
  }
end

-- What each key of a step must be, and the test of that.
local ACTIONS = {
  go = { "a place", is_place },
  face = { "a place or degrees", function(to) return is_place(to) or is_number(to) end },
  wait = {
    "seconds or true",
    function(time) return time == true or is_number(time) and time >= 0 end,
  },
  crouch = { "true or false", function(down) return type(down) == "boolean" end },
  bark = { "a kind of bark", function(kind) return type(kind) == "string" end },
  shoot = {
    "a place, an agent or its name",
    function(at) return is_place(at) or type(at) == "userdata" or type(at) == "string" end,
  },
}
local OPTIONS =
  { speed = number_from(0.1, 20), within = number_from(0, 50), shots = number_from(1, 1000) }
-- Failures that are not worth a word.
local UNSPOKEN = {
  replaced = true,
  released = true,
  died = true,
  knocked_out = true,
  removed = true,
  reloaded = true,
}
local BREAKS = { spotted = true, hurt = true, interest = true }

---The step, with its `action` named; or nil, and what is wrong with it.
---@param given any
---@return table? step
---@return string? problem
local function read_step(given)
  if type(given) ~= "table" then return nil, "a step must be a table" end
  local step = {}
  for key, value in pairs(given) do
    local rule = ACTIONS[key] or OPTIONS[key]
    if not rule then return nil, ('unknown key "%s"'):format(key) end
    if not rule[2](value) then return nil, ('"%s" must be %s'):format(key, rule[1]) end
    if ACTIONS[key] and step.action then
      return nil, ('"%s" and "%s" must be steps of their own'):format(step.action, key)
    end
    step[key], step.action = value, ACTIONS[key] and key or step.action
  end
  return step.action and step, "a step needs one of go, face, wait, crouch, bark and shoot"
end

---Fills in the order from what was sent, or says what is wrong with that.
---@param order table
---@param sent any
---@return string? problem
local function read_order(order, sent)
  if type(sent) ~= "table" then return 'an order must be a table, or "release"' end
  local break_on = sent.break_on or { "spotted", "hurt" }
  order.id, sent.id, sent.break_on = sent.id, nil, nil
  if type(break_on) ~= "table" then return '"break_on" must be a list' end
  for _, cause in pairs(break_on) do
    if not BREAKS[cause] then return '"break_on" can list spotted, hurt and interest' end
    order.break_on[cause] = true
  end

  local steps = sent[1] and sent or { sent }
  for key, given in pairs(steps) do
    if key ~= #order.steps + 1 then return ('"%s" must be inside a step'):format(key) end
    local step, problem = read_step(given)
    order.steps[key], order.step = step, key
    if not step then return problem end
  end
  order.step = 1
end

---Tells the host and the level's script that an order is over.
---@param agent skulk.Agent
---@param order table
---@param reason? string Why it failed, if it did.
function orders.report(agent, order, reason)
  if not reason then return agent:emit("order_done", { id = order.id }) end
  agent:emit("order_failed", { id = order.id, step = order.step, reason = reason })
  if not UNSPOKEN[reason] then agent:bark "cannot" end
end

---Replaces the agent's order. One that makes no sense fails at once, and changes nothing.
---@param agent skulk.Agent
---@param event skulk.Event
function orders.receive(agent, event)
  local old, new, listeners = agent.memory.order, nil, agent:listeners "order"
  if not listeners.scripted then
    if next(listeners) then return end -- The archetype has its own idea of an order.
    local id = type(event.data) == "table" and event.data.id or nil
    return orders.report(agent, { id = id }, "it takes no orders")
  end
  if event.data ~= "release" then
    new = { steps = {}, break_on = {} }
    local problem = read_order(new, event.data)
    if problem then return orders.report(agent, new, problem) end
  end
  if old then orders.report(agent, old, new and "replaced" or "released") end
  agent.memory.order = new
  -- An answer would talk over the order's own lines.
  for _, step in ipairs(new and new.steps or {}) do
    if step.bark then return end
  end
  agent:bark "on_it"
end

---Fails an order that was still waiting for its turn when the agent died or was knocked out.
---@param agent skulk.Agent
---@param event skulk.Event
function orders.abandon(agent, event)
  local order = agent.memory.order
  if order and not order.begun then orders.report(agent, order, event.kind) end
end

return orders
