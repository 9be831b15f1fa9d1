-- Runs to a pinned leader, and stabs whatever has hold of it.
local party = require "lib.party"

---@type skulk.Callback
local function is_pinned(_, agent)
  local state = party.of(agent)
  return state and state.leader:held_by(), "the leader is not pinned"
end

---If she is too far to be in time, she moves nearer; but never from or to where she would be seen.
---@type skulk.Callback
local function appear(self, agent)
  local leader, beyond = party.leader(agent), self.params.teleport
  if beyond == 0 or agent:walk_distance(leader:place(), beyond) then return end
  if leader:in_view(agent:place()) then return end
  local post = agent:find_post("buddy/rescue", leader:place())
  if post then agent:teleport(post, post.facing) end
end

---@type skulk.Skill
return {
  params = {
    teleport = {
      default = 5,
      min = 0,
      max = 100,
      doc = "A cheat: metres from the leader beyond which she teleports. 0 for never",
    },
    shock = { default = 0.25, min = 0, max = 10, doc = "Seconds before she acts" },
    rest = { default = 15, min = 1, max = 3600, doc = "Seconds from one rescue to the next" },
    speed = { default = 5.5, min = 0.1, max = 12, doc = "Metres a second" },
    reach = { default = 1.6, min = 0.8, max = 5, doc = "Metres from which she stabs" },
    damage = { default = 60, min = 0, max = 1000, doc = "Health that the stab takes" },
  },
  senses = { combat = true },
  can_run = is_pinned,
  keep_running = is_pinned,
  exit = function(self, agent) agent:cool_down(self.params.rest) end,

  start = "shock",
  states = {
    shock = { timeout = "shock", success = "run" },
    run = {
      enter = function(self, agent)
        agent:bark "rescue"
        appear(self, agent)
      end,
      update = function(self, agent)
        local params, attacker = self.params, assert(party.leader(agent):held_by())
        if agent:strike(attacker, params.damage, params.reach, "blow") then
          agent:afflict(attacker, "stunned", params.reach)
          return "done"
        end
        if not agent:go(agent:true_place(attacker), params.speed, params.reach / 2) then
          return "failed"
        end
      end,
    },
  },
}
