-- What fighting skills share. The hunters' monitor `combat_sense` keeps `memory.fight`.
local losses = require "lib.losses"

local fight = {}

---@alias fight.Stage
---| "engaged" # The target is in view, or lately was.
---| "lost" # It has not been for some time, and somebody should check where it was.
---| "left" # It is known not to be there any more.

---How a fight stands for one agent. The monitor's timers say how long it is since it `engaged`, was
---last in a `fight`, had a `wound`, heard `gunfire` and last knew the target to be `covered`, and
---since the target `settled` in its lair. `restless` has the longer to run, the more often it has
---changed its skill.
---@class fight.State
---@field stage fight.Stage
---@field lair skulk.Place Where the target has been keeping to.
---@field comrades skulk.Agent[] The living allies who have fought beside it.
---@field missile? string What it throws, and...
---@field splash? number ...how far off that may land: copied from the monitor's params.
---@field hiding? boolean The target has lately been out of view or behind cover.
---@field easy? boolean It has been in the open for so long that everyone just shoots.
---@field wants_flank? boolean
---@field outmatched? boolean Its comrades are all dead, and it has lost its nerve.
---@field hurt_in? skulk.Place Where it stood when it was last wounded.
---@field skill? string The one that it was running at the monitor's last look.
---@field lit? boolean It has switched its flashlight on for this fight.
---@field stood? skulk.Place Where it has been getting nowhere...
---@field stalled? number ...and for how many seconds.
---@field endured? integer The attacks that have found it exposed there.
---@field under_fire? boolean It has just been attacked.
---@field comrade_under_fire? boolean One of its comrades has.
---@field comrade_fired? number When one of them last fired, by `skulk.time()`.
---@field put_upon? number Seconds for which the enemy has been attacking, and nobody has fired back.
---@field shifts? integer How often it has shifted its ground since it last attacked.
---@field balked_in? skulk.Place Where it last stood and could get no shot.

---@type skulk.Attention
fight.SENSES = {
  combat = true,
  bold = true,
  sight = 1.4,
  hearing = 1.2,
  ignores = { allies = true, spotted = true },
}

---@type skulk.PathCosts
fight.TO_COVER = {
  target_sees = 1.5,
  target = { { 2, 30 }, { 5, 0 } },
  line_of_fire = { { 0.7, 25 }, { 1.3, 0 } },
  detour = 12,
}

---@type skulk.PathCosts
fight.ROUND_THE_SIDE = {
  never_cross = true,
  target_sees = 1,
  target = { { 3, 30 }, { 6, 0 } },
  combat_vector = { { 1, 8 }, { 5, 0 } },
  line_of_fire = { { 0.7, 25 }, { 1.3, 0 } },
  detour = 26,
}

---@type skulk.PathCosts
fight.STRAIGHT_IN = { line_of_fire = { { 0.7, 10 }, { 1.3, 0 } } }

---@param agent skulk.Agent
---@return fight.State? state Nil unless it is in a fight.
function fight.of(agent) return agent.memory.fight end

---Where it believes its target is. For skills that run only during a fight.
---@param agent skulk.Agent
---@return skulk.Belief
function fight.foe(agent)
  return agent:belief() or error 'it knows of no enemy: give the skill needs = "enemy"'
end

---The same for `memory.fight`.
---@param agent skulk.Agent
---@return fight.State
function fight.state(agent) return agent.memory.fight or error "it is not in a fight" end

---The `args` of a dash to the best post that a selector finds, at the skill's `speed`.
---@param selector string
---@return skulk.Callback
function fight.to_post(selector)
  return function(self, agent)
    local post = agent:find_post(selector, agent:place())
    return { post = post, costs = fight.TO_COVER, speed = self.params.speed }
  end
end

---Metres a second, as it was last seen or heard.
---@param foe skulk.Belief
---@return number
function fight.speed(foe) return math.sqrt(foe.velocity_x ^ 2 + foe.velocity_y ^ 2) end

---A `keep_running` for any skill that fights.
---@param _ skulk.Self
---@param agent skulk.Agent
---@return boolean
function fight.goes_on(_, agent) return agent.memory.fight ~= nil and agent:belief_distance() ~= nil end

---A `can_run` and a `keep_running` for those that need a gun.
---@param self skulk.Self
---@param agent skulk.Agent
---@return boolean, string
function fight.with_gun(self, agent)
  if not fight.goes_on(self, agent) then return false, "the enemy is lost" end
  return agent:armed(), "it has no gun"
end

---The param that `is_composed` reads.
---@param seconds number
---@return skulk.Param
function fight.composure(seconds)
  return {
    default = seconds,
    min = 0,
    max = 600,
    doc = "It does not start while the timer `restless` has more than these seconds left",
  }
