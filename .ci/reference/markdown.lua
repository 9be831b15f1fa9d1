-- Writes Markdown to standard output, for the generated pages.

---@param heading string
local function anchor(heading) return "#" .. heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-") end

---@param text string
local function escaped(text) return (text:gsub("[\\*_<>%[%]&~#]", "\\%0")) end

---Only `code` is markup in a description.
---@param text string
local function prose(text)
  local parts, at = {}, 1
  for start, code, stop in text:gmatch "()(`[^`]*`)()" do
    parts[#parts + 1], at = escaped(text:sub(at, start - 1)) .. code, stop
  end
  return table.concat(parts) .. escaped(text:sub(at))
end

---@param text string
local function paragraph(text)
  if text ~= "" then io.write("\n", text, "\n") end
end

---@param titles string[]
---@param rows string[][]
local function write_table(titles, rows)
  if #rows == 0 then return end
  io.write("\n| ", table.concat(titles, " | "), " |\n", ("|---"):rep(#titles), "|\n")
  for _, row in ipairs(rows) do
    for _, cell in ipairs(row) do
      io.write("| ", cell:gsub("|", "\\|"), " ")
    end
    io.write "|\n"
  end
end

return {
  anchor = anchor,
  escaped = escaped,
  prose = prose,
  paragraph = paragraph,
  write_table = write_table,
}
