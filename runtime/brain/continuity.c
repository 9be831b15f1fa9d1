/* Minds across reloads and saves. A mind remembers its nodes by name, so both come down to finding
 * those names in another version of the scripts. */
#include "brain/mind.h"

#include "base/hash.h"

#include <string.h>

static const temperament *temperament_in(const repertoire *rules, thinker t) {
    name archetype = world_agent(t.all->links.world, t.id)->archetype;
    return &rules->archetypes[value_index(rules->archetype_list, archetype)];
}

static int place_of(const node *const *nodes, int count, name wanted) {
    for (int i = 0; i < count; i++)
        if (nodes[i]->name == wanted) return i;
    return -1;
}

/* Finds a mind's frames, outermost first, and returns how many are still there. `whole` says
 * whether the skill can go on: all were found, and nothing new runs inside the innermost. */
static int find_frames(const repertoire *rules, const temperament *own, const mind *m,
                       const node **found, bool *whole) {
    int depth = 0;
    for (; depth < m->depth; depth++) {
        name wanted = m->frames[depth].name;
        if (depth == 0) {
            int number = place_of(own->skills, own->skill_count, wanted);
            found[0] = number < 0 ? NULL : own->skills[number];
        } else {
            found[depth] = depth % 2 ? node_state(found[depth - 1], wanted)
                                     : repertoire_child(rules, own, found[depth - 1]);
        }
        if (!found[depth] || found[depth]->name != wanted) break;
    }
    *whole = depth == m->depth && (depth == 0 || !repertoire_child(rules, own, found[depth - 1]));
    return depth;
}

static const node *find_routine(const repertoire *rules, const temperament *own, int index,
                                name wanted) {
    if (index == BOT_ROUTINE) return repertoire_find(rules, NODE_BOT, wanted);
    if (index == LINK_ROUTINE) return repertoire_find(rules, NODE_BEHAVIOR, wanted);
    int number = place_of(own->monitors, own->monitor_count, wanted);
    return number < 0 ? NULL : own->monitors[number];
}

void continuity_wind_down(void *self, const void *next_rules) {
    brains *all = self;
    const repertoire *next = next_rules;
    EACH_SLOT (slot, all->links.world) {
        thinker t = thinker_in(all, slot);
        const temperament *own = temperament_in(next, t);
        const node *found[MOST_FRAMES];
        bool whole;
        find_frames(next, own, t.mind, found, &whole);
        if (!whole) choice_stop(t, "reloaded");
        for (int i = 0; i < routine_count(t.mind); i++) {
            name running = routine_in(t.mind, i)->name;
            if (running && !find_routine(next, own, i, running))
                routine_stop(all, t.id, i, "reloaded");
        }
    }
}

static void bind_skill(thinker t) {
    mind *m = t.mind;
    const callbacks *scripts = t.all->links.scripts;
    const node *found[MOST_FRAMES];
    bool whole;
    int kept = find_frames(t.all->rules, m->temperament, m, found, &whole);
    /* Frames can be missing only in a save, and then the code of their exits is gone too. */
    for (; m->depth > kept; m->depth--)
        if (m->depth % 2) scripts->close_seat(scripts->self, t.id, m->depth / 2);
    machine_forget(t, kept);
    for (int depth = 0; depth < kept; depth++) {
        m->frames[depth].node = found[depth];
        if (depth % 2 == 0) scripts->bind_seat(scripts->self, t.id, depth / 2, found[depth]->name);
        if (!found[depth]->timeout) m->frames[depth].deadline = 0;
    }
    if (kept > 0) {
        m->skill = place_of(m->temperament->skills, m->temperament->skill_count, found[0]->name);
        senses_attend(t.all->links.senses, t.id, &found[0]->senses);
    }
    if (!whole) choice_stop(t, "reloaded");
}

static void bind_routine(const brains *all, agent_id id, int index, const frame *f) {
    const callbacks *scripts = all->links.scripts;
    if (f->node && f->updated)
        scripts->bind_seat(scripts->self, id, DEEPEST_MODULE + index, f->name);
}

static void add_monitor(thinker t, const node *monitor) {
    int spare = -1;
    for (int i = MOST_MONITORS - 1; i >= 0; i--) {
        name running = i < routine_count(t.mind) ? routine_in(t.mind, i)->name : NULL;
        if (running == monitor->name) return;
        if (!running) spare = i;
    }
    if (spare >= 0) routine_install(t, spare, (frame){.name = monitor->name, .node = monitor});
}

static void reconsider_all(mind *m) {
    m->woken = UINT64_MAX;
    m->stirred = true;
}

/* The bits of `woken` go by place in the list of skills, so they mean nothing in another list. */
static void check_skill_list(mind *m) {
    uint64_t digest = HASH_START;
    for (int i = 0; i < m->temperament->skill_count; i++) {
        name skill = m->temperament->skills[i]->name;
        digest = hash_bytes(digest, skill, strlen(skill) + 1);
    }
    if (m->skill_list && m->skill_list != digest) reconsider_all(m);
    m->skill_list = digest;
}

void continuity_bind(thinker t) {
    mind *m = t.mind;
    m->temperament = temperament_in(t.all->rules, t);
    check_skill_list(m);
    bind_skill(t);
    for (int i = 0; i < routine_count(m); i++) {
        frame *f = routine_in(m, i);
        f->node = find_routine(t.all->rules, m->temperament, i, f->name);
        bind_routine(t.all, t.id, i, f);
        if (f->name && !f->node) routine_stop(t.all, t.id, i, "reloaded");
    }
    for (int i = 0; i < m->temperament->monitor_count && !m->finished; i++)
        add_monitor(t, m->temperament->monitors[i]);
}

