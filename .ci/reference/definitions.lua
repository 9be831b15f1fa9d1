-- Reads a file of LuaCATS definitions. Whatever it does not understand is an error, so that nothing
-- is left out of the reference unnoticed.

---A field, a parameter, a result, or one of an alias's choices.
---@class reference.Row
---@field name string
---@field type string
---@field text string

---@class reference.Entry
---@field kind? "class"|"alias"|"function"|"heading"
---@field name? string
---@field type? string A class's parent, or what an alias stands for.
---@field partial? boolean
---@field text string[] Its description, line by line.
---@field rows reference.Row[] Its fields, parameters or choices.
---@field results reference.Row[]

---@class reference.Subject
---@field name string The file's, with no folder or ending.
---@field text string
---@field entries reference.Entry[]

---Splits a type from what follows. It ends at a space outside brackets, unless a comma or a colon
---comes before that, as in `fun(): any, string?`.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local function blank(part) return ("_"):rep(#part) end
  local flat = text:gsub("%b()", blank):gsub("%b{}", blank):gsub("%b<>", blank):gsub('%b""', blank)
  local stop = flat:find "[^,:] " or #text
  return text:sub(1, stop), text:sub(stop + 2)
end

---@param text string
---@return reference.Row
local function named_row(text)
  local name, rest = assert(text:match "^(%S+) (.+)")
  local type, meaning = split_type(rest)
  return { name = name, type = type, text = meaning }
end

---@type table<string, fun(entry: reference.Entry, text: string)>
local TAGS = {
  field = function(entry, text) table.insert(entry.rows, named_row(text)) end,
  param = function(entry, text) table.insert(entry.rows, named_row(text)) end,
  overload = function() end, -- for editors; the text says it in words
  class = function(entry, text)
    entry.kind, entry.partial = "class", text:find "^%(partial%)" ~= nil
    entry.name, entry.type = text:gsub("^%b() ", ""):match "^[%w_.]+", text:match ": (.+)"
  end,
  alias = function(entry, text)
    entry.kind, entry.name, entry.type = "alias", text:match "^%S+", text:match " (.+)"
  end,
  ["return"] = function(entry, text)
    local type, rest = split_type(text)
    local name, meaning = rest:match "^([%w_.]*)[ #]*(.*)"
    table.insert(entry.results, { name = name, type = type, text = meaning })
  end,
}

---@param entry reference.Entry
---@param line string
local function read_line(entry, line)
  local tag, rest = line:match "^%-%-%-@(%a+) ?(.*)"
  if tag then
    assert(TAGS[tag], "the reference does not know this tag")(entry, rest)
  elseif line:find "^%-%-%-|" then
    local type, meaning = split_type(line:sub(6))
    table.insert(entry.rows, { name = "", type = type, text = meaning:gsub("^# ", "") })
  elseif line:find "^%-%-%-" then
    table.insert(entry.text, line:sub(4))
  elseif line:find "^%-%- %-%-%-%- " then
    entry.kind, entry.name = "heading", line:match "^[- ]+(.-)[- ]+$"
  elseif line:find "^function " then
    local name, parameters = line:match "^function ([%w_.:]+)(%b())"
    assert(
      select(2, parameters:gsub("[%w_.]+", "")) == #entry.rows,
      "each parameter needs a @param"
    )
    entry.kind, entry.name = "function", name
  else
    assert(line:find "= {}$" or line:find "^return " or line:find "^%-%-", "this is no definition")
  end
end

---@param path string
---@return reference.Subject
return function(path)
  local subject = { name = path:match "([^/]+)%.lua$", text = "", entries = {} }
  local entry, number = nil, 0
  for line in io.lines(path) do
    number = number + 1
    if line == "" or line:find "^%-%-%-@meta" then
      entry = nil
    elseif #subject.entries == 0 and line:find "^%-%- " then
      subject.text = subject.text .. (subject.text == "" and "" or "\n") .. line:sub(4)
    else
      if not entry then
        entry = { text = {}, rows = {}, results = {} }
        table.insert(subject.entries, entry)
      end
      local fine, problem = pcall(read_line, entry, line)
      if not fine then error(("%s:%d: %s"):format(path, number, problem), 0) end
      if entry.kind == "function" then entry = nil end
    end
  end
  return subject
end
