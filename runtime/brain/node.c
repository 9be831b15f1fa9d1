#include "brain/node.h"

#include <string.h>

/* A node as it is written: some parts need a second look before they go into the node. */
typedef struct draft {
    node node;
    const value *on, *when, *wake_on, *states, *unread;
    name start;
} draft;

#define NODE_FIELD(member, ...) FIELD_AS(#member, draft, node.member, __VA_ARGS__)

#define LIFE_FIELDS                                                                                \
    NODE_FIELD(enter, FIELD_FUNCTION), NODE_FIELD(update, FIELD_FUNCTION),                         \
        NODE_FIELD(exit, FIELD_FUNCTION), FIELD(draft, on, FIELD_TABLE)

/* The script layer reads `params`, and `data` is the game's own. */
#define MODULE_FIELDS                                                                              \
    FIELD_AS("params", draft, unread, FIELD_TABLE), FIELD_AS("data", draft, unread, FIELD_VALUE)

#define MACHINE_FIELDS                                                                             \
    FIELD(draft, start, FIELD_NAME), FIELD(draft, states, FIELD_TABLE),                            \
        NODE_FIELD(still, FIELD_BOOL), NODE_FIELD(interruptible, FIELD_BOOL, .fallback = true)

static const char *const NEEDS_WORDS[] = {"nothing", "interest", "news", "enemy", NULL};

static const field SKILL_FIELDS[] = {
    MODULE_FIELDS,
    LIFE_FIELDS,
    MACHINE_FIELDS,
    NODE_FIELD(can_run, FIELD_FUNCTION),
    NODE_FIELD(keep_running, FIELD_FUNCTION),
    NODE_FIELD(needs, FIELD_ENUM, .words = NEEDS_WORDS),
    NODE_FIELD(role, FIELD_NAME),
    FIELD(draft, wake_on, FIELD_TABLE),
    NODE_FIELD(cooldown, FIELD_NUMBER, .min = 0, .max = 1e6, .fallback = NAN),
    FIELD_AS("confirm", draft, unread, FIELD_VALUE),
    FIELD_AS("commit", draft, unread, FIELD_VALUE),
    FIELD_AS("linger", draft, unread, FIELD_VALUE),
    NODE_FIELD(calm, FIELD_BOOL),
    NODE_FIELD(senses, FIELD_RECORD, .fields = ATTENTION_FIELDS),
    END_OF_FIELDS,
};

static const field BEHAVIOR_FIELDS[] = {
    MODULE_FIELDS,
    LIFE_FIELDS,
    MACHINE_FIELDS,
    FIELD_AS("args", draft, node.known_args, FIELD_TABLE),
    NODE_FIELD(notice, FIELD_FUNCTION),
    END_OF_FIELDS,
};

static const field BOT_FIELDS[] = {MODULE_FIELDS, LIFE_FIELDS, END_OF_FIELDS};

static const field LEVEL_FIELDS[] = {
    MODULE_FIELDS,
    FIELD_AS("start", draft, node.enter, FIELD_FUNCTION),
    NODE_FIELD(update, FIELD_FUNCTION),
    FIELD(draft, on, FIELD_TABLE),
    NODE_FIELD(think_rate, FIELD_NUMBER, .min = 0.001, .max = SKULK_TICKS_PER_SECOND,
               .fallback = 10),
    END_OF_FIELDS,
};

static const field STATE_FIELDS[] = {
    LIFE_FIELDS,
    NODE_FIELD(behavior, FIELD_NAME),
    NODE_FIELD(args, FIELD_VALUE),
    NODE_FIELD(success, FIELD_NAME),
    NODE_FIELD(failure, FIELD_NAME),
    NODE_FIELD(timeout, FIELD_VALUE),
    NODE_FIELD(on_timeout, FIELD_NAME),
    FIELD(draft, when, FIELD_TABLE),
    NODE_FIELD(still, FIELD_BOOL),
    NODE_FIELD(interruptible, FIELD_BOOL, .fallback = true),
    END_OF_FIELDS,
};

