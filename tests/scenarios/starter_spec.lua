-- A designer's first minutes: the stock levels, and `skulk new`.
local shell = require "shell"
local support = require "support"

describe("skulk new", function()
  it("makes a folder in which every command of its README works", function()
    local parent = support.folder().path
    shell.expect(0, parent, "skulk new 'my games/first'")
    local folder = parent .. "/my games/first"
    local said = ""
    for command in shell.expect(0, folder, "cat README.md"):gmatch "\n([^\n#]+) # " do
      said = said .. shell.expect(0, folder, (command:gsub("play", "play --seconds 1")))
    end
    assert.matches("no errors\n.*1 success / 0 failures / 0 errors", said)
    shell.expect(
      0,
      folder,
      "test -s skulk.png && grep -q .types .luarc.json && test -s .types/agent.lua"
    )
  end)

  it("writes nothing if any of its files is there", function()
    local folder = support.folder { [".types/agent.lua"] = "mine" }.path
    assert.matches("agent.lua: this is there already", shell.expect(2, folder, "skulk new ."))
    assert.equal(".types\nmine", shell.expect(0, folder, "ls -A && cat .types/*"))
  end)

  it("joins other files in a folder", function()
    local folder = support.folder { ["skills/notes.txt"] = "mine" }.path
    shell.expect(0, folder, "skulk new .")
    assert.equal("listen.lua\nnotes.txt\n", shell.expect(0, folder, "ls skills"))
  end)

  it("needs one folder that it can make", function()
    local folder = support.folder { file = "" }.path
    for _, arguments in ipairs { "", "''", "a b" } do
      assert.matches("name one folder", shell.expect(2, folder, "skulk new " .. arguments))
    end
    assert.matches("cannot make it", shell.expect(2, folder, "skulk new file/mine"))
  end)
end)

describe("a stock level", function()
  it("goes by its name from anywhere, unless a file there has that name", function()
    local folder = support.folder { subway = 'return { map = "..." }' }.path
    assert.matches("by its name:.* depot,", shell.expect(0, folder, "skulk play --help"))
    assert.matches(
      "/levels/depot.lua: %d+ x %d+ cells",
      shell.expect(0, folder, "skulk check depot")
    )
    assert.matches("^subway:", select(2, shell.run(folder, "skulk check subway")))
    shell.expect(2, folder, "skulk check depot.lua")
  end)
end)
