---@meta
-- The plain tables that scripts are given. Each is a copy, which a script may keep or change.

---Any table with an x and a y: an event, a contact, an interest, a post and a waypoint are all places.
---@class skulk.Place
---@field x number Metres from the left edge of the map.
---@field y number Metres down from the top edge.
---@field z? number The height of the feet, in metres. A place belongs to the highest floor that is not more than a step above it, and with no `z` to the lowest floor there. On a flat level, Skulk leaves it out when it is 0.

---A place and a direction.
---@class skulk.Pose: skulk.Place
---@field facing number Degrees. 0 is +x and 90 is +y.

---A stop on a route.
---@class skulk.Waypoint: skulk.Place
---@field wait number Seconds to stay. 0 to walk straight on.
---@field facing? number Degrees to face while waiting.

---A list of waypoints, from the level's `paths`.
---@class skulk.Route
---@field [integer] skulk.Waypoint
---@field loop boolean Whether the last waypoint leads on to the first.
---@field first? integer The waypoint that the agent's spawn is linked to, if it is.

---A place to stand, which one agent at a time can hold.
---@class skulk.Post: skulk.Place
---@field facing? number Degrees to face from it. Always there in a post that Skulk gives.
---@field peek? "none"|"left"|"right"|"up" Which way an agent leans out of this post's cover to look and shoot.

---One of the level's `points`.
---@class skulk.Point: skulk.Pose
---@field name? string As the level gave it.
---@field data? table As the level gave it.

---What an agent remembers of somebody whom it has seen. The place is where that agent was last
---seen.
---@class skulk.Contact: skulk.Place
---@field agent skulk.Agent Who it is.
---@field velocity_x number Metres a second, as last seen.
---@field velocity_y number Metres a second, as last seen.
---@field speed number The length of that velocity.
---@field awareness number From 0 (unnoticed) to 1 (detected).
---@field age number Seconds since it was seen. 0 while in view.
---@field visible boolean Whether it is in view.

---A disturbance that has an agent's attention, such as a noise or a glimpse.
---@class skulk.Interest: skulk.Place
---@field kind string A sound's name, "sighting", "body", "light", "hurt", or what `add_interest` was given.
---@field agent? skulk.Agent Who made the sound, was glimpsed or dealt the blow, or whose body it is.
---@field age number Seconds since it was last noticed.
---@field priority integer Only a disturbance with at least this priority takes over.

---@alias skulk.ButtonKind
---| "action" # Each press fires an event of the button's name.
---| "held" # It is true in `agent:input()` for as long as it is down.

---An entry of inputs.lua. All but `kind` is for the viewer.
---@class skulk.Button
---@field kind? skulk.ButtonKind "action" if left out.
---@field key? string|false A key of a US keyboard, such as "E", "Alt+E" or "Space".
---@field pad? string|false A gamepad button, such as "A" or "LB+A".
---@field toggle_key? string|false A key that switches a held button on and off.
---@field toggle_pad? string|false The same on a gamepad.
---@field doc? string What the help page calls it. Its name if left out.
---@field aimed? boolean Whether it turns the player to the pointer, and gives its event that place.
---@field repeats? boolean Whether an action fires at every tick, once its key has been down for 0.4 s.
---@field hint? boolean Whether it is among the keys that are shown as a level starts.

---What is being pressed for an agent. Each button of inputs.lua that is being held down is a key of
---this table too.
---@class skulk.Input
---@field move_x number The stick, from -1 to 1. With `move_y` it is no longer than 1.
---@field move_y number The stick, from -1 to 1.
---@field aim_x? number The place aimed at, in metres.
---@field aim_y? number The place aimed at, in metres.
---@field aim_z? number Its height.
---@field [string] any

---What to press for an agent. Set a button of inputs.lua to true to hold it, or to fire its action.
---@class skulk.Controls
---@field move_x? number The stick, from -1 to 1. 0 if left out.
---@field move_y? number The stick, from -1 to 1. 0 if left out.
---@field aim_x? number The place to aim at, in metres.
---@field aim_y? number The place to aim at, in metres.
---@field aim_z? number Its height. If left out, that of whoever is in view there, or else of the floor.
---@field [string] boolean|number|nil

