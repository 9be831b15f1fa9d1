#include "tactics/knowledge.h"

#include "world/rules.h"
#include "world/space.h"

#include <limits.h>
#include <string.h>

/* An archetype's `knowledge`. scripts/defaults.lua explains each field. */
typedef struct knowledge_def {
    double near, group_every, span;
} knowledge_def;

/* A crowd mostly knows the same things, so a fact is stored once for all who learn it together. */
typedef struct report {
    fact news;
    int holders;
} report;

/* That an agent knows a report. It repeats enough of that for most searches not to look there. */
typedef struct entry {
    agent_id about, source;
    int tick;
    unsigned report : 29, has_key : 1;
    unsigned unsent : 1;    /* it is the source, and has yet to pass it on */
    unsigned forgotten : 1; /* kept only so that it is not learned again */
} entry;

/* In order of whom they are about, and then of key. */
typedef ARRAY(entry) entry_list;

/* Its bounds may be loose. They spare most ticks a look at its facts. */
typedef struct knower {
    entry_list known;
    int oldest; /* no fact is from an earlier tick */
    bool has_unsent;
    int latest_about; /* the report on this agent that was filed last, unless it has gone since */
    agent_id first_unsent, last_unsent; /* the subjects of those lie between these */
} knower;

/* As it is saved, with every field of both kinds. */
typedef struct saved_fact {
    fact common;
    agent_id source;
    vec2 velocity;
    name detail;
    double amount;
    bool unsent, forgotten;
} saved_fact;

typedef struct saved_knower {
    ARRAY(saved_fact) facts;
} saved_knower;

struct knowledge {
    world *world;
    senses *senses;
    const knowledge_def *archetypes;
    ARRAY(knower) slots;
    ARRAY(report) reports;
    ARRAY(int) vacancies; /* among those */

