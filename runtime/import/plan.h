/* A level as the readers of both editors lay it out: what is known of each cell, and the things
 * that stand on them. Everything is measured in cells, from the editor's own origin. */
#ifndef SKULK_IMPORT_PLAN_H
#define SKULK_IMPORT_PLAN_H

#include "import/properties.h"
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
    FACT_OPAQUE = 64,
    FACT_OPEN_DOOR = 128
};

/* What properties say of FACT_SOLID and FACT_OPAQUE. */
typedef struct claims {
    facts yes, no;
    bool walkable; /* "not solid" was said in the words for what can be walked on */
} claims;

/* An object or an entity. */
typedef struct thing {
    const char *what, *name, *type; /* as the editor has them; never NULL */
    const char *id;                 /* what references to it say, after their '#' */
    properties properties;
    meaning meaning;
    const char *guess; /* the archetype that a vague layer suggests, or NULL */
    facts facts;
    shape shape;
    shape route; /* its patrol, if the count is not 0 */
    double rotation;
    const double *heights; /* in a mesh, the metres at each point of its shape; or NULL */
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
    const value *source; /* the map or level */
    properties properties;
    bool has_no_dots; /* see field_names.h */
    cell_area area;
    facts *cells;
    facts mentioned; /* solid if any property speaks of it, and opaque if anything is */
    ARRAY(thing) things;
    ARRAY(layer_summary) layers;
    ARRAY(const char *) layer_names;
    cell_runs runs;
} plan;

facts facts_of_meaning(meaning m);

/* Those of something that means `own`. A property is used unless the meaning leaves no room. */
claims plan_read_claims(plan *p, properties list, meaning own);

/* What something is: its claims outrank its own meaning, which outranks what it inherits. */
facts facts_settled(claims said, meaning own, facts inherited);

/* Sets the bounds, given in tiles. Painting comes after this. */
void plan_open(plan *p, box tiles);

void plan_add_thing(plan *p, const thing *added);

/* A tile or an IntGrid value: terrain, or the spawn or item that it means. */
void plan_paint_tile(plan *p, const value *source, box bounds, meaning m, facts known,
                     properties list);
void plan_paint_run(plan *p, const value *source, cell_run run, facts known);

/* Paints the things that are terrain, and then gives the native level's `map`. */
const char *plan_draw(plan *p);

/* "wall", "window"...; NULL for floor. Final only when all has been read. */
const char *plan_terrain_word(const plan *p, facts known);

/* Reports the layers, and warns of a map with no walls or no floor. */
void plan_report(plan *p, const char *map);

static inline double plan_cell_size(const plan *p) {
    return p->words.tile_size / p->words.cells_per_tile;
}

#endif
