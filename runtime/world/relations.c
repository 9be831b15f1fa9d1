#include "world/relations.h"

#include "world/agents.h"

/* A regard between factions that a reload has taken away is kept, but has no effect. */
static void rebuild(world *w) {
    w->relations = &w->rules->relations;
    if (w->treaties.count == 0) return;
    if (!w->own_relations) w->own_relations = NEW(w->memory, faction_relations);
    *w->own_relations = w->rules->relations;
    const value *list = w->rules->faction_list;
    ARRAY_EACH (const treaty, each, &w->treaties)
        if (value_get(list, each->faction) && value_get(list, each->toward))
            faction_relations_set(w->own_relations, value_index(list, each->faction),
                                  value_index(list, each->toward), each->how);
    w->relations = w->own_relations;
}

void relations_set(world *w, name faction, name toward, relation how) {
    for (int i = w->treaties.count - 1; i >= 0; i--)
        if (w->treaties.items[i].faction == faction && w->treaties.items[i].toward == toward)
            array_remove(&w->treaties, i);
    array_push(w->memory, &w->treaties, (treaty){faction, toward, how});
    rebuild(w);
}

static void note_watchful(world *w, const agent *a) {
    if (a->has_regards || w->rules->archetypes[a->archetype_index].notice_count > 0)
        w->watchful |= (faction_set)1 << a->faction_index;
}

void relations_set_faction(world *w, agent_id id, name faction) {
    agent *a = world_agent(w, id);
    a->faction = faction;
    a->own_faction = true;
    a->faction_index = (uint8_t)value_index(w->rules->faction_list, faction);
    w->indexed = false;
    note_watchful(w, a);
}

/* Where a pair's entry is, or would go. */
static int place_of(const world *w, agent_id id, agent_id other) {
    int low = 0, high = w->regards.count;
    while (low < high) {
        int middle = (low + high) / 2;
        const regard *each = &w->regards.items[middle];
        if (each->by != id ? each->by < id : each->of < other)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const regard *world_own_regard(const world *w, agent_id id, agent_id other) {
    int index = place_of(w, id, other);
    const regard *found = index < w->regards.count ? &w->regards.items[index] : NULL;
    return found && found->by == id && found->of == other ? found : NULL;
}

static void mark(world *w, agent_id id) {
    int first = place_of(w, id, NOBODY);
    world_agent(w, id)->has_regards = first < w->regards.count && w->regards.items[first].by == id;
    note_watchful(w, world_agent(w, id));
}

void relations_set_own(world *w, agent_id id, agent_id other, const relation *how) {
    int index = place_of(w, id, other);
    if (world_own_regard(w, id, other)) array_remove(&w->regards, index);
    if (how) array_insert(w->memory, &w->regards, index, (regard){id, other, *how});
    mark(w, id);
}

static void adopt(void *self, const void *rules) {
    (void)rules;
    world *w = self;
    rebuild(w);
    EACH_SLOT (slot, w)
        mark(w, w->agents.items[slot].id);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    note_watchful(self, world_agent(self, id));
}

static void agent_removed(void *self, agent_id id) {
    world *w = self;
    for (int i = w->regards.count - 1; i >= 0; i--)
        if (w->regards.items[i].by == id || w->regards.items[i].of == id)
            relations_set_own(w, w->regards.items[i].by, w->regards.items[i].of, NULL);
}

static const field TREATY_FIELDS[] = {
    FIELD(treaty, faction, FIELD_NAME, .required = true),
    FIELD(treaty, toward, FIELD_NAME, .required = true),
    FIELD(treaty, how, FIELD_ENUM, .words = RELATION_WORDS),
    END_OF_FIELDS,
};

static const field REGARD_FIELDS[] = {
    FIELD(regard, by, FIELD_AGENT),
    FIELD(regard, of, FIELD_AGENT),
    FIELD(regard, how, FIELD_ENUM, .words = RELATION_WORDS),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {
    ARRAY_FIELD(world, treaties, TREATY_FIELDS),
    ARRAY_FIELD(world, regards, REGARD_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    world *w = self;
    if (!record_read(in, saved, SAVED_FIELDS, w)) return false;
    for (int i = 0; i < w->regards.count; i++) {
        const regard *each = &w->regards.items[i];
        if (!world_has(w, each->by) || !world_has(w, each->of) ||
            place_of(w, each->by, each->of) != i)
            return value_fail(saved, in->problem, "a relation is nobody's, or is out of order");
    }
    adopt(w, NULL);
    return true;
}

const system_type RELATIONS_SYSTEM = {
    .name = "relations",
    .save = save,
    .load = load,
    .adopt = adopt,
    .agent_added = agent_added,
    .agent_removed = agent_removed,
};
