std = "lua54"
max_line_length = 100

-- Callbacks have fixed signatures, and naming every argument documents them.
unused_args = false

-- What the sandbox gives a script.
stds.sandbox = {
  read_globals = {
    "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "print",
    "rawequal", "rawget", "rawlen", "rawset", "require", "select", "setmetatable", "tonumber",
    "tostring", "type", "xpcall", "math", "string", "table", "utf8", "skulk",
  },
}

files["scripts"] = { std = "sandbox" }
files["levels"] = { std = "sandbox", max_string_line_length = false }

-- Definitions declare things for the editor, and never run.
files["bindings/types"] = {
  globals = { "skulk" },
  unused = false,
  max_comment_line_length = false,
}

files["tests"] = { std = "+busted", unused_args = true }
