-- A hunter with no gun runs for one that is lying near.
local fight = require "lib.fight"

---@type skulk.Skill
return {
  params = {
    range = { default = 14, min = 0, max = 100, doc = "Metres that it will go for a weapon" },
    speed = { default = 4.3, min = 0.1, max = 12, doc = "Metres a second" },
    reach = { default = 0.9, min = 0.3, max = 5, doc = "Metres from which it picks it up" },
    stoop = { default = 0.4, min = 0, max = 5, doc = "Seconds that picking it up takes" },
  },
  needs = "enemy",
  cooldown = 6,
  senses = fight.SENSES,
  can_run = function(self, agent)
    if not fight.of(agent) then return false, "the enemy is lost" end
    if agent:armed() then return false, "it has a gun" end
    local gun = agent:find_weapon(self.params.range)
    if not gun then return false, "no gun lies near" end
    return agent:distance_to(gun) < agent:distance_to(fight.foe(agent)), "the enemy is nearer"
  end,
  keep_running = fight.goes_on,

  start = "run",
  states = {
    run = {
      behavior = "dash",
      -- Holding the place as a post keeps a second hunter from running for the same gun.
      args = function(self, agent)
        local gun = agent:find_weapon(self.params.range)
        local post = gun and skulk.place(gun) --[[@as skulk.Post?]]
        if post and agent:hold_post(post) then agent:bark "fetching" end
        local speed, within = self.params.speed, self.params.reach / 2
        return { post = post, costs = fight.TO_COVER, speed = speed, within = within }
      end,
      success = "stoop",
    },
    stoop = {
      enter = function(self, agent) agent:crouch() end,
      timeout = "stoop",
      success = "take",
    },
    take = {
      enter = function(self, agent)
        return agent:take_weapon(self.params.reach) and "done" or "failed"
      end,
    },
  },
}
