-- The program that writes docs/reference/lua.md.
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
