/* Swapping one version of the scripts for another: all of it, or none. */
#include "script/library.h"
#include "sim/event_names.h"
#include "sim/settings.h"
#include "sim/sim.h"

#include <string.h>

/* Each key of an archetype must be one that some system reads. */
static bool check_key(const sim *s, const value *entry, problem *out) {
    suggestion hint = {.typed = entry->name ? entry->name : "[1]"};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const system_entry, each, &s->systems) {
            for (const char *const *key = each->type->archetype_keys; key && *key; key++) {
                if (strcmp(*key, hint.typed) == 0) return true;
                if (pass > 0) suggestion_offer(&hint, *key);
            }
        }
    }
    value_fail(entry, out, "unknown key \"%s\".", hint.typed);
    return suggestion_append(&hint, out);
}

static bool check_keys(const sim *s, const value *archetype, problem *out) {
    VALUE_EACH (entry, archetype)
        if (!check_key(s, entry, out)) return false;
    VALUE_EACH (overrides, value_get(archetype, "difficulty"))
        if (!check_keys(s, overrides, out)) return false;
    return true;
}

static skulk_status compile_all(sim *s, const definitions *defined, const void **rules) {
    problem *out = defined->in.problem;
    settings general;
    if (!settings_read(&defined->in, defined->modules, &general)) return SKULK_BAD_SCRIPT;
    if (!value_find(general.difficulties, "difficulty", s->difficulty, NULL, out))
        return s->scripts->library ? SKULK_BAD_SCRIPT : SKULK_BAD_ARGUMENT;
    VALUE_EACH (archetype, defined->archetypes)
        if (!defined->lenient && !check_keys(s, archetype, out)) return SKULK_BAD_SCRIPT;
    for (int i = 0; i < s->systems.count; i++) {
        const system_entry *each = &s->systems.items[i];
        if (!each->type->compile) continue;
        rules[i] = each->type->compile(each->self, defined);
        if (!rules[i]) return SKULK_BAD_SCRIPT;
    }
    return SKULK_OK;
}

static void swap_in(sim *s, const void **plain, const void **rules) {
    s->rules = plain;
    library *old = s->scripts->library;
    const system_entry *all = s->systems.items;
    for (int i = 0; i < s->systems.count; i++)
        if (all[i].type->wind_down) all[i].type->wind_down(all[i].self, rules[i]);
    for (int i = 0; i < s->systems.count; i++)
        if (all[i].type->adopt) all[i].type->adopt(all[i].self, rules[i]);
    variants_adopted(s->variants);
    library_free(s->scripts, old);
    event_names_check(s);
}

skulk_status sim_load_scripts(sim *s, const value *files, problem *out) {
    skulk_status status = library_load(s->scripts, files, s->difficulty, out);
    if (status != SKULK_OK) return status;
    library *next = s->scripts->next;
    definitions defined = next->definitions;
    defined.in.problem = out;
    defined.added_tests = s->added_tests.items;
    defined.added_test_count = s->added_tests.count;
    const void **rules = ARENA_NEW(&next->pool, const void *, s->systems.count);
    status = compile_all(s, &defined, rules);
    const void **tuned =
        status == SKULK_OK ? variants_prepare(s->variants, next, rules, out) : NULL;
    if (status == SKULK_OK && !tuned) status = SKULK_BAD_SCRIPT;
    if (status != SKULK_OK && library_blame_unfinished(next, out)) status = SKULK_NOT_YET;
    if (status == SKULK_OK)
        swap_in(s, rules, tuned);
    else
        library_free(s->scripts, next);
    return status;
}
