#include "tactics/knower.h"
#include "world/rules.h"

#include <limits.h>
#include <string.h>

knowledge *knowledge_create(world *w, senses *perception) {
    knowledge *all = NEW(w->memory, knowledge);
    all->world = w;
    all->senses = perception;
    return all;
}

/* A belief comes before the facts about the same agent. */
static int compare_keys(name a, name b) {
    return a == b ? 0 : !a ? -1 : !b ? 1 : strcmp(a, b);
}

/* Allies mostly know the same things, so one who is told a whole list seldom has to search. */
entry *entries_seek(const knowledge *all, const entry_list *list, name key, agent_id about,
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
    return entries_seek(all, known_by(all, id), key, about, &(int){0});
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

/* Somebody must knower_take() what this gives. */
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

void entry_release(knowledge *all, const entry *known) {
    if (--all->reports.items[known->report].holders == 0)
        array_push(all->world->memory, &all->vacancies, known->report);
}

void knower_take(knowledge *all, knower *own, entry *old, int index, entry news) {
    all->reports.items[news.report].holders++;
    own->oldest = min_int(own->oldest, news.tick);
    if (news.unsent) note_unsent(own, news.about);
    if (old) {
        entry_release(all, old);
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
    entry *old = entries_seek(all, &own->known, news.key, news.about, &index);
    knower_take(all, own, old, index, fresh);
}

void knower_drop_before(knowledge *all, knower *own, int tick) {
    int kept = 0;
    own->oldest = NEVER;
    ARRAY_EACH (const entry, each, &own->known) {
        if (each->tick < tick) {
            entry_release(all, each);
            continue;
        }
        own->oldest = min_int(own->oldest, each->tick);
        own->known.items[kept++] = *each;
    }
    own->known.count = kept;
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
    knower_drop_before(all, own, INT_MAX);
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
        entry *old = entries_seek(all, &own->known, known->key, known->about, &index);
        knower_take(all, own, old, index, loaded);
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
    .step = telling_step,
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
