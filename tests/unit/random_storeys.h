/* Buildings of several storeys, made at random. */
#ifndef SKULK_TESTS_RANDOM_STOREYS_H
#define SKULK_TESTS_RANDOM_STOREYS_H

#include "grid/network.h"
#include "random_maps.h"

#define STEP_HEIGHT 0.5

enum { TALLEST_BUILDING = 4, LINK_KINDS = 3 };

static const terrain BUILDING_LEGEND[256] = {
    ['.'] = {.known = true},
    ['#'] = {.known = true, .blocks_movement = true, .stops_shots = true, .height = FULL_HEIGHT},
    ['='] = {.known = true, .blocks_movement = true, .stops_shots = true, .height = LOW_HEIGHT},
    ['F'] = {.known = true, .blocks_movement = true, .stops_shots = true, .height = 2.2},
    ['o'] = {.known = true, .blocks_movement = true},
    ['"'] = {.known = true, .height = LOW_HEIGHT},
    ['+'] = {.known = true, .stops_shots = true, .height = FULL_HEIGHT, .opens_to = '/'},
    ['/'] = {.known = true, .shuts_to = '+'},
    ['_'] = {.known = true, .blocks_movement = true, .open_air = true},
    ['b'] = {.known = true, .borrowed = true},
};

/* A storey before it is a grid. */
typedef struct floor_plan {
    cell size;
    double z;
    uint8_t *symbols;
    int16_t *heights, *depths;
} floor_plan;

typedef struct patch {
    cell min, max;
} patch;

static inline patch random_patch(cell size, random_stream *random) {
    patch made = {.min.x = random_below(random, size.x)};
    made.min.y = random_below(random, size.y);
    made.max.x = made.min.x + random_below(random, size.x - made.min.x);
    made.max.y = made.min.y + random_below(random, size.y - made.min.y);
    return made;
}

/* In cells, and negative within it. */
static inline int distance_outside(patch shape, cell at) {
    int beyond = max_int(max_int(shape.min.x - at.x, at.x - shape.max.x),
                         max_int(shape.min.y - at.y, at.y - shape.max.y));
    return beyond > 0 ? beyond : beyond - 1;
}

static inline uint8_t random_furniture(random_stream *random) {
    return (uint8_t) "####=Fo\"+/_"[random_below(random, 11)];
}

static inline floor_plan random_plan(memory *owner, cell size, double z, random_stream *random) {
    static const double DENSITIES[] = {0, 0.02, 0.1, 0.3};
    floor_plan plan = {size, z, .symbols = memory_alloc(owner, (size_t)size.x * (size_t)size.y)};
    double density = DENSITIES[random_below(random, COUNT_OF(DENSITIES))];
    patch well = random_patch(size, random);
    for (int i = 0; i < size.x * size.y; i++) {
        bool in_well = distance_outside(well, (cell){i % size.x, i / size.x}) < 0;
        plan.symbols[i] = in_well                         ? '_'
                          : random_unit(random) < density ? random_furniture(random)
                                                          : '.';
    }
    return plan;
}

/* Ramps that can be walked, and ledges that cannot. */
static inline void roughen(memory *owner, floor_plan *plan, random_stream *random) {
    cell size = plan->size;
    plan->heights = memory_alloc(owner, (size_t)size.x * (size_t)size.y * sizeof(int16_t));
    for (int patches = 2; patches > 0; patches--) {
        patch shape = random_patch(size, random);
        int rise = random_below(random, 250) - 100, slope = random_below(random, 12);
        for (cell at = shape.min; at.y <= shape.max.y; at.y++)
            for (at.x = shape.min.x; at.x <= shape.max.x; at.x++)
                plan->heights[at.y * size.x + at.x] =
                    (int16_t)(rise + slope * (at.x - shape.min.x));
    }
    if (random_below(random, 2)) return;
    plan->depths = memory_alloc(owner, (size_t)size.x * (size_t)size.y * sizeof(int16_t));
    for (int i = 0; i < size.x * size.y; i++)
        plan->depths[i] = (int16_t)(5 + random_below(random, 200));
}

