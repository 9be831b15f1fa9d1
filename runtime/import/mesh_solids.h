/* A mesh as columns of solids, one column for each cell. Heights are in centimetres. */
#ifndef SKULK_IMPORT_MESH_SOLIDS_H
#define SKULK_IMPORT_MESH_SOLIDS_H

#include "base/maths.h"
#include "import/meanings.h"
#include "import/mesh_libraries.h"

typedef struct solid {
    struct solid *above;
    int base, top, column;
    int set;        /* the number of whichever connected set it was last found in */
    uint8_t face;   /* of its top */
    uint8_t paint;  /* a meaning_kind, for a floor that is a door, a window or grass */
    int8_t storey;  /* of a floor; -1 until it has one */
    bool is_floor;  /* a body can stand on it */
    bool is_margin; /* it is at the edge of a navigation mesh, or just outside, and stops no ray */
} solid;

typedef ARRAY(solid *) solid_list;

/* Something that lies between the centres of two cells, and at neither: a thin wall, as a rule. */
typedef struct sheet {
    int column, side; /* the cell that it is in, and the way from that cell's centre */
    int base, top;
} sheet;

typedef struct solids {
    job *job;
    const value *source;
    int width, height;
    vec2 origin; /* metres */
    double cell;
    int step, headroom;
    int body_cells;      /* across the gap that a body needs */
    solid **lowest;      /* of each column */
    ARRAY(sheet) sheets; /* in order of column */
    int *first_sheets;   /* of each column, and then the count of all */
    int sets;
} solids;

/* In metres, with y up. */
typedef struct extent {
    vertex min, max;
} extent;

#define NO_EXTENT ((extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

extent extent_with(extent e, vertices more);

/* Twice its area long, and out of its front. */
vertex triangle_normal(const vertex *corners);

typedef ARRAY(vertices) geometry;

/* Voxelises triangles. Refuses a mesh that is too large. */
void solids_build(solids *out, const geometry *triangles, const mesh_settings *settings,
                  bool is_navmesh);

/* Adds one, joining it with any that leave too little room between to matter. */
solid *solids_add(solids *all, int column, int base, int top, face top_face);

/* Joins it with the next above. */
void solid_fill_above(solid *s);

/* The sides of a cell go clockwise from the east. The diagonals come after them. */
enum { SIDES = 4, SIDES_AND_CORNERS = 8 };
static const int SIDE_X[] = {1, 0, -1, 0, 1, -1, -1, 1}, SIDE_Y[] = {0, 1, 0, -1, 1, 1, -1, -1};

static inline int side_opposite(int side) {
    return side ^ 2;
}

/* -1 if that is off the map. */
static inline int column_beside(const solids *all, int column, int side) {
    int x = column % all->width + SIDE_X[side], y = column / all->width + SIDE_Y[side];
    return x < 0 || y < 0 || x >= all->width || y >= all->height ? -1 : y * all->width + x;
}

static inline int solids_columns(const solids *all) {
    return all->width * all->height;
}

/* Off the map there are none. */
#define COLUMN_EACH(each, all, column)                                                             \
    for (solid *each = (column) < 0 ? NULL : (all)->lowest[column]; each; each = each->above)

#define SOLID_EACH(each, all)                                                                      \
    for (int each##_column = 0; each##_column < solids_columns(all); each##_column++)              \
        COLUMN_EACH (each, all, each##_column)

enum { OPEN_SKY = 1 << 29, LEAST_GAP = 30 };

static inline int solid_ceiling(const solid *s) {
    return s->above ? s->above->base : OPEN_SKY;
}

static inline int centimetres(double metres) {
    return (int)floor(metres * 100 + 0.5);
}

/* The floor, a step from this solid's top at most, in the next column; or NULL. */
static inline solid *floor_beside(const solids *all, const solid *from, int side) {
    int column = column_beside(all, from->column, side);
    COLUMN_EACH (each, all, column)
        if (each->is_floor && abs(each->top - from->top) <= all->step) return each;
    return NULL;
}

#endif
