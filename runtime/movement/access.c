#include "movement/access.h"

#include "movement/path_following.h"
#include "world/callbacks.h"
#include "world/map.h"
#include "world/rules.h"

#include <stdio.h>
#include <string.h>

enum { ASKING_TICKS = 12 };

bool access_bars(const agent *a, int symbol) {
    return a->barred && symbol && strchr(a->barred, symbol);
}

/* ---- Asking. With `why`, a refusal appends its reason. ---- */

static reply ask(const world *w, agent_id id, int rule, const char *word, const problem *why) {
    return w->scripts->call(w->scripts->self,
                            &(callback){rule, id, .seat = SEAT_RULE, .want = WANT_VERDICT,
                                        .word = word, .explained = why != NULL});
}

/* A test that the archetype lacks, or that faults, is not passed. */
static bool meets(const world *w, agent_id id, const lock_needs *wanted, problem *why) {
    int reasons = 0;
    for (const lock_need *each = wanted->ways; each < wanted->ways + wanted->count; each++) {
        const value *test = value_get(world_archetype(w, id)->hooks.needs, each->test);
        if (!value_is(test, VALUE_FUNCTION)) continue;
        reply answer = ask(w, id, (int)test->integer, each->word, why);
        if (answer.yes) return true;
        if (why && answer.text)
            problem_append(why, "%s%s", reasons++ ? " or " : "Needs ", answer.text);
    }
    return !wanted->locked;
}

/* A rule that faults refuses nothing. */
static bool rule_allows(const world *w, agent_id id, int symbol, problem *why) {
    int rule = world_archetype(w, id)->hooks.may_open;
    if (!rule) return true;
    reply answer = ask(w, id, rule, (char[]){(char)symbol, '\0'}, why);
    if (why && answer.text) problem_append(why, "%s", answer.text);
    return answer.yes || answer.fault;
}

static bool gets_by(const world *w, agent_id id, lock *which) {
    if (id != w->watched) return meets(w, id, &which->now, NULL);
    problem why = {""};
    bool met = meets(w, id, &which->now, &why);
    snprintf(which->excuse, sizeof which->excuse, "%.*s", EXCUSE_SIZE - 1, met ? "" : why.message);
    return met;
}

static bool is_too_tall(const world *w, agent_id id) {
    return world_storey(w, 0)->has_crawlspaces && world_alive(w, id) &&
           world_body(w, id)->def->crawl_speed == 0;
}

/* What is barred to one who may open every door. */
static name refused_ground(const world *w, agent_id id) {
    return is_too_tall(w, id) ? world_name(w, ALL_CRAWLSPACES) : NULL;
}

static name refused_doors(const world *w, agent_id id) {
    bool refused[UINT8_MAX + 1] = {false}, any = false;
    for (int i = w->locks.link_locks; i < w->locks.list.count; i++) {
        lock *each = &w->locks.list.items[i];
        any |= refused[(uint8_t)each->name[0]] = !gets_by(w, id, each);
    }
    if (!any && !world_archetype(w, id)->hooks.may_open) return refused_ground(w, id);
    const terrain *legend = world_storey(w, 0)->legend;
    char symbols[NAME_LONGEST + 1];
    int count = 0;
    if (is_too_tall(w, id)) symbols[count++] = ALL_CRAWLSPACES[0];
    for (int symbol = 1; symbol <= UINT8_MAX && count < NAME_LONGEST; symbol++)
        if (legend[symbol].opens_to && (refused[symbol] || !rule_allows(w, id, symbol, NULL)))
            symbols[count++] = (char)symbol;
    symbols[count] = '\0';
    return count > 0 ? world_name(w, symbols) : NULL;
}

static bool uses_kind(const world *w, agent_id id, name kind) {
    const link_kind *found = link_kind_named(&w->rules->links, kind);
    return found && world_archetype(w, id)->links >> (found - w->rules->links.kinds) & 1;
}

/* Whether they have changed. */
static bool review_links(world *w, agent_id id) {
    if (w->locks.link_locks == 0) return false;
    uint32_t passed = 0;
    for (int i = 0; i < w->locks.link_locks && world_alive(w, id); i++) {
        lock *each = &w->locks.list.items[i];
        passed |= (uint32_t)(uses_kind(w, id, each->kind) && gets_by(w, id, each)) << i;
    }
    array_extend(w->memory, &w->locks.passes, slot_of(id) + 1);
    int *kept = &w->locks.passes.items[slot_of(id)], before = *kept;
    *kept = (int)passed;
    return *kept != before;
}

