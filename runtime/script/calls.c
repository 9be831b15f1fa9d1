#include "script/calls.h"

#include "base/hash.h"
#include "sandbox/view.h"
#include "script/handles.h"
#include "script/hoards.h"
#include "script/library.h"
#include "script/params.h"
#include "script/tracing.h"
#include "source/tokens.h"

#include <string.h>

void calls_push_post(lua_State *L, const post *spot) {
    push_place(L, spot->at, 2);
    set_number_field(L, "facing", spot->facing);
    set_name_field(L, "peek", spot->peek == PEEK_NONE ? NULL : PEEK_WORDS[spot->peek]);
}

static void push_event(scripts *s, const event *news, const event_list *source) {
    lua_State *L = s->L;
    push_place(L, news->at, 6);
    set_name_field(L, "kind", news->kind);
    set_name_field(L, "detail", news->detail);
    set_agent_field(L, "agent", news->agent);
    set_agent_field(L, "other", news->other);
    set_number_field(L, "amount", news->amount);
    if (news->data_size == 0) return;
    arena_clear(&s->scratch);
    scripts_push_value(s, event_data(source, news, &s->scratch));
    lua_setfield(L, -2, "data");
}

/* A NaN is left out. */
static void push_record(lua_State *L, const field *fields, const char *record) {
    lua_newtable(L);
    for (const field *each = fields; each->key; each++) {
        const void *member = record + each->offset;
        if (each->kind == FIELD_NAME)
            set_text_field(L, each->key, *(const name *)member);
        else if (each->kind == FIELD_AGENT)
            set_agent_field(L, each->key, *(const agent_id *)member);
        else if (!isnan(*(const double *)member))
            set_number_field(L, each->key, *(const double *)member);
    }
}

/* ---- Faults ---- */

/* One line of one skill is one fault, however many agents meet it and whatever it says. */
static void report_fault(scripts *s, const callback *what, const problem *cause,
                         const char *traceback) {
    if (what->tentative) return;
    if (s->tracing) tracing_note_fault(s, what, cause);
    const char *end_of_place = strstr(cause->message, ": ");
    size_t place_size =
        end_of_place ? (size_t)(end_of_place - cause->message) : strlen(cause->message);
    uint64_t identity = hash_bytes(HASH_START, cause->message, place_size);
    if (what->skill) identity = hash_bytes(identity, what->skill, strlen(what->skill));

    problem text;
    problem_set(&text, NULL, 0, "%.600s (", cause->message);
    if (what->agent != NOBODY)
        problem_append(&text, "agent \"%s\"%s", world_agent(s->world, what->agent)->name,
                       what->skill ? ", " : "");
    if (what->skill) problem_append(&text, "in \"%s\"", what->skill);
    problem_append(&text, ")");
    reports_add(&s->reports, REPORT_FAULT, identity, &text, traceback);
    world_log(s->world, (event){world_name(s->world, "fault"), what->skill, .agent = what->agent});
}

void calls_report(void *self, const callback *what, const problem *cause) {
    report_fault(self, what, cause, "");
}

static void push_function(const scripts *s, int reference) {
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->library->functions);
    lua_rawgeti(s->L, -1, reference);
    lua_replace(s->L, -2);
}

/* Where the word is written in the function, or else elsewhere in its file. */
static value find_word(void *self, int function, const char *word) {
    const scripts *s = self;
    lua_Debug info;
    push_function(s, function);
    lua_getinfo(s->L, ">S", &info);
    const value *file = value_get(s->library->files, info.source + 1);
    value spot = {.file = info.source + 1, .line = info.linedefined};
    if (!value_is(file, VALUE_STRING)) return spot;
    for (token_reader in = tokens_begin(file->text, file->size); in.current.kind != TOKEN_END;) {
        token next = tokens_take(&in);
        if (!token_says(next, word)) continue;
        spot.line = next.line;
        if (next.line >= info.linedefined && next.line <= info.lastlinedefined) break;
    }
    return spot;
}

/* A fault at the place where the callback was written. */
static reply bad_reply(scripts *s, const callback *what, const char *complaint) {
    lua_Debug info;
    push_function(s, what->function);
    lua_getinfo(s->L, ">S", &info);
    problem cause;
    problem_set(&cause, info.source + 1, info.linedefined, "%s", complaint);
    report_fault(s, what, &cause, "");
    return (reply){.fault = true};
}

static reply wrong_type(scripts *s, const callback *what, int result, const char *wanted) {
    problem complaint;
    problem_set(&complaint, NULL, 0, "this function must return %s, but returned a %s", wanted,
                luaL_typename(s->L, result));
    return bad_reply(s, what, complaint.message);
}

/* ---- Seats ---- */

/* Pops the args, or nil. */
static void seat_new_self(lua_State *L, int owner, int seat) {
    lua_createtable(L, 0, !lua_isnil(L, -1));
    lua_insert(L, -2);
    lua_setfield(L, -2, "args");
    handles_set_held(L, owner, HELD_FIRST_SEAT + seat);
}

