-- Params as tuned in the viewer, which rewrites this file: by archetype, then by module.
---@type table<string, skulk.Overrides>
return {}
