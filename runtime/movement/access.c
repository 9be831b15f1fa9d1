#include "movement/access.h"

#include "movement/path_following.h"
#include "world/callbacks.h"
#include "world/map.h"
#include "world/rules.h"

#include <string.h>

enum { ASKING_TICKS = 12 };

bool access_bars(const agent *a, int symbol) {
    return a->barred && symbol && strchr(a->barred, symbol);
}

/* A rule that faults refuses nothing. */
static name refused_doors(const world *w, agent_id id, int rule) {
    const terrain *legend = world_grid_at(w, world_body(w, id)->position)->legend;
    char refused[NAME_LONGEST + 1];
    int count = 0;
    for (int symbol = 1; symbol <= UINT8_MAX && count < NAME_LONGEST; symbol++) {
        if (!legend[symbol].opens_to) continue;
        const char door[] = {(char)symbol, '\0'};
        reply answer =
            w->scripts->call(w->scripts->self, &(callback){rule, id, .seat = SEAT_RULE,
                                                           .want = WANT_VERDICT, .word = door});
        if (!answer.yes && !answer.fault) refused[count++] = door[0];
    }
    refused[count] = '\0';
    return count > 0 ? world_name(w, refused) : NULL;
}

void access_review(steering *s, agent_id id) {
    const world *w = s->world;
    int rule = world_archetype(w, id)->hooks.may_open;
    name barred = rule && world_alive(w, id) ? refused_doors(w, id, rule) : NULL;
    if (barred == world_agent(w, id)->barred) return;
    world_agent(w, id)->barred = barred;
    s->requests.begun.over.net = NULL;
    path_reconsider(s, slot_of(id));
}

static void step(void *self) {
    const world *w = ((steering *)self)->world;
    if (!w->rules->guards_doors) return;
    if (w->tick % ASKING_TICKS == 0) map_drop_idle_twins(w);
    EACH_SLOT (slot, w)
        if (world_turn_of(w, slot, ASKING_TICKS)) access_review(self, w->agents.items[slot].id);
}

/* Calls no script: it only lifts the bars of those who no longer have a rule. */
static void adopt(void *self, const void *rules) {
    (void)rules;
    const world *w = ((steering *)self)->world;
    EACH_SLOT (slot, w) {
        agent_id id = w->agents.items[slot].id;
        if (!world_archetype(w, id)->hooks.may_open) access_review(self, id);
    }
}

const system_type ACCESS_SYSTEM = {.name = "access", .step = step, .adopt = adopt};
