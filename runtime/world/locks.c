#include "world/locks.h"

#include "world/footing.h"
#include "world/traces.h"

#include <string.h>

static const double TOLD_SECONDS = 2;

/* ---- Reading ---- */

/* The `rules.needs` of all the archetypes, or their `abilities`, have this key. */
static bool some_archetype_has(const world *w, bool ability, const char *key, const value *asker,
                               problem *out) {
    suggestion hint = {.typed = key};
    for (int i = 0; i < value_count(w->rules->archetype_list); i++) {
        const archetype_rules *each = &w->rules->archetypes[i];
        VALUE_EACH (entry, ability ? each->abilities : each->hooks.needs) {
            if (strcmp(entry->name, key) == 0) return true;
            suggestion_offer(&hint, entry->name);
        }
    }
    value_fail(asker, out, "no archetype has \"%s\" in its %s.", key,
               ability ? "abilities" : "rules.needs");
    return suggestion_append(&hint, out), false;
}

/* A slip in a name would make a lock that nothing opens. */
static bool check_word(const world *w, const value *modules, lock_need way, const value *asker,
                       problem *out) {
    bool key = !strcmp(way.test, "key"), faction = !strcmp(way.test, "faction");
    if (!key && !faction && strcmp(way.test, "ability") != 0) return true;
    if (!way.word) return value_fail(asker, out, "\"%s\" must be a name, or a list", way.test);
    if (!key && !faction) return some_archetype_has(w, true, way.word, asker, out);
    return value_find(value_get(modules, key ? "items" : "factions"), key ? "item" : "faction",
                      way.word, asker, out);
}

static bool add_need(const world *w, const reader *in, const value *modules, const char *test,
                     const value *word, lock_needs *out) {
    if (value_is(word, VALUE_BOOL) && !word->truth) return true;
    if (out->count == MOST_NEEDS)
        return value_fail(word, in->problem, "a lock can have at most %d ways through", MOST_NEEDS);
    lock_need *way = &out->ways[out->count++];
    way->test = names_intern(in->names, test);
    out->locked = true;
    return (word->type == VALUE_BOOL || field_read(in, word, NAME_ITEMS, (void *)&way->word)) &&
           check_word(w, modules, *way, word, in->problem);
}

bool needs_read(const world *w, const reader *in, const value *modules, const value *written,
                lock_needs *out) {
    *out = (lock_needs){.locked = value_is(written, VALUE_BOOL) && written->truth};
    if (!written || written->type == VALUE_BOOL) return true;
    if (!value_is_map(written))
        return value_fail(written, in->problem,
                          "\"needs\" must be true, false, or a table such as { key = \"key\" }");
    VALUE_EACH (entry, written) {
        if (!some_archetype_has(w, false, entry->name, entry, in->problem)) return false;
        if (entry->type == VALUE_TABLE ? !expect_list(in, entry)
                                       : !add_need(w, in, modules, entry->name, entry, out))
            return false;
        VALUE_EACH (word, entry)
            if (!add_need(w, in, modules, entry->name, word, out)) return false;
    }
    return true;
}

static bool is_alike(const lock *a, const lock *b) {
    return a->name == b->name && a->kind == b->kind && a->written.locked == b->written.locked &&
           memcmp(a->written.ways, b->written.ways, sizeof a->written.ways) == 0;
}

static int find_alike(const locks *all, const lock *wanted) {
    for (int i = 0; i < all->list.count; i++)
        if (is_alike(&all->list.items[i], wanted)) return i;
    return -1;
}

static name name_in(const reader *in, const value *table, const char *key) {
    return value_get(table, key) ? names_intern(in->names, value_get(table, key)->text) : NULL;
}

static bool read_link(const world *w, const reader *in, const value *modules, const value *entry,
                      locks *out) {
    lock made = {.name = name_in(in, entry, "name"), .kind = name_in(in, entry, "kind")};
    if (!needs_read(w, in, modules, value_get(entry, "needs"), &made.written)) return false;
    made.now = made.written;
    if ((made.name || made.now.locked) && find_alike(out, &made) < 0) {
        if (out->link_locks++ == MOST_LINK_LOCKS)
            return value_fail(entry, in->problem,
                              "at most %d links can differ in their names or in what they need",
                              MOST_LINK_LOCKS);
        array_push(in->memory, &out->list, made);
    }
    array_push(in->memory, &out->of_links, find_alike(out, &made) + 1);
    return true;
}