/* New code may have mended a fault, so whatever failed gets a fresh chance. Nothing else is
 * touched: a run under new scripts must differ from the old one only where the scripts do. */
static void forgive(mind *m) {
    for (int i = m->cooldowns.count - 1; i >= 0; i--) {
        if (!m->cooldowns.items[i].fault) continue;
        array_remove(&m->cooldowns, i);
        reconsider_all(m);
    }
    for (int i = 0; i < routine_count(m); i++)
        routine_in(m, i)->deadline = 0;
}

void brains_resume(brains *all, bool scripts_changed) {
    all->level.node = repertoire_find(all->rules, NODE_LEVEL, all->level.name);
    bind_routine(all, NOBODY, 0, &all->level);
    if (scripts_changed) all->level.deadline = 0;
    EACH_SLOT (slot, all->links.world) {
        continuity_bind(thinker_in(all, slot));
        if (scripts_changed) forgive(&all->minds.items[slot]);
    }
}

void continuity_adopt(void *self, const void *rules) {
    ((brains *)self)->rules = rules;
    brains_resume(self, true);
}

/* ---- Saving ---- */

static const field FRAME_FIELDS[] = {
    FIELD(frame, name, FIELD_NAME), TICK_FIELD(frame, updated), TICK_FIELD(frame, wake),
    TICK_FIELD(frame, deadline),    TICK_FIELD(frame, entered), END_OF_FIELDS,
};

static const field READ_FIELDS[] = {
    FIELD(param_read, param, FIELD_NAME),
    FIELD(param_read, purpose, FIELD_INT, .required = true, .min = 1, .max = NEVER),
    FIELD(param_read, digest, FIELD_INT),
    END_OF_FIELDS,
};

static const field COOLDOWN_FIELDS[] = {
    FIELD(cooldown, skill, FIELD_NAME),
    TICK_FIELD(cooldown, until),
    FIELD(cooldown, fault, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field TICK_ITEMS[] = {{.key = "", .kind = FIELD_INT, .max = NEVER}, END_OF_FIELDS};

/* A mind with all its routines in a row. The mind comes first, so its offsets hold for both. */
typedef struct saved_mind {
    mind mind;
    frame routines[ROUTINES];
} saved_mind;

#define ROUTINE_FIELD(key, index)                                                                  \
    FIELD_AS(key, saved_mind, routines[index], FIELD_RECORD, .fields = FRAME_FIELDS)

static const field MIND_FIELDS[] = {
    TICK_FIELD(mind, alarm),
    FIELD(mind, born, FIELD_BOOL),
    FIELD(mind, due, FIELD_BOOL),
    FIELD(mind, stirred, FIELD_BOOL),
    FIELD(mind, forced, FIELD_BOOL),
    FIELD(mind, finished, FIELD_BOOL),
    FIELD(mind, woken, FIELD_BITS),
    FIELD(mind, skill_list, FIELD_BITS),
    LIST_FIELD(mind, frames, depth, FRAME_FIELDS),
    ROUTINE_FIELD("monitor1", 0),
    ROUTINE_FIELD("monitor2", 1),
    ROUTINE_FIELD("monitor3", 2),
    ROUTINE_FIELD("monitor4", 3),
    ROUTINE_FIELD("bot", BOT_ROUTINE),
    ROUTINE_FIELD("link", LINK_ROUTINE),
    ARRAY_FIELD(mind, cooldowns, COOLDOWN_FIELDS),
    ARRAY_FIELD(mind, timers, TIMER_FIELDS),
    ARRAY_FIELD(mind, reads, READ_FIELDS),
    LIST_FIELD(mind, entries, entry_count, TICK_ITEMS),
    END_OF_FIELDS,
};

static const field BRAINS_FIELDS[] = {
    FIELD(brains, level, FIELD_RECORD, .fields = FRAME_FIELDS),
    ARRAY_FIELD(brains, level_timers, TIMER_FIELDS),
    FIELD(brains, first_to_think, FIELD_INT, .min = 0, .max = MOST_AGENTS),
    TICK_FIELD(brains, strain),
    END_OF_FIELDS,
};

void continuity_save(void *self, writer *out) {
    const brains *all = self;
    record_write_fields(out, BRAINS_FIELDS, all);
    write_table(out, "minds");
    EACH_SLOT (slot, all->links.world) {
        saved_mind whole = {.mind = all->minds.items[slot]};
        for (int i = 0; i < routine_count(&whole.mind); i++)
            whole.routines[i] = *routine_in(&whole.mind, i);
        record_write(out, NULL, MIND_FIELDS, &whole);
    }
    write_end(out);
}

static bool load_mind(thinker t, const reader *in, const value *saved) {
    saved_mind whole = {.mind = *t.mind};
    bool read = record_read_some(in, saved, MIND_FIELDS, &whole);
    *t.mind = whole.mind;
    if (!read) return false;
    for (int i = 0; i < ROUTINES; i++)
        if (whole.routines[i].name || i < routine_count(t.mind))
            routine_install(t, i, whole.routines[i]);
    return true;
}

bool continuity_load(void *self, const reader *in, const value *saved) {
    brains *all = self;
    const world *w = all->links.world;
    const value *minds = value_get(saved, "minds");
    array_extend(in->memory, &all->minds, w->agents.count);
    if (!record_read_some(in, saved, BRAINS_FIELDS, all) || !world_expect_slots(w, in, minds))
        return false;
    const value *entry = value_first(minds);
    EACH_SLOT (slot, w) {
        if (!load_mind(thinker_in(all, slot), in, entry)) return false;
        entry = entry->next;
    }
    return true;
}
