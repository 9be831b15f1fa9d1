-- At the cover post that it holds: ducks, peeks, fires, and ducks again. One of the squad, the
-- aimer, stays up meanwhile. Fails when the post no longer protects, or no longer has a shot.
local fight = require "lib.fight"

---@param range number[] The least and the most.
---@return number
local function somewhere_in(range) return range[1] + math.random() * (range[2] - range[1]) end

---@type skulk.Callback
local function may_rise(self, agent)
  local gun = agent:weapon()
  if not gun or gun.reloading or agent:time_left "pinned" > 0 then return false end
  if agent:time_left "stay" == 0 or fight.is_easy(agent) then return true end
  if agent:request_role "aimer" then return true end
  -- Nobody else is shooting at a target that is there to be shot.
  local foe = fight.foe(agent)
  if fight.has_flash(agent, foe) then return true end
  return foe.age < self.params.fresh and not foe.covered and agent:request_role "shooter"
end

---It gets a shot off first, if it was driven down the last time or nobody is returning the fire.
---@type skulk.Handler
local function flinch(self, agent)
  local state = fight.of(agent) or {}
  if (state.endured or 0) > 1 or (state.put_upon or 0) > self.params.pinned then return end
  if math.random() >= self.params.flinch then return end
  self.flinched = true
  return "duck"
end

---@type skulk.Behavior
return {
  params = {
    duck_time = { default = { 1.5, 3.5 }, doc = "Seconds down: the least and the most" },
    peek_time = { default = { 1.8, 3 }, doc = "Seconds up: the least and the most" },
    breather = { default = 0.6, min = 0, max = 10, doc = "The fewest seconds that it stays down" },
    pinned = { default = 1.4, min = 0, max = 10, doc = "Seconds down after a near miss" },
    flinch = { default = 0.6, min = 0, max = 1, doc = "The chance that a near miss makes it duck" },
    top_up = { default = 0.4, min = 0, max = 1, doc = "It reloads below this share of rounds" },
    fresh = { default = 0.5, min = 0, max = 10, doc = "Seconds for which a sighting is current" },
    lean_speed = { default = 2.4, min = 0.1, max = 10, doc = "Metres a second, round a corner" },
    blind_time = { default = 2, min = 0, max = 60, doc = "Seconds it stays where it has no shot" },
  },
  update = function(self, agent)
    local post = agent:post()
    if not post or not agent:sheltered(post) then return "failure" end
    local blind = not agent:has_shot(fight.foe(agent), agent:peek_place())
    if agent:how_long("blind", blind) > self.params.blind_time then return "failure" end
  end,
  exit = function(self, agent) agent:release_role "aimer" end,
  on = { post_lost = "failure" },

  start = "duck",
  states = {
    duck = {
      enter = function(self, agent)
        local params, post, gun = self.params, agent:post(), agent:weapon()
        if not post or not gun then return "failure" end
        agent:start_timer("stay", somewhere_in(params.duck_time))
        agent:start_timer("pinned", self.flinched and params.pinned or params.breather)
        self.flinched = false
        agent:release_role "aimer"
        agent:go(post, params.lean_speed)
        agent:face(fight.foe(agent))
        agent:crouch()
        if gun.rounds <= gun.magazine * params.top_up and agent:reload() then
          agent:bark "reloading"
        end
      end,
      when = { { test = may_rise, go = "peek" } },
    },
    peek = {
      enter = function(self, agent)
        agent:start_timer("stay", somewhere_in(self.params.peek_time))
        agent:go(assert(agent:peek_place()), self.params.lean_speed)
      end,
      behavior = "shoot",
      args = { ready = true },
      update = function(self, agent)
        if agent:time_left "stay" > 0 or fight.is_easy(agent) then return end
        if not agent:request_role "aimer" then return "duck" end
      end,
      on = { shot_at = flinch },
      success = "duck",
      failure = "duck",
    },
  },
}
