-- Plays like somebody with no plan: roams from place to place, now and then sprinting or creeping,
-- and runs when hurt.
local chance = require "lib.chance"
local errand = require "lib.errand"

---Of a few places within a walk, the way to the one farthest from where it has lately been.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Corner[]
local function new_way(self, agent)
  local params, here = self.params, agent:place()
  table.insert(self.been, here)
  if #self.been > params.recall then table.remove(self.been, 1) end

  local best, best_score = here, 0
  for _ = 1, params.tries do
    local place = chance.place(here, math.random() * params.range)
    if agent:walk_distance(place, params.range) then
      local score = math.huge
      for _, old in ipairs(self.been) do
        score = math.min(score, skulk.distance(old, place))
      end
      if score > best_score then
        best, best_score = place, score
      end
    end
  end
  return agent:path_to(best, params.range) or {}
end

---@type skulk.Bot
return {
  params = {
    range = { default = 40, min = 1, max = 100, doc = "Metres that one walk can be" },
    tries = { default = 24, min = 1, max = 200, doc = "Places that it considers for each walk" },
    recall = { default = 6, min = 1, max = 100, doc = "Earlier places that it keeps away from" },
    near = { default = 0.4, min = 0.1, max = 5, doc = "Metres from a corner at which it turns" },
    patience = { default = 0.7, min = 0.1, max = 10, doc = "Seconds it pushes at an obstacle" },
    paces = {
      default = { "walk", "walk", "sprint", "crouch" },
      doc = "The paces from which it picks one for each walk",
    },
    fright = { default = 6, min = 0, max = 60, doc = "Seconds it runs after being hurt" },
  },

  enter = function(self)
    self.way, self.been = {}, {}
  end,
  update = function(self, agent)
    local params = self.params
    local blocked = agent:how_long("blocked", agent:speed() < params.near and not agent:link())
      >= params.patience
    if self.way[1] and agent:distance_to(self.way[1]) < params.near then
      table.remove(self.way, 1)
    end
    if not self.way[1] or blocked then
      self.way = new_way(self, agent)
      agent:stop_timer "blocked"
      self.pace = params.paces[math.random(#params.paces)]
    end
    if not self.way[1] then return end

    local input = errand.toward(agent, self.way[1])
    input.sprint = self.pace == "sprint" or agent:since "hurt" < params.fright
    input.crouch = self.pace == "crouch"
    agent:set_input(input)
  end,
  on = { hurt = function(self, agent) agent:start_timer "hurt" end },
}
