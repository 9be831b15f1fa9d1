-- Usage: lua5.4 .ci/links.lua FILE...
-- Checks that every link and image in a Markdown file leads to a file, and to a heading if it names
-- one; and that every path under docs/ that any file mentions exists. Web addresses are not checked.
-- Run it from the top of the tree.

local faults = 0

local function report(file, number, message)
  io.stderr:write(("%s:%d: %s\n"):format(file, number, message))
  faults = faults + 1
end

local function exists(path)
  local file <close> = io.open(path)
  return file ~= nil
end

local function contents(path)
  local file <close> = assert(io.open(path, "rb"))
  return assert(file:read "a")
end

local function line_at(text, position) return select(2, text:sub(1, position):gsub("\n", "")) + 1 end

---The same text with its fenced code left as empty lines.
local function without_fences(text)
  local fenced = false
  return (
    text:gsub("[^\n]+", function(line)
      local fence = line:find "^%s*```" ~= nil
      if fence then fenced = not fenced end
      return (fence or fenced) and "" or line
    end)
  )
end

local anchors_by_page = {}

---The set of a page's anchors, as GitHub names them. A repeated heading gets -1, -2 and so on.
local function anchors_of(page)
  if anchors_by_page[page] then return anchors_by_page[page] end
  local anchors, repeats = {}, {}
  for heading in ("\n" .. without_fences(contents(page))):gmatch "\n#+ +([^\n]*[^%s])" do
    local name = heading:gsub("%]%b()", ""):lower():gsub("[^%w_ -]", ""):gsub(" ", "-")
    anchors[repeats[name] and name .. "-" .. repeats[name] or name] = true
    repeats[name] = (repeats[name] or 0) + 1
  end
  anchors_by_page[page] = anchors
  return anchors
end

local function objection(path, anchor)
  if not exists(path) then return "there is no such file" end
  if anchor == "" then return nil end
  if not path:find "%.md$" then return "only a Markdown page has headings" end
  return not anchors_of(path)[anchor] and "that page has no such heading" or nil
end

-- [text](target), [name]: target, and HTML's two.
local LINKS =
  { "()%]%(<?([^%s)>]*)", "\n()%[[^%]\n]+%]: +(%S+)", '() src="(.-)"', '() href="(.-)"' }

local function check_links(page, text)
  local prose = without_fences(text):gsub("``[^\n]-``", ""):gsub("`[^`\n]*`", "")
  for _, pattern in ipairs(LINKS) do
    for position, target in prose:gmatch(pattern) do
      local path, anchor = target:match "^([^#]*)#?(.*)"
      local reason = not target:find "^%a+:"
        and objection(path == "" and page or page:gsub("[^/]*$", "", 1) .. path, anchor)
      if reason then report(page, line_at(prose, position), target .. ": " .. reason .. ".") end
    end
  end
end

---Of a path that goes on with a wildcard or a variable, only the folder is checked.
local function check_mentions(file, text)
  local local_text = text:gsub("%a+://%S+", "")
  for position, path, rest in local_text:gmatch "()%f[%w_](docs/[%w_./-]*)([%w_#*$%%-]*)" do
    path = rest:find "^[*$%%]" and path:match ".*/" or path:gsub("%.+$", "")
    local reason = objection(path, rest:match "^#([%w_-]+)" or "")
    if reason then
      report(file, line_at(local_text, position), path .. rest .. ": " .. reason .. ".")
    end
  end
end

for _, file in ipairs(arg) do
  local text = contents(file)
  if file:find "%.md$" then check_links(file, text) end
  if not text:find "\0" then check_mentions(file, text) end
end
os.exit(faults == 0)
