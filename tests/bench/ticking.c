/* The whole tick, through the public API: senses, stock skills, paths and avoidance, with a bot
 * making noise as the player. Detour's agents start where the hunters stand once under way. */
#include "rows.h"

#include "crowd.h"

enum { SETTLING_TICKS = 5 * SKULK_TICKS_PER_SECOND, PEER_SETTLING_TICKS = 45 };

#define MOVING_SPEED 0.1

typedef struct tick_contest {
    skulk_world *world;
    crowd *herd;
    int ticks_per_round;
} tick_contest;

static void our_ticks(void *context, int round) {
    (void)round;
    tick_contest *ticks = context;
    for (int i = 0; i < ticks->ticks_per_round; i++)
        insist(ticks->world, skulk_world_step(ticks->world));
}

static void peer_ticks(void *context, int round) {
    (void)round;
    tick_contest *ticks = context;
    for (int i = 0; i < ticks->ticks_per_round; i++)
        crowd_step(ticks->herd);
}

static double bytes_in_use(skulk_world *world) {
    skulk_usage usage;
    insist(world, skulk_world_usage(world, true, &usage));
    return (double)usage.bytes;
}

/* Walks over the hunters: start from nobody. */
static bool next_hunter(skulk_world *world, skulk_agent *agent, skulk_agent_state *state) {
    state->size = sizeof *state;
    while ((*agent = skulk_world_next_agent(world, *agent)).id) {
        insist(world, skulk_agent_get(world, *agent, state));
        if (!state->playable) return true;
    }
    return false;
}

static int hunters_moving(skulk_world *world) {
    int moving = 0;
    skulk_agent_state state;
    for (skulk_agent agent = {0}; next_hunter(world, &agent, &state);)
        moving += vec2_length((vec2){state.velocity_x, state.velocity_y}) > MOVING_SPEED;
    return moving;
}

static void start_hunters(skulk_world *world, int agents) {
    insist(world, skulk_world_populate(world, "hunter", agents));
    insist(world, skulk_agent_set_bot(world, skulk_world_player(world), "wander"));
    insist(world, skulk_world_set_param(world, (skulk_agent){0}, "damage", "0"));
    for (int i = 0; i < SETTLING_TICKS; i++)
        insist(world, skulk_world_step(world));
}

static crowd *start_crowd(skulk_world *world, int agents) {
    skulk_map map;
    skulk_world_map(world, &map);
    skulk_agent agent = {0};
    skulk_agent_state state;
    crowd *herd =
        next_hunter(world, &agent, &state) ? crowd_create(&map, agents, state.radius) : NULL;
    if (!herd) give_up("Recast", "no navmesh");
    do
        crowd_add(herd, state.x, state.y);
    while (next_hunter(world, &agent, &state));

    for (int i = 0; i < PEER_SETTLING_TICKS; i++)
        crowd_step(herd);
    return herd;
}

tick_result bench_ticks(const char *map_path, int agents, int ticks_per_round) {
    skulk_world *world = open_world(map_path);
    double bytes_when_empty = bytes_in_use(world);
    start_hunters(world, agents);
    tick_contest ticks = {world, start_crowd(world, agents), ticks_per_round};

    tick_result row = {.times = contest(our_ticks, peer_ticks, &ticks, ticks_per_round)};
    insist_on_no_errors(world);
    row.moving = (double)hunters_moving(world) / agents;
    row.peer_moving = (double)crowd_moving(ticks.herd, MOVING_SPEED) / agents;
    row.bytes_per_agent = (bytes_in_use(world) - bytes_when_empty) / agents;
    crowd_destroy(ticks.herd);
    skulk_world_destroy(world);
    return row;
}