---Something that has happened. The kind says what its place and its other fields mean.
---@class skulk.Event: skulk.Place
---@field kind skulk.EventKind The key of its handler in `on`.
---@field detail? string Which sound, item, role or cause. Never what a script attached.
---@field agent? skulk.Agent Whom it happened to.
---@field other? skulk.Agent Who was seen, dealt the blow, or sent it.
---@field amount number Damage or priority. For an action, 1 if it was aimed. Otherwise 0.
---@field data? any What the sender attached.

---The kinds of event that scripts get. In each, "it" is the agent that gets the event.
---@alias skulk.EventKind
---| "arrived" # It has reached the goal of its order to go.
---| "path_failed" # It cannot reach that goal. `detail` is the cause, and the place is the nearest it can reach.
---| "making_way" # It has begun to keep out of the way of the player `other`. `detail` is "path" or "line_of_fire".
---| "spotted" # It has detected `other`, which is in view.
---| "noticed" # It has become fully aware of `other`, who is no enemy, but whom a monitor's `notice` finds suspicious.
---| "lost_sight" # `other` has gone out of view. The place is where that was last seen.
---| "interest" # It has a new interest, or the old one has moved. `detail` is the kind, and `other` its cause.
---| "witnessed" # It has seen something at the place. `detail` is "door_opened", "door_shut", "throw", "hiding" or a kind of cloud, which the enemy or suspect `other` caused; or the "death" or "knockout" of `other`, who was no enemy. For a throw, `amount` is the direction that it came from.
---| "hurt" # It has felt a blow from `other`. The place is where that came from.
---| "died" # `other` has killed it. The running skill gets no event, only `exit`.
---| "knocked_out" # `other` has knocked it out. The running skill gets no event, only `exit`.
---| "revived" # It has come round, by itself or with the help of `other`. Its monitors start afresh, and it keeps its memory.
---| "burdened" # It has taken hold of the body `other`. With no `other`, it has let go.
---| "uncovered" # `other` has pulled it out of a hiding place.
---| "told" # An ally has told it of the enemy `other`, or the fact whose key is `detail`.
---| "role_granted" # It may take the role in `detail`.
---| "crossing" # It has stepped onto a link. `detail` is the kind, and the place is the far end.
---| "crossed" # It has left the link, whose kind is `detail`: at the far end, or by falling or being moved.
---| "post_lost" # The post that it held has become a wall.
---| "picked_up" # It has picked up the item or weapon in `detail`.
---| "landed" # The item in `detail`, which it threw, has come down at the place.
---| "shot_at" # A shot of `other`'s has just missed it, or struck its cover. The place is where that came from.
---| "weapon_reloaded" # Its reload is done.
---| "ran_dry" # It has fired the last round that it had.
---| "bark_ended" # It has said the bark in `detail`, or was cut short. `amount` is the share that it said.
---| "animation_finished" # The game has played the animation that `detail` names.
---| "door_opened" # It has opened the door at the place.
---| "door_shut" # It has shut the door at the place, or one that it opened has swung shut.
---| "lamp_on" # It has switched on the lamp that `detail` names, at the place.
---| "lamp_off" # It has switched that lamp off.
---| "lamp_hit" # Its shot or throw has hit that lamp. `data.with` is the kind of weapon or item.
---| "lamp_broken" # It has broken that lamp.
---| "lamp_mended" # It has mended that lamp.
---| "barred" # It has tried the door or link at the place, which is locked against it. `detail` is the reason, in words for the player.
---| "used" # It has used the level's point that `detail` names, at the place.
---| "afflicted" # It has the affliction in `detail`, and `other` is to blame.
---| "grappled" # `other` has taken hold of it.
---| "released" # Its grapple with `other` is over. `detail` is "let go", "broke free", "died" or "parted".
---| "input" # Its input has changed.
---| string # An action of inputs.lua, or a message.

---@alias skulk.Relation
---| "ally" # Scripts may ask an ally about its body, memory and skill.
---| "neutral" # Raises no awareness, unless a monitor's `notice` finds it suspicious.
---| "hostile" # Raises awareness when seen, and its sounds are noticed.

---@alias skulk.Travel
---| "none" # There is no order to go.
---| "going" # It is on its path, or waiting for one.
---| "arrived" # It got there.
---| "failed" # It has given up.
