-- Recordings and saves as files: what opens, what is refused, and what `skulk replay` says.
local json = require "dkjson"
local skulk = require "skulk"
local support = require "support"

local SKULK = assert(os.getenv "SKULK", "set SKULK to the program's absolute path")

local FILES = {
  ["level.lua"] = ([[return { map = %q, spawns = {
    { archetype = "player", name = "player", x = 2.5, y = 2.5 },
    { archetype = "dummy", name = "dummy", x = 15.5, y = 5.5 },
  } }]]):format(support.room(20, 8)),
  ["mine/archetypes/dummy.lua"] = 'return { extends = "hunter", skills = { "act", "stand" } }',
}

local function act(more)
  return ([[return { update = function(self, agent)
    agent.memory.turns = (agent.memory.turns or 0) + 1
    %s
  end }]]):format(more or "")
end

local folder

local function path(name) return folder.path .. "/" .. name end

local function read(name)
  local file <close> = assert(io.open(path(name), "rb"))
  return file:read "a"
end

-- Gives what a shell command printed, and its exit status. In it, `skulk` is the program.
local function shell(command)
  local script = ("cd '%s'; skulk() { '%s' \"$@\"; }; { %s; } 2>&1"):format(
    folder.path,
    SKULK,
    command
  )
  local pipe = assert(io.popen(script))
  local output = pipe:read "a"
  return output, select(3, pipe:close())
end

local function record(seconds)
  local options = " --scripts mine --bot wander --record a.rec --json --seconds "
  return (json.decode((shell("skulk run level.lua" .. options .. seconds))))
end

local function replay(options)
  local output, status = shell("skulk replay a.rec --json " .. (options or ""))
  local result = assert(json.decode(output), output)
  assert.equal(1, result.format)
  return result, status
end

local function assert_refused(bytes, cause)
  local file = folder:write("bad", bytes)
  assert.error_matches(function() skulk.world(file) end, "/bad: .*" .. cause)
end

before_each(function()
  folder = support.folder(FILES)
  folder:write("mine/skills/act.lua", act())
end)

