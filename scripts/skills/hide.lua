-- Gets out of sight for a while: when badly hurt, or with no gun and no way to the target.
local fight = require "lib.fight"

---@param agent skulk.Agent
local function is_helpless(agent) return not agent:armed() and not agent:can_reach(fight.foe(agent)) end

---@type skulk.Skill
return {
  params = {
    composure = fight.composure(8),
    point_blank = { default = 10, min = 0, max = 50, doc = "Metres within which it fights on" },
    wounded = { default = 0.4, min = 0, max = 1, doc = "The share of health below which it hides" },
    shock = { default = 0.3, min = 0, max = 10, doc = "Seconds after a wound in which it may hide" },
    speed = { default = 4.2, min = 0.1, max = 12, doc = "Metres a second" },
    stay = { default = 7, min = 0, max = 120, doc = "Seconds that it keeps its head down" },
  },
  needs = "enemy",
  cooldown = 3,
  senses = fight.SENSES,
  can_run = function(self, agent)
    local health, full = agent:health()
    if not fight.of(agent) then return false, "the enemy is lost" end
    if is_helpless(agent) then return true end
    if health > full * self.params.wounded then return false, "it is not badly hurt" end
    if agent:since "wound" > self.params.shock then return false, "it has got over its wound" end
    if fight.is_face_to_face(agent, self.params.point_blank) then
      return false, "it would be shot in the back"
    end
    local composed, restless = fight.is_composed(self, agent)
    if not composed then return false, restless end
    local post, why = agent:find_post("hide", agent:place())
    return post ~= nil, why
  end,
  keep_running = fight.goes_on,

  enter = function(self, agent) agent:bark(is_helpless(agent) and "unreachable" or "hiding") end,

  start = "run",
  states = {
    run = {
      behavior = "dash",
      args = fight.to_post "hide",
      success = "lie_low",
      failure = "cower",
    },
    lie_low = {
      behavior = "cower",
      update = function(self, agent)
        if not agent:sheltered() then return is_helpless(agent) and "run" or "failed" end
      end,
      timeout = "stay",
    },
    cower = {
      enter = function(self, agent)
        if not is_helpless(agent) then return "failed" end
      end,
      behavior = "cower",
      timeout = "stay",
    },
  },
}
