---@meta
-- Things that are carried and thrown.

---@class (partial) skulk.Agent
local Agent = {}

---How many of an item the agent has. Works on allies.
---@param kind string A key of items.lua.
---@return integer
function Agent:carrying(kind) end

---Picks up the nearest item that the agent has room for.
---@param reach number Metres, from 0 to 100.
---@return string? kind Nil if there was none.
function Agent:pick_up(reach) end

---Takes what it has room for from the nearest body, dead or knocked out, that has any. Each kind
---brings a "picked_up" event, whose `other` is the body.
---@param reach number Metres, from 0 to 5.
---@param everything? boolean Whether it takes more than the items that are `stowed`.
---@return boolean took
function Agent:loot_body(reach, everything) end

---The items and weapons that the level laid out round the agent, whether or not they are still there.
---@param range number Metres, from 0 to 200.
---@return skulk.ItemSpot[]
function Agent:item_spots(range) end

---Something that the level lists. Its place is where the level put it.
---@class skulk.ItemSpot: skulk.Place
---@field kind string A key of items.lua or of weapons.lua.
---@field there boolean Whether it still lies there.
---@field in_view boolean Whether the agent can see the spot now.

---Lobs an item that the agent carries. The throw falls short if it reaches the item's range or
---meets a wall.
---@param kind string A key of items.lua.
---@param place skulk.Place
---@return boolean thrown False if it has none.
function Agent:throw(kind, place) end

---Whether a throw would get to a place, and not fall short. Works on allies.
---@param kind string A key of items.lua. It need not be carrying one.
---@param place skulk.Place
---@param from? skulk.Place Where it would stand. Where it is, if left out.
---@return boolean
function Agent:can_throw(kind, place, from) end

---Uses up an item that has a `use`, or that `heals`.
---@param kind string A key of items.lua.
---@return boolean used False if it has none, or the item's `use` declines. With no `use`, false unless it healed.
function Agent:consume(kind) end

---The kind of item that the agent has in hand. Works on allies.
---@return string? kind Nil only if it carries nothing but what is `stowed`.
function Agent:in_hand() end

---Takes in hand the next kind of item that the agent carries.
function Agent:next_item() end

---Switches the agent's flashlight on or off. The beam points where the agent looks. The flashlight
---stays as it is when the skill ends.
---@param on? boolean With no argument it goes on. False or an explicit nil puts it out.
function Agent:set_flashlight(on) end

---Whether the agent's flashlight is on. Works on allies.
---@return boolean
function Agent:flashlight_on() end

---The kind of the newest cloud that covers a place. Works on allies.
---@param place? skulk.Place Where it stands, if left out.
---@return string? kind A key of clouds.lua.
function Agent:cloud(place) end

---The beam of an archetype's flashlight.
---@class skulk.Flashlight
---@field range? number Metres that it reaches.
---@field angle? number Degrees across it.

---An entry of clouds.lua.
---@class skulk.CloudKind
---@field radius number Metres, when it is full grown.
---@field grows? number Seconds that it takes to reach that radius.
---@field lasts number Seconds for which it then stays.
---@field fades? number Seconds in which it then dwindles to nothing.
---@field blinds? boolean Whether it stops sight into, out of and through it.
---@field deafens? boolean Whether those inside hear nothing.
---@field damage? number Health that it takes from those inside, each second.
---@field damage_kind? string The `kind` of that harm, for `rules.harm`. "cloud" if left out.
---@field inflicts? string The key of afflictions.lua that it gives to those inside, the nearest first.
---@field victims? integer How many it afflicts in all. No limit, if left out.
---@field spares_allies? boolean Whether it leaves its maker's side unharmed.
---@field color? integer For the viewer, as 0xRRGGBB.

---An entry of items.lua.
---@class skulk.ItemKind
---@field most integer How many one agent can carry.
---@field stowed? boolean Whether it is never taken in hand or thrown, like a key. Any other item needs the next three keys.
---@field range? number Metres that it can be thrown.
---@field speed? number Metres a second in flight.
---@field arc? number Metres above the floor at which it flies. It clears anything lower.
---@field sound? string The key of sounds.lua that it makes on landing.
---@field cloud? string The key of clouds.lua that it makes on landing.
---@field inflicts? string The key of afflictions.lua that it gives to the nearest agents when it lands.
---@field victims? integer How many it afflicts. 1 if left out.
---@field damage? skulk.Curve Health that it takes from everybody near on landing, by their distance in metres.
---@field damage_kind? string The `kind` of that harm, for `rules.harm`. "throw" if left out.
---@field trace? number Seconds for which an enemy who sees where it fell can tell which way it came from.
---@field splash? number Metres within which it afflicts and hurts.
---@field spares_allies? boolean Whether it leaves the thrower's side unharmed. True if left out.
---@field use? (fun(agent: skulk.Agent): any) What `agent:consume` does with the item. The function may act as that agent, and returns true if the item is used up.
---@field land? fun(level: skulk.LevelHandle, event: skulk.Event) Runs when the item lands, after the other keys have had their effect. It has the powers of the level's script, and gets the "landed" event.
---@field heals? number Health that consuming it gives back.
---@field breaks? boolean Whether it is gone once it lands. Otherwise it can be picked up again.
