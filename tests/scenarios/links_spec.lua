-- The program that checks the manual's links.
local shell = require "shell"
local support = require "support"

local CHECKER = shell.expect(0, ".", "realpath .ci/links.lua"):gsub("\n", "")
-- In two parts, or the checker would look for the paths that this file makes up.
local DOCS = "docs" .. "/"

local function check(status, name, text)
  local folder = support.folder()
  folder:write(
    DOCS .. "guards.md",
    "# Guards\n\n## `go(x, y?)`\n## Limits\n## Limits\n```\n# Code\n```\n"
  )
  folder:write(name, text)
  return shell.expect(status, folder.path, ("lua5.4 '%s' '%s'"):format(CHECKER, name))
end

describe("the link checker", function()
  it("passes files, folders, headings, web addresses and code", function()
    local page = [[
# Top
[a](guards.md) [b](../docs) [c](guards.md#gox-y) [d](guards.md#limits-1) [e](#top)
[f](https://example.org/x) `t[1](x)`
```lua
t[1](x)
```
]]
    assert.equal("", check(0, DOCS .. "page.md", page))
  end)

  it("names the line of a missing file, image or heading", function()
    for link, reason in pairs {
      ["[a](gaurds.md)"] = "no such file",
      ["![a](guards.png)"] = "no such file",
      ['<img src="guards.png">'] = "no such file",
      ["[a]: gaurds.md"] = "no such file",
      ["[a](guards.md#limits-2)"] = "no such heading",
      ["[a](guards.md#code)"] = "no such heading",
      ["[a](#guards)"] = "no such heading",
    } do
      assert.matches("page.md:3: .*" .. reason, check(1, DOCS .. "page.md", "# Top\n\n" .. link))
    end
  end)

  it("checks the pages that a source file mentions", function()
    check(
      0,
      "a.c",
      ("/* See %sguards.md#limits, %s*.md and %sguards.md. */"):format(DOCS, DOCS, DOCS)
    )
    assert.matches("a.c:2: .*no such file", check(1, "a.c", "\n/* See " .. DOCS .. "dogs.md. */"))
    assert.matches("a.c:1: .*no such heading", check(1, "a.c", DOCS .. "guards.md#dogs"))
  end)
end)
