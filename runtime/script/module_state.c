#include "script/module_state.h"

#include <string.h>

/* The snapshot is a list of entries, each a list of these. */
enum {
    SUBJECT = 1, /* a table, or a function that has the local as an upvalue */
    UPVALUE,     /* which of its upvalues; 0 for a table */
    ORIGINAL,    /* a shallow copy of the table, or the local's value */
    LABEL,
    FILE_NAME,
    LINE,
    ENTRY_SIZE = LINE
};

typedef struct recorder {
    lua_State *L;
    int snapshot, seen; /* stack indexes */
    lua_Integer count;
    const char *file;
    int line;
} recorder;

/* False if the value on top, which it pops, has been met before. */
static bool first_meeting(const recorder *r) {
    lua_pushvalue(r->L, -1);
    bool first = lua_rawget(r->L, r->seen) == LUA_TNIL;
    lua_pop(r->L, 1);
    lua_pushboolean(r->L, true);
    lua_rawset(r->L, r->seen);
    return first;
}

/* Pops the original value. */
static void add_entry(recorder *r, int subject, int upvalue, const char *label) {
    lua_State *L = r->L;
    lua_createtable(L, ENTRY_SIZE, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, ORIGINAL);
    lua_pushvalue(L, subject);
    lua_rawseti(L, -2, SUBJECT);
    lua_pushinteger(L, upvalue);
    lua_rawseti(L, -2, UPVALUE);
    lua_pushstring(L, label);
    lua_rawseti(L, -2, LABEL);
    lua_pushstring(L, r->file);
    lua_rawseti(L, -2, FILE_NAME);
    lua_pushinteger(L, r->line);
    lua_rawseti(L, -2, LINE);
    lua_rawseti(L, r->snapshot, ++r->count);
}

/* Adds entries for the value on top, and leaves what is inside it for later: no recursion, however
 * deep a script's tables go. */
static void meet(recorder *r, const char *label) {
    lua_State *L = r->L;
    int subject = lua_gettop(L);
    if (!lua_istable(L, subject) && (!lua_isfunction(L, subject) || lua_iscfunction(L, subject)))
        return;
    lua_pushvalue(L, subject);
    if (!first_meeting(r)) return;
    if (lua_istable(L, subject)) {
        lua_newtable(L);
        for (lua_pushnil(L); lua_next(L, subject); lua_rawset(L, subject + 1)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
        add_entry(r, subject, 0, label);
        return;
    }
    lua_Debug info;
    lua_pushvalue(L, subject);
    lua_getinfo(L, ">S", &info);
    recorder inside = *r;
    inside.file = info.source + 1;
    inside.line = info.linedefined;
    const char *local;
    for (int i = 1; (local = lua_getupvalue(L, subject, i)); i++, lua_settop(L, subject)) {
        lua_pushlightuserdata(L, lua_upvalueid(L, subject, i));
        if (first_meeting(r) && strcmp(local, "_ENV") != 0) add_entry(&inside, subject, i, local);
    }
    r->count = inside.count;
}

static void push_entry(lua_State *L, int snapshot, lua_Integer number) {
    lua_rawgeti(L, snapshot, number);
    int entry = lua_gettop(L);
    for (int i = 1; i <= ENTRY_SIZE; i++)
        lua_rawgeti(L, entry, i);
}

static void label_key(lua_State *L, const char *table, int key, char *label, size_t size) {
    bool named = lua_type(L, key) == LUA_TSTRING;
    snprintf(label, size, "%.80s%s%.30s", table, named ? "." : "",
             named ? lua_tostring(L, key) : "[...]");
}

static void explore(recorder *r, lua_Integer number) {
    lua_State *L = r->L;
    int entry = lua_gettop(L) + 1;
    push_entry(L, r->snapshot, number);
    const char *label = lua_tostring(L, entry + LABEL);
    r->file = lua_tostring(L, entry + FILE_NAME);
    r->line = (int)lua_tointeger(L, entry + LINE);
    if (lua_tointeger(L, entry + UPVALUE) > 0) {
        lua_pushvalue(L, entry + ORIGINAL);
        meet(r, label);
    } else {
        for (lua_pushnil(L); lua_next(L, entry + ORIGINAL); lua_pop(L, 1)) {
            char inner[128];
            label_key(L, label, -2, inner, sizeof inner);
            meet(r, inner);
        }
        if (lua_getmetatable(L, entry + SUBJECT)) meet(r, label);
    }
    lua_settop(L, entry - 1);
}

void module_state_record(scripts *s, const library *version) {
    lua_State *L = s->L;
    int top = lua_gettop(L), loaded = top + 3;
    lua_checkstack(L, 32);
    lua_rawgeti(L, LUA_REGISTRYINDEX, version->snapshot);
    lua_rawgeti(L, LUA_REGISTRYINDEX, version->constants);
    lua_rawgeti(L, LUA_REGISTRYINDEX, version->loaded);
    recorder r = {.L = L, .snapshot = top + 1, .seen = top + 2};
    /* In the order they finished loading, so that a helper's tables are put down to the helper. */
    lua_Integer explored = 0;
    for (int i = 1; lua_rawgeti(L, loaded, i) == LUA_TSTRING; i++, lua_settop(L, loaded)) {
        r.file = lua_tostring(L, -1);
        r.line = 1;
        lua_getfield(L, loaded, r.file);
        meet(&r, "module");
        while (explored < r.count)
            explore(&r, ++explored);
    }
    lua_settop(L, top);
}

int module_state_count(const scripts *s) {
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->library->snapshot);
    int count = (int)lua_rawlen(s->L, -1);
    lua_pop(s->L, 1);
    return count;
}

