#include "script/hoards.h"

#include "script/calls.h"
#include "script/handles.h"
#include "script/library.h"
#include "script/module_state.h"
#include "source/tokens.h"

/* Roughly what Lua takes for each, in bytes. */
enum { FOR_AN_OBJECT = 56, FOR_AN_ITEM = 16, FOR_A_FIELD = 32 };

/* Counts each thing once, for whoever is found to hold it first. */
typedef struct scales {
    lua_State *L;
    int constants, seen, waiting; /* stack indexes: two sets, and a list of what is still to open */
} scales;

static scales open_scales(const scripts *s) {
    lua_State *L = s->L;
    int top = lua_gettop(L);
    lua_checkstack(L, 16);
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->library->constants);
    lua_newtable(L);
    lua_newtable(L);
    return (scales){L, top + 1, top + 2, top + 3};
}

/* Pops a value, and gives what it takes by itself. What is inside it waits. */
static size_t meet(const scales *on) {
    lua_State *L = on->L;
    int subject = lua_gettop(L), type = lua_type(L, subject);
    const void *address = lua_topointer(L, subject);
    size_t size = 0;
    lua_pushvalue(L, subject);
    if (address && lua_rawget(L, on->constants) == LUA_TNIL &&
        lua_rawgetp(L, on->seen, address) == LUA_TNIL) {
        size = FOR_AN_OBJECT + (type == LUA_TSTRING ? lua_rawlen(L, subject) : 0);
        lua_pushboolean(L, true);
        lua_rawsetp(L, on->seen, address);
        lua_pushvalue(L, subject);
        if (type == LUA_TTABLE || type == LUA_TFUNCTION)
            lua_rawseti(L, on->waiting, (lua_Integer)lua_rawlen(L, on->waiting) + 1);
    }
    lua_settop(L, subject - 1);
    return size;
}

/* Of the key and the value on top. Pops the value. */
static size_t meet_entry(const scales *on) {
    size_t size = meet(on) + (lua_isinteger(on->L, -1) ? FOR_AN_ITEM : FOR_A_FIELD);
    lua_pushvalue(on->L, -1);
    return size + meet(on);
}

/* All that is waiting, and all inside that. No recursion: a chain is a common way to leak. */
static size_t weigh_waiting(const scales *on) {
    lua_State *L = on->L;
    size_t size = 0;
    for (lua_Integer last; (last = (lua_Integer)lua_rawlen(L, on->waiting)) > 0; lua_pop(L, 1)) {
        bool is_table = lua_rawgeti(L, on->waiting, last) == LUA_TTABLE;
        int subject = lua_gettop(L);
        lua_pushnil(L);
        lua_rawseti(L, on->waiting, last);
        if (is_table) {
            for (lua_pushnil(L); lua_next(L, subject);)
                size += meet_entry(on);
        } else {
            for (int i = 1; lua_getupvalue(L, subject, i); i++)
                size += meet(on);
        }
    }
    return size;
}

/* One of the tables that an agent holds: its memory, or a `self`. */
typedef struct holding {
    agent_id owner;
    int held;
    size_t size;
    size_t heaviest; /* of its fields with names */
    const char *key; /* of that one. The table keeps it alive. */
} holding;

typedef ARRAY(holding) holding_list;

static void weigh_holdings(scripts *s, const scales *on, agent_id id, holding_list *out) {
    lua_State *L = s->L;
    handles_push(s, id);
    for (int held = HELD_MEMORY; held <= HELD_VALUES; held++, lua_pop(L, 1)) {
        if (handles_get_held(L, -1, held) != LUA_TTABLE || !handles_is_data(held)) continue;
        holding found = {.owner = id, .held = held};
        lua_pushboolean(L, true);
        lua_rawsetp(L, on->seen, lua_topointer(L, -2));
        for (lua_pushnil(L); lua_next(L, -2);) {
            size_t size = meet_entry(on);
            size += weigh_waiting(on);
            found.size += size;
            if (lua_type(L, -1) == LUA_TSTRING && size > found.heaviest) {
                found.heaviest = size;
                found.key = lua_tostring(L, -1);
            }
        }
        array_push(s->memory, out, found);
    }
    lua_pop(L, 1);
}

/* Pushes the set of all the words and strings that are written in the scripts. */
static void push_vocabulary(const scripts *s) {
    lua_newtable(s->L);
    VALUE_EACH (file, s->library->files) {
        if (file->type != VALUE_STRING) continue;
        for (token_reader in = tokens_begin(file->text, file->size);
             in.current.kind != TOKEN_END;) {
            token next = tokens_take(&in);
            lua_pushlstring(s->L, next.text, next.size);
            lua_pushboolean(s->L, true);
            lua_rawset(s->L, -3);
        }
    }
}

