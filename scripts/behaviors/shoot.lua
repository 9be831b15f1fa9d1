-- Aims at the target, and fires whenever it has a shot. Succeeds when its magazine is empty, and
-- fails when it has had no shot for too long. While it has one, it is the squad's shooter. With none,
-- it fires back at a flash, or keeps the target's head down while an ally moves.
local chance = require "lib.chance"
local fight = require "lib.fight"

---@param self skulk.Self
---@param agent skulk.Agent
---@param foe skulk.Belief
---@param gun skulk.Weapon
---@return string? bark Nil if there is no reason to fire at a target that it cannot hit for sure.
local function reason_to_fire_blind(self, agent, foe, gun)
  local params, state = self.params, fight.of(agent)
  if fight.has_flash(agent, foe) then
    -- With a clear line and no smoke, it is the dark that hides the shooter.
    local dark = not (agent:cloud() or agent:cloud(foe) or agent:in_view(foe))
    if state and dark and params.flashlight and not agent:flashlight_on() then
      state.lit = true
      agent:set_flashlight()
    end
    return "firing_back"
  end
  local wanted = gun.spare > 0
    and foe.age < params.suppress_time
    and fight.has_comrade_in(agent, params.suppress_for)
  if wanted and agent:request_role "suppressor" then return "suppressing" end
  agent:release_role "suppressor"
end

---@type skulk.Callback
local function take_aim(self, agent)
  local params, foe, gun = self.params, agent:belief(), agent:weapon()
  if not foe or not gun then return "failure" end
  if gun.rounds == 0 or gun.reloading then return "success" end
  if foe.visible then -- It allows for how far the target has run since its last look.
    foe.x, foe.y = foe.x + foe.velocity_x * foe.age, foe.y + foe.velocity_y * foe.age
  end
  agent:face(foe)
  local clear, hindrance = agent:has_shot(foe)
  local coming = self.args.ready and hindrance == "blocked" and agent:travel() == "going"
  agent:aim((clear or coming) and foe or nil)
  local exposed = clear and foe.visible and not foe.covered
  if exposed then
    agent:start_timer "had_shot"
    agent:request_role "shooter"
  else
    agent:release_role "shooter"
  end
  -- A last round or two goes after a target that has just ducked.
  local aimed = clear and agent:since "had_shot" <= params.follow_through
  self.blind = clear and not aimed and reason_to_fire_blind(self, agent, foe, gun) or nil
  if self.blind then
    local guess = skulk.toward(foe, chance.direction(), params.scatter * math.random())
    if agent:has_shot(guess) then agent:aim(guess) end
  end
  if (aimed or self.blind) and agent:time_left "hesitation" == 0 and agent:fire() then
    local pause = (self.blind or not fight.is_easy(agent)) and math.random() * params.hesitation
      or 0
    agent:start_timer("hesitation", pause + (self.blind and params.blind_pause or 0))
    if self.blind then agent:bark(self.blind) end
  end
  local in_vain = not exposed and self.blind ~= "firing_back"
  if agent:how_long("no_shot", in_vain) > (self.args.patience or math.huge) then
    return "failure"
  end
end

---@type skulk.Behavior
return {
  args = {
    patience = "Seconds with no shot before it fails; for ever if left out",
    ready = "True to raise its gun while it is still leaning out",
  },
  params = {
    hesitation = { default = 0.9, min = 0, max = 10, doc = "Seconds between shots, at most" },
    follow_through = {
      default = 0.6,
      min = 0,
      max = 10,
      doc = "Seconds it keeps firing after the target has ducked",
    },
    scatter = {
      default = 0.9,
      min = 0,
      max = 10,
      doc = "Metres by which its aim may be off when it fires blind",
    },
    flashlight = { default = true, doc = "Whether it lights up a shooter in the dark" },
    blind_pause = {
      default = 0.4,
      min = 0,
      max = 10,
      doc = "Extra seconds between shots when it fires blind",
    },
    suppress_time = {
      default = 6,
      min = 0,
      max = 60,
      doc = "Seconds after news of the target that it still gives covering fire",
    },
    suppress_for = {
      default = { flank = true, advance = true, flush_out = true },
      doc = "The allies' skills that it gives covering fire to",
    },
  },
  enter = function(self, agent)
    agent:crouch(false)
    return take_aim(self, agent)
  end,
  update = take_aim,
  exit = function(self, agent)
    agent:release_role "shooter"
    agent:release_role "suppressor"
    agent:aim(nil)
    agent:face(nil)
  end,
}
