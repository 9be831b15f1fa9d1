/* One storey of the map: a rectangle of cells, with a bit plane for each question that rays and
 * paths ask. Points are in metres; cell (0, 0) spans from the origin to (cell_size, cell_size). */
#ifndef SKULK_GRID_GRID_H
#define SKULK_GRID_GRID_H

#include "base/array.h"
#include "base/maths.h"
#include "base/names.h"
#include "grid/bit_bands.h"
#include "grid/bit_plane.h"

enum { GRID_LARGEST_SIDE = 4096, MOST_STOREYS = 16 };

/* A height that no eye or shot gets over. */
#define FULL_HEIGHT 1000.0

typedef struct cell {
    int x, y;
} cell;

/* What a floor does to those who walk on it. */
typedef struct surface {
    double noise; /* scales the reach of footsteps */
    double pace;  /* scales speed. It is never 0 in a real surface. */
    bool crawl;   /* only a crouching body fits */
} surface;

#define PLAIN_SURFACE ((surface){1, 1, false})

/* What a map character stands for. Movement and sight are independent facts. */
typedef struct terrain {
    bool known; /* whether the level's legend has this character */
    bool blocks_movement;
    bool stops_shots; /* up to `height`; grass does not */
    bool open_air;    /* it has no floor, so it blocks movement and nothing else */
    bool borrowed;    /* its floor is another storey's, onto which a body here has walked */
    double height;    /* to which it blocks sight, from 0 to FULL_HEIGHT */

    surface surface; /* all 0 if it is plain: see terrain_surface() */

    /* A door has one of these: the character that it becomes. Paths lead through it either way. */
    int opens_to, shuts_to;

    struct terrain_look {
        int color, pattern; /* as in a skulk_cell_look. Only tools use them. */
    } look;
} terrain;

static inline bool terrain_has_own_floor(const terrain *ground) {
    return !ground->open_air && !ground->borrowed;
}

static inline surface terrain_surface(const terrain *ground) {
    return ground->surface.pace > 0 ? ground->surface : PLAIN_SURFACE;
}

static inline bool surface_equal(surface a, surface b) {
    return a.noise == b.noise && a.pace == b.pace && a.crawl == b.crawl;
}

static inline bool terrain_is_door(const terrain *ground) {
    return ground->opens_to || ground->shuts_to;
}

/* Whether a door's character becomes another of the legend, and neither blocks movement. */
static inline bool terrain_swings_freely(const terrain *legend, int symbol) {
    const terrain *door = &legend[symbol], *other = &legend[door->opens_to | door->shuts_to];
    return !(door->opens_to && door->shuts_to) && other->known && !door->blocks_movement &&
           !other->blocks_movement;
}

/* The height to which it stands in the way of a hand. What blocks movement but no sight is a pane,
 * which nothing reaches over. */
static inline double terrain_barrier(const terrain *ground) {
    if ((!ground->blocks_movement && !ground->opens_to) || ground->open_air) return 0;
    return ground->height > 0 && ground->height < FULL_HEIGHT ? ground->height : INFINITY;
}

/* How high a storey lies. The two lists have centimetres for each cell, row by row, or are NULL. */
typedef struct relief {
    double z;
    double step;            /* the rise from one cell to the next that a body can walk up */
    const int16_t *heights; /* of its floor, above `z` */
    const int16_t *depths;  /* of what is solid below that floor */
} relief;

typedef struct grid_def {
    int width, height;
    double cell_size;
    const uint8_t *symbols; /* a map character for each cell, row by row */
    const terrain *legend;  /* 256 entries */
    relief relief;
    name name; /* may be NULL */
} grid_def;

