---@meta
-- An agent, as its scripts see it. Units are metres, seconds and degrees.

---A handle on one agent. It can be compared, kept in `self` or `memory`, and sent in a message.
---An agent's scripts command only that agent, and learn of all but its allies through its senses.
---The level's script may use every method on any agent.
---@class skulk.Agent
---@field name string Unique in the world.
---@field archetype string The name of its file in archetypes/.
---@field faction string A key of factions.lua.
---@field memory table<any, any> Plain data that lasts as long as the agent. Open to allies.
---@field shared table<any, any> Plain data for the whole world: the same table as `level.memory`.
local Agent = {}

-- ---- Body ----

---Where it stands. Unlike `place`, this makes no table. Works on allies.
---@return number x
---@return number y
function Agent:position() end

---Where it stands, as a new table. Works on allies.
---@return skulk.Place
function Agent:place() end

---How fast it is really moving, whatever it was told. Works on allies.
---@return number speed Metres a second.
function Agent:speed() end

---The way its body points. Works on allies.
---@return number degrees 0 is +x and 90 is +y.
function Agent:facing() end

---Whether it is crouching. Works on allies.
---@return boolean
function Agent:crouching() end

---The health that it has left, and that it had when unhurt. Works on allies.
---@return number left
---@return number full
function Agent:health() end

---False once it is dead or removed. Works on anyone, and is the only method of a removed agent.
---@return boolean
function Agent:alive() end

---The distance to a place in a straight line, through any walls. Works on allies.
---@param place skulk.Place
---@return number metres
function Agent:distance_to(place) end

---The direction in which a place lies. It does not depend on the facing. Works on allies.
---@param place skulk.Place
---@return number degrees 0 is +x and 90 is +y.
function Agent:angle_to(place) end

---How its faction regards another agent's. Works on allies.
---@param other skulk.Agent
---@return skulk.Relation
function Agent:relation(other) end

---Whether it stands in one of the level's groups. False if there is no such group. Works on allies.
---@param group string
---@return boolean
function Agent:in_group(group) end

---Where it was spawned, and the way it faced. Works on allies.
---@return skulk.Pose
function Agent:home() end

---Whether its spawn named a path. Cheaper than `route`. Works on allies.
---@return boolean
function Agent:has_route() end

---A copy of the path that its spawn named, if any. Works on allies.
---@return skulk.Route?
function Agent:route() end

---The name of the skill that is running, if any. Works on allies.
---@return string?
function Agent:skill() end

-- ---- Movement ----

---Walks to a place by a path, round other bodies. The order ends with an "arrived" or a
---"path_failed" event, unless another replaces it. A moving goal can be given at every think.
---@param place skulk.Place
---@param speed number Metres a second, from 0.01 to 100.
---@param within? number Metres from the goal that count as there. 0 if left out.
---@param passing? boolean Another order will follow, so do not slow down for this one.
---@return boolean going False if there is no way there. The order is not taken, and no event comes.
---@return skulk.Place? nearest If not going, the nearest place that it can reach.
function Agent:go(place, speed, within, passing) end

---Moves at a velocity, with no path and no swerving, as a player's stick does.
---@param x number Metres a second, from -100 to 100.
---@param y number Metres a second, from -100 to 100.
function Agent:drive(x, y) end

---Drops the order to go or drive. Orders to face, look and crouch stand.
function Agent:stop() end

---How the latest order to go stands. Works on allies.
---@return skulk.Travel
function Agent:travel() end

---Turns the body, and keeps it so until the next such order or the end of the skill.
---@param toward? skulk.Place|number A place, or a direction in degrees. Nil faces the way it moves.
function Agent:face(toward) end

---Turns the head, and with it the field of view. A standing agent with no order to face turns its
---body too, if it must.
---@param toward? skulk.Place|number A place, or a direction in degrees. Nil looks straight ahead.
function Agent:look(toward) end

---Crouches or stands up. Crouching lowers the eyes and the chest, which cover may then hide.
---@param down? boolean With no argument it crouches. False or an explicit nil stands it up.
function Agent:crouch(down) end

---Whether there is any path to a place. Takes constant time. Works on allies.
---@param place skulk.Place
---@return boolean
function Agent:can_reach(place) end

---The length of the walk to a place, along the grid. The cost grows with the area within `range`.
---Works on allies.
---@param place skulk.Place
---@param range number Metres at which to give up, from 0 to 200.
---@return number? metres Nil if the walk is longer than `range`, or there is none.
function Agent:walk_distance(place, range) end

---The corners of the walk to a place, for a bot to steer by. It gives no order, and costs what
---`walk_distance` does. Works on allies.
---@param place skulk.Place
---@param range number Metres at which to give up, from 0 to 200.
---@return skulk.Place[]? corners Without the start. Nil if the walk is longer than `range`, or there is none.
function Agent:path_to(place, range) end

-- ---- Senses ----

---What it has seen of another agent, or nil if it remembers nothing.
---@param other skulk.Agent
---@return skulk.Contact?
function Agent:contact(other) end

---Everyone it remembers seeing: eight at most.
---@return skulk.Contact[]
function Agent:contacts() end

