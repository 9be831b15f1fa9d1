---@meta
-- What each side can see, and the search for an enemy that nobody can.

---@class (partial) skulk.Agent
local Agent = {}

---Whether any who are hostile to it can see a place's cell. This cheats, since it counts enemies
---that the agent knows nothing of: it is meant for bots and companions.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean exposed As of the latest refresh: see `exposure` in settings.lua.
function Agent:exposed(place, crouching) end

---Whether its target could see a place's cell, by standing up and turning where the agent believes
---it to be. Smoke and darkness are left out. False if it believes nothing.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean
function Agent:target_sees(place, crouching) end

---Takes part in the search round some news, and starts it if none of its faction has. Until its
---skill ends, the cells that it looks at are cleared. The methods below need this first.
---@param news skulk.Place A belief, a fact or any place. News with the same place and `age` is the same news.
---@param terms skulk.SearchTerms Those of whoever starts the search hold for all.
---@return boolean joined
---@return string? reason Why not; or, if it has joined, why the search is not round the news itself.
function Agent:join_search(news, terms) end

---Leaves its search for good, if it is in one. The map is released when all have.
function Agent:quit_search() end

---Claims the cheapest unsearched cell that is not near another's claim, in place of its last claim.
---@param terms? skulk.ClaimTerms
---@return skulk.Place? place Nil if there is none for now.
function Agent:claim_search(terms) end

---The cell that it has claimed.
---@return skulk.Place? place Nil once that is cleared, or taken over by a searcher who was much nearer.
function Agent:search_goal() end

---Where a turn of the head would clear the most cells.
---@param range number Metres within which cells count, from 0 to 100.
---@return skulk.Place? place Nil if no look would clear any.
function Agent:search_view(range) end

---How much of its search is done.
---@return number share Of all the cells within the search's range. Exactly 1 when none is left.
function Agent:search_progress() end

---How a search map spreads and is cleared.
---@class skulk.SearchTerms
---@field range number Metres of the longest walk from the origin, up to 100.
---@field spread number Metres a second at which the mark spreads, from the time of the news.
---@field glance number Seconds for which a place must stay in view. More than sight's `reaction` and `every` together makes a look sure.
---@field stare number The same for a lookout: an ally nearby who has the same news, but is in another skill.
---@field keep? number Seconds for which the map is kept when all its searchers are in other skills. 0 if left out.

---What a cell costs a searcher, and how far searchers keep apart.
---@class skulk.ClaimTerms
---@field from_origin? number For each metre of the walk from the origin. 1 if left out.
---@field from_self? number For each metre of the walk from the searcher. 1 if left out.
---@field turning? number For lying straight behind the searcher; half as much to one side. 0 if left out.
---@field crowding? number For each metre by which it is nearer than `room` to another's claim. 0 if left out.
---@field room? number Metres that a searcher likes to have to itself. 0 if left out.
---@field spacing? number Metres that it must lie from the others' claims. 0 if left out.
