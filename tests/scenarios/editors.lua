-- Writes small files as Tiled and LDtk would, and shows what Skulk makes of them.
local assert = require "luassert"
local json = require "dkjson"
local skulk = require "skulk"
local support = require "support"

local SKULK = assert(os.getenv("SKULK"), "set SKULK to the program's absolute path")

local editors = {}

local folder, cases = support.folder(), 0

---Writes `files` (a table from path to text) apart from all others. Gives the path of `main`.
function editors.write(files, main)
  if type(files) == "string" then files = { [main or "map.tmx"] = files } end
  cases = cases + 1
  for name, text in pairs(files) do
    folder:write(cases .. "/" .. name, text)
  end
  return ("%s/%d/%s"):format(folder.path, cases, main or "map.tmx")
end

local function run(format, ...)
  local pipe = assert(io.popen(("'%s' " .. format):format(SKULK, ...)))
  local output = pipe:read "a"
  assert(pipe:close(), output)
  return output
end

---The native level that `skulk convert` writes, with each map as `rows` too; all that it printed;
---and the path of the new file.
function editors.convert_path(path, options)
  cases = cases + 1
  local out = ("%s/%d.lua"):format(folder.path, cases)
  local printed = run("convert '%s' '%s' %s 2>&1", path, out, options or "")
  local level = dofile(out)
  for _, storey in ipairs(level.storeys or { level }) do
    storey.rows = {}
    for row in storey.map:gmatch "[^\n]+" do
      storey.rows[#storey.rows + 1] = row
    end
  end
  return level, printed, out
end

function editors.convert(files, main) return editors.convert_path(editors.write(files, main)) end

function editors.rows(files, main) return editors.convert(files, main).rows end

---What `skulk check --json` says.
function editors.check(files, main)
  return (json.decode(run("check --json '%s' 2>/dev/null", editors.write(files, main))))
end

---How often `skulk check` lists each property as ignored.
function editors.unused(files, main)
  local counts = {}
  for _, finding in ipairs(editors.check(files, main).imported.findings) do
    if finding.what == "property" then counts[finding.name] = finding.count end
  end
  return counts
end

function editors.assert_says(text, ...)
  for _, part in ipairs { ... } do
    assert(text:find(part, 1, true), ("%q is not in: %s"):format(part, text))
  end
end

---Asserts that a level is refused, with a message that has each of the parts.
function editors.assert_refused(files, main, ...)
  local loaded, message = pcall(skulk.world, editors.write(files, main))
  assert.is_false(loaded)
  editors.assert_says(tostring(message), ...)
end

---A map with tiles of 10 pixels. `body` starts on line 2.
function editors.tmx(width, height, body, attributes)
  local head = '<map width="%d" height="%d" tilewidth="10" tileheight="10" %s>\n'
  return head:format(width, height, attributes or 'orientation="orthogonal"') .. body .. "\n</map>"
end

function editors.layer(name, csv, attributes, more)
  local format = '<layer name="%s" %s>%s<data encoding="csv">%s</data></layer>'
  return format:format(name, attributes or "", more or "", csv)
end

function editors.objects(name, body)
  return ('<objectgroup name="%s">%s</objectgroup>'):format(name, body)
end

function editors.tileset(body, attributes)
  local format = '<tileset %s tilewidth="10" tileheight="10">%s</tileset>'
  return format:format(attributes or 'firstgid="1"', body)
end

function editors.tile(id, body, attributes)
  return ('<tile id="%d" %s>%s</tile>'):format(id, attributes or "", body)
end

local TYPES = { boolean = "bool", number = "float", string = "string" }

---A table as a value is a reference to the object with that id, as in { 7 }.
function editors.properties(values)
  local written = {}
  for name, value in pairs(values) do
    local kind = TYPES[type(value)] or "object"
    local text = kind == "object" and value[1] or value
    written[#written + 1] = ('<property name="%s" type="%s" value="%s"/>'):format(name, kind, text)
  end
  table.sort(written)
  return "<properties>" .. table.concat(written) .. "</properties>"
end

function editors.object(attributes, values, shape)
  local properties = values and editors.properties(values) or ""
  return ("<object %s>%s%s</object>"):format(attributes, properties, shape or "")
end

return editors
