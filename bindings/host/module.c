/* skulk.world and skulk.restore. */
#include "host/host.h"
#include "plugin/plugin.h"
#include "sandbox/ordered.h"
#include "skulk/import.h"
#include "tools/os/sys.h"

#include <string.h>

enum { MOST_FOLDERS = 32, MOST_EXTENSIONS = 32, OPTIONS = 2 /* the stack index of the options */ };

static const char *const OPTION_KEYS[] = {
    "seed",       "scripts", "difficulty", "populate", "bot", "params", "instruction_budget",
    "heap_limit", "history", "plugins",    NULL};

static void check_option_keys(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, OPTIONS); lua_pop(L, 1)) {
        suggestion hint = {.typed = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "[1]"};
        for (const char *const *key = OPTION_KEYS; *key; key++)
            suggestion_offer(&hint, *key);
        if (strcmp(hint.nearest, hint.typed) == 0) continue;
        problem cause;
        problem_set(&cause, NULL, 0, "unknown option \"%s\".", hint.typed);
        suggestion_append(&hint, &cause);
        luaL_error(L, "%s", cause.message);
    }
}

/* Leaves the option on the stack, which keeps a string alive. False if it is nil. */
static bool push_option(lua_State *L, const char *key, int type) {
    luaL_checkstack(L, 4, NULL);
    int found = lua_getfield(L, OPTIONS, key);
    if (found != LUA_TNIL && found != type)
        luaL_error(L, "option \"%s\" must be a %s, not a %s", key, lua_typename(L, type),
                   lua_typename(L, found));
    return found != LUA_TNIL;
}

static lua_Integer integer_option(lua_State *L, const char *key, lua_Integer fallback) {
    int whole = true;
    lua_Integer number =
        push_option(L, key, LUA_TNUMBER) ? lua_tointegerx(L, -1, &whole) : fallback;
    if (!whole) luaL_error(L, "option \"%s\" must be a whole number", key);
    return number;
}

static lua_Integer limit_option(lua_State *L, const char *key, lua_Integer fallback) {
    lua_Integer limit = integer_option(L, key, fallback);
    if (limit < 0) luaL_error(L, "option \"%s\" must be 0 or more", key);
    return limit;
}

/* The stock scripts, which are the first upvalue, and then the caller's. */
static int read_folders(lua_State *L, const char **folders) {
    int count = 0;
    folders[count++] = lua_tostring(L, lua_upvalueindex(1));
    if (lua_getfield(L, OPTIONS, "scripts") == LUA_TSTRING) {
        folders[count++] = lua_tostring(L, -1);
    } else if (push_option(L, "scripts", LUA_TTABLE)) {
        for (; lua_rawgeti(L, -1, count) != LUA_TNIL; lua_pop(L, 1)) {
            if (lua_type(L, -1) != LUA_TSTRING || count == MOST_FOLDERS)
                luaL_error(L, "option \"scripts\" must be a list of under %d folders",
                           MOST_FOLDERS);
            folders[count++] = lua_tostring(L, -1);
        }
    }
    return count;
}

/* The stock bindings, and then the caller's plugins. */
static int read_extensions(lua_State *L, const skulk_extension **extensions) {
    int count = 0;
    extensions[count++] = skulk_stock_bindings();
    if (!push_option(L, "plugins", LUA_TTABLE)) return count;
    sys_share_own_functions(); /* Lua loads a module privately, which hides it from plugins */
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        skulk_error error;
        if (lua_type(L, -1) != LUA_TSTRING || count == MOST_EXTENSIONS)
            luaL_error(L, "option \"plugins\" must be a list of under %d files", MOST_EXTENSIONS);
        if (!plugin_load(lua_tostring(L, -1), extensions, &count, &error))
            luaL_error(L, "%s", error.message);
    }
    return count;
}

typedef struct host_def {
    skulk_world_def def;
    const char *folders[MOST_FOLDERS];
    const skulk_extension *extensions[MOST_EXTENSIONS];
} host_def;

static void read_options(lua_State *L, host_def *out) {
    lua_settop(L, OPTIONS);
    if (lua_isnil(L, OPTIONS)) {
        lua_newtable(L);
        lua_replace(L, OPTIONS);
    }
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    check_option_keys(L);
    skulk_world_def *def = &out->def;
    *def = skulk_default_world_def();
    def->seed = (uint64_t)integer_option(L, "seed", (lua_Integer)def->seed);
    def->instruction_budget = limit_option(L, "instruction_budget", def->instruction_budget);
    def->heap_limit = (size_t)limit_option(L, "heap_limit", (lua_Integer)def->heap_limit);
    if (push_option(L, "difficulty", LUA_TSTRING)) def->difficulty = lua_tostring(L, -1);
    if (lua_getfield(L, OPTIONS, "history") == LUA_TBOOLEAN)
        def->history_limit = lua_toboolean(L, -1) ? SKULK_USUAL_HISTORY : 0;
    else
        def->history_limit = (size_t)limit_option(L, "history", SKULK_USUAL_HISTORY);
    def->script_folder_count = read_folders(L, out->folders);
    def->script_folders = out->folders;
    def->extension_count = read_extensions(L, out->extensions);
    def->extensions = out->extensions;
    def->importer = skulk_standard_importer();
}

static host_world *push_host(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    host_world *host = lua_newuserdatauv(L, sizeof *host, 1);
    *host = (host_world){.bytes.memory = &host->memory};
    luaL_setmetatable(L, WORLD_TYPE);
    lua_newtable(L);
    lua_setiuservalue(L, -2, 1);
    return host;
}