    neighbour_list near;
    ARRAY(int) tellers;
    ARRAY(regard) enmities; /* see knowledge_note_enemies() */
    entry_list news;        /* what is being passed on */
    saved_knower saved;     /* storage */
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

static fact *fact_of(const knowledge *all, const entry *known) {
    return &all->reports.items[known->report].news;
}

static name key_of(const knowledge *all, const entry *known) {
    return known->has_key ? fact_of(all, known)->key : NULL;
}

/* A belief comes before the facts about the same agent. */
static int compare_keys(name a, name b) {
    return a == b ? 0 : !a ? -1 : !b ? 1 : strcmp(a, b);
}

/* The entry on a subject, or NULL. Moves `index` on to where that is, or would go. Allies mostly
 * know the same things, so one who is told a whole list seldom has to search. */
static entry *seek(const knowledge *all, const entry_list *list, name key, agent_id about,
                   int *index) {
    int at = *index, left = list->count - at;
    if (left > 0 && list->items[at].about < about) {
        for (; left > 1; left -= left / 2)
            at += list->items[at + left / 2].about < about ? left / 2 : 0;
        at++;
    }
    int order = -1;
    while (at < list->count && list->items[at].about == about &&
           (order = compare_keys(key_of(all, &list->items[at]), key)) < 0)
        at++;
    *index = at;
    return order == 0 ? &list->items[at] : NULL;
}

static const entry_list *known_by(const knowledge *all, agent_id id) {
    return &all->slots.items[slot_of(id)].known;
}

static entry *entry_for(const knowledge *all, agent_id id, name key, agent_id about) {
    return seek(all, known_by(all, id), key, about, &(int){0});
}

static bool is_live_belief(const world *w, const entry *known) {
    return !known->has_key && !known->forgotten && world_alive(w, known->about);
}

const fact *knowledge_next(const knowledge *all, agent_id id, int *cursor) {
    for (const entry_list *list = known_by(all, id); *cursor < list->count;) {
        const entry *each = &list->items[(*cursor)++];
        if (!each->forgotten) return fact_of(all, each);
    }
    return NULL;
}

const fact *knowledge_next_enemy(const knowledge *all, agent_id id, int *cursor) {
    for (const entry_list *list = known_by(all, id); *cursor < list->count;) {
        const entry *each = &list->items[(*cursor)++];
        if (is_live_belief(all->world, each)) return fact_of(all, each);
    }
    return NULL;
}

int knowledge_count(const knowledge *all, agent_id id) {
    return known_by(all, id)->count;
}

bool knowledge_any(const knowledge *all, agent_id id) {
    return knowledge_next(all, id, &(int){0}) != NULL;
}

bool knowledge_has_enemy(const knowledge *all, agent_id id) {
    return knowledge_next_enemy(all, id, &(int){0}) != NULL;
}

const fact *knowledge_find(const knowledge *all, agent_id id, name key, agent_id about) {
    const entry *known = entry_for(all, id, key, about);
    return known && !known->forgotten ? fact_of(all, known) : NULL;
}

agent_id knowledge_source(const knowledge *all, agent_id id, const fact *known) {
    return entry_for(all, id, known->key, known->about)->source;
}

const fact *knowledge_enemy(const knowledge *all, agent_id id) {
    const world *w = all->world;
    place here = world_body(w, id)->position;
    const fact *best = NULL;
    ARRAY_EACH (const entry, each, known_by(all, id)) {
        if ((best && each->tick < best->tick) || !is_live_belief(w, each)) continue;
        if (!best || each->tick > best->tick ||
            place_distance(here, fact_of(all, each)->at) < place_distance(here, best->at))
            best = fact_of(all, each);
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
    place here = world_body(w, id)->position;
    double least = INFINITY;
    ARRAY_EACH (const entry, each, known_by(all, id)) {
        if (each->has_key || each->forgotten) continue;
        double stale = (w->tick - each->tick) * TICK_SECONDS * staleness;
        double loyal = each->about == target ? loyalty : 0;
        if (stale - loyal >= least) continue;
        double rank = place_distance(here, fact_of(all, each)->at) + stale - loyal;
        if (rank >= least || !world_alive(w, each->about)) continue;
        nearest = each->about;
        least = rank;
    }
    return nearest;
}

void knowledge_forget(knowledge *all, agent_id id, name key, agent_id about) {
    entry *known = entry_for(all, id, key, about);
    if (known) known->forgotten = true;
}

static bool is_enemy(const world *w, agent_id id, agent_id other) {
    return world_has(w, other) &&
           world_relation(w, world_agent(w, id), world_agent(w, other)) == RELATION_HOSTILE;
}

void knowledge_note_enemies(knowledge *all) {
    const world *w = all->world;
    all->enmities.count = 0;
    EACH_SLOT (slot, w)
        ARRAY_EACH (const entry, each, &all->slots.items[slot].known)
            if (!each->has_key && is_enemy(w, w->agents.items[slot].id, each->about))
                array_push(w->memory, &all->enmities,
                           (regard){w->agents.items[slot].id, each->about, RELATION_HOSTILE});
}

void knowledge_forget_former_enemies(knowledge *all) {
    ARRAY_EACH (const regard, each, &all->enmities) {
        if (is_enemy(all->world, each->by, each->of)) continue;
        knowledge_forget(all, each->by, NULL, each->of);
        entry_for(all, each->by, NULL, each->of)->unsent = false;
    }
}

/* ---- Learning ---- */

static void note_unsent(knower *own, agent_id about) {
    if (!own->has_unsent || about < own->first_unsent) own->first_unsent = about;
    if (!own->has_unsent || about > own->last_unsent) own->last_unsent = about;
    own->has_unsent = true;
}

/* To the bit, or which of the two an agent had would show in a save. */
static bool is_same_number(double a, double b) {
    return a == b && signbit(a) == signbit(b);
}

static bool is_same_fact(const fact *a, const fact *b) {
    return a->tick == b->tick && a->about == b->about && a->key == b->key &&
           a->crouching == b->crouching && is_same_number(a->at.x, b->at.x) &&
           is_same_number(a->at.y, b->at.y) && is_same_number(a->at.z, b->at.z) &&
           (a->key ? a->detail == b->detail && is_same_number(a->amount, b->amount)
                   : is_same_number(a->velocity.x, b->velocity.x) &&
                         is_same_number(a->velocity.y, b->velocity.y));
}

/* Somebody must hold() what this gives. */
static entry file_report(knowledge *all, agent_id source, const fact *news) {
    int *latest =
        &all->slots.items[min_int(slot_of(news->about), all->slots.count - 1)].latest_about;
    const report *last = *latest < all->reports.count ? &all->reports.items[*latest] : NULL;
    if (!last || last->holders == 0 || !is_same_fact(&last->news, news)) {
        *latest = all->vacancies.count > 0 ? all->vacancies.items[--all->vacancies.count]
                                           : all->reports.count;
        array_extend(all->world->memory, &all->reports, *latest + 1);
        all->reports.items[*latest] = (report){.news = *news};
    }
    return (entry){news->about, source, news->tick, (unsigned)*latest,
                   .has_key = news->key != NULL};
}

static void let_go(knowledge *all, const entry *known) {
    if (--all->reports.items[known->report].holders == 0)
        array_push(all->world->memory, &all->vacancies, known->report);
}

/* `old` and `index` are what seek() gave. */
static void hold(knowledge *all, knower *own, entry *old, int index, entry news) {
    all->reports.items[news.report].holders++;
    own->oldest = min_int(own->oldest, news.tick);
    if (news.unsent) note_unsent(own, news.about);
    if (old) {
        let_go(all, old);
        *old = news;
    } else {
        array_insert(all->world->memory, &own->known, index, news);
    }
}

void knowledge_learn(knowledge *all, agent_id id, fact news) {
    knower *own = &all->slots.items[slot_of(id)];
    news.tick = all->world->tick;
    entry fresh = file_report(all, id, &news);
    fresh.unsent = true;
    int index = 0;
    entry *old = seek(all, &own->known, news.key, news.about, &index);
    hold(all, own, old, index, fresh);
}

/* News from before this tick is too old for an agent to keep. */
static int expiry_for(const knowledge *all, int slot) {
    return all->world->tick - ticks_from(def_of(all, slot)->span);
}

/* Passes on all of `news`. */
static void pass_on(knowledge *all, const agent *teller, int slot) {
    world *w = all->world;
    const agent *listener = &w->agents.items[slot];
    if (!w->bodies.items[slot].alive || world_relation(w, teller, listener) != RELATION_ALLY)
        return;
    knower *own = &all->slots.items[slot];
    int index = 0, expiry = expiry_for(all, slot);
    ARRAY_EACH (const entry, news, &all->news) {
        if (news->tick < expiry) continue;
        name key = key_of(all, news);
        entry *old = seek(all, &own->known, key, news->about, &index);
        if (!old || old->tick < news->tick) {
            /* An enemy in view is reported many times a second, and only the first is news. */
            if (key || !old || old->forgotten)
                world_post(w, (event){world_name(w, "told"), key, listener->id, news->about,
                                      .at = fact_of(all, news)->at});
            hold(all, own, old, index, *news);
        }
        index++;
    }
}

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

static void tell_those_near(knowledge *all, int slot) {
    const world *w = all->world;
    double range = def_of(all, slot)->near;
    if (all->news.count == 0 || range <= 0) return;
    world_near_of(all->world, world_allies(w, w->agents.items[slot].id),
                  w->bodies.items[slot].position, range, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near)
        if (each->slot != slot) pass_on(all, &w->agents.items[slot], each->slot);
}

/* Adds what one agent knows to `news`, where that has nothing newer. */
static void pool(knowledge *all, int slot) {
    int index = 0;
    ARRAY_EACH (const entry, each, &all->slots.items[slot].known) {
        if (each->forgotten) continue;
        entry *pooled = seek(all, &all->news, key_of(all, each), each->about, &index);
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
        EACH_SLOT (slot, w)
            if (space_in_group(w, area, w->bodies.items[slot].position)) pass_on(all, teller, slot);
    }
}

/* Into `news`. */
static void collect_unsent(knowledge *all, knower *own) {
    const entry_list *list = &own->known;
    int i = 0;
    seek(all, list, NULL, own->first_unsent, &i);
    for (; i < list->count && list->items[i].about <= own->last_unsent; i++) {
        if (!list->items[i].unsent) continue;
        list->items[i].unsent = false;
        array_push(all->world->memory, &all->news, list->items[i]);
    }
    own->has_unsent = false;
}

static void drop_older_than(knowledge *all, knower *own, int expiry) {
    int kept = 0;
    own->oldest = NEVER;
    ARRAY_EACH (const entry, each, &own->known) {
        if (each->tick < expiry) {
            let_go(all, each);
            continue;
        }
        own->oldest = min_int(own->oldest, each->tick);
        own->known.items[kept++] = *each;
    }
    own->known.count = kept;
}

/* Passes on what the agent has just learned for itself, and drops what is too old. */
static void review(knowledge *all, int slot) {
    const world *w = all->world;
    knower *own = &all->slots.items[slot];
    int expiry = expiry_for(all, slot);
    if (!w->bodies.items[slot].alive) drop_older_than(all, own, INT_MAX);
    all->news.count = 0;
    if (own->has_unsent) collect_unsent(all, own);
    tell_those_near(all, slot);
    if (own->oldest < expiry) drop_older_than(all, own, expiry);
    double every = def_of(all, slot)->group_every;
    if (every > 0 && w->tick % period_from(every) == 0) array_push(w->memory, &all->tellers, slot);
}

static void step(void *self) {
    knowledge *all = self;
    take_in_sightings(all);
    all->tellers.count = 0;
    for (int slot = 0; slot < all->slots.count; slot++)
        if (all->slots.items[slot].known.count > 0) review(all, slot);
    if (all->tellers.count == 0) return;
    ARRAY_EACH (const group, area, &all->world->entities.groups)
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
    knower *own = &all->slots.items[slot_of(id)];
    drop_older_than(all, own, INT_MAX);
    array_free(all->world->memory, &own->known);
}

#define COMMON_FIELD(member, kind) FIELD_AS(#member, saved_fact, common.member, kind)

static const field FACT_FIELDS[] = {
    COMMON_FIELD(key, FIELD_NAME),
    COMMON_FIELD(about, FIELD_AGENT),
    FIELD(saved_fact, source, FIELD_AGENT),
    FIELD_AS("tick", saved_fact, common.tick, FIELD_INT, .min = 0, .max = NEVER),
    COMMON_FIELD(at, FIELD_PLACE),
    FIELD(saved_fact, velocity, FIELD_VEC2),
    COMMON_FIELD(crouching, FIELD_BOOL),
    FIELD(saved_fact, detail, FIELD_NAME),
    FIELD(saved_fact, amount, FIELD_NUMBER),
    FIELD(saved_fact, unsent, FIELD_BOOL),
    FIELD(saved_fact, forgotten, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field KNOWER_FIELDS[] = {ARRAY_FIELD(saved_knower, facts, FACT_FIELDS), END_OF_FIELDS};

/* It lasts until the next call. */
static const saved_knower *spell_out(knowledge *all, int slot) {
    all->saved.facts.count = 0;
    ARRAY_EACH (const entry, each, &all->slots.items[slot].known) {
        const fact *known = fact_of(all, each);
        saved_fact whole = {*known, each->source, .unsent = each->unsent,
                            .forgotten = each->forgotten};
        if (known->key)
            whole.detail = known->detail, whole.amount = known->amount;
        else
            whole.velocity = known->velocity;
        array_push(all->world->memory, &all->saved.facts, whole);
    }
    return &all->saved;
}

static void take_back(knowledge *all, int slot) {
    knower *own = &all->slots.items[slot];
    ARRAY_EACH (saved_fact, each, &all->saved.facts) {
        fact *known = &each->common;
        if (known->key)
            known->detail = each->detail, known->amount = each->amount;
        else
            known->velocity = each->velocity;
        entry loaded = file_report(all, each->source, known);
        loaded.unsent = each->unsent, loaded.forgotten = each->forgotten;
        int index = 0;
        entry *old = seek(all, &own->known, known->key, known->about, &index);
        hold(all, own, old, index, loaded);
    }
}

static void save(void *self, writer *out) {
    knowledge *all = self;
    write_table(out, "slots");
    EACH_SLOT (slot, all->world)
        record_write(out, NULL, KNOWER_FIELDS, spell_out(all, slot));
    write_end(out);
}

static bool load(void *self, const reader *in, const value *saved) {
    knowledge *all = self;
    const value *slots = value_get(saved, "slots");
    array_extend(in->memory, &all->slots, all->world->agents.count);
    if (!world_expect_slots(all->world, in, slots)) return false;
    const value *record = value_first(slots);
    EACH_SLOT (slot, all->world) {
        array_free(in->memory, &all->saved.facts);
        if (!record_read(in, record, KNOWER_FIELDS, &all->saved)) return false;
        take_back(all, slot);
        record = record->next;
    }
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    record_write_fields(out, KNOWER_FIELDS, spell_out(self, slot_of(id)));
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
