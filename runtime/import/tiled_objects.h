/* Tiled's objects, and the tilesets and templates that they draw on. Those are read when they are
 * first needed. Everything here is measured in pixels. */
#ifndef SKULK_IMPORT_TILED_OBJECTS_H
#define SKULK_IMPORT_TILED_OBJECTS_H

#include "import/things.h"
#include "import/tiled_properties.h"

/* A gid's top bits are flags. The fourth turns hexagons. */
enum { GID_FLIP_SHIFT = 29, GID_NUMBER = (1 << 28) - 1 };
enum { FLIP_DIAGONAL = 1, FLIP_DOWN = 2, FLIP_ACROSS = 4, FLIPS = 8 };

typedef struct collider {
    shape shape;
    facts facts; /* 0 if it does not say what it is */
} collider;

typedef struct tileset tileset;

typedef struct tile {
    int64_t id;
    const tileset *set;
    const value *source;
    properties properties;
    const char *type;
    meaning meaning; /* nothing, if it is of a kind that cannot be painted */
    claims claims;
    int coat; /* in the layer that is being painted */
    vec2 size;
    bool has_read_colliders;
    ARRAY(collider) colliders;
    struct stamp *stamps; /* for tiled.c: one for each flip */
    bool is_painted;
    int uses; /* in the layer being painted */
} tile;

struct tileset {
    const value *source;
    vec2 offset;
    vec2 alignment;    /* where a tile object hangs from, as parts of its size */
    ARRAY(tile) tiles; /* those that say anything, in order of id */
    tile plain;        /* stands for the rest */
};

typedef struct tileset_use {
    int64_t first_gid;
    const value *entry;
    tileset *set;
} tileset_use;

typedef ARRAY(tileset_use) tileset_uses;

typedef struct object_template {
    const value *object;
    tileset_uses tilesets;
} object_template;

typedef struct library {
    plan *plan;
    job *job;
    tiled_project project;
    tileset_uses of_map;
    ARRAY(tileset *) tilesets;
    ARRAY(object_template *) templates;
    name_map tileset_by_path, template_by_path;
} library;

library library_of_map(plan *p, const value *map);

/* NULL if the gid is in no tileset. */
tile *library_tile(library *lib, tileset_uses *uses, uint32_t gid);

/* Where Tiled draws a tile that is given `room`: fitted as its tileset says, and offset. */
box tile_picture(const tile *t, box room);

/* Takes a tile's own pixels to its picture, flipped as the gid says. */
placement tile_placement(const tile *t, uint32_t gid, box picture);

/* Those of a map, layer, tileset or tile, which `use` says. */
properties library_properties(library *lib, const value *owner, const char *use);

/* Adds an object to the plan. `to_cells` holds its layer's offset. */
void tiled_add_object(library *lib, const value *object, placement to_cells, heritage layer);

#endif
