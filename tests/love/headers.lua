-- Reads the public headers. Run as a program, it prints bindings/love/skulk/declarations.lua.
local headers = {}

local FLAT = "its twin for places does the same, given a place with no z"
local TEXT = "the binding gives tables as plain data, and writes no Lua text"
local WHOLE = "an event comes with all of its data"

---The headers and functions that the binding does without, and why.
headers.LEFT_OUT = {
  ["extend.h"] = "an extension calls Lua's C API, which in LÖVE is LuaJIT's. Use questions",
  ["tools.h"] = "it is private to Skulk's own program",
  skulk_agent_teleport = FLAT,
  skulk_world_can_see = FLAT,
  skulk_world_noise = FLAT,
  skulk_world_set_cell = "its twin for storeys does the same, given storey 0",
  skulk_world_send = TEXT,
  skulk_world_event_number = WHOLE,
  skulk_world_event_text = WHOLE,
  skulk_value_get = "values are copied into tables, which Lua can index",
}

local FOLDER = "runtime/include/skulk/"

---Their file names, with skulk.h first.
function headers.names()
  local names = { "skulk.h" }
  for name in io.popen("cd " .. FOLDER .. " && ls *.h"):lines() do
    if name ~= "skulk.h" then names[#names + 1] = name end
  end
  return names
end

local function text_of(name)
  local file = assert(io.open(FOLDER .. name))
  local text = file:read "*a"
  file:close()
  return text
end

---Every type and function of a header and its parts, in order, as { name =, text =, is_function = }.
function headers.read(name)
  local text = text_of(name):gsub('#include "skulk/(tools/[^"]+)"', text_of)
  text = text:gsub("/%*.-%*/", ""):gsub("\\\n", ""):gsub("\n#[^\n]*", "\n")
  text = text:gsub('extern "C" {', ""):gsub("static inline[^{]*%b{}", "")
  text = text:gsub("%b{}", function(body) return (body:gsub(";", "\1")) end)

  local found = {}
  for each in text:gmatch "([^;]+);" do
    each = each:gsub("\1", ";"):gsub("%s+", " "):gsub("%* ", "*"):match "^ ?(.*)"
    local prototype = each:match "^SKULK_%u+ (.*)"
    found[#found + 1] = {
      name = prototype and prototype:match "([%w_]+)%(" or each:match "skulk_[%w_]+",
      text = (prototype or each) .. ";",
      is_function = prototype ~= nil,
    }
  end
  return found
end

---Breaks a declaration after commas and semicolons, into lines that fit.
local function wrap(text)
  local lines = { "" }
  for piece in text:gmatch "[^,;]+[,;]" do
    if #lines[#lines] + #piece > 100 and lines[#lines] ~= "" then lines[#lines + 1] = " " end
    lines[#lines] = lines[#lines] .. piece
  end
  return table.concat(lines, "\n")
end

function headers.declarations()
  local lines =
    { "-- What the binding uses of Skulk's headers. `make love-declarations` writes this." }
  lines[2] = "return [["
  for _, name in ipairs(headers.names()) do
    for _, each in ipairs(headers.LEFT_OUT[name] and {} or headers.read(name)) do
      if not headers.LEFT_OUT[each.name] then lines[#lines + 1] = wrap(each.text) end
    end
  end
  return table.concat(lines, "\n") .. "\n]]\n"
end

if ... == "--print" then io.write(headers.declarations()) end
return headers
