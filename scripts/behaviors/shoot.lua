-- Aims at the target, and fires whenever it has a shot. Succeeds when its magazine is empty, and
-- fails when it has had no shot for too long. While it has one, it is the squad's shooter.
local fight = require "lib.fight"

---@type skulk.Callback
local function take_aim(self, agent)
  local foe, gun = agent:belief(), agent:weapon()
  if not foe or not gun then return "failure" end
  if gun.rounds == 0 or gun.reloading then return "success" end
  if foe.visible then -- It allows for how far the target has run since its last look.
    foe.x, foe.y = foe.x + foe.velocity_x * foe.age, foe.y + foe.velocity_y * foe.age
  end
  agent:face(foe)
  local clear = agent:has_shot(foe)
  agent:aim(clear and foe or nil)
  local exposed = fight.has_shot(agent, foe)
  if exposed then
    agent:start_timer "had_shot"
    agent:request_role "shooter"
  else
    agent:release_role "shooter"
  end
  -- A last round or two goes after a target that has just ducked.
  local worth_it = agent:since "had_shot" <= self.params.follow_through
  if clear and worth_it and agent:time_left "hesitation" == 0 and agent:fire() then
    agent:start_timer(
      "hesitation",
      fight.is_easy(agent) and 0 or math.random() * self.params.hesitation
    )
  end
  if agent:how_long("no_shot", not exposed) > (self.args.patience or math.huge) then
    return "failure"
  end
end

---@type skulk.Behavior
return {
  args = { patience = "Seconds with no shot before it fails; for ever if left out" },
  params = {
    hesitation = { default = 0.9, min = 0, max = 10, doc = "Seconds between shots, at most" },
    follow_through = { default = 0.6, min = 0, max = 10, doc = "Seconds it fires on at nothing" },
  },
  enter = function(self, agent)
    agent:crouch(false)
    return take_aim(self, agent)
  end,
  update = take_aim,
  exit = function(self, agent)
    agent:release_role "shooter"
    agent:aim(nil)
    agent:face(nil)
  end,
}
