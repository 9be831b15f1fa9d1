-- Shambles along its route; or at random, if it has none or has been drawn too far from it.
local chance = require "lib.chance"
local route = require "lib.route"

---Somewhere that it has not lately been. The selector reads `memory.trail` and `memory.whim`.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function somewhere_new(self, agent)
  local trail = agent.memory.trail or {}
  table.insert(trail, agent:place())
  if #trail > self.params.recall then table.remove(trail, 1) end
  agent.memory.trail, agent.memory.whim = trail, chance.direction()
  return (agent:find_post("wander", agent:place()))
end

---@param agent skulk.Agent
local function is_on_route(agent) return agent:has_route() and not agent.memory.strayed end

---@type skulk.Skill
return {
  params = {
    speed = { default = 0.9, min = 0.1, max = 10, doc = "Metres a second" },
    within = { default = 0.5, min = 0, max = 5, doc = "Metres from a stop that count as there" },
    wait = { default = 1.2, min = 0.1, max = 600, doc = "About how long it stops, off its route" },
    leash = { default = 20, min = 0, max = 1000, doc = "Metres off its route at which it strays" },
    recall = { default = 6, min = 0, max = 32, doc = "How many places it keeps from going back to" },
    nap_chance = {
      default = 0.02,
      min = 0,
      max = 1,
      doc = "The chance that it falls asleep at a stop",
    },
  },
  calm = true,
  enter = function(self, agent)
    local memory = agent.memory
    if memory.left_route and agent:distance_to(memory.left_route) > self.params.leash then
      memory.strayed = true
    end
    memory.left_route = nil
  end,
  exit = function(self, agent)
    if is_on_route(agent) then agent.memory.left_route = agent:place() end
  end,

  start = "walk",
  states = {
    walk = {
      behavior = "move_to",
      args = function(self, agent)
        local params, stop = self.params, is_on_route(agent) and route.current(agent)
        self.wait = stop and stop.wait or chance.about(params.wait)
        self.facing = stop and stop.facing or nil
        return {
          to = stop or somewhere_new(self, agent),
          speed = params.speed,
          within = params.within,
        }
      end,
      success = "linger",
      failure = "linger",
    },
    linger = {
      enter = function(self, agent)
        if is_on_route(agent) then route.advance(agent) end
        agent:face(self.facing)
        if not chance.of(self.params.nap_chance) then return end
        agent.memory.drowsy = true
        agent:send(agent, "drowsy")
      end,
      exit = function(self, agent) agent:face(nil) end,
      timeout = function(self) return self.wait end,
      success = "walk",
    },
  },
}