static const field *const FIELDS_BY_KIND[] = {SKILL_FIELDS, BEHAVIOR_FIELDS, BOT_FIELDS,
                                              LEVEL_FIELDS, STATE_FIELDS};

typedef struct condition {
    transition way;
    const value *after, *hold;
} condition;

static const field CONDITION_FIELDS[] = {
    FIELD_AS("test", condition, way.function, FIELD_FUNCTION, .required = true),
    FIELD_AS("go", condition, way.go, FIELD_NAME, .required = true),
    FIELD(condition, after, FIELD_VALUE),
    FIELD(condition, hold, FIELD_VALUE),
    END_OF_FIELDS,
};

const node *node_state(const node *module, name wanted) {
    for (int i = 0; i < module->state_count; i++)
        if (module->states[i].name == wanted) return &module->states[i];
    return NULL;
}

const transition *transitions_find(transitions list, name kind) {
    for (int i = 0; i < list.count; i++)
        if (list.items[i].event == kind) return &list.items[i];
    return NULL;
}

static bool is_ending(const char *word) {
    return strcmp(word, "done") == 0 || strcmp(word, "failed") == 0;
}

static bool is_result(const char *word) {
    return strcmp(word, "success") == 0 || strcmp(word, "failure") == 0;
}

bool node_no_such_state(const node *from, const char *word, const value *where, problem *out) {
    suggestion hint = {.typed = word};
    VALUE_EACH (state, value_get(from->module->source, "states"))
        suggestion_offer(&hint, state->name);
    static const char *const WORDS[] = {"done", "failed", "success", "failure"};
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(WORDS[i], word) != 0) suggestion_offer(&hint, WORDS[i]);
    value_fail(where, out, "%s\"%s\" goes to \"%s\", which does not exist.",
               from->kind == NODE_STATE ? "state " : "", from->name, word);
    return suggestion_append(&hint, out);
}

/* `target` is a string, or NULL. */
static bool check_target(const reader *in, const node *from, const value *target) {
    if (!target || is_ending(target->text) ||
        value_get(value_get(from->module->source, "states"), target->text))
        return true;
    return node_no_such_state(from, target->text, target, in->problem);
}

/* `given` may be NULL. */
static bool read_duration(const reader *in, const node *from, const value *given, duration *out) {
    if (!value_is(given, VALUE_STRING))
        return !given ||
               field_read(in, given, &(field){.kind = FIELD_NUMBER, .max = 1e9}, &out->seconds);
    const value *params = value_get(from->module->source, "params");
    const value *param = value_find(params, "param", given->text, given, in->problem);
    if (!param) return false;
    out->param = names_intern(in->names, given->text);
    return value_is_numeric(param) || value_is_numeric(value_get(param, "default")) ||
           value_fail(given, in->problem, "\"%s\" needs seconds, but the param \"%s\" is no number",
                      given->name, given->text);
}

static bool read_handler(const reader *in, const value *entry, const node *from, transition *out) {
    out->event = names_intern(in->names, entry->name);
    if (entry->type != VALUE_STRING || !from || from->kind == NODE_BOT || from->kind == NODE_LEVEL)
        return field_read(in, entry, &(field){.kind = FIELD_FUNCTION}, &out->function);
    return field_read(in, entry, NAME_ITEMS, (void *)&out->go) &&
           (is_result(out->go) || check_target(in, from, entry));
}

static transition *make_room(const definitions *scripts, const value *table, transitions *out) {
    transition *items = ARENA_NEW(scripts->pool, transition, value_count(table));
    *out = (transitions){value_count(table), items};
    return items;
}

bool node_read_handlers(const definitions *scripts, const value *map, const node *module,
                        transitions *out) {
    if (!expect_map(&scripts->in, map)) return false;
    transition *next = make_room(scripts, map, out);
    VALUE_EACH (entry, map)
        if (!read_handler(&scripts->in, entry, module, next++)) return false;
    return true;
}

static bool read_wake_on(const definitions *scripts, const value *list, node *skill) {
    if (!expect_list(&scripts->in, list)) return false;
    transition *next = make_room(scripts, list, &skill->wake_on);
    VALUE_EACH (entry, list)
        if (!field_read(&scripts->in, entry, NAME_ITEMS, (void *)&next++->event)) return false;
    return true;
}

