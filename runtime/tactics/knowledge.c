#include "tactics/knowledge.h"

#include "world/rules.h"

enum { JUST_NOW_TICKS = 2 * SKULK_TICKS_PER_SECOND };

/* An archetype's `knowledge`. scripts/defaults.lua explains each field. */
typedef struct knowledge_def {
    double near, group_every, span;
} knowledge_def;

typedef struct knower {
    ARRAY(fact) facts;
} knower;

/* The newest that any of a faction in one group has to tell about one thing. */
typedef struct report {
    const agent *teller;
    fact news; /* a copy, since telling a member moves its facts about */
} report;

struct knowledge {
    world *world;
    senses *senses;
    const knowledge_def *archetypes;
    ARRAY(knower) slots;

    neighbour_list near;
    ARRAY(int) tellers;
    ARRAY(report) reports;
};

knowledge *knowledge_create(world *w, senses *perception) {
    knowledge *all = NEW(w->memory, knowledge);
    all->world = w;
    all->senses = perception;
    return all;
}

static const knowledge_def *def_of(const knowledge *all, int slot) {
    return &all->archetypes[all->world->agents.items[slot].archetype_index];
}

static fact *entry_for(const knowledge *all, int slot, name key, agent_id about) {
    ARRAY_EACH (fact, each, &all->slots.items[slot].facts)
        if (each->key == key && each->about == about) return each;
    return NULL;
}

const fact *knowledge_facts(const knowledge *all, agent_id id, int *count) {
    *count = all->slots.items[slot_of(id)].facts.count;
    return all->slots.items[slot_of(id)].facts.items;
}

bool knowledge_any(const knowledge *all, agent_id id) {
    ARRAY_EACH (const fact, each, &all->slots.items[slot_of(id)].facts)
        if (!each->forgotten) return true;
    return false;
}

const fact *knowledge_find(const knowledge *all, agent_id id, name key, agent_id about) {
    const fact *known = entry_for(all, slot_of(id), key, about);
    return known && !known->forgotten ? known : NULL;
}

const fact *knowledge_enemy(const knowledge *all, agent_id id) {
    const world *w = all->world;
    vec2 here = world_body(w, id)->position;
    const fact *best = NULL;
    ARRAY_EACH (const fact, each, &all->slots.items[slot_of(id)].facts) {
        if (each->key || each->forgotten || !world_alive(w, each->about)) continue;
        if (!best || each->tick > best->tick ||
            (each->tick == best->tick &&
             vec2_distance(here, each->at) < vec2_distance(here, best->at)))
            best = each;
    }
    return best;
}

const fact *knowledge_target(const knowledge *all, agent_id id) {
    agent_id target = world_agent(all->world, id)->target;
    const fact *known =
        world_alive(all->world, target) ? knowledge_find(all, id, NULL, target) : NULL;
    return known ? known : knowledge_enemy(all, id);
}

agent_id knowledge_nearest_enemy(const knowledge *all, agent_id id, double staleness,
                                 double loyalty) {
    const world *w = all->world;
    agent_id nearest = NOBODY, target = world_agent(w, id)->target;
    double least = INFINITY;
    ARRAY_EACH (const fact, each, &all->slots.items[slot_of(id)].facts) {
        if (each->key || each->forgotten) continue;
        double rank = vec2_distance(world_body(w, id)->position, each->at) +
                      (w->tick - each->tick) * TICK_SECONDS * staleness -
                      (each->about == target ? loyalty : 0);
        if (rank >= least || !world_alive(w, each->about)) continue;
        nearest = each->about;
        least = rank;
    }
    return nearest;
}

void knowledge_forget(knowledge *all, agent_id id, name key, agent_id about) {
    fact *known = entry_for(all, slot_of(id), key, about);
    if (known) known->forgotten = true;
}

/* ---- Learning ---- */

/* What news would take the place of: the same fact, or with no room left the oldest. That is never
 * its belief about its target, which its skills are relying on. */
static fact *displaced_by(const knowledge *all, int slot, const fact *news) {
    const knower *own = &all->slots.items[slot];
    fact *same = entry_for(all, slot, news->key, news->about);
    if (same || own->facts.count < MOST_FACTS) return same;
    agent_id target = all->world->agents.items[slot].target;
    fact *oldest = NULL;
    ARRAY_EACH (fact, each, &own->facts)
        if ((each->key || each->about != target) && (!oldest || each->tick < oldest->tick))
            oldest = each;
    return oldest;
}

