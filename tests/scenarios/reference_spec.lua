-- The programs that write docs/reference/lua.md and params.md.
local shell = require "shell"
local support = require "support"

local function generate(status, definitions)
  local file = support.folder():write("smell.lua", "---@meta\n-- Noses.\n\n" .. definitions)
  return shell.expect(status, ".", ("lua5.4 .ci/reference/write.lua '%s'"):format(file))
end

describe("the reference", function()
  it("splits a type from its meaning, links it, and keeps punctuation as text", function()
    local page = generate(
      0,
      [[
---@class skulk.Scent
---@field pick? fun(a: table<string, skulk.Scent>): any, string? Either a|b or <i>*c*, as in `x|y_z`.
]]
    )
    local type = [[fun(a: table\<string, [Scent](#skulkscent)\>): any, string?]]
    local meaning = [[Either a\|b or \<i\>\*c\*, as in `x\|y_z`.]]
    assert.matches(("| `pick?` | %s | %s |\n"):format(type, meaning), page, 1, true)
    assert.matches("| [Smell](#smell) | Noses. |", page, 1, true)
  end)

  it("shows a method as a script calls it", function()
    local page = generate(
      0,
      [[
---Sniffs.
---@param range? number
---@return number strength Up to 1.
function Agent:sniff(range) end]]
    )
    local entry = [[
### `agent:sniff(range?)`

Sniffs.

- `range?`: number
- Returns `strength`: number. Up to 1.
]]
    assert.matches(entry, page, 1, true)
  end)

  it("refuses what it would have to leave out", function()
    assert.matches("smell.lua:4: .*does not know this tag", generate(1, "---@operator add: number"))
    assert.matches("smell.lua:4: .*needs a @param", generate(1, "function Agent:sniff(range) end"))
  end)
end)

describe("the page of params", function()
  local function page_for(files)
    local command = ("lua5.4 .ci/reference/params.lua '%s'"):format(support.folder(files).path)
    return shell.expect(0, ".", command)
  end

  it("has a module's opening comment, and params however they are made", function()
    local page = page_for {
      ["lib/pace.lua"] = 'return { default = 1.5, min = 0, max = 9, doc = "Fast | slow" }',
      ["skills/dog/sniff.lua"] = [[
-- Follows a <scent>.
-- Slowly.
local pace = require "lib.pace"
-- Not this.
return { params = { speed = pace, likes = { "bone" }, naps = { default = 2, min = 1 } } }]],
    }
    local entry = [[
Follows a \<scent\>.
Slowly.

| Param | Default | Range | Meaning |
|---|---|---|---|
| `dog/sniff.likes` | `{ "bone" }` |  |  |
| `dog/sniff.naps` | `2` | 1 or more |  |
| `dog/sniff.speed` | `1.5` | 0 to 9 | Fast \| slow |
]]
    assert.matches(entry, page, 1, true)
  end)

  it("lists the values that an archetype sets, at each difficulty", function()
    local page = page_for {
      ["archetypes/dog.lua"] = [[return { params = { bite = { damage = 5 } },
        difficulty = { hard = { params = { bite = { damage = 9 } } } } }]],
    }
    local rows = "| `bite.damage` | `5` | Any |\n| `bite.damage` | `9` | `hard` |\n"
    assert.matches(rows, page, 1, true)
  end)
end)
