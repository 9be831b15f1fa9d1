#include "script/binding.h"

#include "base/hash.h"
#include "sandbox/view.h"
#include "script/plain.h"
#include "sim/event_names.h"

#include <string.h>

enum {
    MOST_NAMES = 500000,
    NAMES_FOR_AN_AGENT = 100,
    LARGEST_DATA = 64 << 10,
    MOST_EVENTS = 4096, /* waiting, plus... */
    EVENTS_FOR_AN_AGENT = 16,
    MOST_EVENT_BYTES = 16 << 20,
    EVENT_COST = 200
};

static void open_stock_bindings(lua_State *L) {
    skulk_add_agent_methods(L, BODY_METHODS);
    skulk_add_agent_methods(L, MOVEMENT_METHODS);
    skulk_add_agent_methods(L, PATH_METHODS);
    skulk_add_agent_methods(L, SENSES_METHODS);
    skulk_add_agent_methods(L, TACTICS_METHODS);
    skulk_add_agent_methods(L, ACTION_METHODS);
    skulk_add_agent_methods(L, ITEM_METHODS);
    skulk_add_agent_methods(L, ACCESS_METHODS);
    skulk_add_level_methods(L, LOCK_METHODS);
    skulk_add_level_methods(L, LEVEL_OBJECTIVE_METHODS);
    skulk_add_functions(L, OBJECTIVE_FUNCTIONS);
    skulk_add_agent_methods(L, WEAPON_METHODS);
    skulk_add_agent_methods(L, KNOWLEDGE_METHODS);
    skulk_add_agent_methods(L, SEARCH_METHODS);
    skulk_add_agent_methods(L, SPEECH_METHODS);
    skulk_add_agent_methods(L, CANVASS_METHODS);
    skulk_add_agent_methods(L, CONDITION_METHODS);
    skulk_add_agent_methods(L, CHEAT_METHODS);
    skulk_add_agent_methods(L, TIMER_METHODS);
    skulk_add_agent_methods(L, BODY_HANDLING_METHODS);
    skulk_add_agent_methods(L, RELATION_METHODS);
    skulk_add_level_methods(L, LEVEL_RELATION_METHODS);
    skulk_add_level_methods(L, LEVEL_METHODS);
    skulk_add_level_methods(L, TIMER_METHODS);
    skulk_add_functions(L, FUNCTIONS);
    skulk_add_agent_methods(L, LAMP_METHODS);
    skulk_add_level_methods(L, LEVEL_LAMP_METHODS);
    skulk_add_functions(L, LAMP_FUNCTIONS);
}

const skulk_extension *skulk_stock_bindings(void) {
    static const skulk_extension STOCK = {sizeof STOCK, "stock", open_stock_bindings};
    return &STOCK;
}

/* What is in common can run out, but never for one who has used little of it. */
static handle *running_handle(lua_State *L) {
    handle *own = handles_push_and_get(scripts_of(L), scripts_of(L)->turn.agent);
    lua_pop(L, 1);
    return own;
}

agent_ref check_known(lua_State *L) {
    sim *s = sim_of(L);
    return (agent_ref){s, s->world,
                       handles_is_running(L, 1) ? scripts_of(L)->turn.agent
                                                : handles_check_known(L, 1)};
}

agent_ref check_own(lua_State *L) {
    sim *s = sim_of(L);
    return (agent_ref){s, s->world,
                       handles_is_running(L, 1) ? scripts_of(L)->turn.agent : arguments_own(L, 1)};
}

agent_ref check_actor(lua_State *L) {
    sim *s = sim_of(L);
    return (agent_ref){s, s->world, arguments_actor(L, 1)};
}

agent_ref check_doer(lua_State *L) {
    scripts_of(L)->turn.did_a_deed = true;
    return check_actor(L);
}

sim *check_level_asked(lua_State *L) {
    if (!handles_is_level(L, 1))
        luaL_error(L, "call the level's methods with a colon: level:name()");
    if (scripts_of(L)->turn.agent != NOBODY) luaL_error(L, "only the level's script can do that");
    return sim_of(L);
}

sim *check_level(lua_State *L) {
    sim *s = check_level_asked(L);
    const callback *what = scripts_of(L)->turn.call;
    if (what && what->seat == SEAT_QUESTION)
        luaL_error(L, "this callback only answers, and may change nothing");
    return s;
}

const world *check_running(lua_State *L) {
    if (!scripts_of(L)->turn.running) luaL_error(L, "this can be asked only inside a callback");
    return sim_of(L)->world;
}

double check_finite(lua_State *L, int index) {
    double number = luaL_checknumber(L, index);
    luaL_argcheck(L, fabs(number) <= FARTHEST, index, "it must be a finite number");
    return number;
}

double check_between(lua_State *L, int index, double low, double high) {
    double number = luaL_checknumber(L, index);
    if (!(number >= low && number <= high))
        luaL_argerror(L, index, lua_pushfstring(L, "it must be from %f to %f", low, high));
    return number;
}

static name intern_name(lua_State *L, int index, const char *text, size_t size) {
    names *table = &sim_of(L)->names;
    luaL_argcheck(L, size > 0 && size <= NAME_LONGEST && strlen(text) == size, index,
                  "a name has 1 to 200 bytes");
    name known = names_find(table, text);
    if (known) return known;
    handle *own = running_handle(L);
    if (own->names_made < NAMES_FOR_AN_AGENT)
        own->names_made++;
    else if (table->count > MOST_NAMES)
        luaL_error(L, "scripts have made up too many names. Put what varies in the data instead.");
    return names_intern(table, text);
}

