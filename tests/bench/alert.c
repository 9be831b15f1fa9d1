/* Patrolling hunters all learn of an alarm in the same tick. A tick does the same work in every
 * run, so the least time that it takes over several runs leaves out the machine's interruptions. */
#include "rows.h"

#include <stdio.h>
#include <stdlib.h>

enum { SETTLING_TICKS = 5 * SKULK_TICKS_PER_SECOND, MOST_TICKS = 120 * SKULK_TICKS_PER_SECOND };

/* Fewer would make the 99.9th percentile the slowest of all. */
enum { FEWEST_TICKS = 1001 };

static int count_searching(skulk_world *world) {
    int count = 0;
    for (skulk_agent agent = {0}; (agent = skulk_world_next_agent(world, agent)).id;) {
        skulk_agent_state state = {.size = sizeof state};
        insist(world, skulk_agent_get(world, agent, &state));
        count += state.skill && strcmp(state.skill, "search") == 0;
    }
    return count;
}

/* The alarm is where the player stood, who has gone. */
static skulk_world *open_alerted(const char *map_path) {
    skulk_world *world = open_world(map_path);
    insist(world, skulk_world_populate(world, "hunter", ALERTED_HUNTERS));
    skulk_agent_state player = {.size = sizeof player};
    insist(world, skulk_agent_get(world, skulk_world_player(world), &player));
    insist(world, skulk_agent_remove(world, skulk_world_player(world)));
    for (int i = 0; i < SETTLING_TICKS; i++)
        insist(world, skulk_world_step(world));

    char code[100];
    const char *answer;
    snprintf(code, sizeof code, "agent:share('alarm', { %f, %f })", player.x, player.y);
    for (skulk_agent agent = {0}; (agent = skulk_world_next_agent(world, agent)).id;)
        insist(world, skulk_world_console(world, agent, code, &answer));
    return world;
}

/* Lowers each of `times` that it betters, and returns how many there are. */
static int time_ticks(const char *map_path, double *times, alert_result *row) {
    skulk_world *world = open_alerted(map_path);
    int ticks = 0;
    for (int searching = 0; ticks < MOST_TICKS && (searching > 0 || ticks < FEWEST_TICKS);
         ticks++) {
        double start = seconds_used();
        insist(world, skulk_world_step(world));
        double taken = seconds_used() - start;
        times[ticks] = times[ticks] > 0 ? min_of(times[ticks], taken) : taken;
        searching = count_searching(world);
        if (searching == ALERTED_HUNTERS && row->all_searching == 0)
            row->all_searching = (ticks + 1.0) / SKULK_TICKS_PER_SECOND;
    }
    insist_on_no_errors(world);
    skulk_world_destroy(world);
    return ticks;
}

alert_result bench_alert(const char *map_path) {
    double times[MOST_TICKS] = {0};
    alert_result row = {0};
    int ticks = 0;
    for (int round = 0; round < ROUNDS; round++)
        ticks = time_ticks(map_path, times, &row);
    if (row.all_searching == 0) give_up("the alert", "not all of them searched");
    if (getenv("TICKS"))
        for (int i = 0; i < ticks; i++)
            printf("%d %.0f\n", i, times[i] * 1e6);
    row.median = median(times, ticks);
    row.slow = times[(int)ceil(0.999 * ticks) - 1];
    row.slowest = times[ticks - 1];
    return row;
}
