/* What it costs to switch a lamp, and what many lamps add to a tick. */
#include "rows.h"

#include "api/api.h"
#include "generate.h"
#include "world/lamps.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { SWITCHES_A_SECOND = 10, SWITCHES = 400 };

static skulk_world *open_lit_building(int count, double radius, double brightness) {
    char folder[] = P_tmpdir "/skulk-bench-XXXXXX", path[PATH_MAX];
    if (!mkdtemp(folder)) give_up(folder, strerror(errno));
    snprintf(path, sizeof path, "%s/building.lua", folder);
    generate_lit_building(path, count, radius, brightness);
    skulk_world *handle = open_world_with_truce(path);
    remove(path);
    remove(folder);
    return handle;
}

static void flip(skulk_world *handle, int index) {
    lamps *all = handle->sim->world->lamps;
    lamps_switch(all, index, !all->states.items[index].on, NOBODY);
}

/* ---- A tick ---- */

static void switch_some(skulk_world *handle) {
    int tick = skulk_world_tick(handle), period = SKULK_TICKS_PER_SECOND / SWITCHES_A_SECOND;
    if (tick % period == 0) flip(handle, tick / period / 2 * 37 % BUILDING_LAMPS);
}

result bench_lamps(lamp_scene scene) {
    double brightness = scene == LAMPS_FAINT || scene == LAMPS_GUARDED ? 1e-4 : 1;
    return bench_two_worlds(open_lit_building(BUILDING_LAMPS, 6, brightness),
                            open_lit_building(0, 0, 0), scene >= LAMPS_GUARDED ? "guard" : NULL,
                            scene == LAMPS_GUARDED ? NULL : switch_some);
}

/* ---- A switch ---- */

static void switch_only(void *context, int round) {
    (void)round;
    skulk_world *handle = context;
    for (int i = 0; i < SWITCHES; i++)
        flip(handle, 0);
}

static void switch_and_look(void *context, int round) {
    (void)round;
    skulk_world *handle = context;
    const lamp *hung = handle->sim->world->entities.lamps.items;
    int most = (int)hung->radius;
    for (int i = 0; i < SWITCHES; i++) {
        flip(handle, 0);
        for (int y = -most; y <= most; y++)
            for (int x = -most; x <= most; x++)
                lights_level(handle->sim->lights, place_add(hung->at, (vec2){x, y}));
    }
}

result bench_switching(double radius) {
    skulk_world *handle = open_lit_building(1, radius, 1);
    result times = contest(switch_only, switch_and_look, handle, SWITCHES);
    skulk_world_destroy(handle);
    return times;
}
