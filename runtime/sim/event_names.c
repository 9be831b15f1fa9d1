#include "sim/event_names.h"

#include "script/library.h"

static void check_kind(sim *s, const char *kind, const value *where) {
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
