-- A small game: reach the green corner unseen. `make run-love` plays it.
-- Save a file in example/scripts while it runs, and the guards change at once.
local skulk = require "skulk"
local level = require "example.level"
local view = require "example.view"

---@class example.Game
---@field world skulk.love.World
---@field watched skulk.love.Agent? Whom the why panel is about.
---@field outcome string?
---@field speech table<skulk.love.Agent, { text: string, ends: integer }>
local game

local unsimulated, since_reload = 0, 0

local OPTIONS = {
  scripts = "example/scripts",
  -- What skills/fetch_tea.lua asks. The answers are recorded, so `skulk replay` needs no game.
  answers = { kettle_boiling = function() return love.keyboard.isDown "k" end },
}

---@param agent skulk.love.Agent?
local function watch(agent)
  game.watched = agent
  game.world:watch(agent)
end

---@param world skulk.love.World
local function start(world)
  if game then game.world:close() end
  game = { world = world, speech = {} }
  world:record "latest.rec"
  watch(world:agent "warden")
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function tick()
  local world = game.world
  local player = assert(world:player())
  player:set_input {
    move_x = axis("left", "right"),
    move_y = axis("up", "down"),
    buttons = { love.keyboard.isDown "lshift" and "crouch" or nil },
  }
  world:step()
  for _, event in ipairs(world:events()) do
    if event.kind == "bark" then
      game.speech[event.agent] =
        { text = event.text, ends = event.tick + event.amount / skulk.TICK }
    elseif event.kind == "died" and event.agent == player then
      game.outcome = "Caught"
    end
  end
  local at = player:get()
  if math.abs(at.x - level.exit.x) < 1 and math.abs(at.y - level.exit.y) < 1 then
    game.outcome = "Escaped"
  end
end

function love.load() start(skulk.world(level.data, OPTIONS)) end

function love.update(seconds)
  unsimulated = math.min(unsimulated + seconds, 0.25)
  while unsimulated >= skulk.TICK and not game.outcome do
    unsimulated = unsimulated - skulk.TICK
    tick()
  end

  since_reload = since_reload + seconds
  if since_reload < 0.5 then return end
  since_reload = 0
  local loaded, detail = game.world:reload()
  view.complaint = not loaded and detail or nil
end

function love.draw() view.draw(game) end

function love.mousepressed(x, y) watch(view.guard_at(game.world, x, y) or game.watched) end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "r" then love.load() end
  if key == "f5" then game.world:save_file "quick.save" end
  if key == "f9" and love.filesystem.getInfo "quick.save" then
    start(skulk.world("quick.save", OPTIONS))
  end
end