/* Read these fields freely; change them only through grid_set(). Outside the map is wall. */
typedef struct grid {
    memory *memory;
    int width, height;
    double cell_size, cells_per_metre;
    uint8_t *symbols;
    relief relief;
    name name;
    int storey; /* its place among them, from the lowest */
    terrain legend[256];
    double highest_cover;     /* in the legend, of all that is less than FULL_HEIGHT */
    bool walls_stop_shots;    /* whether all in the legend that is of FULL_HEIGHT does */
    bool has_surfaces;        /* whether anything in the legend is not plain... */
    bool has_slow_ground;     /* ...slows a walker, as a crawlspace does too... */
    bool has_crawlspaces;     /* ...or is one */
    bool use_vectors;         /* tests clear it, to run the portable code */
    int shut_doors;           /* cells of them */
    bit_plane solid[AXES];    /* blocks movement, or lies at the foot of a cliff */
    bit_plane raised[AXES];   /* has any height, so a ray must look closer */
    bit_plane barriers[AXES]; /* solid, or a shut door */
    bit_plane opaque;         /* blocks sight fully */
    bit_bands raised_bands, opaque_bands; /* those two again, for vectors to read */
    ARRAY(struct nav *) layers;           /* by body width; NULL until asked for */
    ARRAY(struct grid *) twins;           /* see grid_barring() */
    name barred;                          /* in a twin */
} grid;

typedef ARRAY(vec2) polyline;

grid *grid_create(memory *owner, const grid_def *def);
void grid_destroy(grid *map);

/* Changes a cell, and repairs the navigation layers around it. Off the map, does nothing. */
void grid_set(grid *map, cell at, uint8_t symbol);

/* Among barred characters, this stands for every crawlspace. No map can have it. */
#define ALL_CRAWLSPACES "\t"

/* A twin of the map, on which the shut doors with these characters block movement. It is made on
 * first use, and follows every change to the map until it is dropped. */
grid *grid_barring(grid *map, name symbols);
void grid_drop_twin(grid *map, int index);

static inline bool cell_equal(cell a, cell b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool grid_contains(const grid *map, cell at) {
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height;
}

/* A point measured in cells instead of metres. */
static inline vec2 grid_in_cells(const grid *map, vec2 point) {
    return vec2_scale(point, map->cells_per_metre);
}

/* False for NaN. */
static inline bool grid_contains_point(const grid *map, vec2 point) {
    vec2 at = grid_in_cells(map, point);
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height;
}

/* Rounds down, but no farther than just off either end of `count` cells. NaN gives -1. */
static inline int cell_index(double position, int count) {
    return position >= 0 ? (int)min_of(position, count) : -1;
}

/* Takes any point at all. One that is off the map gives a cell just off it. */
static inline cell grid_cell_at(const grid *map, vec2 point) {
    vec2 at = grid_in_cells(map, point);
    return (cell){cell_index(at.x, map->width), cell_index(at.y, map->height)};
}

static inline vec2 grid_centre(const grid *map, cell at) {
    return (vec2){(at.x + 0.5) * map->cell_size, (at.y + 0.5) * map->cell_size};
}

/* `at` must be on the map. */
static inline const terrain *grid_terrain(const grid *map, cell at) {
    return &map->legend[map->symbols[at.y * map->width + at.x]];
}

/* `at` must be on the map. */
static inline double grid_floor(const grid *map, cell at) {
    const int16_t *heights = map->relief.heights;
    return map->relief.z + (heights ? heights[at.y * map->width + at.x] * 0.01 : 0);
}

/* The same for the cell on the map that is nearest to a point. */
static inline double grid_floor_near(const grid *map, vec2 point) {
    if (!map->relief.heights) return map->relief.z;
    cell at = grid_cell_at(map, point);
    return grid_floor(map, (cell){min_int(max_int(at.x, 0), map->width - 1),
                                  min_int(max_int(at.y, 0), map->height - 1)});
}

/* Whether the cell blocks movement. */
static inline bool grid_solid(const grid *map, cell at) {
    return !grid_contains(map, at) || plane_get(&map->solid[BY_ROW], at.x, at.y);
}

static inline bool grid_shut_door(const grid *map, cell at) {
    return grid_contains(map, at) && grid_terrain(map, at)->opens_to;
}

/* Whether the cell blocks sight fully. */
static inline bool grid_opaque(const grid *map, cell at) {
    return !grid_contains(map, at) || plane_get(&map->opaque, at.x, at.y);
}

#endif
