/* What a designer's words stand for. All the words come from scripts/import.lua, the scripts'
 * own definitions, and the mapping file beside the level. */
#ifndef SKULK_IMPORT_MEANINGS_H
#define SKULK_IMPORT_MEANINGS_H

#include "grid/grid.h"
#include "import/tree.h"
#include "skulk/tools.h"

typedef enum meaning_kind {
    MEANS_NOTHING,
    MEANS_WALL,
    MEANS_LOW,
    MEANS_WINDOW,
    MEANS_GRASS,
    MEANS_DOOR,
    MEANS_OPEN_DOOR,
    MEANS_FLOOR,
    MEANS_IGNORE,
    MEANS_DARK, /* this and the rest are things, not terrain */
    MEANS_LAMP,
    MEANS_GROUP, /* from here on, one for each row of ENTITY_KINDS */
    MEANS_PATH,
    MEANS_SPAWN,
    MEANS_ITEM = MEANS_LAMP + SKULK_PIECE_ITEM,
    MEANS_LINK = MEANS_LAMP + SKULK_PIECE_LINK
} meaning_kind;

/* NULL past the last. */
const char *meaning_word(meaning_kind kind);

/* What a thing becomes. Darkness and lamps are groups. */
static inline skulk_piece_kind meaning_piece(meaning_kind kind) {
    return kind <= MEANS_GROUP ? SKULK_PIECE_GROUP : (skulk_piece_kind)(kind - MEANS_LAMP);
}

typedef struct meaning {
    meaning_kind kind;
    const char *which; /* the archetype, item, weapon or kind of link, if that is known */
    const char *word;  /* the entry that matched */
    bool generic;      /* another word may say which */
    bool vague;        /* `which` is only a guess, which any other word outranks */
    bool mapped;       /* the mapping file says so, which settles it */
} meaning;

/* The sets of words in scripts/import.lua. */
typedef enum word_set {
    FILLERS,
    NEGATIONS,
    GENERIC,
    VAGUE,
    SOLID,
    WALKABLE,
    OPAQUE,
    TRANSPARENT,
    WORD_SETS
} word_set;

typedef struct numbered_meaning {
    int64_t number;
    meaning meaning;
} numbered_meaning;

/* The mapping file's `mesh`. */
typedef struct mesh_settings {
    enum { MESH_OF_EITHER_KIND, MESH_GEOMETRY, MESH_NAVMESH } kind;
    enum { Y_IS_UP, Z_IS_UP, Y_IS_TAKEN_FOR_UP } up;
    double cell; /* 0 leaves it to the size of the mesh */
    double scale, radius, height, step, slope;
} mesh_settings;

typedef struct named_storey {
    double number;
    bool mapped;
} named_storey;

typedef struct vocabulary {
    job *job;
    ARRAY(meaning) meanings;
    name_map by_stem, links_by_stem, sets[WORD_SETS];
    name_map storeys_by_stem; /* into `storeys` */
    ARRAY(named_storey) storeys;
    name_map surfaces_by_stem; /* into `surfaces` */
    ARRAY(surface) surfaces;
    double light;                    /* the level's; or NaN */
    ARRAY(numbered_meaning) tiles;   /* in order */
    double tile_size, storey_height; /* metres */
    int cells_per_tile, most_players;
    const value *script, *project, *renamed, *leads;
    mesh_settings mesh;
} vocabulary;

void vocabulary_read(job *j, vocabulary *out);

bool vocabulary_has(const vocabulary *words, word_set set, const char *word);

meaning meaning_of(const vocabulary *words, const char *text);

/* The same, among "link" and the kinds of link, which meaning_of() knows only from the mapping
 * file. See link_things.h. */
meaning meaning_as_link(const vocabulary *words, const char *text);

/* The number of the storey that a whole name stands for; or NaN. */
double vocabulary_storey(const vocabulary *words, const char *text, bool *mapped);

/* What `surfaces` has for a whole name, apart from its digits and fillers; or NULL. */
const surface *vocabulary_surface(const vocabulary *words, const char *text);

/* Of a gid or an IntGrid value. */
meaning meaning_of_number(const vocabulary *words, int64_t number);

/* The first, unless it means nothing, or the second says more exactly what it is. */
meaning meaning_either(meaning first, meaning second);

/* Of something with both. The type outranks the name, unless the mapping file has the name. */
meaning meaning_of_typed(const vocabulary *words, const char *type, const char *called);

/* Whether a layer with this meaning is ignored whatever is in it. */
static inline bool meaning_silences(meaning m) {
    return m.kind == MEANS_IGNORE && m.mapped;
}

/* Whether it is enough to make a thing from, with no shape or properties. */
static inline bool meaning_is_whole(meaning m) {
    return m.which != NULL;
}

#endif
