/* A level as the readers of both editors lay it out: what is known of each cell, and the things
 * that stand on them. Everything is measured in cells, from the editor's own origin. */
#ifndef SKULK_IMPORT_PLAN_H
#define SKULK_IMPORT_PLAN_H

#include "import/meanings.h"
#include "import/shapes.h"

/* Layers and shapes add facts in any order. They are weighed when all are in. */
typedef uint8_t facts;
enum {
    FACT_WALL = 1,
    FACT_LOW = 2,
    FACT_WINDOW = 4,
    FACT_GRASS = 8,
    FACT_DOOR = 16,
    FACT_SOLID = 32,
    FACT_OPAQUE = 64
};

/* An object or an entity. */
typedef struct thing {
    const char *what, *name, *type; /* as the editor has them; never NULL */
    const char *id;                 /* what references to it say, after their '#' */
    const value *properties;        /* see properties.h */
    meaning meaning;
    facts facts;
    shape shape;
    shape route; /* its patrol, if the count is not 0 */
    double rotation;
    bool is_part; /* one more collision shape of the thing before */
} thing;

/* A layer of tiles or IntGrid values, for the findings. */
typedef struct layer_summary {
    const char *what, *name;
    facts facts;
    bool by_tile; /* some of its tiles mean something themselves */
    int count;
} layer_summary;

typedef struct plan {
    job *job;
    vocabulary words;
    const value *source, *properties; /* of the map or level */
    cell_area area;
    facts *cells;
    facts mentioned; /* which of solid and opaque any property speaks of */
    ARRAY(thing) things;
    ARRAY(layer_summary) layers;
    ARRAY(const char *) layer_names;
    cell_runs runs;
} plan;

facts facts_of_meaning(meaning m);

/* What its solid and opaque properties say, and otherwise what `inherited` does. */
facts plan_read_facts(plan *p, const value *properties, facts inherited);

/* Sets the bounds, given in tiles. Painting comes after this. */
void plan_open(plan *p, box tiles);

void plan_add_thing(plan *p, const thing *added);

/* A tile or an IntGrid value: terrain, or the spawn or item that it means. */
void plan_paint_tile(plan *p, const value *source, box bounds, meaning m, facts known);
void plan_paint_run(plan *p, const value *source, cell_run run, facts known);

/* Paints the things that are terrain, and then gives the native level's `map`. */
const char *plan_draw(plan *p);

/* "wall", "window"...; NULL for floor. Final only when all has been read. */
const char *plan_terrain_word(const plan *p, facts known);

/* Reports the layers, and warns if nothing blocks the way. */
void plan_report(plan *p, const char *map);

static inline double plan_cell_size(const plan *p) {
    return p->words.tile_size / p->words.cells_per_tile;
}

#endif
