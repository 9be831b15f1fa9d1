---@meta
-- Reading levels made in Tiled and LDtk.

---What a word in a level stands for: one of these, or the name of an archetype, item or weapon.
---@alias skulk.Meaning "wall"|"low"|"window"|"grass"|"door"|"floor"|"ignore"|"spawn"|"item"|"path"|"group"|"dark"|"lamp"|"post"|"point"|"emitter"|string

---What import.lua returns. So does a mapping file, NAME.skulk.lua beside a level, which is laid over it.
---@class skulk.Import
---@field names? table<string, skulk.Meaning> By the name, type or class of a layer, tile, object, entity or IntGrid value.
---@field tiles? table<integer, skulk.Meaning> By Tiled's gid, or by IntGrid value.
---@field fillers? table<string, boolean> Words that are dropped from a name.
---@field negations? table<string, boolean> Words that make a name mean nothing.
---@field generic? table<string, boolean> Types that an object's name may make more exact.
---@field solid? table<string, boolean> Properties that say whether something stops movement.
---@field opaque? table<string, boolean> Properties that say whether something stops sight.
---@field tile_size? number Metres across a tile. 1 if left out.
---@field cells_per_tile? integer Cells across a tile, from 1 to 16. 1 if left out.
---@field script? string The level's logic: the name of a file in levels/.