---The living hostile that it is most aware of, the nearest among equals, if any.
---@return skulk.Contact?
function Agent:threat() end

---How aware it is of another agent. Only hostile ones raise awareness.
---@param other? skulk.Agent Its threat, if left out.
---@return number awareness From 0 (unnoticed) to 1 (detected).
function Agent:awareness(other) end

---Whether another agent was in view at its latest look, however little it is aware of that one.
---@param other skulk.Agent
---@return boolean
function Agent:can_see(other) end

---How long ago it saw another agent.
---@param other skulk.Agent
---@return number? seconds 0 while in view; nil if it remembers nothing.
function Agent:last_seen(other) end

---How far it could see in a direction, at the height of its eyes, before something is in the way.
---@param angle number Degrees. 0 is +x and 90 is +y.
---@param range number Metres at which to stop, from 0 to 1000.
---@return number metres
function Agent:view_distance(angle, range) end

---Where another agent really is, perceived or not. This cheats: `contact` is what it knows.
---@param other skulk.Agent
---@return skulk.Place
function Agent:true_place(other) end

---The one disturbance that it is attending to, if any.
---@return skulk.Interest?
function Agent:interest() end

---Offers it a new disturbance, which takes over unless the present one has a higher priority.
---@param kind string Any name.
---@param place skulk.Place
---@param priority integer On the scale of the priorities in sounds.lua.
---@return boolean taken Also false for a place off the map.
function Agent:add_interest(kind, place, priority) end

---Stops attending to its interest. Others who noticed the same thing go on.
function Agent:dismiss_interest() end

---Marks its interest as checked: it and all its allies stop attending to that one.
function Agent:retire_interest() end

---The agent last given to `set_target`, unless that has been removed. Works on allies.
---@return skulk.Agent?
function Agent:target() end

---Chooses whom it is after. The choice outlasts the skill, and defines a role's "pair" scope.
---@param other? skulk.Agent Nil for nobody.
function Agent:set_target(other) end

-- ---- Posts and roles ----

---The place to stand that a selector ranks highest. Finding a post does not hold it.
---@param selector string The name of a file in selectors/.
---@param focus? skulk.Place What to search round. If left out, its interest, or else itself.
---@return skulk.Post? post
---@return string? reason If there is none, which criteria vetoed the candidates.
function Agent:find_post(selector, focus) end

---Keeps others from taking a post, until it holds another, releases this one or ends the skill.
---@param post skulk.Post A table with any other key is an error.
---@return boolean held False if another agent holds one too close to it, or it is off the map.
function Agent:hold_post(post) end

---Gives up the post that it holds, if any.
function Agent:release_post() end

---The post that it holds, if any. Works on allies.
---@return skulk.Post?
function Agent:post() end

---The name of the role that it holds, if any. Works on allies.
---@return string?
function Agent:role() end

-- ---- Actions ----

---Puts off the next `update` (and `when` tests) of whatever calls this: a skill, a behavior, a state
---or a bot. It returns at once. An event that the caller has a handler for ends the sleep early.
---@param seconds? number One tick at least. If left out, until such an event.
function Agent:sleep(seconds) end

---Sends another agent an event, whose `other` is the sender. It arrives in the next tick.
---@param to skulk.Agent
---@param kind string The key of the handler in `on`.
---@param data? any Plain data and agents, up to 64 KB. It is copied.
---@return boolean sent False if that agent is dead or removed.
function Agent:send(to, kind, data) end

---Tells the host and the level's script of something. For the host the event's `agent` is this one;
---for the level's script its `other` is.
---@param kind string Any name.
---@param data? any Plain data and agents, up to 64 KB. It is copied.
function Agent:emit(kind, data) end

---Makes a sound where it stands.
---@param kind string A key of sounds.lua.
---@param carry? number Scales the sound's radius, from 0 to 100. 1 if left out.
function Agent:make_sound(kind, carry) end

---Deals a blow, which lands if the victim is alive, within reach, and not behind a wall.
---@param victim skulk.Agent
---@param damage number Health to take, before the `damage` param of settings.lua scales it.
---@param reach number Metres from centre to centre, from 0 to 100.
---@param sound? string Made by the victim if the blow lands, so that a fight is one disturbance however many join in.
---@return boolean landed
function Agent:strike(victim, damage, reach, sound) end

---How many of an item it has. Works on allies.
---@param kind string A key of items.lua.
---@return integer
function Agent:carrying(kind) end

---Picks up the nearest item that it has room for.
---@param reach number Metres, from 0 to 100.
---@return string? kind Nil if there was none.
function Agent:pick_up(reach) end

---Lobs an item that it carries. The throw falls short at the item's range or at a wall.
---@param kind string A key of items.lua.
---@param place skulk.Place
---@return boolean thrown False if it has none.
function Agent:throw(kind, place) end

---What a person, a bot or the host is pressing for it, or nil if nobody is playing it.
---@return skulk.Input?
function Agent:input() end

---Replaces its input, as a bot does. A change posts an "input" event.
---@param input? skulk.Controls Nil lets go of the agent.
function Agent:set_input(input) end
