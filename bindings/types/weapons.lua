---@meta
-- Guns.

---@class (partial) skulk.Agent
local Agent = {}

---Whether the agent holds a weapon that has any ammunition. This makes no table. Works on allies.
---@return boolean
function Agent:armed() end

---The weapon that the agent holds, loaded or not. Works on allies.
---@return skulk.Weapon?
function Agent:weapon() end

---Raises the agent's weapon toward a place, until the next such order or the end of the skill. The
---body does not turn, so call `face` too.
---@param place? skulk.Place Nil lowers the weapon.
function Agent:aim(place) end

---Pulls the trigger once. The agent fires even if an ally is in the way, so ask `has_shot` first.
---@param harm? number Scales the damage, from 0 to 100. At 0 the shot flies through everybody. 1 if left out.
---@return boolean fired
---@return "unarmed"|"not aiming"|"reloading"|"empty"|"not ready"|nil reason It is not ready while raising the weapon, between shots, or facing away.
function Agent:fire(harm) end

---How long ago the agent last fired. Works on allies.
---@return number? seconds Nil if it never has.
function Agent:last_shot() end

---Whether the agent, standing up, could hit somebody standing at a place. It is false if a stray
---shot might hit an ally or a bystander. Works on allies.
---@param place skulk.Place
---@param from? skulk.Place Where it would stand. Where it is, if left out.
---@return boolean clear
---@return "unarmed"|"out of range"|"blocked"|"ally in the way"|nil reason
function Agent:has_shot(place, from) end

---Starts to reload. The reload goes on even if the skill changes, and ends with a "weapon_reloaded"
---event.
---@return boolean started False with nothing to load, a full magazine, or a reload under way.
function Agent:reload() end

---Drops the agent's weapon where the agent stands, with its ammunition.
---@return boolean dropped False if it holds none.
function Agent:drop_weapon() end

---The nearest weapon on the ground that has ammunition and that the agent can walk to.
---@param range number Metres in a straight line.
---@return skulk.LyingWeapon?
function Agent:find_weapon(range) end

---Takes the nearest weapon on the ground that has ammunition, and drops the agent's own. If the two
---are of the same kind, the agent takes only the ammunition.
---@param reach number Metres, from 0 to 100.
---@return string? kind Nil if there was none.
function Agent:take_weapon(reach) end

---A weapon in somebody's hands.
---@class skulk.Weapon
---@field kind string A key of weapons.lua.
---@field rounds integer In the magazine.
---@field magazine integer How many that holds.
---@field spare integer Rounds left to reload with.
---@field range number Metres that a shot goes.
---@field aiming boolean Whether it is raised.
---@field reloading boolean Whether a reload is under way.
---@field data? table As weapons.lua gives it.

---A weapon on the ground.
---@class skulk.LyingWeapon: skulk.Place
---@field kind string A key of weapons.lua.

---An entry of weapons.lua. Spreads are degrees to either side of the aim, and add up.
---@class skulk.WeaponKind
---@field damage skulk.Curve Health that each pellet takes. It may be a curve, by the distance to the victim in metres.
---@field damage_kind? string The `kind` of that harm, for `rules.harm`. "shot" if left out.
---@field range number Metres that a shot goes.
---@field pellets? integer How many pellets each shot fires, up to 64. 1 if left out.
---@field magazine integer Rounds between reloads.
---@field spare? integer Rounds that come with it, besides a full magazine.
---@field interval number Seconds between shots.
---@field reload_time? number Seconds to fill the magazine.
---@field raise_time? number Seconds from aiming to the first shot.
---@field spread? number The spread when the shooter stands still and the aim has settled.
---@field hasty_spread? number Extra spread when the weapon has just been raised. It falls to nothing as the aim settles.
---@field moving_spread? number Extra spread for each metre a second at which the shooter moves.
---@field settle_time? number Seconds for the aim to settle.
---@field kick? number The share of that settling, from 0 to 1, that each shot undoes.
---@field sound? string The key of sounds.lua that a shot makes.
---@field carry? number Scales that sound's radius. 1 if left out.
---@field data? table Plain data for the scripts of whoever holds it.

---How an agent shoots, and how it takes being shot at.
---@class skulk.Shooting
---@field accuracy? number Divides the spread of its weapon.
---@field arc? number Degrees from its facing within which it can fire.
---@field ally_margin? number Metres that `has_shot` keeps between a stray shot and an ally.
---@field ally_lead? number `has_shot` allows for where a moving ally will be over this many seconds.
---@field vulnerability? number Scales the damage that shots do to it.
---@field cover_reach? number Metres within which low cover shelters it, crouching.
---@field near_miss? number Metres within which an enemy's shot gives it a "shot_at" event.
