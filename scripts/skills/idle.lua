-- Does nothing, wherever it happens to be.
---@type skulk.Skill
return { still = true }
