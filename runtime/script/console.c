#include "script/console.h"

#include "base/lua_text.h"
#include "script/handles.h"
#include "script/hoards.h"
#include "script/library.h"
#include "script/plain.h"

#include <string.h>

enum { LONGEST_ANSWER = 16 << 10, RESULTS = 4 };

/* As an expression if it is one, and otherwise as statements. */
static bool compile(scripts *s, const char *code, problem *out) {
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->library->globals);
    int globals = lua_gettop(s->L);
    writer *text = &s->scratch_bytes;
    for (int statement = 0; statement <= 1; statement++) {
        text->size = 0;
        write_format(text, "local agent, self, level = ... %s%s", statement ? "" : "return ", code);
        if (sandbox_load(s->box, "console", (const char *)text->bytes, text->size, globals, out))
            return true;
    }
    return false;
}

static void push_arguments(scripts *s, agent_id id) {
    lua_State *L = s->L;
    if (id == NOBODY) {
        lua_pushnil(L);
        lua_pushnil(L);
    } else {
        handles_push(s, id);
        handles_get_held(L, -1, HELD_FIRST_SEAT);
    }
    handles_push(s, NOBODY);
}

/* Agents have no literal, so they are shown by name; and whole numbers have no ".0". */
static void make_readable(const world *w, value *v) {
    if (v->type == VALUE_NUMBER && fabs(v->number) < 1e15 && v->number == floor(v->number)) {
        int64_t whole = (int64_t)v->number;
        v->type = VALUE_INTEGER;
        v->integer = whole;
    }
    if (v->type == VALUE_AGENT) {
        name text = world_has(w, (agent_id)v->integer) ? world_agent(w, (agent_id)v->integer)->name
                                                       : "(removed agent)";
        v->type = VALUE_STRING;
        v->text = text;
        v->size = strlen(text);
    }
    for (value *entry = v->type == VALUE_TABLE ? v->first : NULL; entry; entry = entry->next)
        make_readable(w, entry);
}

static void describe_result(scripts *s, int index, writer *answer) {
    writer *encoded = &s->scratch_bytes;
    plain_flaws flaws;
    encoded->size = 0;
    if (lua_isnil(s->L, index) || lua_isfunction(s->L, index)) {
        write_format(answer, "%s", luaL_typename(s->L, index));
        return;
    }
    plain_write(s->L, index, encoded, NULL,
                &(plain_options){"it", .share = true, .most_bytes = LONGEST_ANSWER}, &flaws);
    arena_clear(&s->scratch);
    value *tree = value_decode(&s->scratch, encoded->bytes, encoded->size);
    if (tree) make_readable(s->world, tree);
    write_lua(answer, tree, 0);
}

static void run(scripts *s, agent_id id, writer *answer) {
    lua_State *L = s->L;
    int first = lua_gettop(L);
    script_fault fault;
    push_arguments(s, id);
    handles_set_turn(s, (turn){.running = true});
    random_stream *outer = sandbox_use_random(s->box, &s->world->random);
    bool ran = sandbox_call(s->box, 3, RESULTS, &fault);
    sandbox_use_random(s->box, outer);
    handles_set_turn(s, (turn){0});
    if (!ran) {
        write_format(answer, "%s", fault.cause.message);
        return;
    }
    while (lua_gettop(L) > first && lua_isnil(L, -1))
        lua_pop(L, 1);
    for (int i = first; i <= lua_gettop(L); i++) {
        if (i > first) write_raw(answer, ", ", 2);
        describe_result(s, i, answer);
    }
}

bool console_run(scripts *s, agent_id id, const char *code, problem *out) {
    world *w = s->world;
    int top = lua_gettop(s->L);
    hoards_make_room(s);
    bool ready = compile(s, code, out);
    if (ready) {
        writer answer = {.memory = w->memory};
        run(s, id, &answer);
        write_raw(&answer, "", 1);
        event_list_add(&w->log,
                       (event){world_name(w, "console"), .agent = id, .data_size = (int)answer.size,
                               .is_text = true},
                       answer.bytes);
        writer_free(&answer);
    }
    lua_settop(s->L, top);
    return ready;
}