static bool read_conditions(const definitions *scripts, const value *list, node *state) {
    const reader *in = &scripts->in;
    if (!expect_list(in, list)) return false;
    transition *next = make_room(scripts, list, &state->when);
    VALUE_EACH (entry, list) {
        condition written = {0};
        if (!record_read(in, entry, CONDITION_FIELDS, &written) ||
            !read_duration(in, state, written.after, &written.way.after) ||
            !read_duration(in, state, written.hold, &written.way.hold) ||
            (!is_result(written.way.go) && !check_target(in, state, value_get(entry, "go"))))
            return false;
        state->timed |= written.after != NULL;
        *next++ = written.way;
    }
    return true;
}

static bool finish_state(const reader *in, node *state) {
    if (is_ending(state->name) || is_result(state->name))
        return value_fail(state->source, in->problem,
                          "a state cannot be called \"%s\": that word ends one", state->name);
    static const char *const ROUTES[] = {"success", "failure", "on_timeout"};
    for (int i = 0; i < COUNT_OF(ROUTES); i++)
        if (!check_target(in, state, value_get(state->source, ROUTES[i]))) return false;
    if (state->args && !state->behavior)
        return value_fail(state->args, in->problem, "state \"%s\" has args but no behavior",
                          state->name);
    if (state->on_timeout && !state->timeout)
        return value_fail(state->source, in->problem, "state \"%s\" has on_timeout but no timeout",
                          state->name);
    if (!state->success) state->success = names_intern(in->names, "done");
    if (!state->failure) state->failure = names_intern(in->names, "failed");
    if (!state->on_timeout) state->on_timeout = state->success;

    state->timed |= state->timeout && !value_is_numeric(state->timeout);
    return (value_is(state->args, VALUE_FUNCTION) || expect_map(in, state->args)) &&
           (value_is(state->timeout, VALUE_FUNCTION) ||
            read_duration(in, state, state->timeout, &state->time_limit));
}

static bool compile_node(const definitions *scripts, node header, node *out);

static bool read_states(const definitions *scripts, const draft *written, node *module) {
    const reader *in = &scripts->in;
    if (!written->states && !written->start) return true;
    if (!expect_map(in, written->states)) return false;
    if (!written->start)
        return value_fail(written->states, in->problem,
                          "\"%s\" has states, so it needs start = \"the first of them\"",
                          module->name);
    if (!value_find(written->states, "state", written->start, value_get(module->source, "start"),
                    in->problem))
        return false;
    node *next = ARENA_NEW(scripts->pool, node, value_count(written->states));
    module->states = next;
    module->state_count = value_count(written->states);
    VALUE_EACH (entry, written->states) {
        node header = {NODE_STATE, names_intern(in->names, entry->name), module, .source = entry};
        if (!compile_node(scripts, header, next) || !finish_state(in, next++)) return false;
    }
    module->start = node_state(module, written->start);
    return true;
}

static bool compile_node(const definitions *scripts, node header, node *out) {
    draft written = {.node = header};
    if (!record_read(&scripts->in, header.source, FIELDS_BY_KIND[header.kind], &written))
        return false;
    *out = written.node;
    out->timed = value_get(out->source, "commit") != NULL;
    return read_duration(&scripts->in, out, value_get(out->source, "confirm"), &out->confirm) &&
           read_duration(&scripts->in, out, value_get(out->source, "commit"), &out->commit) &&
           read_duration(&scripts->in, out, value_get(out->source, "linger"), &out->linger) &&
           read_states(scripts, &written, out) &&
           node_read_handlers(scripts, written.on, out, &out->on) &&
           read_conditions(scripts, written.when, out) &&
           read_wake_on(scripts, written.wake_on, out);
}

bool node_compile(const definitions *scripts, node_kind kind, const char *id, const value *source,
                  node *out) {
    node header = {kind, names_intern(scripts->in.names, id), out, .source = source};
    return compile_node(scripts, header, out) &&
           (!out->role ||
            definitions_find(scripts, "roles", "role", out->role, value_get(source, "role")));
}