static void open_seat(void *self, agent_id id, int seat, const value *args) {
    scripts *s = self;
    handles_push(s, id);
    bool is_behavior = seat > 0 && id != NOBODY;
    if (is_behavior && !args)
        lua_newtable(s->L);
    else
        scripts_push_value(s, args);
    seat_new_self(s->L, lua_gettop(s->L) - 1, seat);
    lua_pop(s->L, 1);
}

/* Scripts may have kept the `self`. From now on it is plain data, as it would be after a restore.
 */
static void close_seat(void *self, agent_id id, int seat) {
    scripts *s = self;
    handles_push(s, id);
    if (handles_get_held(s->L, -1, HELD_FIRST_SEAT + seat) == LUA_TTABLE) {
        lua_pushnil(s->L);
        lua_setmetatable(s->L, -2);
    }
    lua_pushnil(s->L);
    handles_set_held(s->L, -3, HELD_FIRST_SEAT + seat);
    lua_pop(s->L, 2);
}

static void bind_seat(void *self, agent_id id, int seat, name module) {
    scripts *s = self;
    lua_State *L = s->L;
    handles_push(s, id);
    int owner = lua_gettop(L);
    if (handles_get_held(L, owner, HELD_FIRST_SEAT + seat) != LUA_TTABLE) {
        seat_new_self(L, owner, seat); /* only a damaged save has an empty seat */
        handles_get_held(L, owner, HELD_FIRST_SEAT + seat);
    }
    params_push_metatable(s, owner, id, module);
    lua_setmetatable(L, -2);
    lua_pop(L, 2);
}

/* The unknown arg that comes first in the alphabet, so that the message never varies; or NULL. */
static const char *unknown_arg(lua_State *L, int args, const value *known) {
    const char *first = NULL;
    for (lua_pushnil(L); lua_next(L, args); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "[1]";
        if (!value_get(known, key) && (!first || strcmp(key, first) < 0)) first = key;
    }
    return first;
}

static reply take_args(scripts *s, const callback *what, int owner, int result) {
    lua_State *L = s->L;
    if (lua_isnil(L, result)) {
        lua_newtable(L);
        lua_replace(L, result);
    }
    if (!view_push_table(L, result)) lua_pushvalue(L, result);
    if (!lua_istable(L, -1)) return wrong_type(s, what, result, "a table of args");
    const char *unknown = what->known_args ? unknown_arg(L, lua_gettop(L), what->known_args) : NULL;
    problem complaint;
    if (unknown && !value_find(what->known_args, "arg", unknown, NULL, &complaint))
        return bad_reply(s, what, complaint.message);
    lua_pushvalue(L, result);
    seat_new_self(L, owner, what->seat + 1);
    return (reply){0};
}

/* ---- Calling ---- */

static const char *keep_text(scripts *s, int index) {
    if (lua_type(s->L, index) != LUA_TSTRING) return NULL;
    size_t size;
    const char *text = lua_tolstring(s->L, index, &size);
    size = size < NAME_LONGEST ? size : NAME_LONGEST;
    memcpy(s->reply_text, text, size);
    s->reply_text[size] = '\0';
    return s->reply_text;
}

static reply read_amount(scripts *s, const callback *what, int result) {
    int type = lua_type(s->L, result);
    if (!lua_toboolean(s->L, result)) return (reply){.yes = type == LUA_TNIL, .number = NAN};
    if (type != LUA_TNUMBER) return wrong_type(s, what, result, "a number, false or nothing");
    double amount = lua_tonumber(s->L, result);
    if (amount >= 0 && isfinite(amount)) return (reply){.yes = true, .number = amount};
    return bad_reply(s, what, "this function must return a finite number that is not below 0");
}

static reply read_reply(scripts *s, const callback *what, int owner) {
    lua_State *L = s->L;
    int result = owner + 1, type = lua_type(L, result);
    reply answer = {.yes = lua_toboolean(L, result)};
    switch (what->want) {
    case WANT_NOTHING: break;
    case WANT_ARGS: return take_args(s, what, owner, result);
    case WANT_AMOUNT: return read_amount(s, what, result);
    case WANT_VERDICT:
        if (!answer.yes && (what->explained || what->agent == s->world->watched))
            answer.text = keep_text(s, result + 1);
        break;
    case WANT_NUMBER:
        answer.number = type == LUA_TNUMBER ? lua_tonumber(L, result) : answer.yes;
        if (isnan(answer.number)) return bad_reply(s, what, "this function returned NaN");
        if (type > LUA_TBOOLEAN && type != LUA_TNUMBER)
            return wrong_type(s, what, result, "a number");
        if (what->explained || (!answer.yes && what->agent == s->world->watched))
            answer.text = keep_text(s, result + 1);
        break;
    case WANT_WORD:
        answer.text = keep_text(s, result);
        if (type != LUA_TNIL && !answer.text)
            return wrong_type(s, what, result, "\"success\", \"failure\", a state or nothing");
        break;
    }
    return answer;
}

