/* Whether a fight and a search pay for the parts of a map that they never see. */
#include "rows.h"

#include "generate.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS_PER_ROUND = 30 * SKULK_TICKS_PER_SECOND, SLIPS_AWAY = 5 * SKULK_TICKS_PER_SECOND };

/* The town's streets cross at every twentieth cell. */
static const vec2 CROSSROADS = {20, 20}, HIDEOUT = {40, 8};

typedef struct encounter {
    skulk_world *world;
    skulk_agent player, hunters[4];
    int searching; /* the ticks in which the first hunter was */
} encounter;

static skulk_agent add(skulk_world *world, const char *archetype) {
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = archetype;
    def.x = CROSSROADS.x;
    def.y = CROSSROADS.y;
    skulk_agent added;
    insist(world, skulk_world_spawn(world, &def, &added));
    return added;
}

static void member(skulk_world *world, skulk_agent agent, vec2 at, double facing) {
    insist(world, skulk_agent_teleport(world, agent, at.x, at.y, facing));
}

/* Four hunters meet the player, fight it, lose it and search. */
static void play(encounter *scene) {
    skulk_world *world = scene->world;
    member(world, scene->player, CROSSROADS, 0);
    for (int i = 0; i < COUNT_OF(scene->hunters); i++)
        member(world, scene->hunters[i], vec2_along(CROSSROADS, vec2_from_angle(90 * i), -8),
               90 * i);
    for (int tick = 0; tick < TICKS_PER_ROUND; tick++) {
        if (tick == SLIPS_AWAY) member(world, scene->player, HIDEOUT, 0);
        insist(world, skulk_world_step(world));
        skulk_agent_state state = {.size = sizeof state};
        insist(world, skulk_agent_get(world, scene->hunters[0], &state));
        scene->searching += state.skill && strcmp(state.skill, "search") == 0;
    }
}

static encounter open_town(const char *folder, int side) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/town.map", folder);
    generate_town(path, side);
    encounter scene = {.world = open_world(path)};
    remove(path);
    insist(scene.world, skulk_world_set_param(scene.world, (skulk_agent){0}, "damage", "0"));
    scene.player = add(scene.world, "player");
    for (int i = 0; i < COUNT_OF(scene.hunters); i++)
        scene.hunters[i] = add(scene.world, "hunter");
    play(&scene); /* the first use builds the navigation layer */
    return scene;
}

static void in_large_town(void *context, int round) {
    (void)round;
    play(context);
}

static void in_small_town(void *context, int round) {
    (void)round;
    play((encounter *)context + 1);
}

result bench_corner(void) {
    char folder[] = P_tmpdir "/skulk-bench-XXXXXX";
    if (!mkdtemp(folder)) give_up(folder, strerror(errno));
    encounter scenes[] = {open_town(folder, LARGE_TOWN), open_town(folder, SMALL_TOWN)};
    remove(folder);
    result times = contest(in_large_town, in_small_town, scenes, TICKS_PER_ROUND);
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        insist_on_no_errors(scenes[i].world);
        if (!scenes[i].searching) give_up("the corner of a town", "nobody searched");
        skulk_world_destroy(scenes[i].world);
    }
    return times;
}
