/* How news spreads in a tick: to those near whoever has it first, and at intervals through groups.
 */
#include "tactics/knower.h"
#include "world/rules.h"
#include "world/space.h"

#include <limits.h>

/* News from before this tick is too old for an agent to keep. */
static int expiry_for(const knowledge *all, int slot) {
    return all->world->tick - ticks_from(knowledge_def_of(all, slot)->span);
}

static bool listens_to(const world *w, int slot, const agent *teller) {
    return w->bodies.items[slot].alive &&
           world_relation(w, teller, &w->agents.items[slot]) == RELATION_ALLY;
}

/* Passes on a part of `news`. */
static void pass_on(knowledge *all, int slot, int first, int end) {
    world *w = all->world;
    knower *own = &all->slots.items[slot];
    int index = 0, expiry = expiry_for(all, slot);
    for (const entry *news = all->news.items + first; news < all->news.items + end; news++) {
        report *told = &all->reports.items[news->report];
        if (news->tick < expiry || told->told_in == all->hearings) continue;
        told->told_in = all->hearings;
        name key = told->news.key;
        entry *old = entries_seek(all, &own->known, key, news->about, &index);
        if (!old || old->tick < news->tick) {
            /* An enemy in view is reported many times a second, and only the first is news. */
            if (key || !old || old->forgotten)
                world_post(w, (event){world_name(w, "told"), key, w->agents.items[slot].id,
                                      news->about, .at = told->news.at});
            knower_take(all, own, old, index, *news);
        }
        index++;
    }
}

/* ---- Those near ---- */

/* Adds to `news`, which holds them until they have been told. */
static void collect_unsent(knowledge *all, knower *own) {
    const entry_list *list = &own->known;
    int i = 0;
    entries_seek(all, list, NULL, own->first_unsent, &i);
    for (; i < list->count && list->items[i].about <= own->last_unsent; i++) {
        if (!list->items[i].unsent) continue;
        list->items[i].unsent = false;
        all->reports.items[list->items[i].report].holders++;
        array_push(all->world->memory, &all->news, list->items[i]);
    }
    own->has_unsent = false;
}

static void post_message(knowledge *all, int slot, message sent) {
    inbox *own = &all->inboxes.items[slot];
    array_push(all->world->memory, &all->messages, sent);
    if (own->last) {
        all->messages.items[own->last - 1].next = all->messages.count;
    } else {
        own->first = all->messages.count;
        array_push(all->world->memory, &all->listeners, slot);
    }
    own->last = all->messages.count;
}

static void tell_those_near(knowledge *all, int slot) {
    world *w = all->world;
    const agent *teller = &w->agents.items[slot];
    double range = knowledge_def_of(all, slot)->near;
    int first = all->news.count;
    collect_unsent(all, &all->slots.items[slot]);
    if (all->news.count == first || range <= 0) return;
    world_near_of(w, world_allies(w, teller->id), w->bodies.items[slot].position, range,
                  &all->near);
    ARRAY_EACH (const neighbour, each, &all->near)
        if (each->slot != slot && listens_to(w, each->slot, teller))
            post_message(all, each->slot, (message){first, all->news.count, 0});
}

/* One listener at a time, since in a crowd it hears each thing from many. */
static void deliver_messages(knowledge *all) {
    ARRAY_EACH (const int, slot, &all->listeners) {
        all->hearings++;
        for (int next = all->inboxes.items[*slot].first; next;) {
            const message *each = &all->messages.items[next - 1];
            pass_on(all, *slot, each->first, each->end);
            next = each->next;
        }
        all->inboxes.items[*slot] = (inbox){0};
    }
    ARRAY_EACH (const entry, each, &all->news)
        entry_release(all, each);
}

/* ---- Groups ---- */

/* Adds what one agent knows to `news`, where that has nothing newer. */
static void pool(knowledge *all, int slot) {
    int index = 0;
    ARRAY_EACH (const entry, each, &all->slots.items[slot].known) {
        if (each->forgotten) continue;
        entry *pooled = entries_seek(all, &all->news, key_of(all, each), each->about, &index);
        if (!pooled) array_insert(all->world->memory, &all->news, index, *each);
        if (pooled && each->tick > pooled->tick) *pooled = *each;
        index++;
    }
}

/* A faction pools what its members in the group know before telling anyone, so that the cost is not
 * each times each. */
static void tell_group(knowledge *all, const group *area) {
    const world *w = all->world;
    faction_set spoken = 0;
    ARRAY_EACH (const int, first, &all->tellers) {
        const agent *teller = &w->agents.items[*first];
        faction_set own = (faction_set)1 << teller->faction_index;
        if (spoken & own || !space_in_group(w, area, w->bodies.items[*first].position)) continue;
        spoken |= own;
        all->news.count = 0;
        for (const int *slot = first; slot < all->tellers.items + all->tellers.count; slot++)
            if (w->agents.items[*slot].faction == teller->faction &&
                space_in_group(w, area, w->bodies.items[*slot].position))
                pool(all, *slot);
        EACH_SLOT (slot, w) {
            if (!space_in_group(w, area, w->bodies.items[slot].position) ||
                !listens_to(w, slot, teller))
                continue;
            all->hearings++;
            pass_on(all, slot, 0, all->news.count);
        }
    }
}

/* ---- The step ---- */

static void take_in_sightings(knowledge *all) {
    int count;
    const sighting *made = senses_sightings(all->senses, &count);
    for (int i = 0; i < count; i++) {
        const contact *seen = made[i].of;
        knowledge_learn(all, made[i].by,
                        (fact){.about = seen->who,
                               .at = seen->at,
                               .velocity = seen->velocity,
                               .crouching = world_body(all->world, seen->who)->crouching});
    }
}

/* Drops what is too old, and sends off what the agent has just learned for itself. */
static void review(knowledge *all, int slot) {
    const world *w = all->world;
    knower *own = &all->slots.items[slot];
    int expiry = expiry_for(all, slot);
    if (!w->bodies.items[slot].alive) knower_drop_before(all, own, INT_MAX);
    if (own->has_unsent) tell_those_near(all, slot);
    if (own->oldest < expiry) knower_drop_before(all, own, expiry);
}

static bool tells_group_now(const knowledge *all, int slot) {
    double every = knowledge_def_of(all, slot)->group_every;
    return every > 0 && all->world->tick % period_from(every) == 0;
}

void telling_step(void *self) {
    knowledge *all = self;
    const world *w = all->world;
    take_in_sightings(all);
    all->news.count = all->messages.count = all->listeners.count = all->tellers.count = 0;
    array_extend(w->memory, &all->inboxes, all->slots.count);
    for (int slot = 0; slot < all->slots.count; slot++)
        if (all->slots.items[slot].known.count > 0) review(all, slot);
    deliver_messages(all);
    for (int slot = 0; w->entities.groups.count > 0 && slot < all->slots.count; slot++)
        if (all->slots.items[slot].known.count > 0 && tells_group_now(all, slot))
            array_push(w->memory, &all->tellers, slot);
    ARRAY_EACH (const group, area, &w->entities.groups)
        tell_group(all, area);
}
