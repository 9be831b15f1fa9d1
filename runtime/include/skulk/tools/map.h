/* A level's storeys and cells, as the viewer draws them, and what was imported. */
#ifndef SKULK_TOOLS_MAP_H
#define SKULK_TOOLS_MAP_H

#include "skulk/skulk.h"

typedef enum skulk_cell_kind {
    SKULK_FLOOR,
    SKULK_WALL,
    SKULK_LOW,
    SKULK_WINDOW,
    SKULK_GRASS,
    SKULK_DOOR,
    SKULK_OPEN_DOOR,
    SKULK_AIR,   /* no floor, or another storey's */
    SKULK_STEEP, /* it cannot be walked on, yet is no cover; only a survey finds this */
    SKULK_CELL_KINDS
} skulk_cell_kind;

typedef enum skulk_pattern {
    SKULK_PATTERN_AUTO, /* only in a legend, where it leaves the choice to Skulk */
    SKULK_PATTERN_PLAIN,
    SKULK_PATTERN_LETTER,
    SKULK_PATTERN_DOTS,
    SKULK_PATTERN_STRIPES,
    SKULK_PATTERN_CHECKS,
    SKULK_PATTERN_WAVES,
    SKULK_PATTERN_PLANKS,
    SKULK_PATTERN_GRATING,
    SKULK_PATTERNS
} skulk_pattern;

typedef struct skulk_cell_look {
    int color; /* 0xRRGGBB; 0 for a character that just looks like its kind */
    skulk_pattern pattern;
} skulk_cell_look;

enum { SKULK_MOST_STOREYS = 16 };

/* One storey. All of a level's have one size. */
typedef struct skulk_map {
    int width, height; /* in cells */
    double cell_size;
    const uint8_t *cells;       /* row by row, each a map character */
    skulk_cell_kind kinds[256]; /* what each character is most like */
    bool borrowed[256]; /* it is air, where a floor of another storey carries on from this one's */
    int spawns;         /* how many the level lists, dormant ones included */
    int storeys;        /* how many it has */
    const char *name;   /* may be NULL */
    double z, step;     /* a body can walk up a rise of `step` */
    const int16_t *heights; /* of each cell's floor, in centimetres above `z`; or NULL */
    bool has_height;        /* or links. Without, the level is this one storey, at a z of 0. */
    bool sculpted;          /* it has `depths`, as one from a mesh does, and so needs a survey */
    const uint8_t *survey;  /* NULL, for the caller to set */
    bool has_looks;         /* some character has a look of its own */
    skulk_cell_look looks[256];
} skulk_map;

/* Counting from 0, the lowest. False past the last. */
SKULK_API bool skulk_world_storey(const skulk_world *world, int storey, skulk_map *map);

/* The lowest. */
SKULK_API void skulk_world_map(const skulk_world *world, skulk_map *map);

/* On a sculpted storey, a character says little: what is in the way is a wall, low cover, a slope
 * or a roof by how it stands to the floors round it. This fills in a byte for each cell: the kind
 * that such a thing looks like, where a roof is air; and SKULK_FLOOR for all else. */
SKULK_API skulk_status skulk_world_survey(skulk_world *world, int storey, uint8_t *survey);

/* Of the cell at an index of `cells`. */
static inline skulk_cell_kind skulk_map_kind(const skulk_map *map, size_t index) {
    skulk_cell_kind own = map->kinds[map->cells[index]];
    bool surveyed = map->survey && (own == SKULK_WALL || own == SKULK_LOW) && map->survey[index];
    return surveyed ? (skulk_cell_kind)map->survey[index] : own;
}

/* The storey that a place belongs to. */
SKULK_API int skulk_world_storey_at(const skulk_world *world, skulk_place at);

/* The storeys that something is on, or runs between. */
typedef struct skulk_storeys {
    int lowest, highest;
} skulk_storeys;

/* How a kind of link is drawn. It goes by what links.lua says of it, and not by its name. */
typedef enum skulk_link_form {
    SKULK_LINK_HOP,    /* any that is none of the rest */
    SKULK_LINK_STAIRS, /* it is walked */
    SKULK_LINK_LADDER, /* it is steep, and goes both ways */
    SKULK_LINK_CRAWL   /* it is crossed in a crouch */
} skulk_link_form;

SKULK_API skulk_link_form skulk_world_link_form(const skulk_world *world, const char *kind);

/* What an importer made of one kind of thing in a file. */
typedef struct skulk_finding {
    const char *what;  /* "tile layer", "object", "entity"... */
    const char *name;  /* as the file has it; may be empty */
    const char *taken; /* "wall", "hunter"...; NULL if it was ignored */
    int count;         /* of cells that are not empty, or of objects */
} skulk_finding;

typedef struct skulk_import {
    int width, height; /* in tiles, as the file's header says */
    const skulk_finding *findings;
    int count;
} skulk_import;

/* False unless the level is from Tiled or LDtk. */
SKULK_API bool skulk_world_import(const skulk_world *world, skulk_import *import);

/* Writes the level that the world was made from in the native format. It replaces only a level,
 * and never its own source. */
SKULK_API skulk_status skulk_world_write_level(skulk_world *world, const char *path);

#endif
