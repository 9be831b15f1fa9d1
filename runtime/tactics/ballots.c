/* Who gets a role's places. */
#include "tactics/claims.h"

#include <float.h>
#include <stdlib.h>

void ballots_open(roles *r, name role) {
    ARRAY_EACH (const ballot, each, &r->ballots)
        if (each->role == role) return;
    array_push(r->world->memory, &r->ballots,
               (ballot){role, .closes = world_tick_in(r->world, role_def_of(r, role)->ballot)});
}

/* False if it is unfit. */
static bool test_fitness(roles *r, const role_def *def, contender *c) {
    if (!def->fitness) return true;
    reply answer =
        r->scripts->call(r->scripts->self, &(callback){def->fitness, c->id, .seat = SEAT_QUESTION,
                                                       .want = WANT_NUMBER});
    c->claim->fitness = clamp(answer.number, -DBL_MAX, DBL_MAX); /* so that it can be saved */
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
    else if (test_fitness(r, def, &(contender){id, asking}))
        grant(w, asking);
    else
        asking->standing = UNFIT;
}

/* Those who hold the role or still want it are in the running. The claims of the rest lapse. */
static void close_ballot(roles *r, name role, const role_def *def) {
    const world *w = r->world;
    for (int i = r->claimants.count - 1; i >= 0; i--) {
        int slot = r->claimants.items[i];
        claim *own = claims_find(r, slot, role);
        if (!own) continue;
        bool asked = own->asked, stale = w->tick - own->since > ticks_from(def->ballot);
        if (own->standing > GRANTED || (own->standing == GRANTED && stale)) own->standing = ASKING;
        if (own->standing == ASKING && !asked) {
            claims_drop(r, slot, own);
            continue;
        }
        own->scope = claims_scope(r, w->agents.items[slot].id, def);
        own->running = true;
        own->asked = own->weighed = false;
        own->fitness = 0;
    }
}

static void gather_contenders(roles *r, name role) {
    const world *w = r->world;
    r->contenders.count = 0;
    for (int i = r->claimants.count - 1; i >= 0; i--) {
        int slot = r->claimants.items[i];
        contender c = {w->agents.items[slot].id, claims_find(r, slot, role)};
        if (c.claim && !w->bodies.items[slot].alive)
            claims_drop(r, slot, c.claim);
        else if (c.claim && (c.claim->running || c.claim->standing <= GRANTED))
            array_push(w->memory, &r->contenders, c);
    }
}

static int by_precedence(const void *left, const void *right) {
    const contender *a = left, *b = right;
    if (a->claim->scope != b->claim->scope) return a->claim->scope < b->claim->scope ? -1 : 1;
    if (a->claim->standing != b->claim->standing)
        return a->claim->standing < b->claim->standing ? -1 : 1;
    if (a->claim->fitness != b->claim->fitness)
        return a->claim->fitness > b->claim->fitness ? -1 : 1;
    return slot_of(a->id) - slot_of(b->id);
}

/* Fitness can be dear, so it is asked only where it decides something, and only until the tick's
 * work has reached `limit`. False if some are left. */
static bool weigh(roles *r, const role_def *def, contender *first, int count, int64_t limit) {
    int placed = 0;
    while (placed < count && first[placed].claim->standing <= GRANTED)
        placed++;
    for (int i = 0; i < count && def->fitness; i++) {
        claim *own = first[i].claim;
        bool asking = i >= placed;
        if (own->weighed || !(asking ? placed < def->cap : placed > def->cap)) continue;
        if (r->world->work >= limit) return false;
        own->weighed = true;
        if (!test_fitness(r, def, &first[i]) && asking) own->standing = UNFIT;
    }
    return true;
}

static void fill_places(roles *r, const role_def *def, contender *first, int count) {
    world *w = r->world;
    qsort(first, (size_t)count, sizeof(contender), by_precedence);
    for (int i = 0; i < count; i++) {
        claim *own = first[i].claim;
        own->running = false;
        if (own->standing == UNFIT) continue;
        if (i >= def->cap) {
            refuse(own, def->cap > 0 ? first->id : NOBODY);
        } else if (own->standing == ASKING) {
            grant(w, own);
            world_post(w, (event){world_name(w, "role_granted"), own->role, .agent = first[i].id});
        }
    }
}

/* Decides scope after scope. False if the work ran out first. */
static bool count_ballot(roles *r, ballot *due, int64_t limit) {
    const role_def *def = role_def_of(r, due->role);
    if (!def) return true;
    if (!due->closed) close_ballot(r, due->role, def);
    due->closed = true;
    gather_contenders(r, due->role);
    contender *all = r->contenders.items;
    if (r->contenders.count == 0) return true;
    qsort(all, (size_t)r->contenders.count, sizeof(contender), by_precedence);
    for (int first = 0, end = 0; first < r->contenders.count; first = end) {
        while (end < r->contenders.count && all[end].claim->scope == all[first].claim->scope)
            end++;
        if (!weigh(r, def, all + first, end - first, limit)) return false;
        fill_places(r, def, all + first, end - first);
    }
    return true;
}

/* Each has a share of the work, so that a dear role holds up neither another nor the thinks. */
void ballots_close_due(roles *r) {
    const world *w = r->world;
    for (int i = 0; i < r->ballots.count; i++)
        if (r->ballots.items[i].closes <= w->tick &&
            count_ballot(r, &r->ballots.items[i], w->work + world_budget(w) / 3))
            array_remove(&r->ballots, i--);
}
