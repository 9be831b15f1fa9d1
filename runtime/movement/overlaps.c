#include "movement/overlaps.h"

static const field PAIR_FIELDS[] = {
    FIELD(overlap, first, FIELD_AGENT),
    FIELD(overlap, second, FIELD_AGENT),
    TICK_FIELD(overlap, ticks),
    END_OF_FIELDS,
};

const field OVERLAPS_FIELDS[] = {ARRAY_FIELD(overlaps, pairs, PAIR_FIELDS), END_OF_FIELDS};

static int first_from(const overlap_list *pairs, int slot) {
    int low = 0, high = pairs->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (slot_of(pairs->items[middle].first) < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int overlaps_ticks(const overlaps *deep, agent_id a, agent_id b) {
    agent_id first = slot_of(a) < slot_of(b) ? a : b, second = first == a ? b : a;
    const overlap_list *pairs = &deep->pairs;
    for (int i = first_from(pairs, slot_of(first));
         i < pairs->count && pairs->items[i].first == first; i++)
        if (pairs->items[i].second == second) return pairs->items[i].ticks;
    return 0;
}

static void list_pairs_of(overlaps *deep, const world *w, proximity *near, int slot) {
    nearby others;
    proximity_overlapping(near, slot, &others);
    for (int i = 0; i < others.count; i++) {
        int other = others.bodies[i].slot;
        const body *a = &w->bodies.items[slot], *b = &w->bodies.items[other];
        if (other < slot || -others.bodies[i].gap <= min_of(a->def->radius, b->def->radius) / 2)
            continue;
        overlap pair = {w->agents.items[slot].id, w->agents.items[other].id, 0};
        pair.ticks = min_int(overlaps_ticks(deep, pair.first, pair.second) + 1, NEVER);
        array_push(w->memory, &deep->spare, pair);
    }
}

void overlaps_update(overlaps *deep, const world *w, proximity *near) {
    proximity_refresh(near);
    int count;
    const int *crowded = proximity_crowded(near, &count);
    deep->spare.count = 0;
    for (int i = 0; i < count; i++)
        list_pairs_of(deep, w, near, crowded[i]);
    overlap_list earlier = deep->pairs;
    deep->pairs = deep->spare;
    deep->spare = earlier;
}