describe("a recording", function()
  it("holds its level, its scripts, its branches and its notes", function()
    local world = skulk.world(path "level.lua", { scripts = path "mine" })
    world:run(1)
    world:record(path "a.rec")
    world:input("player", { move_x = 1 })
    world:run(5)
    world:note "here"
    world:rewind(3)
    folder:write("mine/skills/act.lua", act "agent:crouch(true)")
    assert(world:reload())
    world:run(4)
    local last, markers = world:hash(), world:markers()
    world:close()
    shell "rm -r mine level.lua"

    local copy <close> = skulk.world(path "a.rec")
    assert.same(markers, copy:markers())
    copy:run(7)
    assert.equal(last, copy:hash())
    copy:seek(100)
    assert.is_false(copy:inspect("dummy").crouching)
  end)

  it("opens up to its last whole chunk after its process is killed", function()
    local run = ("'%s' run level.lua --scripts mine --seconds 900000 --record a.rec"):format(SKULK)
    record(20)
    local size = #read "a.rec"
    os.remove(path "a.rec")
    local grown = ("while [ $(cat a.rec 2>/dev/null | wc -c) -lt %d ]; do sleep 0.01; done"):format(
      size
    )
    shell(run .. " & " .. grown .. "; kill -KILL $!; wait")
    local world <close> = skulk.world(path "a.rec")
    local last = world:history().last
    world:seek(last)
    assert.is_true(last > 600)
    assert.equal(last // 6, world:inspect("dummy").memory.turns)
  end)

  it("gives less, and never more, the shorter it is cut", function()
    record(6)
    local whole, longest = read "a.rec", 360
    for size = #whole - 1, #whole - 4000, -331 do
      local world <close> = skulk.world(folder:write("cut.rec", whole:sub(1, size)))
      assert.is_true(world:history().last <= longest)
      longest = world:history().last
      world:seek(longest)
    end
    assert.is_true(longest < 360)
    assert_refused(whole:sub(1, 100), "cut short before its first keyframe")
  end)

  it("is refused if it is damaged or too new", function()
    record(6)
    local whole = read "a.rec"
    for at = 10, #whole, #whole // 23 do
      local flipped = string.char(whole:byte(at) ~ 4)
      assert_refused(whole:sub(1, at - 1) .. flipped .. whole:sub(at + 1), "is damaged at byte")
    end
    assert_refused("SKULKREC\2" .. whole:sub(10), "has format 2.*Update Skulk")
  end)

  it("leaves an earlier file whole when it cannot be written", function()
    record(1)
    local before = read "a.rec"
    local output, status =
      shell "trap '' XFSZ; ulimit -f 8; skulk run level.lua --scripts mine --record a.rec"
    assert.matches("a.rec: .*too large", output)
    assert.same({ 2, before }, { status, read "a.rec" })
    assert.equal("a.rec\nlevel.lua\nmine\n", (shell "ls -A"))
  end)

  it("says so when the disk fills on the way, and keeps what was written", function()
    local output, status = shell(
      "trap '' XFSZ; ulimit -f 600; skulk run level.lua --scripts mine --record a.rec --seconds 900"
    )
    assert.matches("a.rec: .*too large", output)
    assert.equal(2, status)
    assert.is_true(skulk.world(path "a.rec"):history().last > 0)
  end)
end)

describe("a save in a file", function()
  it("is played like a level, and refused if it is cut short, damaged or too new", function()
    local world = skulk.world(path "level.lua", { scripts = path "mine" })
    world:run(2)
    local save = world:save()
    folder:write("a.save", save)
    world:run(1)
    local result = json.decode((shell "skulk run a.save --scripts mine --seconds 1 --json"))
    assert.equal(world:hash(), result.hash)
    assert_refused(save:sub(1, -20), "cut short")
    assert_refused(save:sub(1, 99) .. string.char(save:byte(100) ~ 1) .. save:sub(101), "damaged")
    assert_refused("SKULKSAV\2" .. save:sub(10), "has format 2")
  end)
end)

describe("skulk replay", function()
  it("finds the run the same as recorded", function()
    local recorded = record(5)
    local result, status = replay()
    assert.same({ 0, 300, recorded.hash }, { status, result.ticks, result.hash })
    assert.is_nil(result.departed)
    assert.matches("the same as recorded", (shell "skulk replay a.rec"))
  end)

  it("finds no difference in a comment", function()
    record(5)
    folder:write("mine/skills/act.lua", act "-- a remark")
    local result, status = replay "--scripts mine"
    assert.same({ 0 }, { status, result.departed })
  end)

  it("names the first tick and agent that differ under other scripts", function()
    record(5)
    local world = skulk.world(path "a.rec")
    support.run_until(world, 5, function() return world:inspect("dummy").memory.turns == 23 end)
    folder:write(
      "mine/skills/act.lua",
      act "if agent.memory.turns == 23 then agent.memory.turns = 99 end"
    )
    local result, status = replay "--scripts mine"
    assert.same({ 1, world:tick(), "dummy" }, { status, result.departed, result.agent })
    assert.equal("turns: 99, where it was 23", result.difference)
    local output = shell "skulk replay a.rec --scripts mine"
    assert.matches("departs at tick " .. world:tick() .. " .*dummy: turns", output)
  end)

  it("reports broken scripts, and refuses what is not a recording", function()
    record(1)
    folder:write("mine/skills/act.lua", "return { updaet = 1 }")
    local output, status = shell "skulk replay a.rec --scripts mine"
    assert.same({ "skills/act.lua:1:", 1 }, { output:match "skills/act.lua:1:", status })
    output, status = shell "skulk replay levels.rec"
    assert.same({ "levels.rec:", 2 }, { output:match "levels.rec:", status })
    folder:write("empty.lua", "return { map = '..' }")
    assert.matches("is not a recording", (shell "skulk replay empty.lua"))
  end)
end)
