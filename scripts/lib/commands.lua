-- The orders of one word that a buddy takes, from its leader or from the host: "hold", "come",
-- "hold_fire" and "fire_at_will". They stand until they are countermanded, in `memory.hold_at` and
-- `memory.hold_fire`. Any other order goes on to lib/orders.lua.
local orders = require "lib.orders"
local party = require "lib.party"

local commands = {}

local EARSHOT = 200 -- metres

---Each carries out an order, or gives the reason why it cannot.
---@type table<string, fun(agent: skulk.Agent): string?>
local OBEY = {
  hold = function(agent) agent.memory.hold_at = agent:place() end,
  come = function(agent)
    local state = party.of(agent)
    if not state then return "no leader" end
    if not agent:can_reach(state.leader:place()) then return "no way there" end
    agent.memory.hold_at = nil
  end,
  hold_fire = function(agent) agent.memory.hold_fire = true end,
  fire_at_will = function(agent) agent.memory.hold_fire = nil end,
}
local ANSWERS =
  { hold = "holding", come = "coming", hold_fire = "holding_fire", fire_at_will = "firing_at_will" }

---A buddy's handler of the event "order".
---@param agent skulk.Agent
---@param event skulk.Event
function commands.receive(agent, event)
  local word, memory = event.data, agent.memory
  if word == "release" then memory.hold_at = nil end
  if not OBEY[word] then return orders.receive(agent, event) end
  -- The player cannot call her away from what the game has told her to do.
  local replaces = memory.order and (word == "hold" or word == "come")
  local problem = replaces and event.other and event.other:playable() and "busy"
    or OBEY[word](agent)
  if replaces and not problem then
    orders.report(agent, memory.order, "replaced")
    memory.order = nil
  end
  orders.report(agent, { id = word }, problem)
  if not problem then agent:bark(ANSWERS[word]) end
end

---What she keeps near: the place that she is to hold, or else the leader, if she has one.
---@param agent skulk.Agent
---@return skulk.Place
function commands.anchor(agent)
  local state = party.of(agent)
  return agent.memory.hold_at or (state and state.leader or agent):place()
end

---Gives an order to all who follow a leader. "hold_fire" to those who are doing so lifts it.
---@param leader skulk.Agent
---@param word string
function commands.give(leader, word)
  local followers = {}
  for _, ally in ipairs(leader:allies(EARSHOT)) do
    local state = party.of(ally)
    -- In her first tick a buddy has not yet picked her leader.
    if state and state.leader == leader or not state and ally:listeners("order")["buddy/hold"] then
      followers[#followers + 1] = ally
      if word == "hold_fire" and ally.memory.hold_fire then word = "fire_at_will" end
    end
  end
  for _, follower in ipairs(followers) do
    leader:send(follower, "order", word)
  end
end

return commands
