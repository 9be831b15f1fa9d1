-- What every command does to the files that it writes, and to those that are in its way.
local editors = require "editors"
local shell = require "shell"
local skulk = require "skulk"
local support = require "support"

local LEVEL = "return { map = '.....', spawns = { { archetype = 'hunter', x = 2.5, y = 0.5 } } }"
local SKILL = "return { update = function() end } -- a day's work"

local folder

local function path(name) return folder.path .. "/" .. name end
local function expect(status, command) return shell.expect(status, folder.path, command) end

local function read(name)
  local file <close> = assert(io.open(path(name), "rb"))
  return file:read "a"
end

---Every name, with its type, mode, size and link, and the contents of the files.
local function everything()
  return expect(0, "find . -printf '%p %y %m %s %l\\n' -type f -exec cksum {} + | sort")
end

---Asserts that a command fails, says why, and leaves no trace.
local function assert_refused(command, why)
  local before = everything()
  assert.matches(why, expect(2, command), 1, true)
  assert.equal(before, everything())
end

before_each(function() folder = support.folder { ["yard.lua"] = LEVEL, ["skill.lua"] = SKILL } end)

local WRITERS = {
  {
    command = "skulk run yard.lua --seconds 1 --record %s",
    file = "out.rec",
    kind = "a recording",
    start = "SKULKREC",
  },
  {
    command = "skulk run yard.lua --seconds 0 --screenshot %s",
    file = "out.png",
    kind = "a PNG picture",
    start = "\x89PNG",
  },
  {
    needs = "skulk sweep yard.lua --seeds 1 --seconds 0.1",
    command = "skulk report sweep.jsonl --out %s",
    file = "out.html",
    kind = "a report",
    start = "<!DOCTYPE",
  },
  { command = "skulk convert depot %s", file = "out.lua", kind = "a level", start = "---@type" },
}

