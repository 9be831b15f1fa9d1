---@meta
-- What each side can see, and the search for an enemy who has been lost from sight.

---@class (partial) skulk.Agent
local Agent = {}

---Whether any enemy of the agent can see the cell that holds a place. This cheats, because it
---counts enemies that the agent knows nothing of. It is meant for bots and companions.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean exposed As of the latest refresh: see `exposure` in settings.lua.
function Agent:exposed(place, crouching) end

---Whether the agent's target could see the cell that holds a place. The target is taken to be where
---the agent believes it is, standing up and free to turn. Smoke and darkness are ignored. False if
---the agent has no belief.
---@param place skulk.Place
---@param crouching? boolean Ask about a crouching body, which low cover and grass can hide.
---@return boolean
function Agent:target_sees(place, crouching) end

---Joins the search round some news of an enemy, or starts that search if nobody in the agent's
---faction has. Searchers share a map of the cells where the enemy could be by now. Until its skill
---ends, the agent clears the cells that it looks at. Call this before the methods below.
---@param news skulk.Place A belief, a fact or any place. News with the same place and `age` is the same news.
---@param terms skulk.SearchTerms The terms of the agent that starts the search apply to everybody in it.
---@return boolean joined
---@return string? reason Why not; or, if it has joined, why the search is not round the news itself.
function Agent:join_search(news, terms) end

---Leaves the agent's search for good, if it is in one. The map is freed when every searcher has
---left.
function Agent:quit_search() end

---Claims the cheapest unsearched cell that is not near another searcher's claim. This replaces the
---agent's previous claim.
---@param terms? skulk.ClaimTerms
---@return skulk.Place? place Nil if there is none for now.
function Agent:claim_search(terms) end

---The cell that the agent has claimed.
---@return skulk.Place? place Nil once that is cleared, or taken over by a searcher who was much nearer.
function Agent:search_goal() end

---Where a turn of the head would clear the most cells.
---@param range number Metres within which cells count, from 0 to 100.
---@return skulk.Place? place Nil if no look would clear any.
function Agent:search_view(range) end

---How much of the agent's search is done.
---@return number share The share of the cells within the search's range that are cleared. Exactly 1 when none is left.
function Agent:search_progress() end

---How a search map spreads and is cleared.
---@class skulk.SearchTerms
---@field range number The longest walk, in metres, from where the search starts. Up to 100.
---@field other_floors? number The longest walk to places on floors above and below, if that is longer. Up to 100.
---@field spread number Metres a second at which the area to search grows, from the time of the news.
---@field glance number Seconds for which a searcher must keep a place in view to clear it. If this is more than sight's `reaction` and `every` together, anybody hiding there is sure to be spotted.
---@field stare number Seconds for which a lookout must keep a place in view to clear it. A lookout is a nearby ally who has the same news, but is running another skill.
---@field keep? number Seconds for which the map is kept when all its searchers are in other skills. 0 if left out.

---How a searcher works out the cost of a cell, and how far searchers keep apart. The cheapest cell
---is claimed.
---@class skulk.ClaimTerms
---@field from_origin? number Cost for each metre of the walk from where the search started. 1 if left out.
---@field from_self? number Cost for each metre of the walk from the searcher. 1 if left out.
---@field turning? number Cost for a cell straight behind the searcher. A cell to one side costs half as much. 0 if left out.
---@field crowding? number Cost for each metre by which the cell is nearer than `room` to another searcher's claim. 0 if left out.
---@field room? number Metres that a searcher likes to have to itself. 0 if left out.
---@field spacing? number Metres that the cell must be from the other searchers' claims. 0 if left out.