end

---Whether it has kept to its plans well enough to take up another. This is what stops it dithering.
---@param self skulk.Self
---@param agent skulk.Agent
---@return boolean, string
function fight.is_composed(self, agent)
  return agent:time_left "restless" <= self.params.composure, "it has changed its plan too often"
end

---An `exit` that has the monitor count a failed plan as a change, however soon it was over.
---@param _ skulk.Self
---@param agent skulk.Agent
---@param why skulk.Why
function fight.note_false_start(_, agent, why)
  local state = fight.of(agent)
  if why == "failed" and state then state.skill = "" end
end

---Whether its target is in view, and no farther off than this.
---@param agent skulk.Agent
---@param metres number
---@return boolean
function fight.sees_within(agent, metres)
  local range, _, visible = agent:belief_distance()
  return range ~= nil and visible and range <= metres
end

---Whether it could hurt its target from where it stands, now.
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return boolean
function fight.has_shot(agent, foe)
  local in_the_open = foe.visible and not foe.covered
  return in_the_open and agent:has_shot(foe)
end

---Whether its target has just fired from somewhere that it cannot see into, but could shoot into.
---@param agent skulk.Agent
---@param foe skulk.Belief
---@return boolean
function fight.has_flash(agent, foe)
  local left = agent:time_left "gunfire"
  if foe.visible or foe.covered or left == 0 then return false end
  return foe.age <= agent:since "gunfire" + left and (agent:has_shot(foe))
end

---Whether it could fire at its target, or at the flash of its gun, at once.
---@param agent skulk.Agent
---@return boolean
function fight.can_fire(agent)
  local foe, gun = fight.foe(agent), agent:weapon()
  if not gun or gun.rounds == 0 or gun.reloading then return false end
  return fight.has_shot(agent, foe) or fight.has_flash(agent, foe)
end

---Whether it would be shot in the back if it ran, and has the means to fight on.
---@param agent skulk.Agent
---@param metres number
---@return boolean
function fight.is_face_to_face(agent, metres)
  return agent:distance_to(fight.foe(agent)) <= metres and fight.can_fire(agent)
end

---A `test` for a state that runs the behavior `strike`.
---@type skulk.Callback
function fight.has_missed(_, agent) return agent:since "missed" < math.huge end

---@param agent skulk.Agent
---@return boolean
function fight.is_easy(agent) return (fight.of(agent) or {}).easy == true end

---Whether any of its comrades is running one of these skills.
---@param agent skulk.Agent
---@param skills table<string, boolean>
---@return boolean
function fight.has_comrade_in(agent, skills)
  local state = fight.of(agent)
  for _, ally in ipairs(state and state.comrades or {}) do
    if ally:alive() and skills[ally:skill()] then return true end
  end
  return false
end

local COVERING = { gun_combat = true }

---Whether an ally is keeping the target's head down.
---@param agent skulk.Agent
---@return boolean
function fight.is_covered(agent) return fight.has_comrade_in(agent, COVERING) end

---Where allies have just died, if the target is lying in wait close to there.
---@param agent skulk.Agent
---@param metres number
---@return losses.Loss? loss
---@return number age Seconds.
function fight.killing_ground(agent, metres)
  local loss, age = losses.latest(agent)
  return loss and skulk.distance(loss, fight.foe(agent)) <= metres and loss or nil, age
end

---Tells everyone that the target is not where it was last known to be, which ends the fight.
---@param agent skulk.Agent
function fight.call_off(agent)
  local foe = fight.foe(agent)
  agent:share("checked", foe, { agent = foe.agent })
end

---A criterion for selectors that take any post: cover that does not protect is no use.
---@type skulk.Criterion
fight.NO_FALSE_COVER = {
  name = "no_false_cover",
  lazy = true,
  score = function(_, agent, post) return not post.peek or agent:sheltered(post) end,
}

---A criterion against places that have let it down: where it had no shot, where an ally has
---died, or in a cloud.
---@type skulk.Criterion
fight.NOT_TRIED = {
  name = "not_tried",
  lazy = true,
  score = function(_, agent, post)
    local balked = (fight.of(agent) or {}).balked_in
    if balked and skulk.distance(post, balked) < 1.5 then return false end
    local toll = losses.toll(agent, post)
    if toll > 1 then return false end
    return agent:cloud(post) and 0.1 or toll == 1 and 0.4 or 1
  end,
}

---A criterion for being above the target, and against being below it.
---@type skulk.Criterion
fight.HIGH_GROUND = { name = "height", curve = { { -3, 0.4 }, { 0, 0.5 }, { 3, 1 } } }

return fight
