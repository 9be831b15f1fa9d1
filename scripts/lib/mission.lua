-- Makes a level script out of a list of objectives, which the players must meet in order.
--
-- It emits "objective" with each one's text at the start, and "objective_met" as each is met. A sweep
-- notes those, and its report then says how many runs got past each.
local escape = require "lib.escape"

---One step of a mission.
---@class mission.Objective: skulk.Goal
---@field text string What the player is told.
---@field count? integer How many of the item to `take`, among all the players. 1 if left out.
---@field stay? skulk.Seconds For how long every living player must be in the group to `reach`.
---@field staying? string What the player is told meanwhile.
---@field test? fun(self: skulk.Self, level: skulk.LevelHandle): any Replaces the usual test of being met.
---@field done? fun(self: skulk.Self, level: skulk.LevelHandle) Runs when it is met.
---@field outcome? string Ends the run when it is met. The last one's is "escaped" if left out.

---@class mission.Script: skulk.LevelScript
---@field objectives mission.Objective[]

local KEYS = "text, take, count, use, reach, stay, staying, test, done, outcome"

---@param objectives? mission.Objective[]
local function check(objectives)
  if type(objectives) ~= "table" or not objectives[1] then
    error("a mission needs a list of `objectives`")
  end
  for i, each in ipairs(objectives) do
    if type(each) ~= "table" or type(each.text) ~= "string" then
      error(("objective %d needs a `text`"):format(i))
    end
    local function refuse(cause) error(('the objective "%s" %s'):format(each.text, cause)) end
    for key in pairs(each) do
      if not (", " .. KEYS .. ","):find((" %s,"):format(key), 1, true) then
        refuse(('has the unknown key "%s". The keys are %s'):format(key, KEYS))
      end
    end
    local goals = (each.take and 1 or 0) + (each.use and 1 or 0) + (each.reach and 1 or 0)
    if goals > 1 then refuse "can have only one of `take`, `use` and `reach`" end
    if goals == 0 and not each.test then refuse "needs `take`, `use`, `reach` or `test`" end
  end
end

---@param level skulk.LevelHandle
---@param objective mission.Objective
---@param text string
local function show(level, objective, text)
  level:set_objective(text, { take = objective.take, use = objective.use, reach = objective.reach })
end

---@param level skulk.LevelHandle
---@param item string
---@return integer
local function carried(level, item)
  local count = 0
  for _, player in ipairs(level:players()) do
    count = count + player:carrying(item)
  end
  return count
end

---@param self skulk.Self
---@param level skulk.LevelHandle
---@param objective mission.Objective
---@param used? string The point that a player has just used.
---@return any
local function is_met(self, level, objective, used)
  if objective.test then return objective.test(self, level) end
  if objective.use then return objective.use == used end
  if objective.take then return carried(level, objective.take) >= (objective.count or 1) end
  local there, stay = escape.all_in(level, objective.reach), objective.stay or 0
  if type(stay) == "string" then
    stay = self.params[stay]
      or error(('`stay` names the param "%s", which is missing'):format(stay))
  end
  return level:how_long("staying", there) >= stay and there
end

---Moves past each objective that is met, and shows the next. `self.met` counts them.
---@param self skulk.Self
---@param level skulk.LevelHandle
---@param objectives mission.Objective[]
---@param used? string
local function advance(self, level, objectives, used)
  if escape.is_lost(level) then return level:finish "caught" end
  for i = (self.met or 0) + 1, #objectives do
    local objective = objectives[i]
    if not is_met(self, level, objective, used) then
      local staying = level:since "staying" < math.huge and (objective.staying or "Stay here")
      local text = staying or objective.text
      -- Only a change is shown, so that the script can say something else in between.
      if self.step ~= i or self.shown ~= text then show(level, objective, text) end
      self.step, self.shown = i, text
      return
    end
    self.met, used = i, nil
    level:stop_timer "staying"
    level:emit("objective_met", objective.text)
    if objective.done then objective.done(self, level) end
    if objective.outcome or i == #objectives then level:finish(objective.outcome or "escaped") end
  end
end

---The script's own `start`, `update` and handlers run first.
---@param script mission.Script
---@return skulk.LevelScript
return function(script)
  local objectives, start, update = script.objectives, script.start, script.update
  check(objectives)
  script.objectives, script.on = nil, script.on or {}

  ---@param self skulk.Self
  script.start = function(self, level)
    for _, objective in ipairs(objectives) do
      show(level, objective, objective.text) -- A misspelt name is an error now, and not in mid-run.
      level:emit("objective", objective.text)
    end
    show(level, objectives[1], objectives[1].text)
    if start then start(self, level) end
    advance(self, level, objectives)
  end

  ---@param self skulk.Self
  script.update = function(self, level, dt)
    if update then update(self, level, dt) end
    advance(self, level, objectives)
  end

  for _, kind in ipairs { "picked_up", "used" } do
    local own = script.on[kind]
    script.on[kind] = function(self, level, event)
      if own then own(self, level, event) end
      if not event.agent:alive() or not event.agent:playable() then return end
      advance(self, level, objectives, kind == "used" and event.detail or nil)
    end
  end
  return script
end