bool locks_read(const world *w, const reader *in, const value *modules, const value *level,
                locks *out) {
    *out = (locks){0};
    VALUE_EACH (entry, value_get(level, "links"))
        if (!read_link(w, in, modules, entry, out)) return false;
    if (out->link_locks == 0) array_free(in->memory, &out->of_links);
    VALUE_EACH (entry, value_get(level, "legend")) {
        if (!value_get(entry, "needs")) continue;
        lock made = {.name = names_intern(in->names, entry->name)};
        if (!needs_read(w, in, modules, value_get(entry, "needs"), &made.written)) return false;
        made.now = made.written;
        array_push(in->memory, &out->list, made);
    }
    return true;
}

void locks_free(locks *all, memory *owner) {
    array_free(owner, &all->list);
    array_free(owner, &all->of_links);
    array_free(owner, &all->passes);
    array_free(owner, &all->refusals);
}

/* ---- Changing ---- */

/* Whether a character is a shut door that is the same one again after it has been opened. */
static bool can_be_locked(const world *w, name door) {
    const terrain *legend = w->grid->legend;
    int symbol = door[1] ? 0 : (uint8_t)door[0], open = legend[symbol].opens_to;
    return open && (legend[open].shuts_to == symbol || !legend[open].shuts_to);
}

void locks_swap(world *w, locks next) {
    ARRAY_EACH (const lock, old, &w->locks.list) {
        int twin = find_alike(&next, old);
        if (twin >= 0)
            next.list.items[twin].now = old->now;
        else if (!old->kind && !old->written.locked && old->now.locked &&
                 can_be_locked(w, old->name) && !locks_of_door(&next, (uint8_t)old->name[0]))
            array_push(w->memory, &next.list, *old);
    }
    next.changed = w->population > 0 && (next.list.count > 0 || w->locks.list.count > 0);
    locks_free(&w->locks, w->memory);
    w->locks = next;
}

const lock *locks_of_door(const locks *all, int symbol) {
    for (int i = all->link_locks; i < all->list.count; i++)
        if ((uint8_t)all->list.items[i].name[0] == symbol) return &all->list.items[i];
    return NULL;
}

bool locks_set(world *w, name called, const lock_needs *wanted, problem *out) {
    locks *all = &w->locks;
    if (can_be_locked(w, called) && !locks_of_door(all, (uint8_t)called[0]))
        array_push(w->memory, &all->list, (lock){.name = called});
    bool found = false;
    suggestion hint = {.typed = called};
    ARRAY_EACH (lock, each, &all->list) {
        if (each->name) suggestion_offer(&hint, each->name);
        if (each->name != called) continue;
        each->now = wanted ? *wanted : each->written;
        each->now.locked |= !wanted;
        found = all->changed = true;
    }
    if (found) return true;
    if (!called[1] && w->grid->legend[(uint8_t)called[0]].opens_to)
        return problem_set(out, NULL, 0,
                           "the door \"%s\" shuts as another character, so it cannot keep a lock. "
                           "Write it in the legend as { needs = false }.",
                           called);
    problem_set(out, NULL, 0, "\"%s\" is neither the character of a shut door nor a link's name.",
                called);
    return suggestion_append(&hint, out), false;
}

/* ---- For people ---- */

bool locks_bar(const world *w, const lock *which, agent_id id) {
    name barred = world_agent(w, id)->barred;
    if (!which->kind) return barred && strchr(barred, which->name[0]);
    int bit = MOST_LINK_KINDS + (int)(which - w->locks.list.items);
    return !(locks_passed(&w->locks, slot_of(id)) >> bit & 1);
}

void needs_describe(const lock_needs *wanted, problem *text) {
    if (wanted->count == 0) problem_append(text, wanted->locked ? "locked" : "unlocked");
    for (const lock_need *each = wanted->ways; each < wanted->ways + wanted->count; each++)
        problem_append(text, "%s%s", each > wanted->ways ? " or " : "needs ",
                       each->word ? each->word : each->test);
}

void locks_tell(world *w, agent_id id, name reason) {
    ARRAY_EACH (lock_notice, each, &w->locks.refusals)
        if (each->agent == id) each->until = 0;
    traces_add(w, &w->locks.refusals, (lock_notice){world_tick_in(w, TOLD_SECONDS), id, reason});
}

