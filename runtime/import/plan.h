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
    const double *heights; /* the z of each point of its route or link, or just its own; or NULL */
    int mark, storey;
    int coat;              /* see coats.h */
    const char *link;      /* the kind that its words suggest, or NULL */
    bool is_typed_as_link; /* and by its type, not just its name or layer */
    bool is_floor;         /* it gives an upper storey a floor */
    bool is_part;          /* one more collision shape of the thing before */
} thing;

/* A layer of tiles or IntGrid values, for the findings. */
typedef struct layer_summary {
    const char *what, *name;
    facts facts;
    bool by_tile; /* some of its tiles mean something themselves */
    int count;
    bool is_coated; /* some have a surface */
    bool is_floor;  /* some are a storey's floor */
} layer_summary;

/* What a layer says of its storey. Marks count from 1, and 0 is none: see storey_marks.h. */
typedef struct storey_mark {
    const value *source;
    const char *name;
    double number, z; /* one of them may be NaN */
    bool is_certain;
    int storey;
} storey_mark;

typedef struct plan_storey {
    const value *source;
    const char *name; /* may be empty */
    double number, z;
    facts *cells;   /* the rows of its map, once it is drawn */
    bool *floored;  /* the cells that have something in them; NULL if all have a floor */
    uint8_t *coats; /* of each cell; NULL until one has any */
} plan_storey;

enum { OPEN_AIR_SYMBOL = '_' };

/* What the findings call something that has only a coat. */
#define COAT_WORD "surface"

typedef struct plan {
    job *job;
    vocabulary words;
    const value *source; /* the map or level */
    properties properties;
    bool has_no_dots; /* see field_names.h */
    cell_area area;
    ARRAY(storey_mark) marks;
    ARRAY(plan_storey) storeys; /* from the lowest */
    int ground;                 /* the storey of what has no mark */
    bool ground_has_gaps;       /* even that has a floor only where one is laid */
    int mark;                   /* of what is being added or painted */
    facts mentioned;            /* solid if any property speaks of it, and opaque if anything is */
    ARRAY(surface) coats;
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

static inline bool plan_has_storeys(const plan *p) {
    return p->storeys.count > 1;
}

static inline int plan_storey_of(const plan *p, int mark) {
    return mark ? p->marks.items[mark - 1].storey : p->ground;
}

/* Sets the bounds, given in tiles, once the storeys are settled. Painting comes after this. */
void plan_open(plan *p, box tiles);

void plan_add_thing(plan *p, const thing *added);

/* A tile or an IntGrid value: terrain, or the spawn or item that it means. True if it is
 * only floor, on a storey that would have none there. */
bool plan_paint_tile(plan *p, const value *source, box bounds, meaning m, facts known,
                     properties list);
void plan_paint_run(plan *p, const value *source, cell_run run, facts known);

/* Gives cells a coat, unless it is 0. One that goes `beneath` leaves any that they have. */
void plan_coat(plan *p, const value *source, box bounds, int coat, bool beneath);

/* Gives cells a floor, whatever else they have. False if the storey has one everywhere. */
bool plan_lay_floor(plan *p, const value *source, box bounds);

/* Paints the things that are terrain, and then turns each storey's cells into its map. */
void plan_draw(plan *p);

/* In a drawn plan, gives the shut door that a thing has made another map character. */
void plan_mark_door(plan *p, const thing *door, char symbol);

/* Of a drawn plan; 0 off the map. */
char plan_symbol_at(const plan *p, int storey, vec2 at);

/* Why nobody can stand on such a cell, as in "in a wall"; or NULL. */
const char *plan_obstacle_word(char symbol);

/* Adds the native level's `map` or `storeys`. */
void plan_write_cells(const plan *p, table *level);

/* "wall", "window"...; NULL for floor. Final only when all has been read. */
const char *plan_terrain_word(const plan *p, facts known);

/* Reports the layers, and warns of a map with no walls or no floor. */
void plan_report(plan *p);

static inline double plan_cell_size(const plan *p) {
    return p->words.tile_size / p->words.cells_per_tile;
}

#endif