static void push_self(scripts *s, const callback *what, int owner) {
    lua_State *L = s->L;
    if (what->seat != SEAT_QUESTION) {
        handles_get_held(L, owner, HELD_FIRST_SEAT + what->seat);
        return;
    }
    scripts_push_fixture(s, FIXTURE_QUESTION_SELF);
    params_push_metatable(s, owner, what->agent, what->module);
    lua_setmetatable(L, -2);
}

static void push_arguments(scripts *s, const callback *what, int owner) {
    lua_State *L = s->L;
    if (what->seat >= SEAT_QUESTION) push_self(s, what, owner);
    lua_pushvalue(L, owner);
    if (what->number) lua_pushnumber(L, *what->number);
    if (what->word) lua_pushstring(L, what->word);
    if (what->event) push_event(s, what->event, what->event_source);
    if (what->post) calls_push_post(L, what->post);
    if (what->subject) handles_push(s, what->subject);
    if (what->record) push_record(L, what->fields, what->record);
}

/* A question can be asked from inside another, as when `can_run` looks for a post. Both use the
 * one empty `self`, so the outer one's params are put back afterwards. */
static bool set_aside_question(const scripts *s) {
    if (!s->turn.question) return false;
    scripts_push_fixture(s, FIXTURE_QUESTION_SELF);
    if (!lua_getmetatable(s->L, -1)) lua_pushnil(s->L);
    return true;
}

/* Leaving out `self` shifts every argument, and Lua's own message gives no clue to that. */
static void hint_at_missing_self(scripts *s, const callback *what, problem *cause) {
    if (what->seat < SEAT_QUESTION) return;
    push_function(s, what->function);
    const char *first = lua_getlocal(s->L, NULL, 1);
    if (first && strcmp(first, what->agent ? "agent" : "level") == 0)
        problem_append(cause, " (self comes first: write function(self, %s, ...))", first);
    lua_pop(s->L, 1);
}

static reply call(void *self, const callback *what) {
    scripts *s = self;
    lua_State *L = s->L;
    turn outer = s->turn;
    if (outer.running)
        lua_checkstack(L, LUA_MINSTACK);
    else
        hoards_make_room(s);
    int top = lua_gettop(L);
    bool set_aside = set_aside_question(s);

    handle *own = handles_push_favored(s, what->agent);
    int owner = lua_gettop(L);
    push_function(s, what->function);
    push_arguments(s, what, owner);
    if (what->reads) params_watch_reads(s, owner + 2, true);

    bool question = what->seat == SEAT_QUESTION || what->seat == SEAT_RULE;
    if (!question) own->latest_module = what->module;
    handles_set_turn(
        s, (turn){.running = true, .agent = what->agent, .question = question, .call = what});
    random_stream *stream =
        what->agent ? &world_agent(s->world, what->agent)->random : &s->world->random;
    random_stream *outer_stream =
        sandbox_use_random(s->box, what->seat == SEAT_QUESTION ? NULL : stream);

    script_fault fault;
    size_t heap_before = sandbox_heap_used(s->box);
    bool timed = s->profile.running && !outer.running;
    double started = timed ? os_seconds() : 0;
    bool ran = sandbox_call(s->box, lua_gettop(L) - owner - 1, 2, &fault);
    if (timed)
        profile_count(&s->profile,
                      what->skill ? what->skill : world_name(s->world, "(roles and handlers)"),
                      started);
    sandbox_use_random(s->box, outer_stream);
    turn taken = s->turn;
    handles_set_turn(s, outer);
    if (taken.sharing && sandbox_heap_used(s->box) > heap_before)
        own->kilobytes_sharing += (float)(sandbox_heap_used(s->box) - heap_before) / 1024;
    if (what->reads) {
        push_self(s, what, owner);
        params_watch_reads(s, -1, false);
        lua_pop(L, 1);
    }

    if (!ran) {
        hint_at_missing_self(s, what, &fault.cause);
        report_fault(s, what, &fault.cause, fault.traceback);
    }
    reply answer = ran ? read_reply(s, what, owner) : (reply){.fault = true};
    answer.sleep_until = taken.sleep_until;
    answer.moved = taken.moved;
    answer.carries_on = taken.carries_on;
    answer.did_a_deed = taken.did_a_deed;
    if (set_aside) {
        lua_settop(L, top + 2);
        lua_setmetatable(L, -2);
    }
    lua_settop(L, top);
    return answer;
}

callbacks calls_interface(scripts *s) {
    return (callbacks){s,         call,         open_seat, close_seat,
                       bind_seat, calls_report, find_word, .param = params_look_up};
}
