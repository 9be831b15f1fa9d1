-- The target has killed an ally or dug in, and too few are fighting it. One who is out of its sight
-- calls the nearest of the others by radio. A hit cuts the call off.
local fight = require "lib.fight"
local losses = require "lib.losses"

---@param self skulk.Self
---@param agent skulk.Agent
---@return skulk.Agent[] allies As many as are wanted of those who are not fighting, the nearest first.
local function reserves(self, agent)
  local idle, here = {}, agent:place()
  for _, ally in ipairs(agent:allies(self.params.range)) do
    if ally.archetype == agent.archetype and not fight.of(ally) then table.insert(idle, ally) end
  end
  table.sort(idle, function(a, b) return a:distance_to(here) < b:distance_to(here) end)
  return table.move(idle, 1, self.params.enough - 1 - #fight.state(agent).comrades, 1, {})
end

---@type skulk.Callback
local function summon(self, agent)
  local foe, called = fight.foe(agent), reserves(self, agent)
  if #called == 0 then return "done" end
  local wait = called[#called]:distance_to(foe) / self.params.pace
  local call =
    { enemy = foe.agent, at = skulk.place(foe), wait = wait, losses = agent.memory.losses }
  for _, ally in ipairs(called) do
    agent:send(ally, "summoned", call)
  end
  agent:share("help", foe, { amount = wait })
  return "done"
end

---@type skulk.Skill
return {
  params = {
    composure = fight.composure(4),
    ignores = {
      default = { infected = true },
      doc = "Factions that it never calls for help against",
    },
    range = { default = 60, min = 0, max = 1000, doc = "Metres that its radio carries. 0 for none" },
    enough = { default = 6, min = 1, max = 7, doc = "How many it wants in the fight" },
    dug_in = {
      default = 7,
      min = 0,
      max = 600,
      doc = "Seconds that the target must have stayed in one place, if nobody has died",
    },
    fresh = { default = 10, min = 0, max = 600, doc = "Seconds after which its news is too old" },
    quiet = { default = 0.8, min = 0, max = 60, doc = "Seconds that it must not have been shot at" },
    call_time = { default = 1.2, min = 0, max = 60, doc = "Seconds that the call takes" },
    pace = {
      default = 2.5,
      min = 0.1,
      max = 12,
      doc = "Metres a second at which it expects help to come",
    },
    rest = { default = 20, min = 0, max = 600, doc = "Seconds between the squad's calls" },
  },
  needs = "enemy",
  role = "caller",
  cooldown = 3,
  senses = fight.SENSES,
  can_run = function(self, agent)
    local params, state = self.params, fight.of(agent)
    if not state or state.stage == "left" then return false, "the enemy is lost" end
    if #state.comrades + 1 >= params.enough then return false, "there are enough of them" end
    local last, _, age, visible = agent:fact "help", agent:belief_distance()
    if last and last.age < params.rest then return false, "help has been called" end
    if not losses.latest(agent) and agent:since "settled" < params.dug_in then
      return false, "they can manage"
    end
    if age > params.fresh then return false, "the target has not been seen for too long" end
    if visible or agent:since "attacker_fired" < params.quiet then
      return false, "it is too busy"
    end
    if params.ignores[fight.foe(agent).agent.faction] then
      return false, "its kind sets no traps"
    end
    local composed, restless = fight.is_composed(self, agent)
    if not composed then return false, restless end
    return #reserves(self, agent) > 0, "there is nobody to call"
  end,
  keep_running = fight.goes_on,

  start = "call",
  states = {
    call = {
      enter = function(self, agent) agent:bark "calling" end,
      behavior = "cower",
      on = { hurt = "failed" },
      timeout = "call_time",
      success = "summon",
    },
    summon = { enter = summon },
  },
}
