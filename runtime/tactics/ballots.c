/* Who gets a role's places. */
#include "tactics/claims.h"

#include <stdlib.h>

void ballots_open(roles *r, name role) {
    ARRAY_EACH (const ballot, each, &r->ballots)
        if (each->role == role) return;
    array_push(r->world->memory, &r->ballots,
               (ballot){role, world_tick_in(r->world, role_def_of(r, role)->ballot)});
}

/* False if it is unfit. */
static bool test_fitness(roles *r, const role_def *def, contender *c) {
    if (!def->fitness) return true;
    reply answer =
        r->scripts->call(r->scripts->self, &(callback){def->fitness, c->id, .seat = SEAT_QUESTION,
                                                       .want = WANT_NUMBER});
    c->fitness = answer.number;
    if (!answer.yes && c->id == r->world->watched) {
        r->unfit_for = answer.text ? c->claim->role : NULL;
        if (answer.text) problem_set(&r->unfit_because, NULL, 0, "%s", answer.text);
    }
    return answer.yes;
}

static void refuse(claim *refused, agent_id rival) {
    refused->standing = OUTRANKED;
    refused->rival = rival;
}

static void grant(const world *w, claim *granted) {
    granted->standing = GRANTED;
    granted->since = w->tick;
}

void ballots_decide_now(roles *r, agent_id id, const role_def *def, claim *asking) {
    const world *w = r->world;
    int taken = 0;
    agent_id rival = NOBODY;
    asking->scope = claims_scope(r, id, def);
    ARRAY_EACH (const int, slot, &r->claimants) {
        const claim *other = claims_find(r, *slot, asking->role);
        if (!other || other == asking || other->standing != HELD || other->scope != asking->scope)
            continue;
        taken++;
        rival = w->agents.items[*slot].id;
    }
    if (taken >= def->cap)
        refuse(asking, rival);
    else if (test_fitness(r, def, &(contender){id, asking, 0}))
        grant(w, asking);
    else
        asking->standing = UNFIT;
}

/* Those who hold the role or still want it. The claims of the rest lapse. */
static void gather_contenders(roles *r, name role, const role_def *def) {
    const world *w = r->world;
    r->contenders.count = 0;
    for (int i = r->claimants.count - 1; i >= 0; i--) {
        int slot = r->claimants.items[i];
        contender c = {w->agents.items[slot].id, claims_find(r, slot, role), 0};
        if (!c.claim) continue;
        bool asked = c.claim->asked, stale = w->tick - c.claim->since > ticks_from(def->ballot);
        c.claim->asked = false;
        if (c.claim->standing > GRANTED || (c.claim->standing == GRANTED && stale))
            c.claim->standing = ASKING;
        if (c.claim->standing == ASKING && !(asked && w->bodies.items[slot].alive)) {
            claims_drop(r, slot, c.claim);
            continue;
        }
        c.claim->scope = claims_scope(r, c.id, def);
        array_push(w->memory, &r->contenders, c);
    }
}

static int by_precedence(const void *left, const void *right) {
    const contender *a = left, *b = right;
    if (a->claim->scope != b->claim->scope) return a->claim->scope < b->claim->scope ? -1 : 1;
    if (a->claim->standing != b->claim->standing)
        return a->claim->standing < b->claim->standing ? -1 : 1;
    if (a->fitness != b->fitness) return a->fitness > b->fitness ? -1 : 1;
    return slot_of(a->id) - slot_of(b->id);
}

/* Fitness can be dear, so it is asked only where it decides something. */
static void fill_places(roles *r, const role_def *def, contender *first, int count) {
    world *w = r->world;
    int placed = 0;
    while (placed < count && first[placed].claim->standing <= GRANTED)
        placed++;
    for (int i = 0; i < count; i++) {
        bool asking = i >= placed;
        if (!(asking ? placed < def->cap : placed > def->cap)) continue;
        if (!test_fitness(r, def, &first[i]) && asking) first[i].claim->standing = UNFIT;
    }
    qsort(first, (size_t)count, sizeof(contender), by_precedence);
    for (int i = 0; i < count && first[i].claim->standing != UNFIT; i++) {
        claim *own = first[i].claim;
        if (i >= def->cap) {
            refuse(own, def->cap > 0 ? first->id : NOBODY);
        } else if (own->standing == ASKING) {
            grant(w, own);
            world_post(w, (event){world_name(w, "role_granted"), own->role, .agent = first[i].id});
        }
    }
}

static void close_ballot(roles *r, name role) {
    const role_def *def = role_def_of(r, role);
    if (!def) return;
    gather_contenders(r, role, def);
    contender *all = r->contenders.items;
    if (r->contenders.count == 0) return;
    qsort(all, (size_t)r->contenders.count, sizeof(contender), by_precedence);
    for (int first = 0, end = 0; first < r->contenders.count; first = end) {
        while (end < r->contenders.count && all[end].claim->scope == all[first].claim->scope)
            end++;
        fill_places(r, def, all + first, end - first);
    }
}

void ballots_close_due(roles *r) {
    for (int i = 0; i < r->ballots.count; i++) {
        ballot due = r->ballots.items[i];
        if (due.closes > r->world->tick) continue;
        array_remove(&r->ballots, i--);
        close_ballot(r, due.role);
    }
}
