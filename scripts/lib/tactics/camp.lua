-- Picks a spot, fires a shot to bring the enemy, and holds the spot whatever comes.
local chance = require "lib.chance"
local cunning = require "lib.cunning"
local errand = require "lib.errand"
local hands = require "lib.hands"

local PLACES = { "doorway", "corner", "dark", "far", "cover" }

---To camp on the way out would win the level with no fight.
---@param self skulk.Self
---@param agent skulk.Agent
---@param spot skulk.Place
---@return boolean
local function is_fair(self, agent, spot)
  for _, goal in ipairs(skulk.points "goal") do
    if skulk.distance(goal, spot) < self.params.off_goal then return false end
  end
  return agent:walk_distance(spot, self.params.range) ~= nil
end

---Looks over one more part of the map for the kind of place that it wants. If there seems to be
---none, it tries another kind, and in the end stays where it is.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Place?
local function scout(self, agent)
  local plan, params = self.plan, self.params
  if params.x >= 0 and params.y >= 0 then
    local spot = { x = params.x, y = params.y, z = params.z }
    plan.place = "given"
    if agent:can_reach(spot) then return spot end
    error(("the bot cannot walk to its spot, at x = %g and y = %g"):format(spot.x, spot.y))
  end
  local tries = plan.tries or 0
  plan.tries = tries + 1
  if tries >= params.tries * #PLACES then
    plan.place = "open"
    return agent:place()
  elseif tries % params.tries == 0 then
    plan.place = tries == 0 and params.place ~= "any" and params.place
      or PLACES[math.random(#PLACES)]
  end
  for _ = 1, params.tries do
    local metres = params.scout * math.sqrt(math.random())
    local focus = chance.place(agent:place(), metres)
    if agent:can_reach(focus) then
      local post = agent:find_post("spots/" .. plan.place, focus)
      return post and is_fair(self, agent, post) and skulk.place(post) or nil
    end
  end
end

---Where the nearest enemy will come into view.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Figure?
---@return skulk.Place
local function way_in(self, agent, foe)
  local plan, params = self.plan, self.params
  if foe and agent:every("way_in", params.replan) then
    plan.watched = (agent:path_to(foe, params.screen) or {})[1] or skulk.place(foe)
  end
  return plan.watched or skulk.toward(agent:place(), agent:facing(), params.screen)
end

---The input that waits with the gun up, and calls them again when nobody comes.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return skulk.Controls
local function lie_in_wait(self, agent, foes)
  local params, gun = self.params, agent:weapon()
  local close = foes[1] and agent:distance_to(foes[1]) < params.elbow_room
  local input = { aim = true, reload = not close }
  if agent:distance_to(self.plan.spot) > params.near then
    input = errand.stick(agent:angle_to(self.plan.spot))
  end
  hands.point(self, agent, input, way_in(self, agent, foes[1]))
  local quiet = (agent:last_shot() or math.huge) > params.taunt
  input.fire = quiet and not close and gun and gun.spare > 0 or false
  return input
end

---@type cunning.Tactic
return {
  name = "camp",
  params = {
    place = {
      default = "any",
      doc = "A selector in spots/: doorway, corner, dark, far or cover; or any",
    },
    x = { default = -1, min = -1, max = 1e5, doc = "The x of its spot. -1 lets it pick" },
    y = { default = -1, min = -1, max = 1e5, doc = "The y of its spot" },
    z = { default = 0, min = -1e5, max = 1e5, doc = "The z of its spot" },
    scout = { default = 40, min = 0, max = 200, doc = "Metres within which it picks a spot" },
    tries = { default = 30, min = 1, max = 200, doc = "Looks that it takes for each kind of place" },
    off_goal = { default = 5, min = 0, max = 50, doc = "Metres that its spot is from any goal" },
    placed = { default = false, doc = "It is put on its spot, as if it had crept there unseen" },
    taunt = {
      default = 25,
      min = 1,
      max = 600,
      doc = "Seconds of quiet before it fires to bring the enemy",
    },
    elbow_room = {
      default = 6,
      min = 0,
      max = 50,
      doc = "Metres that must be clear of enemies before it tops up its gun",
    },
  },
  play = function(self, agent, foes)
    local plan, params = self.plan, self.params
    plan.spot = plan.spot or scout(self, agent)
    if not plan.announced then
      if plan.spot and params.placed then agent:teleport(plan.spot) end
      if not plan.spot or agent:distance_to(plan.spot) > params.near then
        return hands.attack(self, agent, cunning.alerted(foes))
          or plan.spot and cunning.walk(self, agent, plan.spot, foes[1] ~= nil)
          or { crouch = true }
      end
      cunning.announce(self, agent, "camp: " .. plan.place)
    end
    local gun = agent:weapon()
    local input = hands.attack(self, agent, foes) or lie_in_wait(self, agent, foes)
    input.crouch = not agent:armed() or gun and gun.reloading
    if input.crouch then
      input.aim, input.fire = false, false
    end
    return input
  end,
}
