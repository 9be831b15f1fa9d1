/* The tags of LDtk's entities and tiles. Each is a property that is true, such as Walkable, and one
 * of them may be a name too. */
#ifndef SKULK_IMPORT_LDTK_TAGS_H
#define SKULK_IMPORT_LDTK_TAGS_H

#include "import/plan.h"

void tags_add(const vocabulary *words, properties *to, const value *word);

/* `known`, unless the tags among `list` name a terrain, an archetype or an item. Other words, such
 * as "trigger", only sort things in the editor. */
meaning tags_meaning(const vocabulary *words, properties list, meaning known);

typedef struct tagged_tile {
    properties tags;
    meaning meaning;
    claims claims;
    bool is_painted;
} tagged_tile;

/* Ready to use once `plan` is set. */
typedef struct tile_tags {
    plan *plan;
    ARRAY(tagged_tile) tiles;
    name_map by_key, tilesets;
} tile_tags;

/* `tileset` may be NULL, or one that has been read. */
void tile_tags_read(tile_tags *all, const value *tileset);

/* NULL if it has no tags. Good until the next tileset is read. */
tagged_tile *tile_tags_find(tile_tags *all, const value *tileset, double id);

#endif
