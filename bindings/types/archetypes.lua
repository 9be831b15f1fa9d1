---@meta
-- Kinds of agent. Every key may be left out, since defaults.lua has a value for those that need one.

---A number that depends on another: points `{ x, y }` in order of x, joined by straight lines and
---level beyond the ends. A plain number is the same for every x.
---@alias skulk.Curve number|number[][]

---A file in archetypes/, or defaults.lua. It is laid over what it extends: tables merge key by key,
---and lists replace.
---@class skulk.Archetype
---@field extends? string The archetype to start from, in place of defaults.lua.
---@field faction? string A key of factions.lua.
---@field playable? boolean Whether agents of this kind count as players.
---@field skills? string[] Files in skills/, the most pressing first. The last is the fallback. 64 at most.
---@field insert? skulk.Insertion|skulk.Insertion[] Adds skills to the list that it inherits.
---@field behaviors? table<string, string> Substitutes: where a state names the key, this kind runs the value.
---@field monitors? string[] Behaviors with no states, which run all its life beside any skill. 4 at most.
---@field on? table<string, fun(agent: skulk.Agent, event: skulk.Event)> Handlers that run whatever the skill, and before the skill's. They get no `self`.
---@field params? skulk.Overrides Its own values for the params of skills and behaviors.
---@field difficulty? table<string, skulk.Archetype> What to lay over it at each difficulty of settings.lua.
---@field think_rate? number Thinks a second, up to 60. An event makes it think sooner.
---@field cooldown? number Seconds before a skill that failed is tried again.
---@field fault_pause? number Seconds before a script that raised an error is tried again.
---@field body? skulk.Body Its size, health and agility.
---@field look? skulk.Look How the viewer draws it.
---@field senses? skulk.Senses What it can perceive.
---@field knowledge? skulk.KnowledgeRules Whom it tells what it knows, and when it forgets.
---@field combat_vector? skulk.CombatVectorRules How those who fight it reckon the way that it is facing.
---@field sounds? table<string, skulk.BodySound> What its body gives off by itself, by key of sounds.lua.
---@field weapon? string|false The key of weapons.lua that it starts with.
---@field shooting? skulk.Shooting How it shoots, and how it takes being shot at.
---@field doors? skulk.DoorManners How it goes through doors.
---@field flashlight? skulk.Flashlight The beam of its flashlight, which starts off.
---@field voice? string|false Which `voices` of barks.lua it speaks in. False leaves it without the common lines.
---@field inventory? table<string, integer> How many of each item of items.lua it starts with.
---@field data? any The game's own. Skulk does not read it.

---A skill to add to an inherited list. With neither `before` nor `after`, it goes at the top.
---@class skulk.Insertion
---@field skill string The name of a file in skills/.
---@field before? string The skill that it goes just above.
---@field after? string The skill that it goes just below.

---How an agent goes through doors.
---@class skulk.DoorManners
---@field reach? number Metres beyond its body at which it stops to open one.
---@field delay? number Seconds that opening takes, up to 2. One that cannot stop in time bursts through.
---@field shut_after? number Seconds until a door that it opened swings shut. With 0, it stays open.
---@field sound? string A key of sounds.lua.
---@field carry? skulk.Curve Scales that sound's radius, by the speed at which it came to the door.

---What others see and bump into.
---@class skulk.Body
---@field kind? "mobile"|"fixed"|"none" A fixed body only turns. With none, it cannot be seen, hit or bumped into.
---@field radius? number Metres, from 0.05 to 4.
---@field health? number The damage that kills it.
---@field acceleration? number Metres a second, each second.
---@field turn_rate? number Degrees a second that the body turns.
---@field gaze_rate? number Degrees a second that the head turns.
---@field gaze_limit? number Degrees that the head can turn from the body, up to 180.
---@field eye? number Metres above the floor that it sees from, standing.
---@field chest? number Metres above the floor at which others look for it, standing.
---@field crouched_eye? number Metres above the floor that it sees from, crouching.
---@field crouched_chest? number Metres above the floor at which others look for it, crouching.

---How the viewer draws an archetype. What is left out goes by its faction.
---@class skulk.Look
---@field color? integer As 0xRRGGBB.
---@field outline? number[][] From 3 to 24 corners, each `{ ahead, right }` in radii of its body.

---A sound that a body keeps making.
---@class skulk.BodySound
---@field every? number Seconds between one and the next.
---@field carry? skulk.Curve Scales the sound's radius, by the body's speed in metres a second.

---An archetype's senses.
---@class skulk.Senses
---@field sight? skulk.Sight How far it sees, and how soon it notices.
---@field hearing? skulk.Hearing What sounds get its attention.
---@field pain? skulk.Pain How it takes a blow.
---@field interest? skulk.InterestRules How long disturbances last, and when two are one.
---@field moods? table<string, skulk.Mood> Lasting states of mind, for `agent:set_mood`.

---How a mood scales the senses, on top of the running skill.
---@class skulk.Mood
---@field sight? number Scales the range of sight.
---@field hearing? number Scales the range of hearing.
---@field notice? number Scales the time that awareness takes to fill.

---How far an agent sees, and how soon it notices.
---@class skulk.Sight
---@field angle? skulk.Curve The whole angle of view in degrees, by distance in metres. One number needs a `range`.
---@field range? number Metres beyond which it sees nothing. By default, the last point of `angle`.
---@field notice_time? skulk.Curve Seconds for awareness to fill, by distance in metres.
---@field reaction? number Seconds that it takes to spot somebody in combat.
---@field forget_time? number Seconds for full awareness to drain.
---@field remember? number Seconds out of view after which, in a crowd, it may forget its contact with anyone but a living enemy.
---@field glimpse? number The awareness, from 0 to 1, at which a sighting becomes an interest.
---@field close? number Metres within which only walls hide anyone.
---@field every? number Seconds between looks for enemies.
---@field glance_every? number Seconds between looks for allies and bodies.
---@field dark? number The share of its range, from 0 to 1, at which it sees into total darkness.
---@field beam_range? number Metres within which it notices an enemy's flashlight.
---@field beam_angle? number The whole angle of view, in degrees, in which it does.
---@field beam_priority? integer Of a flashlight, as an interest.
---@field priority? integer Of a sighting, as an interest.
---@field body_priority? integer Of a dead body, as an interest.

---What sounds get an agent's attention. Loudness is on the scale of `volume` in sounds.lua.
---@class skulk.Hearing
---@field factor? number Scales the radius of every sound.
---@field loud? number A sound this loud alerts it at once.
---@field noticeable? number A sound this loud alerts it by going on.
---@field lasting? number Seconds for which a noticeable sound must go on.
---@field gap? number Seconds of quiet after which that count starts again.
---@field muffle? number A metre of wall divides a sound's range by 1 + this.
---@field by_path? boolean Hears only along ways that can be walked, never through walls.

---How an agent takes a blow.
---@class skulk.Pain
---@field delay? number Seconds from the blow to the "hurt" event.
---@field priority? integer Of a blow, as an interest.

---How long disturbances last, and when two are one.
---@class skulk.InterestRules
---@field span? number Seconds after which an interest that is not renewed fades.
---@field moved? number Metres that an interest must move to be news again.
---@field trail_length? number Metres that this agent goes before others take it for a new disturbance.
---@field trail_lull? number Seconds that it goes unnoticed before they do.
