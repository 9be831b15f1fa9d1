-- A stock hunter with one more skill. A skill outranks all those after it.
---@type skulk.Archetype
return {
  extends = "hunter",
  insert = { skill = "listen", before = "investigate" },
}
