/* From a mesh to a level. */
#include "rows.h"

#include "../conformance/recast_reference.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLOT = 20, STAIRS = 15 };

typedef struct bakery {
    char path[PATH_MAX];
    double cell;
} bakery;

/* Flat where a house stands. */
static double ground_at(int x, int z) {
    bool is_built_on = x % PLOT >= 4 && x % PLOT <= 16 && z % PLOT >= 4 && z % PLOT <= 16;
    return is_built_on ? 0 : 0.3 * sin(x * 0.7) * cos(z * 0.5);
}

static void write_ground(FILE *out) {
    for (int z = 0; z <= BAKED_SIDE; z++)
        for (int x = 0; x <= BAKED_SIDE; x++)
            fprintf(out, "v %d %.3f %d\n", x, ground_at(x, z), z);
    for (int z = 0, row = BAKED_SIDE + 1; z < BAKED_SIDE; z++)
        for (int first = z * row + 1; first < (z + 1) * row; first++)
            fprintf(out, "f %d %d %d %d\n", first, first + row, first + row + 1, first + 1);
}

static void write_box(FILE *out, vec2 plot, box plan, double low, double high) {
    for (int i = 0; i < 8; i++)
        fprintf(out, "v %.2f %.2f %.2f\n", plot.x + (i & 1 ? plan.max.x : plan.min.x),
                i & 4 ? high : low, plot.y + (i & 2 ? plan.max.y : plan.min.y));
    fputs("f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\n"
          "f -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n",
          out);
}

static void write_house(FILE *out, vec2 plot) {
    static const struct {
        box plan;
        double low, high;
    } PARTS[] = {
        {{{5, 5}, {15, 5.2}}, 0, 6},     {{{5, 5}, {5.2, 15}}, 0, 6},
        {{{14.8, 5}, {15, 15}}, 0, 6},   {{{5, 14.8}, {9, 15}}, 0, 6},
        {{{9, 14.8}, {10, 15}}, 2.1, 4}, {{{10, 14.8}, {15, 15}}, 0, 6},
        {{{5, 6.4}, {15, 15}}, 2.8, 3},  {{{11.5, 5}, {15, 6.4}}, 2.8, 3},
        {{{5, 5}, {15, 15}}, 6, 6.2},    {{{11, 9}, {12, 11}}, 0, 1.1},
    };
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        write_box(out, plot, PARTS[i].plan, PARTS[i].low, PARTS[i].high);
    for (int i = 1; i <= STAIRS; i++)
        write_box(out, plot, (box){{6.7 + 0.3 * i, 5.2}, {7 + 0.3 * i, 6.4}}, 0, 0.2 * i);
}

static void bake(void *context, int round) {
    (void)round;
    bakery *b = context;
    skulk_world *world = open_world(b->path);
    skulk_map map;
    skulk_world_map(world, &map);
    b->cell = map.cell_size;
    skulk_world_destroy(world);
}

static void build_with_recast(void *context, int round) {
    (void)round;
    const bakery *b = context;
    if (!recast_builds(b->path, b->cell)) give_up(b->path, "Recast makes nothing of it");
}

result bench_baking(void) {
    char folder[] = P_tmpdir "/skulk-bench-XXXXXX";
    if (!mkdtemp(folder)) give_up(folder, strerror(errno));
    bakery b = {.cell = 0};
    snprintf(b.path, sizeof b.path, "%s/town.obj", folder);
    FILE *out = fopen(b.path, "w");
    if (!out) give_up(b.path, strerror(errno));
    write_ground(out);
    for (int z = 0; z < BAKED_SIDE; z += PLOT)
        for (int x = 0; x < BAKED_SIDE; x += PLOT)
            write_house(out, (vec2){x, z});
    if (fclose(out) != 0) give_up(b.path, strerror(errno));
    result times = contest(bake, build_with_recast, &b, 1);
    remove(b.path);
    remove(folder);
    return times;
}
