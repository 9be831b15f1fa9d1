-- Things that are not as the level laid them out. A part of the monitor `vigilance`. The guard who
-- notices one keeps it in `memory.amiss`, for the skill `put_right`.
local lamps = require "lib.lamps"
local offences = require "lib.offences"

local amiss = {}

---@class amiss.Thing: skulk.Place
---@field kind "door"|"lamp"|"item"|"colleague"
---@field key string What it is listed as in `shared.amiss`, so that only one guard sees to it.
---@field name? string Of the lamp, the item or the colleague.
---@field grave? boolean Whether it is cause for caution.

---@param kind string
---@param place skulk.Place
---@param name? string
---@return amiss.Thing
local function thing(kind, place, name)
  local found = skulk.place(place) --[[@as amiss.Thing]]
  found.kind, found.name, found.grave = kind, name, true
  found.key = ("%s %.1f %.1f %.1f"):format(kind, place.x, place.y, place.z or 0)
  return found
end

---@alias amiss.Finder fun(self: skulk.Self, agent: skulk.Agent, found: amiss.Thing[])

---@type amiss.Finder
local function find_items(self, agent, found)
  for _, item in ipairs(agent:item_spots(self.params.range)) do
    if item.in_view and not item.there and self.params.valuables[item.kind] then
      table.insert(found, thing("item", item, item.kind))
    end
  end
end

---One who is absent but well would answer a call. One with a route is missed only when it fails to
---check in.
---@type amiss.Finder
local function find_colleagues(self, agent, found)
  for _, post in ipairs(self.posts) do
    post.silent = not post.agent:alive() and (post.silent or skulk.time()) or nil
    local seen_empty = post.silent and post.stands and agent:in_view(post)
    local missed = seen_empty and agent:distance_to(post) < self.params.range
      or post.silent and skulk.time() - post.silent > self.params.check_in
    if missed then
      local absent = thing("colleague", post, post.name)
      absent.key = post.name
      table.insert(found, absent)
    end
  end
end

---@type amiss.Finder
local function find_lamps(self, agent, found)
  for _, lamp in ipairs(agent:lamps(self.params.range, true)) do
    if lamp.in_view and lamp.starts_on then
      local dark = thing("lamp", lamp, lamp.name)
      if not lamp.broken and lamp.circuit then dark.key = "circuit " .. lamp.circuit end
      table.insert(found, dark)
    end
  end
end

---@type amiss.Finder
local function find_doors(self, agent, found)
  for _, door in ipairs(agent:doors(self.params.range)) do
    local by_a_friend = door.by and door.by:alive() and agent:relation(door.by) == "ally"
    if door.in_view and door.open and not door.starts_open and not by_a_friend then
      local ajar = thing("door", door)
      ajar.grave = offences.private_ground(door) ~= nil
      table.insert(found, ajar)
    end
  end
end

---Where each of its kind belongs.
---@param self skulk.Self The monitor's.
---@param agent skulk.Agent
---@return table[]
function amiss.posts(self, agent)
  local posts = {}
  for _, ally in ipairs(agent:allies(self.params.colleagues)) do
    if ally.faction == agent.faction and ally:squad() == agent:squad() then
      local post = skulk.place(ally:home()) --[[@as table]]
      post.agent, post.name, post.stands = ally, ally.name, not ally:has_route()
      table.insert(posts, post)
    end
  end
  return posts
end

---The gravest thing in view that nobody has seen to.
---@param self skulk.Self The monitor's.
---@param agent skulk.Agent
---@return amiss.Thing?
function amiss.find(self, agent)
  local taken = agent.shared.amiss or {}
  for _, finder in ipairs { find_items, find_colleagues, find_lamps, find_doors } do
    local found = {}
    finder(self, agent, found)
    for _, each in ipairs(found) do
      if skulk.time() > (taken[each.key] or -1) then return each end
    end
  end
end

---Has every guard leave a thing alone for a time.
---@param agent skulk.Agent
---@param key string
---@param seconds number
function amiss.set_aside(agent, key, seconds)
  agent.shared.amiss = agent.shared.amiss or {}
  agent.shared.amiss[key] = seconds > 0 and skulk.time() + seconds or nil
end

---Where a dark lamp can be lit again: at its switch, or under it if it is broken.
---@param agent skulk.Agent
---@param name string
---@return skulk.Point|skulk.Lamp|nil place
---@return skulk.Lamp? lamp
function amiss.lamp_work(agent, name)
  local lamp, nearest = skulk.lamps(name)[1], nil
  if not lamp or lamp.broken then return lamp, lamp end
  for _, switch in ipairs(lamps.switches()) do
    local works = switch.data and switch.data.switch
    local nearer = not nearest or agent:distance_to(switch) < agent:distance_to(nearest)
    if nearer and (works == lamp.name or works == lamp.circuit) then nearest = switch end
  end
  return nearest, lamp
end

return amiss