/* Each door gets one, on the first of its cells. */
static void mark_doors(const grid *map, int symbol, skulk_shape shape, canvas *out) {
    cell first = grid_cell_at(map, out->view.min), last = grid_cell_at(map, out->view.max);
    for (int y = max_int(first.y, 0); y <= min_int(last.y, map->height - 1); y++) {
        const uint8_t *row = map->symbols + (size_t)y * (size_t)map->width, *end = row + map->width;
        for (const uint8_t *at = row; (at = memchr(at, symbol, (size_t)(end - at))); at++)
            if ((at == row || at[-1] != symbol) && (y == 0 || at[-map->width] != symbol))
                canvas_mark(out, shape, cell_place(map, (cell){(int)(at - row), y}));
    }
}

static void draw_lock(const world *w, const lock *which, canvas *out) {
    agent_id concerned = world_has(w, w->watched) ? w->watched : out->player;
    problem text = {""};
    needs_describe(&which->now, &text);
    text.message[NAME_LONGEST] = '\0';
    skulk_shape shape = marker(SKULK_STYLE_LOCK, NOBODY, world_name(w, text.message));
    shape.amount = !world_alive(w, concerned) || locks_bar(w, which, concerned);
    for (int i = 0; !which->kind && i < world_storey_count(w); i++)
        mark_doors(world_storey(w, i), (uint8_t)which->name[0], shape, out);
    for (int i = 0; i < min_int(w->locks.of_links.count, w->entities.links.count); i++) {
        if (w->locks.of_links.items[i] != which - w->locks.list.items + 1) continue;
        canvas_mark(out, shape, w->entities.links.items[i].from);
        canvas_mark(out, shape, w->entities.links.items[i].to);
    }
}

void locks_draw(const world *w, canvas *out) {
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    ARRAY_EACH (const lock, each, &w->locks.list)
        if (each->now.locked) draw_lock(w, each, out);
    ARRAY_EACH (const lock_notice, each, &w->locks.refusals) {
        if (each->until <= w->tick || !world_alive(w, each->agent)) continue;
        skulk_shape shape = marker(SKULK_STYLE_SPEECH, each->agent, each->reason);
        shape.amount = 1 - (each->until - w->tick) * TICK_SECONDS / TOLD_SECONDS;
        canvas_mark(out, shape, world_body(w, each->agent)->position);
    }
}

/* ---- Saving ---- */

static const field NEED_FIELDS[] = {
    FIELD(lock_need, test, FIELD_NAME, .required = true),
    FIELD(lock_need, word, FIELD_NAME),
    END_OF_FIELDS,
};

static const field NEEDS_FIELDS[] = {
    FIELD(lock_needs, locked, FIELD_BOOL),
    LIST_FIELD(lock_needs, ways, count, NEED_FIELDS),
    END_OF_FIELDS,
};

static const field LOCK_FIELDS[] = {
    FIELD(lock, name, FIELD_NAME),
    FIELD(lock, kind, FIELD_NAME),
    FIELD(lock, written, FIELD_RECORD, .fields = NEEDS_FIELDS),
    FIELD(lock, now, FIELD_RECORD, .fields = NEEDS_FIELDS),
    END_OF_FIELDS,
};

static const field LOCKS_FIELDS[] = {
    ARRAY_FIELD(locks, list, LOCK_FIELDS),
    FIELD(locks, link_locks, FIELD_INT, .min = 0, .max = MOST_LINK_LOCKS),
    ARRAY_FIELD(locks, of_links, INT_ITEMS),
    ARRAY_FIELD(locks, passes, INT_ITEMS),
    FIELD(locks, changed, FIELD_BOOL),
    END_OF_FIELDS,
};

void locks_save(const locks *all, writer *out, const char *key) {
    if (all->list.count > 0 || all->changed) record_write(out, key, LOCKS_FIELDS, all);
}

bool locks_load(locks *all, const reader *in, const value *saved) {
    if (!record_read(in, saved, LOCKS_FIELDS, all)) return false;
    bool whole = all->link_locks <= all->list.count;
    for (int i = 0; i < all->list.count; i++) {
        const lock *each = &all->list.items[i];
        whole &= i < all->link_locks ? each->kind != NULL : !each->kind && each->name;
    }
    ARRAY_EACH (const int, number, &all->of_links)
        whole &= *number >= 0 && *number <= all->link_locks;
    return whole || value_fail(saved, in->problem, "a lock belongs to nothing");
}