static fact *store(knowledge *all, int slot, const fact *news) {
    knower *own = &all->slots.items[slot];
    fact *entry = displaced_by(all, slot, news);
    if (!entry) {
        array_push(all->world->memory, &own->facts, (fact){0});
        entry = &own->facts.items[own->facts.count - 1];
    }
    *entry = *news;
    entry->unsent = entry->forgotten = false;
    return entry;
}

void knowledge_learn(knowledge *all, agent_id id, fact news) {
    news.source = id;
    news.tick = all->world->tick;
    store(all, slot_of(id), &news)->unsent = true;
}

static bool has_expired(const knowledge *all, int slot, const fact *known) {
    return all->world->tick - known->tick > ticks_from(def_of(all, slot)->span);
}

static void tell(knowledge *all, const agent *teller, int slot, const fact *news) {
    world *w = all->world;
    const agent *listener = &w->agents.items[slot];
    if (!w->bodies.items[slot].alive || world_relation(w, teller, listener) != RELATION_ALLY)
        return;
    const fact *old = displaced_by(all, slot, news);
    if ((old && old->tick >= news->tick) || has_expired(all, slot, news)) return;
    /* An enemy in view is reported many times a second, and only the first time is news. In a
     * battle, nor is one that only pushes out another of whom it heard just now. */
    bool is_old_news = old && !old->key && !old->forgotten &&
                       (old->about == news->about || w->tick - old->tick < JUST_NOW_TICKS);
    if (news->key || !is_old_news)
        world_post(w, (event){world_name(w, "told"), news->key, listener->id, news->about,
                              .at = news->at});
    store(all, slot, news);
}

static void take_in_sightings(knowledge *all) {
    int count;
    const sighting *made = senses_sightings(all->senses, &count);
    for (int i = 0; i < count; i++) {
        const contact *seen = senses_contact(all->senses, made[i].by, made[i].of);
        knowledge_learn(all, made[i].by,
                        (fact){.about = seen->who,
                               .at = seen->at,
                               .velocity = seen->velocity,
                               .crouching = world_body(all->world, seen->who)->crouching});
    }
}

static void tell_those_near(knowledge *all, int slot, fact *news) {
    const world *w = all->world;
    double range = def_of(all, slot)->near;
    news->unsent = false;
    if (range <= 0 || !w->bodies.items[slot].alive) return;
    world_near_of(all->world, world_allies(w, w->agents.items[slot].id),
                  w->bodies.items[slot].position, range, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near)
        if (each->slot != slot) tell(all, &w->agents.items[slot], each->slot, news);
}

static void add_report(knowledge *all, report added) {
    ARRAY_EACH (report, each, &all->reports) {
        if (each->teller->faction != added.teller->faction || each->news.key != added.news.key ||
            each->news.about != added.news.about)
            continue;
        if (added.news.tick > each->news.tick) *each = added;
        return;
    }
    array_push(all->world->memory, &all->reports, added);
}

/* Pools what the group's members know before telling them, so the cost is not each times each. */
static void tell_group(knowledge *all, const group *area) {
    const world *w = all->world;
    all->reports.count = 0;
    ARRAY_EACH (const int, slot, &all->tellers) {
        if (!group_contains(area, w->bodies.items[*slot].position)) continue;
        ARRAY_EACH (const fact, each, &all->slots.items[*slot].facts)
            if (!each->forgotten) add_report(all, (report){&w->agents.items[*slot], *each});
    }
    if (all->reports.count == 0) return;
    EACH_SLOT (slot, w) {
        if (!group_contains(area, w->bodies.items[slot].position)) continue;
        ARRAY_EACH (const report, each, &all->reports)
            tell(all, each->teller, slot, &each->news);
    }
}

