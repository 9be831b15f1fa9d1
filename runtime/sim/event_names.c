#include "sim/event_names.h"

#include "script/library.h"

#include <string.h>

/* Each system lists the kinds that scripts get. */
static const char *const FOR_THE_GAME_ALONE[] = {
    "spawned",  "skill",  "shot",  "damage_proposed", "hit",     "bark", "threw",
    "finished", "glitch", "fault", "print",           "console", NULL};

static bool is_listed(const char *const *kinds, const char *kind) {
    for (; kinds && *kinds; kinds++)
        if (strcmp(*kinds, kind) == 0) return true;
    return false;
}

static bool is_sent_to_scripts(const sim *s, const char *kind) {
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (is_listed(each->type->events, kind)) return true;
    return false;
}

bool event_names_reserved(const sim *s, const char *kind) {
    return is_sent_to_scripts(s, kind) || is_listed(FOR_THE_GAME_ALONE, kind);
}

static void check_kind(sim *s, const char *kind, const value *where) {
    if (is_sent_to_scripts(s, kind)) return;
    suggestion hint = {.typed = kind};
    ARRAY_EACH (const system_entry, each, &s->systems)
        for (const char *const *known = each->type->events; known && *known; known++)
            suggestion_offer(&hint, *known);
    VALUE_EACH (button, value_get(s->scripts->library->definitions.modules, "inputs"))
        suggestion_offer(&hint, button->name);
    if (hint.distance != 1) return;
    problem text;
    value_fail(where, &text, "only a script would send the event \"%s\". Did you mean \"%s\"?",
               kind, hint.nearest);
    reports_add(&s->scripts->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
}

/* A module, a state or an archetype. */
static void check_listener(sim *s, const value *listener) {
    VALUE_EACH (handler, value_get(listener, "on"))
        if (handler->name) check_kind(s, handler->name, handler);
    VALUE_EACH (kind, value_get(listener, "wake_on"))
        if (kind->type == VALUE_STRING) check_kind(s, kind->text, kind);
    VALUE_EACH (state, value_get(listener, "states"))
        check_listener(s, state);
}

void event_names_check(sim *s) {
    VALUE_EACH (folder, s->scripts->library->definitions.modules)
        VALUE_EACH (module, folder)
            check_listener(s, module);
}