/* Hands a patch of one floor to the storey above. Each borrows an apron from the other. */
static inline void share_floor(floor_plan *lower, floor_plan *upper, random_stream *random) {
    enum { APRON = 3 };
    patch shape = random_patch(lower->size, random);
    for (int i = 0; i < lower->size.x * lower->size.y; i++) {
        int outside = distance_outside(shape, (cell){i % lower->size.x, i / lower->size.x});
        if (outside > APRON) continue;
        upper->heights[i] = (int16_t)(lower->heights[i] - (int)(100 * (upper->z - lower->z)));
        lower->symbols[i] = outside > 0 ? '.' : outside >= -APRON ? 'b' : '_';
        upper->symbols[i] = outside > 0 ? 'b' : '.';
    }
}

static inline storeys *building_from(memory *owner, const floor_plan *plans, int count,
                                     double cell_size) {
    grid *grids[TALLEST_BUILDING];
    for (const floor_plan *each = plans; each < plans + count; each++)
        grids[each - plans] = grid_create(
            owner,
            &(grid_def){each->size.x, each->size.y, cell_size, each->symbols, BUILDING_LEGEND,
                        .relief = {each->z, STEP_HEIGHT, each->heights, each->depths}});
    return storeys_create(owner, grids, count);
}

/* On some storey's floor, if it has one there. */
static inline place random_spot(const storeys *all, random_stream *random) {
    const grid *map = all->grids[random_below(random, all->count)];
    vec2 at = random_point(map, random);
    return place_at(at, grid_floor_near(map, at));
}

/* From free to dearer than any walk. Some lead from or into walls, and some share an end. */
static inline void add_random_link(storeys *all, random_stream *random) {
    static const char *const KINDS[LINK_KINDS] = {"stairs", "ladder", "vault"};
    static const double COSTS[] = {0, 1, 4, 4, 30, 700};
    int kind = random_below(random, LINK_KINDS);
    passage made = {random_spot(all, random), .kind = KINDS[kind], .bit = (link_set)1 << kind};
    made.to = random_spot(all, random);
    if (random_below(random, 2)) made.to = place_at(place_xy(made.from), made.to.z);
    if (all->passages.count > 0 && random_below(random, 5) == 0)
        made.from = all->passages.items[all->passages.count - 1].to;
    made.cost = COSTS[random_below(random, COUNT_OF(COSTS))];
    made.leisure_speed = kind;
    made.leisure_cost = 9;
    array_push(all->memory, &all->passages, made);
    passage back = made;
    back.from = made.to;
    back.to = made.from;
    if (random_below(random, 2)) array_push(all->memory, &all->passages, back);
    all->revision++;
}

/* Half are level. One side is short, and the other sometimes longer than a read of a bit plane. */
static inline storeys *random_building(memory *owner, random_stream *random) {
    static const double CELL_SIZES[] = {1, 0.5, 2};
    int across = 3 + random_below(random, 18);
    int along = 3 + random_below(random, random_below(random, 6) ? 24 : 90);
    cell size = random_below(random, 2) ? (cell){along, across} : (cell){across, along};
    int count = 1 + random_below(random, TALLEST_BUILDING);
    bool uneven = random_below(random, 2);
    floor_plan plans[TALLEST_BUILDING];
    double z = -2 * random_below(random, 3);
    for (int i = 0; i < count; i++) {
        plans[i] = random_plan(owner, size, z, random);
        if (uneven) roughen(owner, &plans[i], random);
        if (uneven && i > 0) share_floor(&plans[i - 1], &plans[i], random);
        z += 2 + random_below(random, 3);
    }
    storeys *all =
        building_from(owner, plans, count, CELL_SIZES[random_below(random, COUNT_OF(CELL_SIZES))]);
    for (int links = random_below(random, 8 * count); links > 0; links--)
        add_random_link(all, random);
    return all;
}

/* The same building, with no past. */
static inline storeys *copy_of_building(memory *owner, const storeys *all) {
    floor_plan plans[TALLEST_BUILDING];
    for (int i = 0; i < all->count; i++) {
        const grid *map = all->grids[i];
        plans[i] = (floor_plan){{map->width, map->height},
                                map->relief.z,
                                map->symbols,
                                (int16_t *)map->relief.heights,
                                (int16_t *)map->relief.depths};
    }
    storeys *copy = building_from(owner, plans, all->count, all->grids[0]->cell_size);
    ARRAY_EACH (const passage, each, &all->passages)
        array_push(owner, &copy->passages, *each);
    return copy;
}

#endif
