-- Draws the map, the guards' sight, the detection meter and the why panel.
local level = require "example.level"
local graphics = love.graphics

local view = {
  ---Why the scripts that were last saved do not load.
  ---@type string?
  complaint = nil,
}

local PIXELS, MARGIN, LINE = 34, 14, 17
local MAP_WIDTH, MAP_HEIGHT = #level.rows[1] * PIXELS, #level.rows * PIXELS
local TERRAIN =
  { ["#"] = { 0.3, 0.32, 0.38 }, ["="] = { 0.42, 0.32, 0.2 }, ["."] = { 0.1, 0.11, 0.13 } }
local WHITE, GREY, GREEN = { 0.95, 0.95, 0.95 }, { 0.62, 0.64, 0.68 }, { 0.4, 0.85, 0.5 }
local BLUE, AMBER, RED = { 0.4, 0.7, 1 }, { 1, 0.75, 0.25 }, { 1, 0.35, 0.3 }

local HELP = "Arrows move, and Shift crouches. Hold K to boil the kettle. Click a guard to ask why.\n"
  .. "F5 saves, F9 loads, and R starts again."

---@param world skulk.love.World
local function draw_map(world)
  graphics.push "all"
  graphics.scale(PIXELS)
  for y, row in ipairs(level.rows) do
    for x = 1, #row do
      graphics.setColor(TERRAIN[row:sub(x, x)])
      graphics.rectangle("fill", x - 1, y - 1, 1, 1)
    end
  end
  graphics.setColor(GREEN[1], GREEN[2], GREEN[3], 0.4)
  graphics.rectangle("fill", level.exit.x - 1, level.exit.y - 1, 2, 2)
  graphics.setColor(love.keyboard.isDown "k" and RED or GREY)
  graphics.rectangle("fill", level.kettle.x + 0.6, level.kettle.y - 0.3, 0.6, 0.6)
  for _, shape in ipairs(world:shapes { "sight" }) do
    if shape.style == "sight" and shape.count >= 3 then
      graphics.setColor(shape.color[1], shape.color[2], shape.color[3], 0.12 + 0.2 * shape.amount)
      graphics.polygon("fill", shape.points) -- which LÖVE draws as a fan
    end
  end
  graphics.pop()
end

---@param game example.Game
---@param agent skulk.love.Agent
local function draw_agent(game, agent)
  local now = agent:get()
  local x, y, radius = now.x * PIXELS, now.y * PIXELS, now.radius * PIXELS
  local angle, said = math.rad(now.facing), game.speech[agent]
  graphics.setColor(not now.alive and GREY or now.playable and BLUE or AMBER)
  graphics.circle(now.crouching and "line" or "fill", x, y, radius)
  graphics.line(x, y, x + 1.7 * radius * math.cos(angle), y + 1.7 * radius * math.sin(angle))
  graphics.setColor(WHITE)
  if agent == game.watched then graphics.circle("line", x, y, radius + 4) end
  if said and game.world:tick() < said.ends then
    graphics.printf(said.text, math.floor(x) - 150, math.floor(y) - 34, 300, "center")
  end
end

---@param game example.Game
local function draw_meter(game)
  local keenest = game.world:contacts(nil, game.world:player())[1]
  local share, y, width = keenest and keenest.awareness or 0, MAP_HEIGHT + MARGIN, 300
  local status = "Hidden"
  if share > 0 then
    status = (keenest.detected and "Detected by " or "Noticed by ") .. keenest.observer:get().name
  end
  graphics.setColor(keenest and keenest.detected and RED or AMBER)
  graphics.rectangle("fill", MARGIN, y, width * share, LINE)
  graphics.setColor(WHITE)
  graphics.rectangle("line", MARGIN, y, width, LINE)
  graphics.print(game.outcome or status, 2 * MARGIN + width, y + 1)
  graphics.setColor(view.complaint and RED or GREY)
  graphics.printf(view.complaint or HELP, MARGIN, y + 2 * LINE, MAP_WIDTH - 2 * MARGIN)
end

---@param agent skulk.love.Agent
local function draw_why_panel(agent)
  local x, y, indent = MAP_WIDTH + MARGIN, MARGIN, 110
  local width = graphics.getWidth() - x - indent - MARGIN
  local function row(color, key, text)
    graphics.setColor(color)
    graphics.print(key, x, y)
    graphics.printf(text, x + indent, y, width)
    local _, lines = graphics.getFont():getWrap(text, width)
    y = y + math.max(#lines, 1) * (LINE - 2) + 2
  end

  row(AMBER, agent:get().name, "")
  for _, each in ipairs(agent:explain "now") do
    row(each.failed and GREY or WHITE, each.key, each.text ~= "" and each.text or "-")
  end
  y = y + MARGIN
  row(AMBER, "Why not?", "")
  for _, each in ipairs(agent:skills()) do
    row(each.running and GREEN or GREY, each.skill, each.running and "running" or each.reason)
    if each.running then break end -- The rest come after it anyway.
  end
end

---@param game example.Game
function view.draw(game)
  draw_map(game.world)
  for _, agent in ipairs(game.world:agents()) do
    draw_agent(game, agent)
  end
  draw_meter(game)
  if game.watched then draw_why_panel(game.watched) end
end

---@param world skulk.love.World
---@param x number Pixels.
---@param y number Pixels.
---@return skulk.love.Agent?
function view.guard_at(world, x, y)
  for _, agent in ipairs(world:agents()) do
    local now = agent:get()
    local near = (now.x - x / PIXELS) ^ 2 + (now.y - y / PIXELS) ^ 2 < 1
    if near and not now.playable then return agent end
  end
end

return view
