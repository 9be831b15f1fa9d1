-- The binding under plain LuaJIT, where it reads from the disk. love_spec.lua has the rest.
local library = require "skulk.library"

-- Notes which of C's functions are called.
local called = {}
for _, key in ipairs { "C", "import" } do
  local real = library[key]
  library[key] = setmetatable({}, {
    __index = function(_, name)
      called[name] = true
      return real[name]
    end,
  })
end

local skulk = require "skulk"

local CORRIDOR = {
  map = ("."):rep(20),
  spawns = {
    { archetype = "player", x = 0.5, y = 0.5 },
    { archetype = "hunter", name = "guard", x = 8.5, y = 0.5, facing = 180 },
  },
}
local YARD = { map = (("."):rep(20) .. "\n"):rep(9) }

local ECHO = [[return {
  on = {
    game_ping = function(self, level, event) level:emit("game_pong", event.data) end,
    game_ask = function(self, level, event) level:emit("game_told", skulk.ask("double", event.data)) end,
    game_say = function(self, level, event) print(event.data) end,
    game_fail = function() error "oh dear" end,
    game_finish = function(self, level) level:finish "won" end,
  },
}]]

local function run(world, ticks)
  for _ = 1, ticks do
    world:step()
  end
end

local function first(list, key, value)
  for _, each in ipairs(list) do
    if each[key] == value then return each end
  end
end

---Steps until there is an event of a kind.
local function await(world, kind)
  for _ = 1, 600 do
    world:step()
    local event = first(world:events(), "kind", kind)
    if event then return event end
  end
  error("there was no " .. kind)
end

local function refuses(message, action, ...)
  local succeeded, found = pcall(action, ...)
  assert.is_false(succeeded)
  assert.matches(message, found, 1, true)
end

