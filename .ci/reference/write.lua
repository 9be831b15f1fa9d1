-- Usage: lua5.4 .ci/reference/write.lua FILE...
-- Prints the Lua reference, as Markdown, from files of type definitions.
local read_subject = dofile((arg[0]:gsub("[^/]*$", "definitions.lua")))
local markdown = dofile((arg[0]:gsub("[^/]*$", "markdown.lua")))
local anchor, escaped, prose = markdown.anchor, markdown.escaped, markdown.prose
local paragraph, write_table = markdown.paragraph, markdown.write_table

-- In the order of the page. Any other file comes last, under its own name.
local TITLES = {
  { "skills", "Skills and behaviors" },
  { "archetypes", "Archetypes" },
  { "agent", "The agent" },
  { "timers", "Timers" },
  { "movement", "Movement" },
  { "access", "Doors and locks" },
  { "senses", "Senses" },
  { "lamps", "Light and lamps" },
  { "knowledge", "Knowledge" },
  { "search", "Exposure and search" },
  { "canvass", "Canvassing" },
  { "tactics", "Tactics" },
  { "actions", "Actions" },
  { "weapons", "Weapons" },
  { "items", "Items" },
  { "conditions", "Conditions" },
  { "bodies", "Bodies" },
  { "speech", "Speech" },
  { "cheats", "Cheats" },
  { "globals", "Global functions" },
  { "values", "Places, events and other values" },
  { "levels", "Levels" },
  { "import", "Importing" },
  { "settings", "Game settings" },
  { "host", "The host module" },
}

-- What a script calls the tables that the definitions hang functions on.
local RECEIVERS = { Agent = "agent", Level = "level", World = "world", module = "skulk" }

local INTRODUCTION = [[
# Lua reference

This page lists every function that a script can call, and every table that a script returns or is given.
[Scripting](../designer/scripting.md) explains how they fit together.

A `?` marks a value that may be left out or be `nil`. Distances are in metres, times in seconds and angles
in degrees. In the description of a method, "the agent" is the one before the colon. A script may call most
methods only on its own agent.
"Works on allies" marks the methods that it may also call on an ally, as in `ally:health()`.

| Term | Meaning |
|---|---|
| Agent | A character in the world: an enemy, a companion or a player |
| Archetype | A kind of agent, such as `hunter` |
| Skill | Something that an agent decides to do, such as `patrol`. An agent runs one skill at a time |
| Behavior | A reusable action that a skill runs, such as `move_to` |
| Monitor | A behavior that runs for an agent's whole life, beside its skills |
| Think | One update of an agent's scripts, which happens several times a second |
| Tick | One step of the world. There are 60 in a second |
| Param | A value that designers can tune. See [the stock scripts' params](params.md) |
| Place | Any table with an `x` and a `y`, and perhaps a height, `z` |
| Group | A named area of a level |
| Contact | What an agent remembers of somebody whom it has seen with its own eyes |
| Belief | Where an agent thinks that an enemy is, from what it has seen, heard or been told |
| Interest | The one disturbance, such as a noise or a glimpse, that has an agent's attention |
| Post | A place to stand, which one agent at a time can hold |
| Selector | A script that ranks posts |
| Role | A job that only a limited number of agents may do at once, such as `flanker` |
| Combat vector | The line along which an agent's target is watching and shooting |
| Plain data | Booleans, numbers, strings, and tables of those |
| Host | The program that runs the world: a game, the viewer or a test |

`make reference` writes this page from [the type definitions](../../bindings/types), so make changes there.]]

---@type table<string, boolean>
local defined = {}

---@param type string
local function linked(type)
  return (
    escaped(type):gsub(
      "skulk%.(%w+)",
      function(name)
        return defined["skulk." .. name] and ("[%s](%s)"):format(name, anchor("skulk." .. name))
      end
    )
  )
end

---@generic T
---@param rows reference.Row[]
---@param convert fun(row: reference.Row): T
---@return T[]
local function each(rows, convert)
  local results = {}
  for index, row in ipairs(rows) do
    results[index] = convert(row)
  end
  return results
end

---@param row reference.Row
local function cells(row) return { "`" .. row.name .. "`", linked(row.type), prose(row.text) } end

---@param entry reference.Entry
local function describe(entry) paragraph(prose(table.concat(entry.text, "\n"))) end

---@param entry reference.Entry
local function called(entry) return (entry.name:gsub("^%w+", RECEIVERS)) end

---@param entry reference.Entry
local function signature(entry)
  local names = each(entry.rows, function(row) return row.name end)
  return ("%s(%s)"):format(called(entry), table.concat(names, ", "))
end

---@param label string
---@param row reference.Row
local function item(label, row)
  local name = row.name == "" and "" or "`" .. row.name .. "`: "
  return "- "
    .. label
    .. name
    .. linked(row.type)
    .. (row.text == "" and "" or ". " .. prose(row.text))
end

---@type table<string, fun(entry: reference.Entry)>
local WRITERS = {
  heading = function(entry) paragraph("**" .. prose(entry.name) .. "**") end,
  class = function(entry)
    if not entry.partial then paragraph("### " .. entry.name) end
    describe(entry)
    if entry.type then paragraph("It has the fields of " .. linked(entry.type) .. " too.") end
    write_table({ "Field", "Type", "Meaning" }, each(entry.rows, cells))
  end,
  alias = function(entry)
    paragraph("### " .. entry.name)
    describe(entry)
    if entry.type then paragraph("Stands for " .. linked(entry.type)) end
    write_table(
      { "Value", "Meaning" },
      each(
        entry.rows,
        function(row)
          return {
            row.type:find '^"' and "`" .. row.type .. "`" or "any " .. linked(row.type),
            prose(row.text),
          }
        end
      )
    )
  end,
  ["function"] = function(entry)
    paragraph("### `" .. signature(entry) .. "`")
    describe(entry)
    local items = each(entry.rows, function(row) return item("", row) end)
    for _, result in ipairs(entry.results) do
      table.insert(items, item("Returns ", result))
    end
    paragraph(table.concat(items, "\n"))
  end,
}

local subjects = {}
for position, path in ipairs(arg) do
  local subject = read_subject(path)
  subject.title, subject.rank = subject.name:gsub("^%l", string.upper), #TITLES + position
  for rank, known in ipairs(TITLES) do
    if known[1] == subject.name then
      subject.title, subject.rank = known[2], rank
    end
  end
  for _, entry in ipairs(subject.entries) do
    if entry.kind == "class" or entry.kind == "alias" then defined[entry.name] = true end
  end
  subjects[position] = subject
end
table.sort(subjects, function(a, b) return a.rank < b.rank end)

local contents = {}
for index, subject in ipairs(subjects) do
  contents[index] = {
    ("[%s](%s)"):format(subject.title, anchor(subject.title)),
    (prose(subject.text):gsub("\n", " ")),
  }
end
print(INTRODUCTION)
write_table({ "Subject", "Holds" }, contents)

for _, subject in ipairs(subjects) do
  local links = {}
  for _, entry in ipairs(subject.entries) do
    if entry.kind == "function" then
      table.insert(
        links,
        ("[`%s`](%s)"):format(entry.name:match "[%w_]+$", anchor(signature(entry)))
      )
    elseif defined[entry.name] and not entry.partial then
      table.insert(links, linked(entry.name))
    end
  end
  paragraph("## " .. subject.title)
  paragraph(prose(subject.text))
  paragraph(table.concat(links, ", "))
  for _, entry in ipairs(subject.entries) do
    (WRITERS[entry.kind] or describe)(entry)
  end
end
