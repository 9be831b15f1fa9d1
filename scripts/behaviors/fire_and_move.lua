-- Dashes somewhere, but stops to shoot on the way if it has a shot and nobody else is shooting.
local fight = require "lib.fight"
local losses = require "lib.losses"

---Too near to turn its back.
---@type skulk.Callback
local function is_point_blank(self, agent)
  return agent:distance_to(fight.foe(agent)) <= self.params.point_blank
end

---@type skulk.Callback
local function should_fire(self, agent)
  local sees = fight.sees_within(agent, math.huge)
  if not sees and agent:since "gunfire" > self.params.turn then return false end
  if not fight.can_fire(agent) or losses.is_deadly(agent) then return false end
  if is_point_blank(self, agent) then return true end
  local put_upon = fight.state(agent).put_upon
  if put_upon and put_upon > self.params.endure then return true end
  if put_upon and agent:since "attacker_fired" < self.params.turn then return true end
  if self.args.post and agent:distance_to(self.args.post) < self.params.nearly_there then
    return false
  end
  if fight.is_easy(agent) then return true end
  if agent:since "turn" < self.params.between_turns then return false end
  return not sees or agent:request_role "shooter"
end

---@type skulk.Callback
local function is_hard(_, agent) return not fight.is_easy(agent) end

---@type skulk.Callback
local function is_in_false_cover(self, agent)
  local post = self.args.post
  return post
    and post.peek
    and agent:distance_to(post) < self.params.nearly_there
    and not agent:sheltered(post)
end

---@type skulk.Behavior
return {
  args = {
    to = "The place to go to",
    post = "Or a post to take and go to",
    costs = "What to keep away from, as for go_by",
    speed = "Metres a second",
    within = "Metres from the goal that count as there",
  },
  params = {
    point_blank = { default = 7, min = 0, max = 50, doc = "Metres within which it always fires" },
    turn = { default = 2.2, min = 0, max = 60, doc = "Seconds that it stops to shoot" },
    between_turns = { default = 2, min = 0, max = 60, doc = "Seconds between its stops to shoot" },
    endure = {
      default = 1.5,
      min = 0,
      max = 60,
      doc = "Seconds of fire at others that nobody returns, before it stops to",
    },
    nearly_there = {
      default = 2,
      min = 0,
      max = 20,
      doc = "Metres from its post within which it does not stop",
    },
    patience = { default = 0.4, min = 0, max = 60, doc = "Seconds it stays stopped with no shot" },
  },

  start = "move",
  states = {
    move = {
      behavior = "dash",
      args = function(self) return self.args end,
      when = { { test = should_fire, go = "fire" } },
    },
    fire = {
      enter = function(self, agent)
        if fight.sees_within(agent, math.huge) then agent:bark "covering" end
      end,
      behavior = "shoot",
      args = function(self) return { patience = self.params.patience } end,
      when = {
        { test = is_hard, after = "turn", go = "move" },
        { test = is_in_false_cover, go = "failed" },
      },
      exit = function(self, agent)
        agent:start_timer "turn"
        if (agent:weapon() or {}).rounds == 0 then agent:reload() end
      end,
      on = {
        hurt = function(self, agent) return not is_point_blank(self, agent) and "move" or nil end,
      },
      success = "move",
      failure = "move",
    },
  },
}
