-- Files that earlier releases wrote. They are never made again: every release must open them.
local skulk = require "skulk"
local support = require "support"

local function assert_at_two_seconds(world)
  local player, guard = world:inspect "player", world:inspect "guard"
  assert.equal(120, world:tick())
  assert.same({ 70, "investigate", "hunter" }, { player.health, guard.skill, guard.archetype })
  assert.near(4.08, player.x, 0.01)
  assert.near(10.75, guard.x, 0.01)
end

-- The same recording, as if another release had made it.
local function from_another_release(path)
  local file <close> = assert(io.open(path, "rb"))
  local whole = file:read "a"
  local size = string.unpack("<I4", whole, 10)
  local chunk = whole:sub(18, 17 + size):gsub("release\0\5%d%.%d%.%d", "release\0\0050.0.1", 1)
  local hash = 0xcbf29ce484222325
  for i = 1, size do
    hash = (hash ~ chunk:byte(i)) * 0x100000001b3
  end
  return whole:sub(1, 17) .. chunk .. string.pack("<i8", hash) .. whole:sub(26 + size)
end

describe("format 1", function()
  it("of saves opens, and plays on", function()
    local world <close> = skulk.world "tests/fixtures/format-1.save"
    assert_at_two_seconds(world)
    world:run(5)
    assert.same({}, world:errors())
  end)

  it("of recordings opens, with its keyframes and markers", function()
    local world <close> = skulk.world "tests/fixtures/format-1.rec"
    assert.same({ 0, 180 }, { world:history().first, world:history().last })
    world:seek(120)
    assert_at_two_seconds(world)
    local markers = world:markers()
    assert.same({ kind = "note", tick = 180, detail = "the end" }, markers[#markers])
  end)

  it("of recordings can be watched, but not changed, in another release", function()
    local other = from_another_release "tests/fixtures/format-1.rec"
    local world <close> = skulk.world(support.folder():write("other.rec", other))
    assert.matches("made by Skulk 0.0.1", world:history().lacking)
    world:run(2)
    assert_at_two_seconds(world)
    assert.error_matches(function() world:noise("brick", 2, 2) end, "can be watched here")
  end)
end)
