-- Makes a bot that plays to win, out of tactics. Each is a file of lib/tactics.
--
-- It emits the event "tactic", with a name, when it takes one up. A sweep notes that, and its report
-- then says which tactics and places beat the level.
local errand = require "lib.errand"
local footwork = require "lib.footwork"
local hands = require "lib.hands"

local cunning = {}

---One way to fight. It keeps what it needs in `self.plan`, which starts empty.
---@class cunning.Tactic
---@field name string
---@field params skulk.Params
---@field play fun(self: skulk.Self, agent: skulk.Agent, foes: skulk.Figure[]): skulk.Controls

---Says what it is doing from here on, once for each plan.
---@param self skulk.Self
---@param agent skulk.Agent
---@param name string
function cunning.announce(self, agent, name)
  if self.plan.announced then return end
  self.plan.announced = name
  agent:emit("tactic", name)
end

---The input that walks to a place. With `unseen`, it creeps by the way that nobody is watching.
---@param self skulk.Self
---@param agent skulk.Agent
---@param place skulk.Place
---@param unseen? boolean
---@return skulk.Controls
function cunning.walk(self, agent, place, unseen)
  errand.plan(self, agent, place, unseen and { exposed = self.params.caution } or nil)
  local input = errand.follow(self, agent)
  input.crouch, input.reload = unseen, true
  return input
end

---The input that gets on with the level, when there is nobody to fight.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls
function cunning.press_on(self, agent)
  local goal = errand.goal(self, agent)
  return goal and cunning.walk(self, agent, goal) or {}
end

---The input that fetches a weapon, if it has no ammunition and there is one to fetch.
---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Controls?
function cunning.rearm(self, agent)
  local weapon = not agent:armed() and agent:find_weapon(self.params.detour)
  if not weapon then return nil end
  if agent:can_touch(weapon, self.params.near) then return { use = true } end
  return cunning.walk(self, agent, weapon)
end

---Those of some enemies that have found it out.
---@param foes skulk.Figure[]
---@return skulk.Figure[]
function cunning.alerted(foes)
  local alerted = {}
  for _, foe in ipairs(foes) do
    if foe.awareness >= 1 then table.insert(alerted, foe) end
  end
  return alerted
end

---The nearest enemy that it could walk to.
---@param agent skulk.Agent
---@param foes skulk.Figure[]
---@return skulk.Figure?
function cunning.quarry(agent, foes)
  for _, foe in ipairs(foes) do
    if agent:can_reach(foe) then return foe end
  end
end

---Degrees from an enemy's facing at which the agent stands: 180 is right behind it.
---@param agent skulk.Agent
---@param foe skulk.Figure
---@return number
function cunning.bearing(agent, foe)
  return math.abs(skulk.turn(foe.facing, agent:angle_to(foe) + 180))
end

---The input that gets behind an enemy who is close by, and takes it down.
---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Figure
---@return skulk.Controls
function cunning.knife(self, agent, foe)
  -- Each step takes it half of the way round that is left.
  local side = agent:angle_to(foe) + 180
  local round = side + skulk.turn(side, foe.facing + 180) / 2
  local input = errand.stick(agent:angle_to(skulk.toward(foe, round, self.params.reach / 2)))
  input.takedown = true
  return input
end

---Whether it has an item. With none, it is handed one if the param of that name allows another.
---@param self skulk.Self
---@param agent skulk.Agent
---@param item string
---@param param string
---@return boolean
function cunning.has(self, agent, item, param)
  local given = self.given[param] or 0
  if agent:carrying(item) == 0 and given < self.params[param] then
    self.given[param] = given + agent:supply(item, 1)
  end
  return agent:carrying(item) > 0
end

---Adds the params that every fighting bot has to its own.
---@param own skulk.Params
---@return skulk.Params
function cunning.params(own)
  own.detour =
    { default = 20, min = 0, max = 100, doc = "Metres it will go for a weapon when unarmed" }
  return hands.params(errand.params(own))
end

---A bot that plays whichever of some tactics `choose` names. That is asked at each update, and
---gives nil to go on with the present one. Without it, the bot keeps to the first.
---@param tactics cunning.Tactic[]
---@param own? skulk.Params
---@param choose? fun(self: skulk.Self, agent: skulk.Agent): string?
---@return skulk.Bot
function cunning.bot(tactics, own, choose)
  local params, by_name = cunning.params {}, {}
  params.dawdle.default = 10
  params.caution = {
    default = 30,
    min = 0,
    max = 100,
    doc = "Extra metres it will walk to avoid one metre in an enemy's view",
  }
  params.harmless = { default = { smoke = true }, doc = "The clouds that it will stand in" }
  params.rounds = { default = 0, min = 0, max = 1000, doc = "Spare rounds that it is given" }
  for _, tactic in ipairs(tactics) do
    by_name[tactic.name] = tactic
    for name, param in pairs(tactic.params) do
      params[name] = param
    end
  end
  for name, param in pairs(own or {}) do
    params[name] = param
  end

  return {
    params = params,
    enter = function(self, agent)
      errand.begin(self, agent)
      agent:supply_rounds(self.params.rounds)
      self.tactic, self.plan, self.given = tactics[1].name, {}, {}
    end,
    update = function(self, agent, dt)
      local chosen = choose and choose(self, agent)
      if chosen then
        self.tactic, self.plan = chosen, {}
      end
      local tactic = by_name[self.tactic] or error(('there is no tactic "%s"'):format(self.tactic))
      local foes = hands.look(self, agent, dt)
      if agent:time_left "dawdle" > 0 and #cunning.alerted(foes) == 0 then
        return errand.press(self, agent, {})
      end
      agent:stop_timer "dawdle"
      errand.press(self, agent, footwork.mind(self, agent, tactic.play(self, agent, foes)))
      skulk.draw(agent:place(), { label = self.plan.announced or self.tactic })
    end,
  }
end

return cunning