static void note_answers(steering *s, agent_id id, name barred, bool links_changed) {
    if (barred == world_agent(s->world, id)->barred && !links_changed) return;
    world_agent(s->world, id)->barred = barred;
    s->requests.begun.over.net = NULL;
    path_reconsider(s, slot_of(id));
}

void access_review(steering *s, agent_id id) {
    world *w = s->world;
    name barred =
        world_guards_doors(w) && world_alive(w, id) ? refused_doors(w, id) : refused_ground(w, id);
    note_answers(s, id, barred, review_links(w, id));
}

bulk access_past(const world *w, agent_id id, bulk size, const lock *which) {
    if (which->kind) {
        int bit = MOST_LINK_KINDS + (int)(which - w->locks.list.items);
        if (uses_kind(w, id, which->kind)) size.links |= (link_set)1 << bit;
        return size;
    }
    char symbols[NAME_LONGEST + 1] = "";
    int count = 0;
    for (const char *each = size.barred; each && *each; each++)
        if (*each != which->name[0]) symbols[count++] = *each;
    size.barred = count > 0 ? world_name(w, symbols) : NULL;
    return size;
}

/* ---- Refusing ---- */

static void report_barred(world *w, agent_id id, problem *why, place at) {
    why->message[NAME_LONGEST] = '\0';
    name reason = world_name(w, *why->message ? why->message : "Locked");
    world_post(w, (event){world_name(w, "barred"), reason, id, .at = at});
    if (world_archetype(w, id)->playable) locks_tell(w, id, reason);
}

void access_refuse_door(steering *s, agent_id id, int symbol, place at) {
    const lock *which = locks_of_door(&s->world->locks, symbol);
    problem why = {""};
    if (!which || meets(s->world, id, &which->now, &why)) {
        why = (problem){""};
        rule_allows(s->world, id, symbol, &why);
    }
    report_barred(s->world, id, &why, at);
}

void access_refuse_link(steering *s, agent_id id, const passage *way) {
    const lock *which = &s->world->locks.list.items[lowest_bit(way->bit) - MOST_LINK_KINDS];
    problem why = {""};
    if (!meets(s->world, id, &which->now, &why)) report_barred(s->world, id, &why, way->from);
}

/* ---- The system ---- */

static void step(void *self) {
    world *w = ((steering *)self)->world;
    bool all_at_once = w->locks.changed;
    w->locks.changed = false;
    if (!all_at_once && !world_guards_doors(w) && w->locks.link_locks == 0) return;
    if (w->tick % ASKING_TICKS == 0) map_drop_idle_twins(w);
    EACH_SLOT (slot, w)
        if (all_at_once || world_turn_of(w, slot, ASKING_TICKS))
            access_review(self, w->agents.items[slot].id);
}

/* Calls no script: it only lifts the bars of those whom nothing can bar any more. */
static void adopt(void *self, const void *rules) {
    (void)rules;
    const world *w = ((steering *)self)->world;
    if (w->locks.list.count > w->locks.link_locks) return;
    EACH_SLOT (slot, w) {
        agent_id id = w->agents.items[slot].id;
        if (!world_archetype(w, id)->hooks.may_open)
            note_answers(self, id, refused_ground(w, id), false);
    }
}

static void level_changed(void *self, bool regridded) {
    world *w = ((steering *)self)->world;
    EACH_SLOT (slot, w) {
        const agent *a = &w->agents.items[slot];
        w->locks.changed |=
            regridded && is_too_tall(w, a->id) != access_bars(a, ALL_CRAWLSPACES[0]);
    }
}

static void describe(void *self, agent_id id, writer *out) {
    const world *w = ((steering *)self)->world;
    ARRAY_EACH (const lock, each, &w->locks.list) {
        problem text = {""};
        needs_describe(&each->now, &text);
        write_table(out, NULL);
        write_string(out, "kind", each->kind ? each->kind : "door");
        if (each->name) write_string(out, "name", each->name);
        write_string(out, "needs", text.message);
        write_bool(out, "barred", locks_bar(w, each, id));
        if (id == w->watched && *each->excuse) write_string(out, "reason", each->excuse);
        write_end(out);
    }
}

static const char *const EVENTS[] = {"barred", NULL};

const system_type ACCESS_SYSTEM = {.name = "access",
                                   .step = step,
                                   .describe = describe,
                                   .adopt = adopt,
                                   .level_changed = level_changed,
                                   .events = EVENTS};
