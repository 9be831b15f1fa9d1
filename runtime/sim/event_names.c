#include "sim/event_names.h"

#include "script/library.h"
#include "source/tokens.h"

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

typedef ARRAY(name) kind_list;

/* Adds the first string among the arguments of each call of `send` or `emit`. */
static void find_sent_kinds(sim *s, const value *file, kind_list *kinds) {
    for (token_reader in = tokens_begin(file->text, file->size); in.current.kind != TOKEN_END;) {
        token call = tokens_take(&in);
        if (!token_is(call, "send") && !token_is(call, "emit")) continue;
        token_reader ahead = in;
        if (tokens_accept(&ahead, "("))
            while (ahead.depth > in.depth && ahead.current.kind != TOKEN_END &&
                   (ahead.current.kind != TOKEN_STRING || ahead.depth > in.depth + 1))
                tokens_take(&ahead);
        if (ahead.current.kind == TOKEN_STRING)
            array_push(s->memory, kinds,
                       arena_copy(&s->scratch, ahead.current.text, ahead.current.size));
        in = ahead;
    }
}

/* "spot" and "on_spotted" for "spotted", as well as a slip of the finger. */
static bool is_meant_for(const char *typed, const char *known) {
    size_t size = strlen(typed), whole = strlen(known);
    suggestion hint = {.typed = typed};
    suggestion_offer(&hint, known);
    return hint.distance <= (size > 6 ? 2 : 1) ||
           (size > 3 && whole <= size + 3 && strncmp(typed, known, size) == 0) ||
           (strncmp(typed, "on_", 3) == 0 && strcmp(typed + 3, known) == 0);
}

static void check_kind(sim *s, const kind_list *known, const char *kind, const value *where) {
    ARRAY_EACH (const name, each, known)
        if (strcmp(*each, kind) == 0) return;
    suggestion hint = {.typed = kind};
    ARRAY_EACH (const name, each, known)
        if (is_meant_for(kind, *each)) suggestion_offer(&hint, *each);
    problem text;
    if (is_listed(FOR_THE_GAME_ALONE, kind))
        value_fail(where, &text, "the event \"%s\" goes only to the game, and never to a script.",
                   kind);
    else if (hint.nearest && strncmp(kind, "game_", strlen("game_")) != 0)
        value_fail(where, &text, "nothing here sends the event \"%s\". Did you mean \"%s\"?", kind,
                   hint.nearest);
    else
        return;
    reports_add(&s->scripts->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
}

/* A module, a state or an archetype. */
static void check_listener(sim *s, const kind_list *known, const value *listener) {
    VALUE_EACH (handler, value_get(listener, "on"))
        if (handler->name) check_kind(s, known, handler->name, handler);
    VALUE_EACH (kind, value_get(listener, "wake_on"))
        if (kind->type == VALUE_STRING) check_kind(s, known, kind->text, kind);
    VALUE_EACH (state, value_get(listener, "states"))
        check_listener(s, known, state);
}

void event_names_check(sim *s) {
    const library *version = s->scripts->library;
    kind_list known = {0};
    ARRAY_EACH (const system_entry, each, &s->systems)
        for (const char *const *kind = each->type->events; kind && *kind; kind++)
            array_push(s->memory, &known, *kind);
    VALUE_EACH (button, value_get(version->definitions.modules, "inputs"))
        if (button->name) array_push(s->memory, &known, button->name);
    VALUE_EACH (file, version->files)
        if (file->type == VALUE_STRING &&
            (strstr(file->text, "send") || strstr(file->text, "emit")))
            find_sent_kinds(s, file, &known);
    VALUE_EACH (folder, version->definitions.modules)
        VALUE_EACH (module, folder)
            check_listener(s, &known, module);
    array_free(s->memory, &known);
}