name check_name(lua_State *L, int index) {
    const void *string = lua_topointer(L, index);
    spelling *slot = spelling_slot(scripts_of(L)->spellings.to_c, string);
    if (string && slot->from == string) return slot->text;
    size_t size;
    luaL_checktype(L, index, LUA_TSTRING);
    const char *text = lua_tolstring(L, index, &size);
    spelling_keep(slot, L, index, string, intern_name(L, index, text, size));
    return slot->text;
}

void warn_of_unknown(lua_State *L, const char *complaint, const suggestion *hint) {
    scripts *s = scripts_of(L);
    problem text;
    sandbox_locate(L, &text);
    problem_append(&text, "%s \"%s\".", complaint, hint->typed);
    uint64_t line = hash_bytes(HASH_START, text.message, strcspn(text.message, "\""));
    suggestion_append(hint, &text);
    reports_add(&s->reports, REPORT_NAME_WARNING, line, &text, "");
}

const group *find_group(lua_State *L, name wanted, suggestion *hint) {
    const entities *all = &sim_of(L)->world->entities;
    const group *found = entities_group(all, wanted);
    if (found) return found;
    *hint = (suggestion){.typed = wanted};
    ARRAY_EACH (const group, each, &all->groups)
        suggestion_offer(hint, each->name);
    return NULL;
}

name check_sound(lua_State *L, int index) {
    name kind = check_name(L, index);
    problem cause;
    if (!sounds_check(sim_of(L)->sounds, kind, NULL, &cause)) raise_problem(L, &cause);
    skulk_charge(L, SOUND_COST);
    return kind;
}

name check_item(lua_State *L, int index) {
    name kind = check_name(L, index);
    problem cause;
    if (!items_check_carried(sim_of(L)->items, kind, NULL, &cause)) raise_problem(L, &cause);
    return kind;
}

agent_id check_anyone(lua_State *L, int index) {
    agent_id id = handles_to_agent(L, index);
    luaL_argexpected(L, id != NOBODY, index, "agent");
    return id;
}

double opt_number_field(lua_State *L, int index, const char *key, double fallback) {
    push_name(L, key);
    double number = view_rawget(L, index) == LUA_TNUMBER ? lua_tonumber(L, -1) : fallback;
    luaL_argcheck(L, fabs(number) <= FARTHEST, index, "its numbers must be finite");
    lua_pop(L, 1);
    return number;
}

const value *check_data(lua_State *L, int index) {
    scripts *s = scripts_of(L);
    writer *bytes = &s->scratch_bytes;
    bytes->size = 0;
    if (lua_isnoneornil(L, index)) return NULL;
    plain_flaws flaws;
    plain_write(L, index, bytes, NULL, &(plain_options){"the table", .most_bytes = LARGEST_DATA},
                &flaws);
    if (flaws.lost) luaL_argerror(L, index, flaws.first.message);
    skulk_charge(L, (int64_t)bytes->size);
    arena_clear(&s->scratch);
    return value_decode(&s->scratch, bytes->bytes, bytes->size);
}

int raise_problem(lua_State *L, const problem *cause) {
    return luaL_error(L, "%s", cause->message);
}

void check_record(lua_State *L, int index, const field *fields, void *record) {
    problem cause;
    reader in = sim_reader(sim_of(L), &cause);
    if (!record_read(&in, check_data(L, index), fields, record)) raise_problem(L, &cause);
}

name check_event_kind(lua_State *L, int index) {
    name kind = check_name(L, index);
    if (event_names_reserved(sim_of(L), kind))
        luaL_error(
            L, "only Skulk sends the event \"%s\". Give yours another name, such as \"game_%s\".",
            kind, kind);
    return kind;
}

void check_room_for_events(lua_State *L) {
    const scripts *s = scripts_of(L);
    const event_list *pending = &s->world->pending;
    skulk_charge(L, EVENT_COST);
    /* Two scripts that each answer a message with two would otherwise double them every tick. */
    bool full = pending->events.count > MOST_EVENTS + EVENTS_FOR_AN_AGENT * s->world->population ||
                pending->data.size > MOST_EVENT_BYTES;
    handle *own = running_handle(L);
    own->sent = own->sent_in == s->world->tick ? own->sent + 1 : 1;
    own->sent_in = s->world->tick;
    if (full && (own->sent > EVENTS_FOR_AN_AGENT || pending->data.size / 2 > MOST_EVENT_BYTES))
        luaL_error(L, "too many messages have been sent in one tick");
}

void add_event(lua_State *L, event_list *list, event news, int index) {
    const scripts *s = scripts_of(L);
    check_room_for_events(L);
    check_data(L, index);
    news.data_size = (int)s->scratch_bytes.size;
    event_list_add(list, news, s->scratch_bytes.bytes);
}

int sleep_for(lua_State *L) {
    scripts *s = scripts_of(L);
    s->turn.sleep_until = lua_isnoneornil(L, 2)
                              ? NEVER
                              : world_tick_in(s->world, max_of(check_finite(L, 2), TICK_SECONDS));
    return 0;
}
