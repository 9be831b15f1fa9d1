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

typedef ARRAY(name) name_list;

typedef struct kind_list {
    name_list whole, beginnings; /* as "wave" is, in "wave" .. n */
} kind_list;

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
        if (ahead.current.kind == TOKEN_STRING) {
            token text = tokens_take(&ahead);
            array_push(s->memory,
                       token_is(ahead.current, "..") ? &kinds->beginnings : &kinds->whole,
                       arena_copy(&s->scratch, text.text, text.size));
        }
        in = ahead;
    }
}

/* A slip of the finger; or "spot", "on_spotted" or "door_closed", which begin or end rightly. */
static bool is_meant_for(const char *typed, const char *known) {
    enum { STEM = 4 };
    suggestion hint = {.typed = typed};
    suggestion_offer(&hint, known);
    return (typed[0] == known[0] && hint.distance <= (strlen(typed) > 6 ? 2 : 1)) ||
           (strlen(known) > STEM && strncmp(typed, known, STEM) == 0) ||
           (strncmp(typed, "on_", 3) == 0 && strcmp(typed + 3, known) == 0);
}

static void check_kind(sim *s, const kind_list *known, const char *kind, const value *where) {
    ARRAY_EACH (const name, each, &known->whole)
        if (strcmp(*each, kind) == 0) return;
    ARRAY_EACH (const name, each, &known->beginnings)
        if (strncmp(*each, kind, strlen(*each)) == 0) return;
    suggestion hint = {.typed = kind};
    ARRAY_EACH (const name, each, &known->whole)
        if (is_meant_for(kind, *each)) suggestion_offer(&hint, *each);
    problem text;
    if (is_listed(FOR_THE_GAME_ALONE, kind))
        value_fail(where, &text, "the event \"%s\" goes only to the game, and never to a script.",
                   kind);
    else if (hint.nearest && strncmp(kind, "game_", strlen("game_")) != 0)
        value_fail(where, &text,
                   "nothing here sends the event \"%s\". Did you mean \"%s\"? If the game sends "
                   "it, begin its name with \"game_\".",
                   kind, hint.nearest);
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
            array_push(s->memory, &known.whole, *kind);
    VALUE_EACH (button, value_get(version->definitions.modules, "inputs"))
        if (button->name) array_push(s->memory, &known.whole, button->name);
    VALUE_EACH (file, version->files)
        if (file->type == VALUE_STRING &&
            (strstr(file->text, "send") || strstr(file->text, "emit")))
            find_sent_kinds(s, file, &known);
    VALUE_EACH (folder, version->definitions.modules)
        VALUE_EACH (module, folder)
            check_listener(s, &known, module);
    array_free(s->memory, &known.whole);
    array_free(s->memory, &known.beginnings);
}