/* Lua cannot see a world's memory, and would let thousands of dead ones pile up. */
static void check_made(lua_State *L, const host_world *host, const skulk_error *error) {
    if (host->world)
        lua_gc(L, LUA_GCSTEP, (int)(host->world->memory.used >> 10));
    else
        luaL_error(L, "%s", error->message);
}

/* Submits a command for each entry of an option, in order of key. */
static void submit_each(lua_State *L, host_world *host, const char *option, const char *command,
                        const char *key_field, const char *value_field) {
    int top = lua_gettop(L);
    int count = push_option(L, option, LUA_TTABLE) ? ordered_push_keys(L, top + 1) : 0;
    if (count < 0) luaL_error(L, "option \"%s\" must have names as its keys", option);
    for (int i = 1; i <= count; i++) {
        lua_newtable(L);
        lua_rawgeti(L, top + 2, i);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, key_field);
        lua_rawget(L, top + 1);
        lua_setfield(L, -2, value_field);
        submit_table(L, host, command);
    }
    lua_settop(L, top);
}

static int new_world(lua_State *L) {
    host_def options;
    read_options(L, &options);
    luaL_argexpected(L, lua_istable(L, 1) || lua_type(L, 1) == LUA_TSTRING, 1,
                     "a level's path or table");
    const char *bot = push_option(L, "bot", LUA_TSTRING) ? lua_tostring(L, -1) : NULL;
    host_world *host = push_host(L);
    skulk_error error;
    if (lua_istable(L, 1)) {
        write_plain(L, host, 1, NULL, "level");
        api_create_from_data(&options.def, host->bytes.bytes, host->bytes.size, &host->world,
                             &error);
        writer_free(&host->bytes);
    } else {
        options.def.level = lua_tostring(L, 1);
        skulk_world_create(&options.def, &host->world, &error);
    }
    check_made(L, host, &error);
    submit_each(L, host, "params", "set_param", "param", "value");
    submit_each(L, host, "populate", "populate", "archetype", "count");
    if (!bot) return 1;
    skulk_agent player = skulk_world_player(host->world);
    if (player.id == NOBODY)
        return luaL_error(L, "option \"bot\" needs a player, and the level has none");
    check_status(L, host->world, skulk_agent_set_bot(host->world, player, bot));
    return 1;
}

static void refuse_starting_options(lua_State *L) {
    static const char *const KEYS[] = {"seed", "difficulty", "populate", "bot", "params", NULL};
    luaL_checkstack(L, 4, NULL);
    for (const char *const *key = KEYS; *key; key++, lua_pop(L, 1))
        if (lua_getfield(L, OPTIONS, *key) != LUA_TNIL)
            luaL_error(
                L,
                "option \"%s\" is not for skulk.restore, since a save has its own. Leave it out.",
                *key);
}

static int restore(lua_State *L) {
    size_t size;
    const char *save = luaL_checklstring(L, 1, &size);
    host_def options;
    read_options(L, &options);
    refuse_starting_options(L);
    host_world *host = push_host(L);
    skulk_error error;
    skulk_world_restore(&options.def, save, size, &host->world, &error);
    check_made(L, host, &error);
    return 1;
}

static int free_world(lua_State *L) {
    host_world *host = luaL_checkudata(L, 1, WORLD_TYPE);
    skulk_world_destroy(host->world);
    host->world = NULL;
    writer_free(&host->bytes);
    return 0;
}

/* This is the last chance to say that a recording was lost. */
static int close_world(lua_State *L) {
    const host_world *host = luaL_checkudata(L, 1, WORLD_TYPE);
    skulk_timeline line;
    bool lost = skulk_world_timeline(host->world, &line) &&
                skulk_world_record(host->world, NULL) == SKULK_BAD_FILE;
    if (lost) lua_pushstring(L, skulk_world_error(host->world));
    free_world(L);
    return lost ? luaL_error(L, "%s", lua_tostring(L, -1)) : 0;
}

static void define_world_type(lua_State *L) {
    static const luaL_Reg EVENTS[] = {{"__gc", free_world}, {"__close", close_world}, {NULL, NULL}};
    luaL_newmetatable(L, WORLD_TYPE);
    luaL_setfuncs(L, EVENTS, 0);
    lua_newtable(L);
    luaL_setfuncs(L, RUNNING_METHODS, 0);
    luaL_setfuncs(L, COMMAND_METHODS, 0);
    luaL_setfuncs(L, QUERY_METHODS, 0);
    luaL_setfuncs(L, TIME_METHODS, 0);
    lua_pushcfunction(L, close_world);
    lua_setfield(L, -2, "close");
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

static void push_stock_folder(lua_State *L) {
    char path[SKULK_PATH_ROOM];
    if (!skulk_stock_scripts(path, sizeof path))
        luaL_error(L, "the stock scripts are missing. They belong in share/skulk/scripts, under "
                      "the prefix that holds this module.");
    lua_pushstring(L, path);
}

SKULK_API int luaopen_skulk(lua_State *L);

int luaopen_skulk(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"world", new_world}, {"restore", restore}, {NULL, NULL}};
    define_world_type(L);
    lua_newtable(L);
    push_stock_folder(L);
    luaL_setfuncs(L, FUNCTIONS, 1);
    lua_pushliteral(L, SKULK_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}
