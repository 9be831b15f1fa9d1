/* Maps for the grid's tests, drawn by hand or at random, and slow answers to check against. */
#ifndef SKULK_TESTS_RANDOM_MAPS_H
#define SKULK_TESTS_RANDOM_MAPS_H

#include "base/random.h"
#include "grid/itinerary.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define LOW_HEIGHT 1.1

static inline int give_memory(void **state) {
    *state = calloc(1, sizeof(memory));
    return *state == NULL;
}

static inline int release_memory(void **state) {
    memory_release(*state);
    free(*state);
    return 0;
}

/* A test whose `*state` is a `memory` of its own. */
#define TEST_WITH_MEMORY(test) cmocka_unit_test_setup_teardown(test, give_memory, release_memory)

/* cmocka's own check for this works in single precision. */
#define assert_near(a, b, tolerance) assert_true(fabs((a) - (b)) <= (tolerance))

static inline grid *map_of(memory *owner, cell size, double cell_size, const void *symbols) {
    static const terrain LEGEND[256] = {
        ['.'] = {.known = true},
        ['#'] = {.known = true,
                 .blocks_movement = true,
                 .stops_shots = true,
                 .height = FULL_HEIGHT},
        ['='] = {.known = true, .blocks_movement = true, .stops_shots = true, .height = LOW_HEIGHT},
        ['o'] = {.known = true, .blocks_movement = true},
        ['"'] = {.known = true, .height = LOW_HEIGHT},
    };
    return grid_create(owner, &(grid_def){size.x, size.y, cell_size, symbols, .legend = LEGEND});
}

/* Cells of one metre, in rows of `width` with nothing between them. */
static inline grid *drawn_map(memory *owner, int width, const char *rows) {
    return map_of(owner, (cell){width, (int)strlen(rows) / width}, 1, rows);
}

static inline grid *open_map(memory *owner, int width, int height) {
    size_t cells = (size_t)width * (size_t)height;
    void *symbols = memset(memory_alloc(owner, cells), '.', cells);
    grid *map = map_of(owner, (cell){width, height}, 1, symbols);
    memory_free(owner, symbols);
    return map;
}

static inline uint8_t random_obstacle(random_stream *random) {
    return (uint8_t) "#####=o\""[random_below(random, 8)];
}

/* From nearly empty to nearly cut apart. One side is short, to keep slow checks quick, and the
 * other is often longer than two reads of a bit plane. */
static inline grid *random_map(memory *owner, random_stream *random) {
    static const double CELL_SIZES[] = {1, 0.5, 2}, DENSITIES[] = {0.005, 0.03, 0.1, 0.25, 0.4};
    int across = 1 + random_below(random, 24), along = 1 + random_below(random, 150);
    cell size = random_below(random, 2) ? (cell){along, across} : (cell){across, along};
    double density = DENSITIES[random_below(random, COUNT_OF(DENSITIES))];
    uint8_t *symbols = memory_alloc(owner, (size_t)across * (size_t)along);
    for (int i = 0; i < across * along; i++)
        symbols[i] = random_unit(random) < density ? random_obstacle(random) : '.';
    return map_of(owner, size, CELL_SIZES[random_below(random, COUNT_OF(CELL_SIZES))], symbols);
}

/* Blocks and walls of every shape, which leave rooms, notches and long clear diagonals. */
static inline grid *random_blocks(memory *owner, int size, random_stream *random) {
    grid *map = open_map(owner, size, size);
    for (int blocks = 1 + random_below(random, size); blocks > 0; blocks--) {
        int left = random_below(random, size), top = random_below(random, size);
        int width = 1 + random_below(random, 1 << random_below(random, 6));
        int height = 1 + random_below(random, 1 + 40 / width);
        for (int i = 0; i < width * height; i++)
            grid_set(map, (cell){left + i % width, top + i / width}, '#');
    }
    return map;
}

static inline cell random_cell(const grid *map, random_stream *random) {
    int x = random_below(random, map->width);
    return (cell){x, random_below(random, map->height)};
}

static inline vec2 random_point(const grid *map, random_stream *random) {
    double x = random_between(random, 0, map->width * map->cell_size);
    return (vec2){x, random_between(random, 0, map->height * map->cell_size)};
}

/* The radius of a body that just fills a gap of `cells` cells. */
static inline double radius_across(const grid *map, int cells) {
    return cells * map->cell_size / 2;
}

static inline ways flat_ways(grid *map, double radius) {
    return (ways){network_for(map, NULL, radius), 0};
}

static inline foothold flat_node(cell at) {
    return (foothold){at, 0};
}

static inline double length_of(const itinerary *way) {
    return itinerary_length(way->items, way->count);
}

static inline void assert_same_marks(const itinerary *a, const itinerary *b) {
    assert_int_equal(a->count, b->count);
    for (int i = 0; i < a->count; i++) {
        assert_true(place_equal(a->items[i].at, b->items[i].at));
        assert_int_equal(a->items[i].storey, b->items[i].storey);
        assert_ptr_equal(a->items[i].link, b->items[i].link);
    }
}

static inline int cell_count(const grid *map) {
    return map->width * map->height;
}

static inline cell nth_cell(const grid *map, int index) {
    return (cell){index % map->width, index / map->width};
}

static inline int index_of(const grid *map, cell at) {
    return at.y * map->width + at.x;
}

static inline bool step_is_legal(const nav *layer, cell from, cell to) {
    return nav_open(layer, to) && nav_open(layer, (cell){from.x, to.y}) &&
           nav_open(layer, (cell){to.x, from.y});
}

/* The cheapest cost in metres from `origin` to each node, found by relaxing every step until none
 * helps. `extra` is NULL, or has the extra cost of each node. */
static inline double *slow_distances(const grid *map, const nav *layer, cell origin,
                                     const double *extra) {
    double *costs = memory_alloc(map->memory, (size_t)cell_count(map) * sizeof *costs);
    for (int i = 0; i < cell_count(map); i++)
        costs[i] = INFINITY;
    if (!nav_open(layer, origin)) return costs;

    ARRAY(cell) changed = {0};
    costs[index_of(map, origin)] = 0;
    array_push(map->memory, &changed, origin);
    for (int i = 0; i < changed.count; i++) {
        cell from = changed.items[i];
        for (int step = 0; step < 9; step++) {
            cell to = {from.x + step % 3 - 1, from.y + step / 3 - 1};
            if (step == 4 || !step_is_legal(layer, from, to)) continue;
            double length = vec2_distance(grid_centre(map, from), grid_centre(map, to));
            double cost =
                costs[index_of(map, from)] + length * (1 + (extra ? extra[index_of(map, to)] : 0));
            if (cost >= costs[index_of(map, to)] - 1e-9) continue;
            costs[index_of(map, to)] = cost;
            array_push(map->memory, &changed, to);
        }
    }
    array_free(map->memory, &changed);
    return costs;
}

#endif