static void review(knowledge *all, int slot) {
    const world *w = all->world;
    knower *own = &all->slots.items[slot];
    bool alive = w->bodies.items[slot].alive;
    for (int i = 0; i < own->facts.count; i++) {
        fact *each = &own->facts.items[i];
        if (each->unsent) tell_those_near(all, slot, each);
        if (alive && !has_expired(all, slot, each)) continue;
        array_remove(&own->facts, i--);
    }
    double every = def_of(all, slot)->group_every;
    if (every > 0 && w->tick % period_from(every) == 0) array_push(w->memory, &all->tellers, slot);
}

static void step(void *self) {
    knowledge *all = self;
    take_in_sightings(all);
    all->tellers.count = 0;
    for (int slot = 0; slot < all->slots.count; slot++)
        if (all->slots.items[slot].facts.count > 0) review(all, slot);
    if (all->tellers.count == 0) return;
    ARRAY_EACH (const group, area, &all->world->places.groups)
        tell_group(all, area);
}

/* ---- The system ---- */

static void draw(void *self, canvas *out) {
    const knowledge *all = self;
    const world *w = all->world;
    if (!(out->layers & SKULK_LAYER_TACTICS)) return;
    const fact *last = NULL;
    EACH_DRAWN_SLOT (slot, out) {
        agent_id id = w->agents.items[slot].id;
        const fact *belief = knowledge_target(all, id);
        if (!belief || !world_shows_mind(w, out, id)) continue;
        double age = (w->tick - belief->tick) * TICK_SECONDS;
        bool in_view = age < 0.5,
             drawn = last && last->tick == belief->tick && last->about == belief->about;
        if (in_view || drawn) continue;
        skulk_shape shape = marker(SKULK_STYLE_LAST_KNOWN, id, world_agent(w, belief->about)->name);
        shape.amount = min_of(age / 60, 1);
        canvas_mark(out, shape, belief->at);
        last = belief;
    }
}

static const field DEF_FIELDS[] = {
    FIELD(knowledge_def, near, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(knowledge_def, group_every, FIELD_NUMBER, .required = true, .min = 0, .max = 3600),
    FIELD(knowledge_def, span, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    return definitions_read_each(scripts, scripts->archetypes, "knowledge", DEF_FIELDS,
                                 sizeof(knowledge_def));
}

static void adopt(void *self, const void *rules) {
    ((knowledge *)self)->archetypes = rules;
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    knowledge *all = self;
    array_extend(all->world->memory, &all->slots, slot_of(id) + 1);
}

static void agent_removed(void *self, agent_id id) {
    knowledge *all = self;
    array_free(all->world->memory, &all->slots.items[slot_of(id)].facts);
}

static const field FACT_FIELDS[] = {
    FIELD(fact, key, FIELD_NAME),       FIELD(fact, about, FIELD_AGENT),
    FIELD(fact, source, FIELD_AGENT),   TICK_FIELD(fact, tick),
    FIELD(fact, at, FIELD_VEC2),        FIELD(fact, velocity, FIELD_VEC2),
    FIELD(fact, crouching, FIELD_BOOL), FIELD(fact, detail, FIELD_NAME),
    FIELD(fact, amount, FIELD_NUMBER),  FIELD(fact, unsent, FIELD_BOOL),
    FIELD(fact, forgotten, FIELD_BOOL), END_OF_FIELDS,
};

static const field KNOWER_FIELDS[] = {ARRAY_FIELD(knower, facts, FACT_FIELDS), END_OF_FIELDS};

static void save(void *self, writer *out) {
    const knowledge *all = self;
    world_save_slots(all->world, out, "slots", KNOWER_FIELDS, all->slots.items, sizeof(knower));
}

static bool load(void *self, const reader *in, const value *saved) {
    knowledge *all = self;
    array_extend(in->memory, &all->slots, all->world->agents.count);
    return world_load_slots(all->world, in, value_get(saved, "slots"), KNOWER_FIELDS,
                            all->slots.items, sizeof(knower));
}

static void describe(void *self, agent_id id, writer *out) {
    record_write_fields(out, KNOWER_FIELDS, &((const knowledge *)self)->slots.items[slot_of(id)]);
}

static const char *const ARCHETYPE_KEYS[] = {"knowledge", NULL};

static const char *const EVENTS[] = {"told", NULL};

const system_type KNOWLEDGE_SYSTEM = {
    .name = "knowledge",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .agent_added = agent_added,
    .agent_removed = agent_removed,
    .events = EVENTS,
};