for _, writer in ipairs(WRITERS) do
  describe("writing " .. writer.kind, function()
    local file = writer.file
    local command = writer.command:format(file)

    before_each(function() expect(0, writer.needs or "true") end)

    it("replaces nothing of another kind", function()
      assert_refused(writer.command:format "skill.lua", "skill.lua: is not " .. writer.kind)
      expect(0, "mkdir " .. file)
      assert_refused(command, "it is a folder")
    end)

    it("keeps links and permissions, and respects a read-only file", function()
      expect(0, ("mkdir far && ln -s far/real %s && %s"):format(file, command))
      local whole = read "far/real"
      assert.equal(writer.start, whole:sub(1, #writer.start))
      expect(0, "chmod 664 far/real && echo >> far/real && umask 077 && " .. command)
      assert.equal(whole, read "far/real")
      assert.equal("symbolic link\n664\n", expect(0, "stat -c %F out.* && stat -c %a far/real"))
      expect(0, "chmod 444 far/real")
      assert_refused(command, file .. ": cannot be written: it is read-only")
    end)

    it("leaves nothing new and nothing changed when there is no room", function()
      assert_refused("ulimit -f 1; " .. command, "too large")
      expect(0, command)
      assert_refused("ulimit -f 1; " .. command, "too large")
    end)
  end)
end

describe("an input of a run", function()
  it("is not replaced by its recording or its picture, under any name", function()
    expect(0, "ln yard.lua hard.rec && ln -s yard.lua soft.png && touch empty.lua")
    assert_refused("skulk run yard.lua --record hard.rec", "is not a recording")
    assert_refused("skulk check yard.lua --screenshot soft.png", "is not a PNG")
    assert_refused("skulk run yard.lua --record empty.lua", "is not a recording")
    assert_refused("skulk sweep yard.lua --out empty.lua", "is not a file of results")
    expect(0, "skulk run yard.lua --seconds 1 --record a.rec")
    assert_refused("skulk run a.rec --record ./a.rec", "is the recording that is being played")
  end)
end)

describe("a name that Skulk makes up", function()
  it("is never one that is taken", function()
    folder:write("skulk.png", "\x89PNG, a logo")
    expect(0, "ln -s nowhere skulk-2.png")
    assert.matches("screenshot skulk%-3.png", expect(0, "skulk play yard.lua --seconds 0.1"))
    assert.equal("\x89PNG, a logo", read "skulk.png")
  end)
end)

describe("a file that is being recorded", function()
  it("refuses other writers, here and elsewhere, and lets readers in", function()
    local first <close> = skulk.world(path "yard.lua")
    local second <close> = skulk.world(path "yard.lua")
    first:record(path "a.rec")
    second:record(path "b.rec")
    first:run(1)
    assert.error_matches(function() second:record(path "a.rec") end, "something else is writing")
    assert_refused("skulk run yard.lua --record a.rec", "something else is writing it")
    assert.matches("its last tick, 60", expect(0, "skulk replay a.rec"))
    first:record(path "a.rec")
    first:run(1)
    second:run(3)
    first:record(nil)
    second:record(nil)
    assert.equal(120, skulk.world(path "a.rec"):history().last)
    assert.equal(180, skulk.world(path "b.rec"):history().last)
    second:record(path "a.rec")
  end)

  it("is missed if it has been deleted", function()
    local world = skulk.world(path "yard.lua")
    world:record(path "a.rec")
    folder:remove "a.rec"
    assert.error_matches(function() world:close() end, "a.rec: .*deleted or replaced")
    assert.has_error(function() world:tick() end)
  end)
end)

describe("a pipe or a device", function()
  local RUN = "skulk run yard.lua --seconds 1 "

  it("is written to as it is", function()
    expect(0, RUN .. "--record /dev/null --screenshot /dev/null >/dev/null")
    expect(0, RUN .. "--record plain.rec")
    expect(0, "mkfifo pipe && { cat pipe > piped.rec & " .. RUN .. "--record pipe && wait; }")
    assert.equal(read "plain.rec", read "piped.rec")
    assert.matches("No space left", expect(2, RUN .. "--record /dev/full"))
  end)

  it("has nothing else printed into it", function()
    expect(0, RUN .. "--record plain.rec")
    assert.matches("hash", expect(0, RUN .. "--record /dev/stdout | cat > piped.rec"))
    expect(0, RUN .. "--record /dev/stdout > sent.rec")
    assert.same({ read "plain.rec", read "plain.rec" }, { read "piped.rec", read "sent.rec" })
    assert.matches("goes there too", expect(2, RUN .. "--json --record /dev/stdout > both"))
    expect(0, "skulk sweep yard.lua --seeds 1-2 --seconds 0.1 > sweep.jsonl")
    expect(0, "skulk report sweep.jsonl")
  end)
end)

describe("standard output", function()
  it("spoils no file when it is closed, and gives the status 2", function()
    local sweep = "skulk sweep yard.lua --seconds 0.1 --seeds "
    expect(2, sweep .. "1-2 <&- >&- 2>&-")
    assert.matches("3 runs (1 new)", expect(0, sweep .. "1-3"), 1, true)
    expect(2, "skulk run yard.lua --seconds 1 --record a.rec >&- 2>&-")
    expect(0, "skulk replay a.rec")
  end)

  it("costs no file when its reader has gone", function()
    local broken = "mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && "
    local said = expect(2, broken .. "skulk check yard.lua --screenshot a.png >&4")
    assert.matches("cannot write to standard output", said)
    assert.equal("\x89PNG", read("a.png"):sub(1, 4))
  end)
end)

describe("a full disk", function()
  it("leaves a sweep with whole lines, or with no file", function()
    local sweep = "skulk sweep yard.lua --seconds 0.1 --seeds 1-12"
    assert_refused("ulimit -f 0; " .. sweep, "too large")
    assert.matches("too large", expect(2, "ulimit -f 8; " .. sweep))
    assert.equal("}\n", read("sweep.jsonl"):sub(-2))
    assert.matches("12 runs", expect(0, sweep))
  end)

  it("leaves none of a starter folder, and all that was there", function()
    assert_refused("ulimit -f 8; skulk new deep/down/game", "too large")
    folder:write("game/skills/mine.lua", SKILL)
    expect(0, "ulimit -f 8; ! skulk new game")
    assert.equal("game\ngame/skills\ngame/skills/mine.lua\n", expect(0, "find game"))
    expect(0, "skulk new game")
  end)
end)

describe("a converted level", function()
  local function hash_of(level)
    local world <close> = skulk.world(path(level))
    world:step(5)
    return world:hash()
  end

  it("has the very same values, and so the same hash", function()
    math.randomseed(7)
    local values = {
      "2.0, 2, -0.0, 1e15, 1e16, 2 ^ 53, 1e100, 5e-324, 0.1 + 0.2, 1 / 0, -1 / 0",
      "math.mininteger, math.maxinteger, -2 ^ 63, true, false, {}, '', 'a\\0001\\r\\n\\\\\"]]\\xff'",
      "{ [0] = 1.0, [2] = 2, [1.5] = 3, [true] = 4, [''] = 5, ['end'] = 6, ['a\\0b'] = 7, 8.0 }",
    }
    for _ = 1, 200 do
      values[#values + 1] = ("%a"):format(math.random(-99999, 99999) * 10.0 ^ math.random(-20, 20))
    end
    local memory = ("y = 0.5, memory = { all = { %s } }"):format(table.concat(values, ",\n"))
    folder:write("odd.lua", (LEVEL:gsub("y = 0.5", function() return memory end)))
    expect(0, "skulk convert odd.lua once.lua && skulk convert once.lua twice.lua")
    local before, after = dofile(path "odd.lua").spawns[1], dofile(path "once.lua").spawns[1]
    assert.same(before, after)
    for i, value in ipairs(before.memory.all) do
      assert.equal(math.type(value), math.type(after.memory.all[i]))
    end
    assert.equal(hash_of "odd.lua", hash_of "once.lua")
    assert.equal(read "once.lua", read "twice.lua")
  end)

  it("has the hash of its import, in whatever order that names things", function()
    local things = {}
    for i, name in ipairs { "west", "East", "north", "attic" } do
      local place = ('name="%s" x="%d" y="15"'):format(name, 20 * i - 5)
      things[i] = editors.object(place .. ' type="guard"', nil, '<polyline points="0,0 0,20"/>')
        .. editors.object(place .. ' type="group" width="30" height="30"', { light = i / 5 })
    end
    local walls = editors.objects("walls", editors.object 'x="85" y="85"')
    folder:write("a.tmx", editors.tmx(12, 9, walls .. editors.objects("", table.concat(things))))
    expect(0, "skulk convert a.tmx a.lua")
    assert.equal(hash_of "a.tmx", hash_of "a.lua")
  end)
end)