/* Of the two values on top. */
static bool are_same(lua_State *L) {
    return lua_rawequal(L, -1, -2) ||
           (lua_type(L, -1) == LUA_TNUMBER && isnan(lua_tonumber(L, -1)) &&
            lua_type(L, -2) == LUA_TNUMBER && isnan(lua_tonumber(L, -2)));
}

/* Looks for a key of one table whose value differs in the other, and labels it. */
static bool find_change(lua_State *L, int one, int other, const char *table, char *label,
                        size_t size) {
    for (lua_pushnil(L); lua_next(L, one); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_rawget(L, other);
        if (are_same(L)) continue;
        label_key(L, table, -3, label, size);
        return true;
    }
    return false;
}

void module_state_check(scripts *s, int index) {
    lua_State *L = s->L;
    int top = lua_gettop(L), entry = top + 2;
    lua_checkstack(L, 16);
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->library->snapshot);
    push_entry(L, top + 1, index + 1);
    const char *label = lua_tostring(L, entry + LABEL);
    int upvalue = (int)lua_tointeger(L, entry + UPVALUE);
    char key[128];
    bool changed;
    if (upvalue > 0) {
        lua_pushvalue(L, entry + ORIGINAL);
        lua_getupvalue(L, entry + SUBJECT, upvalue);
        changed = !are_same(L);
    } else {
        changed = find_change(L, entry + SUBJECT, entry + ORIGINAL, label, key, sizeof key) ||
                  find_change(L, entry + ORIGINAL, entry + SUBJECT, label, key, sizeof key);
    }
    if (changed) {
        problem text;
        problem_set(&text, lua_tostring(L, entry + FILE_NAME), (int)lua_tointeger(L, entry + LINE),
                    "%s\"%s\" has changed since the script was loaded. State in a module cannot be "
                    "saved or rewound: keep it in self or agent.memory.",
                    upvalue > 0 ? "the local " : "", upvalue > 0 ? label : key);
        reports_add(&s->reports, REPORT_FINDING, (uint64_t)index + 1, &text, "");
    }
    lua_settop(L, top);
}