/* Anybody can write to the shared table. Of those who have had it, this has allocated the most. */
static const handle *likeliest_sharer(scripts *s) {
    handle *most = handles_push_and_get(s, NOBODY);
    EACH_SLOT (slot, s->world) {
        handle *each = handles_push_and_get(s, s->world->agents.items[slot].id);
        if (each->kilobytes_sharing > most->kilobytes_sharing) most = each;
        lua_pop(s->L, 1);
    }
    lua_pop(s->L, 1);
    return most;
}

/* Drops as little as will do: one field, or else every key that no script spells out. */
static void confiscate(scripts *s, const holding *hoard, int vocabulary) {
    lua_State *L = s->L;
    const handle *owner = handles_push_and_get(s, hoard->owner);
    bool one_field = hoard->heaviest > hoard->size / 2;
    bool shared = hoard->owner == NOBODY && hoard->held == HELD_MEMORY;
    if (shared) owner = likeliest_sharer(s);
    problem cause;
    handles_blame(s, owner, &cause);
    problem_append(&cause,
                   "out of memory: scripts may use %zu KB in all, so %s%s%s%.60s, with about %zu "
                   "KB, has been dropped. Look for a table that only grows.",
                   sandbox_heap_limit(s->box) / 1024, one_field ? "" : "what was added to ",
                   shared                       ? "agent.shared"
                   : hoard->held == HELD_MEMORY ? "memory"
                                                : "self",
                   one_field ? "." : "", one_field ? hoard->key : "", hoard->size / 1024);
    calls_report(s, &(callback){.agent = owner->id, .skill = owner->latest_module}, &cause);

    handles_get_held(L, -1, hoard->held);
    int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
        lua_pushvalue(L, table + 1);
        bool named = lua_type(L, -1) == LUA_TSTRING;
        if (one_field ? !named || lua_tostring(L, -1) != hoard->key
                      : lua_rawget(L, vocabulary) != LUA_TNIL)
            continue;
        lua_pushvalue(L, table + 1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    lua_pop(L, 2);
}

/* The level counts as an archetype of its own, after the others. */
static int kind_of(const scripts *s, agent_id id) {
    const value *all = s->library->definitions.archetypes;
    return id == NOBODY ? value_count(all) : value_index(all, world_agent(s->world, id)->archetype);
}

/* Goes by archetype, since a leak in a script is shared among all who run it. */
static void confiscate_the_largest(scripts *s, size_t worth_taking) {
    holding_list all = {0};
    int top = lua_gettop(s->L), guilty = 0;
    scales on = open_scales(s);
    weigh_holdings(s, &on, NOBODY, &all);
    EACH_SLOT (slot, s->world)
        weigh_holdings(s, &on, s->world->agents.items[slot].id, &all);
    lua_settop(s->L, top);

    struct {
        size_t total, largest;
    } *kinds = memory_alloc(s->memory, ((size_t)kind_of(s, NOBODY) + 1) * sizeof *kinds);
    ARRAY_EACH (const holding, each, &all) {
        int kind = kind_of(s, each->owner);
        kinds[kind].total += each->size;
        if (each->size > kinds[kind].largest) kinds[kind].largest = each->size;
        if (kinds[kind].total > kinds[guilty].total) guilty = kind;
    }
    push_vocabulary(s);
    ARRAY_EACH (const holding, each, &all)
        if (kinds[guilty].total >= worth_taking && kind_of(s, each->owner) == guilty &&
            each->size > kinds[guilty].largest / 2)
            confiscate(s, each, top + 1);
    lua_settop(s->L, top);
    memory_free(s->memory, kinds);
    array_free(s->memory, &all);
}

static bool is_still_over(const scripts *s, size_t bytes) {
    sandbox_collect(s->box);
    return sandbox_heap_used(s->box) > bytes;
}

/* The last sixteenth of the heap is left for the callback. Looking begins there and dropping a
 * sixteenth below, so that garbage alone does not bring a whole collection for every call. */
void hoards_make_room(scripts *s) {
    size_t share = sandbox_heap_limit(s->box) / 16, used = sandbox_heap_used(s->box);
    if (used <= 15 * share) s->next_hoard_check = 0;
    if (used <= 15 * share || used <= s->next_hoard_check) return;
    bool full = is_still_over(s, 14 * share);
    if (full && module_state_undo(s)) full = is_still_over(s, 14 * share);
    if (full) {
        confiscate_the_largest(s, share);
        sandbox_collect(s->box);
    }
    s->next_hoard_check = sandbox_heap_used(s->box) + share / 4;
}