describe("the binding", function()
  local folder

  local function write(name, text)
    local file = assert(io.open(folder .. "/" .. name, "w"))
    file:write(text)
    file:close()
  end

  local function echoing(options)
    options = options or {}
    options.scripts = folder .. "/mine"
    return skulk.world({ map = CORRIDOR.map, spawns = CORRIDOR.spawns, script = "echo" }, options)
  end

  local function program(arguments)
    return io.popen(("'%s' %s 2>&1"):format(os.getenv "SKULK", arguments)):read "*a"
  end

  setup(function()
    folder = io.popen("mktemp -d"):read "*l"
    os.execute("mkdir -p " .. folder .. "/mine/levels")
    write("mine/levels/echo.lua", ECHO)
  end)

  teardown(function() os.execute("rm -r " .. folder) end)

  it("gives the program's hash, for a seed and a difficulty", function()
    local world = skulk.world("levels/depot.lua", { seed = 7, difficulty = "hard" })
    run(world, 60)
    local report = program "run levels/depot.lua --seed 7 --difficulty hard --seconds 1 --json"
    assert.equal(report:match '"hash": *"(%x+)"', world:hash())
    assert.equal(60, world:tick())
    assert.matches(skulk.version, program "--version", 1, true)
    assert.is_string(world:objective())
  end)

  it(
    "opens Tiled's levels",
    function() assert.is_not_nil(skulk.world("levels/tiled/warehouse.tmx"):player()) end
  )

  it("has one object for each agent, which outlasts the agent", function()
    local world = skulk.world(YARD)
    local made = world:spawn { archetype = "hunter", name = "a", x = 3, y = 4, squad = "north" }
    assert.equal(made, world:agent "a")
    assert.equal(made, world:agent_with_id(made.id))
    assert.is_nil(world:agent "b")
    assert.is_nil(world:player())
    assert.same({ 3, 4, 0 }, { made:get().x, made:get().y, made:get().z })
    refuses("sqad", world.spawn, world, { archetype = "hunter", x = 3, y = 4, sqad = "north" })
    world:populate("hunter", 2)
    assert.equal(4, #world:agents())
    assert.is_true(made:exists())
    made:remove()
    assert.is_false(made:exists())
    refuses("not in the world", made.get, made)
    refuses("not in the world", made.skills, made)
  end)

  it("moves, hurts and heals an agent", function()
    local world = skulk.world(YARD)
    local player = world:spawn { archetype = "player", x = 3, y = 4 }
    player:set_input { move_x = 1, buttons = { "crouch" } }
    run(world, 30)
    assert.is_true(player:get().crouching and player:get().x > 3.2)
    player:set_input(nil)
    player:teleport({ x = 9, y = 2 }, 90)
    assert.same({ 9, 2, 90 }, { player:get().x, player:get().y, player:get().facing })
    player:set_health(50)
    player:damage(20)
    assert.equal(30, player:get().health)
    player:set_bot "sneak"
    refuses("nobot", player.set_bot, player, "nobot")
  end)

  it("lets the game move a body, round an obstacle", function()
    local world = skulk.world(YARD)
    local guard = world:spawn { archetype = "hunter", x = 2.5, y = 4.5 }
    world:set_obstacle(1, { x = 6, y = 4.5, radius = 1 })
    world:noise("brick", { x = 10.5, y = 4.5 })
    local pose, nearest = { x = 2.5, y = 4.5 }, math.huge
    while pose.x < 8 and world:tick() < 1200 do
      guard:set_pose(pose)
      world:step()
      local wants = guard:intent()
      pose.x, pose.y =
        pose.x + wants.velocity_x * skulk.TICK, pose.y + wants.velocity_y * skulk.TICK
      nearest = math.min(nearest, math.sqrt((pose.x - 6) ^ 2 + (pose.y - 4.5) ^ 2))
    end
    assert.is_true(pose.x >= 8 and nearest > 1 and guard:get().hosted)
    local path = guard:path()
    assert.equal(path.count, #path.points)
    guard:finish_animation "stretch"
    world:set_obstacle(1, nil)
    guard:set_pose(nil)
    assert.is_false(guard:get().hosted)
  end)

  it("lets the game block a line of sight", function()
    local world, asked = skulk.world(CORRIDOR), 0
    for _ = 1, 60 do
      world:answer_rays(function(ray)
        if ray.looker == world:agent "guard" and ray.to.x == 0.5 then asked = asked + 1 end
        return false
      end)
      world:step()
    end
    assert.is_true(asked > 0)
    assert.equal(0, world:agent("guard"):get().awareness)
  end)

  it("tells who has noticed whom, and why a guard does what it does", function()
    local world = skulk.world(CORRIDOR)
    local guard, player = world:agent "guard", world:player()
    world:watch(guard)
    world:profile(true)
    run(world, 20)
    local contact = world:contacts(nil, player)[1]
    assert.same(
      { true, true, 0.5 },
      { contact.observer == guard, contact.visible, contact.place.x }
    )
    assert.equal(guard:get().awareness, contact.awareness)
    assert.equal(player, await(world, "spotted").other)
    run(world, 30)

    local skill, machine = guard:get().skill, guard:machines()[1]
    assert.equal(skill, first(guard:skills(), "running", true).skill)
    assert.matches("%a", first(guard:skills(), "skill", "on_fire").reason)
    assert.same(
      { skill, guard:get().state },
      { machine.name, machine.states[machine.current].name }
    )
    for _, index in ipairs(machine.states[1].next) do
      assert.is_table(machine.states[index])
    end
    assert.is_true(#guard:explain() > 3 and #guard:explain "senses" > 0 and #world:explain() > 0)
    assert.equal("pistol", guard:equipment().weapon)
    assert.is_true(guard:tactics().fighting)
    assert.equal(1, first(player:items(), "kind", "brick").count)
    assert.is_true(first(world:script_costs(), "script", skill).calls > 0)
  end)

  it("reads and sets params", function()
    local world = skulk.world(CORRIDOR)
    local guard = world:agent "guard"
    world:set_param("patrol.speed", 1 / 3, guard)
    assert.equal(1 / 3, first(guard:params "patrol", "name", "speed").value)
    assert.equal("skill", first(guard:param_groups(), "name", "patrol").kind)
    local settings = first(world:param_groups(), "kind", "settings")
    assert.equal("number", first(world:params(settings.name), "name", "damage").kind)
    refuses("sped", world.set_param, world, "patrol.sped", 1)
  end)

  it("asks about the map, and changes it", function()
    local world, from, to = skulk.world(CORRIDOR), { x = 1.5, y = 0.5 }, { x = 5.5, y = 0.5 }
    assert.is_true(world:can_see(from, to))
    assert.equal(4, world:find_path(from, to).length)
    assert.same({ x = 2.5, y = 0.5, z = 0 }, world:find_path(from, to, 0, false).points[2])
    world:set_cell(3, 0, "#")
    assert.is_false(world:can_see(from, to))
    assert.is_string(world:find_path(from, to).reason)
    world:set_level { map = "....#" .. CORRIDOR.map, spawns = CORRIDOR.spawns }
    assert.is_false(world:can_see({ x = 3.5, y = 0.5 }, to))
    write("open.lua", "return { map = '" .. CORRIDOR.map .. "' }")
    world:set_level(folder .. "/open.lua")
    assert.is_true(world:can_see({ x = 4.5, y = 0.5 }, to))
  end)

  it("switches and breaks lamps", function()
    local lamps = { { name = "desk", x = 0.5, y = 0.5, radius = 4 } }
    local world =
      skulk.world { map = CORRIDOR.map, spawns = CORRIDOR.spawns, light = 0, lamps = lamps }
    local function is_lit() return world:player():equipment().light > 0 end
    world:set_lamp_on("desk", false)
    assert.is_false(is_lit())
    world:set_lamp_on("desk", true)
    assert.is_true(is_lit())
    world:set_lamp_broken("desk", true)
    assert.is_false(is_lit())
  end)

  it("gives shapes as love.graphics takes them", function()
    local world = skulk.world(CORRIDOR)
    world:step()
    local fan = first(world:shapes { "sight", "paths" }, "style", "sight")
    assert.same({ "fan", 8.5, 0.5 }, { fan.kind, fan.points[1], fan.points[2] })
    assert.same({ 2 * fan.count, fan.count, 3 }, { #fan.points, #fan.heights, #fan.color })
    assert.equal(world:agent "guard", fan.owner)
    assert.same({}, world:shapes({ "sight" }, { x = 500, y = 500 }, { x = 501, y = 501 }))
  end)

  it("carries plain data to the scripts and back", function()
    local world = echoing()
    local data = { 1, 2.5, { deep = { "é", false } }, text = '"]] --', on = true, none = {} }
    world:send(nil, "game_ping", data)
    assert.same(data, await(world, "game_pong").data)
    world:send(nil, "game_ping", { who = world:player() })
    assert.equal(world:player(), await(world, "game_pong").data.who)
    world:send(nil, "game_finish")
    await(world, "finished")
    assert.equal("won", world:outcome())
  end)

  it("answers questions, and records a run that replays without the game", function()
    local function double(about, world) return { about.n * 2, world:player():get().name } end
    local world = echoing { answers = { double = double } }
    world:record(folder .. "/asked.rec")
    world:send(nil, "game_ask", { n = 21 })
    assert.same({ 42, world:player():get().name }, await(world, "game_told").data)
    run(world, 30)
    local hash = world:hash()
    world:close()
    assert.matches(hash, program("replay " .. folder .. "/asked.rec --json"), 1, true)
  end)

  it("raises an answer's error after the step, and plays on", function()
    local action
    local world = echoing { answers = { double = function(_, world) return action(world) end } }
    for message, each in pairs {
      ["no idea"] = function() error "no idea" end,
      ["cannot be closed while"] = world.close,
      ["cannot make this call"] = world.step,
      ["must be plain data"] = function() return print end,
      ["yield"] = function() coroutine.yield() end,
    } do
      action = each
      local tick = world:tick()
      world:send(nil, "game_ask")
      refuses(message, coroutine.wrap(world.step), world)
      assert.equal(tick + 1, world:tick())
    end
    world:step()
  end)

  it("calls back safely from a loop that is hot enough for LuaJIT to compile", function()
    local asked, logged = 0, 0
    local world = echoing {
      answers = { double = function() asked = asked + 1 end },
      log = function() logged = logged + 1 end,
    }
    world:agent("guard"):remove()
    for tick = 1, 3000 do
      if tick % 1000 == 0 then world:send(nil, "game_ask") end
      if tick % 1000 == 0 then world:send(nil, "game_say", tick) end
      world:step()
    end
    assert.same({ 3, 3 }, { asked, logged })
  end)

  it("logs to a function that may call the world", function()
    local world
    local heard = {}
    local function log(message, severity) heard[severity] = { message, world:hash() } end
    world = echoing { log = log }
    world:send(nil, "game_say", "hello")
    world:send(nil, "game_fail")
    world:step()
    assert.matches("hello", heard.printed[1])
    assert.matches("echo.lua:6: oh dear", heard.error[1], 1, true)
    assert.same({ "error", 1 }, { world:reports()[1].severity, world:reports()[1].count })
  end)

  it("reloads, and keeps the old code if the new is broken", function()
    local world = echoing { log = function() end }
    finally(function() write("mine/levels/echo.lua", ECHO) end)
    assert.same({ true }, { world:reload() })
    write("mine/levels/echo.lua", ECHO:gsub("game_pong", "game_pang") .. "")
    assert.same({ true, "levels/echo.lua" }, { world:reload() })
    write("mine/levels/echo.lua", "return { on = = }")
    local loaded, message = world:reload()
    assert.is_false(loaded)
    assert.matches("echo.lua:1:", message, 1, true)
    world:send(nil, "game_ping", 5)
    assert.equal(5, await(world, "game_pang").data)
  end)

  it("saves, restores and rewinds", function()
    local world = skulk.world(CORRIDOR, { history_limit = 2 ^ 24 })
    run(world, 30)
    local save, hash = world:save(), world:hash()
    world:save_file(folder .. "/a.save")
    run(world, 30)
    assert.same({ 0, 60 }, { world:span() })
    world:seek(30)
    world:drop_future()
    assert.same({ 0, 30 }, { world:span() })
    for _, same in ipairs { world, skulk.restore(save), skulk.world(folder .. "/a.save") } do
      assert.equal(hash, same:hash())
    end
    assert.is_nil(skulk.restore(save):span())
    refuses("save", skulk.restore, save:sub(1, 100))
  end)

  it("says what is wrong with an argument, at the caller's line", function()
    local world = skulk.world(CORRIDOR)
    local player, loop = world:player(), {}
    loop.again = loop
    for message, action in pairs {
      ["amount must be a number, not nil"] = function() player:damage() end,
      ['input has no key "mov_x"'] = function() player:set_input { mov_x = 1 } end,
      ['input has no key "button_count"'] = function() player:set_input { button_count = 9 } end,
      ["input.buttons must be a list"] = function() player:set_input { buttons = { a = true } } end,
      ["input.buttons[1] must be a string"] = function() player:set_input { buttons = { 1 } } end,
      ["at must be a table with an x"] = function() world:noise("brick", { 1, 2 }) end,
      ["no zero byte"] = function() world:agent "guard\0" end,
      ["column must be a whole number"] = function() world:set_cell(0.5, 0, "#") end,
      ["symbol must be one character"] = function() world:set_cell(0, 0, "##") end,
      ['one of "data", "now", "posts", "senses"'] = function() player:explain "why" end,
      ["an agent of this world"] = function() skulk.world(YARD):watch(player) end,
      ["data.again is a table that holds"] = function() world:send(nil, "a", loop) end,
      ["a key of data must be"] = function() world:send(nil, "a", { [5] = 1 }) end,
      ["self must be a world"] = function() world.step() end,
      ["self must be an agent"] = function() player.get() end,
      ['options has no key "sed"'] = function() skulk.world(YARD, { sed = 1 }) end,
      ["options.seed must be a whole"] = function() skulk.world(YARD, { seed = -1 }) end,
      ["nowhere.lua"] = function() skulk.world "nowhere.lua" end,
      ["thud"] = function() world:noise("thud", { x = 1, y = 0.5 }) end,
    } do
      refuses(message, action)
      refuses("binding_spec.lua:", action)
    end
  end)

  it("survives any arguments to any method", function()
    local world = skulk.world(CORRIDOR, { log = function() end })
    local guard, ffi = world:agent "guard", require "ffi"
    local odd =
      { 0 / 0, -1, 2 ^ 40, "", {}, true, guard, world, { x = 1, y = 1 / 0 }, ffi.new "int" }
    local closing, tried = { close = true, remove = true }, 0
    for _, object in ipairs { world, guard } do
      for name, method in pairs(getmetatable(object)) do
        for i = 0, type(method) == "function" and not closing[name] and (#odd + 1) ^ 2 - 1 or -1 do
          local a, b = odd[i % (#odd + 1)], odd[math.floor(i / (#odd + 1))]
          pcall(method, object, a, b, a)
          tried = tried + 1
        end
      end
    end
    assert.is_true(tried > 5000)
    world:step()
  end)

  it("refuses to use a closed world, and keeps what was copied from it", function()
    local world = skulk.world(CORRIDOR)
    local guard = world:agent "guard"
    local state = guard:get()
    world:close()
    world:close()
    refuses("has been closed", world.step, world)
    refuses("has been closed", guard.get, guard)
    assert.equal("hunter", state.archetype)
  end)

  it("frees a world with its last agent, and ends its recording", function()
    local guard = skulk.world(CORRIDOR):agent "guard"
    local path = folder .. "/collected.rec"
    guard.world:record(path)
    run(guard.world, 10)
    local other = skulk.world(YARD)
    collectgarbage()
    collectgarbage()
    refuses("something else is writing", other.record, other, path)
    assert.equal("guard", guard:get().name)
    guard = nil -- luacheck: ignore
    collectgarbage()
    collectgarbage()
    assert.matches('"ticks": *10', program("replay " .. path .. " --json"))
    other:record(path)
  end)

  it("holds its arguments while the collector runs at every step", function()
    local function double(about)
      collectgarbage()
      return { ("x"):rep(50) .. about[1] }
    end
    local world = echoing { answers = { double = double } }
    local pause, multiplier = collectgarbage("setpause", 0), collectgarbage("setstepmul", 10000)
    finally(function()
      collectgarbage("setpause", pause)
      collectgarbage("setstepmul", multiplier)
    end)
    collectgarbage()
    for i = 1, 3 do
      world:send(nil, "game_ask", { ("y"):rep(50) .. i, { { "z" .. i } } })
      assert.equal(("x"):rep(50) .. ("y"):rep(50) .. i, await(world, "game_told").data[1])
    end
  end)

  it("lets the game's own finalizer use a world as the program ends", function()
    write(
      "ending.lua",
      [[local world = require("skulk").world { map = "." }
        kept = newproxy(true)
        getmetatable(kept).__gc = function() pcall(world.step, world) world:close() print "clean" end]]
    )
    local command = "luajit %s/ending.lua 2>&1; echo $?"
    assert.equal("clean\n0\n", io.popen(command:format(folder)):read "*a")
  end)

  it("has called every function that it declares, in the tests above", function()
    for name in pairs(library.functions) do
      assert(called[name], name .. " is not bound, or has no test")
    end
  end)
end)
