#include "script/library.h"

#include "base/file.h"
#include "base/hash.h"
#include "sandbox/view.h"
#include "script/archetypes.h"
#include "script/folders.h"
#include "script/module_state.h"
#include "script/params.h"
#include "script/plain.h"
#include "source/text.h"
#include "source/tokens.h"

#include <stdio.h>
#include <string.h>

/* Files in these folders, and these files, define things. Those in lib/ are loaded too, so that
 * their mistakes show; any other only when it is required. */
static const char *const FOLDERS[] = {"archetypes", "behaviors", "bots",
                                      "levels",     "selectors", "skills"};
static const char *const TABLES[] = {"afflictions", "barks",  "clouds", "defaults", "factions",
                                     "import",      "inputs", "items",  "links",    "roles",
                                     "settings",    "sounds", "tuning", "weapons"};

enum { LARGEST_DEFINITION = 16 << 20, LONGEST_PRINT = 4096, PRINT_COST = 1000 };

uint64_t library_digest(const value *files) {
    uint64_t digest = HASH_START;
    VALUE_EACH (file, files) {
        if (file->name) digest = hash_bytes(digest, file->name, strlen(file->name) + 1);
        if (file->type == VALUE_STRING) digest = hash_bytes(digest, file->text, file->size + 1);
    }
    return digest;
}

/* Only the first failure counts: the rest are the files that were waiting for it. */
static bool fail(library *version, skulk_status status, const problem *cause) {
    if (version->status != SKULK_OK) return false;
    version->status = status;
    version->failure = *cause;
    return false;
}

/* Starts a problem at the line that is calling require, even if it does so through pcall. */
static void problem_at_require(const scripts *s, problem *out) {
    const library *version = s->next;
    problem_set(out, version->loading[version->depth - 1]->name, 1, "%s", "");
    lua_Debug frame;
    for (int level = 0; lua_getstack(s->L, level, &frame); level++) {
        lua_getinfo(s->L, "Sl", &frame);
        if (frame.source[0] != '@') continue;
        problem_set(out, frame.source + 1, frame.currentline, "%s", "");
        return;
    }
}

static bool fail_too_deep(const scripts *s) {
    problem cause;
    problem_at_require(s, &cause);
    problem_append(&cause, "requires nest more than %d deep", DEEPEST_REQUIRE);
    return fail(s->next, SKULK_BAD_SCRIPT, &cause);
}

static bool fail_cycle(const scripts *s, int first, const value *file) {
    library *version = s->next;
    problem cause;
    problem_at_require(s, &cause);
    problem_append(&cause, "these files require each other in a cycle: ");
    for (int i = first; i < version->depth; i++)
        problem_append(&cause, "%s -> ", version->loading[i]->name);
    problem_append(&cause, "%s. Move what they share into another file.", file->name);
    return fail(version, SKULK_BAD_SCRIPT, &cause);
}

static bool run_file(scripts *s, const value *file) {
    library *version = s->next;
    script_fault fault;
    if (file->type != VALUE_STRING) {
        const value *cause = value_get(file, "problem");
        problem_set(&fault.cause, NULL, 0, "%s",
                    value_is(cause, VALUE_STRING) ? cause->text : file->name);
        return fail(version, SKULK_BAD_SCRIPT, &fault.cause);
    }
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, version->globals);
    int globals = lua_gettop(s->L);
    version->loading[version->depth++] = file;
    bool ran = sandbox_load(s->box, file->name, file->text, file->size, globals, &fault.cause) &&
               sandbox_run_file(s->box, &fault);
    version->depth--;
    lua_remove(s->L, globals);
    if (!ran && strncmp(fault.cause.message, file->name, strlen(file->name)) != 0)
        problem_append(&fault.cause, " (while loading %s)", file->name);
    return ran || fail(version, SKULK_BAD_SCRIPT, &fault.cause);
}

static bool push_loaded(const scripts *s, const library *version, const char *path) {
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, version->loaded);
    bool loaded = lua_getfield(s->L, -1, path) != LUA_TNIL;
    lua_remove(s->L, -2);
    if (!loaded) lua_pop(s->L, 1);
    return loaded;
}

/* Pushes what a file returns, running it if this is the first time. */
static bool push_module(scripts *s, const value *file) {
    lua_State *L = s->L;
    library *version = s->next;
    if (push_loaded(s, version, file->name)) return true;
    for (int i = 0; i < version->depth; i++)
        if (version->loading[i] == file) return fail_cycle(s, i, file);
    if (version->depth == DEEPEST_REQUIRE) return fail_too_deep(s);
    if (!run_file(s, file)) return false;
    if (lua_isnil(L, -1)) return true;
    lua_rawgeti(L, LUA_REGISTRYINDEX, version->loaded);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, file->name);
    lua_pushstring(L, file->name);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
    return true;
}

void library_describe_unfinished(const value *file, problem *out) {
    problem_set(out, file->name, 1, "returns nothing yet. A script ends with `return { ... }`.");
}

bool library_blame_unfinished(const library *version, problem *cause) {
    VALUE_EACH (file, version->unfinished) {
        const char *slash = strchr(file->name, '/'), *id = slash ? slash + 1 : file->name;
        char quoted[NAME_LONGEST + 8];
        snprintf(quoted, sizeof quoted, " \"%.*s\".", (int)(strlen(id) - strlen(".lua")), id);
        const char *missing = strstr(cause->message, "there is no ");
        if (!(missing && strstr(missing, quoted)) && !strstr(cause->message, file->name)) continue;
        library_describe_unfinished(file, cause);
        return true;
    }
    return false;
}

/* An editor that truncates and then writes is caught in between. */
static bool fail_not_yet(library *version, const value *file) {
    problem cause;
    library_describe_unfinished(file, &cause);
    return fail(version, SKULK_NOT_YET, &cause);
}

static int require(lua_State *L) {
    scripts *s = scripts_of(L);
    const char *asked = luaL_checkstring(L, 1);
    luaL_argcheck(L, strlen(asked) < NAME_LONGEST, 1, "the name is too long");
    const char *path = lua_pushfstring(L, "%s.lua", luaL_gsub(L, asked, ".", "/"));
    bool loading = s->next && s->next->depth > 0;
    const library *version = loading ? s->next : s->library;
    problem cause;
    if (push_loaded(s, version, path)) return 1;
    const value *file = value_find(version->files, "script", path, NULL, &cause);
    if (!file || !loading)
        sandbox_charge(L, 10000); /* a file loads once, but this can be repeated */
    if (!file) return luaL_error(L, "cannot require \"%s\": %s", asked, cause.message);
    if (!loading) return luaL_error(L, "require \"%s\" at the top of the file", asked);
    if (push_module(s, file) && (!lua_isnil(L, -1) || fail_not_yet(s->next, file))) return 1;
    return luaL_error(L, "cannot require \"%s\"", asked);
}

/* The library never prints, so the text goes to the host as an event. */
static int print(lua_State *L) {
    scripts *s = scripts_of(L);
    int count = lua_gettop(L);
    char text[LONGEST_PRINT] = "";
    sandbox_charge(L, PRINT_COST);
    for (int i = 1; i <= count; i++) {
        size_t used = strlen(text), size;
        snprintf(text + used, sizeof text - used, "%s%s", i > 1 ? "\t" : "",
                 sandbox_tostring(L, i, &size));
        lua_settop(L, count);
    }
    event_list_add(&s->world->log,
                   (event){world_name(s->world, "print"), .agent = s->turn.agent,
                           .data_size = (int)strlen(text) + 1, .is_text = true},
                   text);
    return 0;
}

static int new_reference(lua_State *L) {
    lua_newtable(L);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static int do_nothing(lua_State *L) {
    lua_pushinteger(L, 0);
    return 1;
}

/* So that a file which keeps an absent extension's function in a local still loads. */
static void stand_in_for_missing_functions(scripts *s, const value *files) {
    lua_State *L = s->L;
    scripts_push_fixture(s, FIXTURE_FUNCTIONS);
    VALUE_EACH (file, files) {
        if (file->type != VALUE_STRING) continue;
        for (token_reader in = tokens_begin(file->text, file->size);
             in.current.kind != TOKEN_END;) {
            if (!token_is(tokens_take(&in), "skulk") || !tokens_accept(&in, ".")) continue;
            lua_pushlstring(L, in.current.text, in.current.size);
            lua_pushvalue(L, -1);
            if (lua_rawget(L, -3) == LUA_TNIL) lua_pushcfunction(L, do_nothing), lua_replace(L, -2);
            lua_rawset(L, -3);
        }
    }
    lua_pop(L, 1);
}

static void make_globals(scripts *s, library *version) {
    static const luaL_Reg FUNCTIONS[] = {{"require", require}, {"print", print}, {NULL, NULL}};
    static const view_rules SKULK_VIEW = {"skulk is read-only", "function"};
    lua_State *L = s->L;
    sandbox_push_globals(L);
    luaL_setfuncs(L, FUNCTIONS, 0);
    scripts_push_fixture(s, FIXTURE_FUNCTIONS);
    view_push_fixed(L, lua_gettop(L), &SKULK_VIEW);
    lua_setfield(L, -3, "skulk");
    lua_pop(L, 1);
    version->globals = luaL_ref(L, LUA_REGISTRYINDEX);
}

/* ---- From what the files returned to plain definitions ---- */

/* The table on top of the stack as a tree that knows its lines; NULL on a problem. */
static value *to_definition(scripts *s, const value *file) {
    lua_State *L = s->L;
    library *version = s->next;
    problem cause;
    if (!lua_istable(L, -1)) {
        problem_set(&cause, file->name, 1, "must return a table, not a %s", luaL_typename(L, -1));
        return fail(version, SKULK_BAD_SCRIPT, &cause), NULL;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, version->functions);
    plain_options options = {"module", lua_gettop(L), .most_bytes = LARGEST_DEFINITION};
    plain_flaws flaws;
    writer *bytes = &s->scratch_bytes;
    bytes->size = 0;
    plain_write(L, -2, bytes, NULL, &options, &flaws);
    lua_pop(L, 1);
    if (flaws.lost) {
        problem_set(&cause, file->name, 1, "%s. A definition is plain tables and functions.",
                    flaws.first.message);
        return fail(version, SKULK_BAD_SCRIPT, &cause), NULL;
    }
    value *tree = value_decode(&version->pool,
                               arena_copy(&version->pool, bytes->bytes, bytes->size), bytes->size);
    source_locate(tree, file->name, file->text, file->size);
    return tree;
}

/* Whether this is a new version of a file that the version in use has loaded. */
static bool was_loaded(const scripts *s, const value *file) {
    if (!s->library || s->revisiting || !push_loaded(s, s->library, file->name)) return false;
    lua_pop(s->L, 1);
    return true;
}

/* Loads a file; with `into`, adds its definition to that table, called by the path past `skip`. */
static bool load_file(scripts *s, const value *file, value *into, size_t skip) {
    library *version = s->next;
    if (!push_module(s, file)) return false;
    /* A file that has just been created must not hold up the others. */
    if (lua_isnil(s->L, -1)) {
        value_append(version->unfinished, value_merge(&version->pool, file, NULL));
        return !was_loaded(s, file) || fail_not_yet(version, file);
    }
    if (!into) return true;
    value *tree = to_definition(s, file);
    if (!tree) return false;
    tree->name = arena_copy(&version->pool, file->name + skip, strlen(file->name + skip) - 4);
    value_append(into, tree);
    return true;
}

static bool load_folder(scripts *s, const char *folder, value *into) {
    size_t size = strlen(folder);
    int top = lua_gettop(s->L);
    VALUE_EACH (file, s->next->files) {
        if (strncmp(file->name, folder, size) != 0 || file->name[size] != '/') continue;
        if (!load_file(s, file, into, size + 1)) return false;
        lua_settop(s->L, top);
    }
    return true;
}

/* An entry that is `false` takes away the one beneath it. */
static value *without_struck_entries(arena *pool, const value *table) {
    value *kept = value_merge(pool, table, NULL);
    kept->first = NULL;
    kept->count = 0;
    VALUE_EACH (entry, table)
        if (!value_is(entry, VALUE_BOOL) || entry->truth)
            value_append(kept, value_merge(pool, entry, NULL));
    return kept;
}

/* A table is merged over those beneath it, so that a folder holds only what it adds or changes,
 * and does not go stale when the stock table grows. */
static bool load_table(scripts *s, const char *table, value *modules) {
    char path[32];
    snprintf(path, sizeof path, "%s.lua", table);
    library *version = s->next;
    value *layers = value_new_table(&version->pool, NULL), *whole = NULL;
    const value *file = value_get(version->files, path);
    for (; file; file = value_get(version->files, folders_beneath(&version->pool, file->name)))
        if (!load_file(s, file, layers, 0)) return false;
    VALUE_EACH (layer, layers)
        whole = value_merge(&version->pool, layer, whole);
    if (whole) {
        if (strcmp(table, "defaults") != 0) whole = without_struck_entries(&version->pool, whole);
        whole->name = table;
        value_append(modules, whole);
        return true;
    }
    /* The scripts that a recording holds may be from before there were links. */
    if (strcmp(table, "links") == 0) return true;
    problem cause;
    problem_set(&cause, path, 0,
                "is in none of the script folders. The first should be the stock scripts.");
    return fail(version, SKULK_BAD_SCRIPT, &cause);
}

static bool load_all(scripts *s, const char *difficulty) {
    library *version = s->next;
    value *modules = value_new_table(&version->pool, NULL);
    if (!load_folder(s, "lib", NULL)) return false;
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        if (!load_table(s, TABLES[i], modules)) return false;
    for (int i = 0; i < COUNT_OF(FOLDERS); i++) {
        value *folder = value_new_table(&version->pool, FOLDERS[i]);
        value_append(modules, folder);
        if (!load_folder(s, FOLDERS[i], folder)) return false;
    }
    if (version->status != SKULK_OK) return false; /* a failed require that a pcall hid */

    problem cause;
    definitions *defined = &version->definitions;
    *defined = (definitions){{s->memory, s->world->names, .problem = &cause},
                             &version->pool,
                             modules,
                             .lenient = s->lenient,
                             .systems = s->systems};
    version->params = params_declared(defined);
    defined->archetypes =
        version->params ? archetypes_merge(defined, version->params, difficulty) : NULL;
    bool valid = defined->archetypes && params_check_tuning(defined, version->params);
    defined->in.problem = NULL;
    return valid || fail(version, SKULK_BAD_SCRIPT, &cause);
}

skulk_status library_load(scripts *s, const value *files, const char *difficulty, problem *out) {
    lua_State *L = s->L;
    library *version = s->next = NEW(s->memory, library);
    version->pool.memory = s->memory;
    version->files = value_copy(&version->pool, files);
    version->unfinished = value_new_table(&version->pool, NULL);
    version->digest = library_digest(files);
    version->loaded = new_reference(L);
    version->functions = new_reference(L);
    version->snapshot = new_reference(L);
    version->constants = new_reference(L);
    if (s->lenient) stand_in_for_missing_functions(s, files);
    make_globals(s, version);

    int top = lua_gettop(L);
    bool loaded = load_all(s, difficulty);
    lua_settop(L, top);
    if (loaded) {
        module_state_record(s, version);
        return SKULK_OK;
    }
    *out = version->failure;
    bool waiting = version->status != SKULK_NOT_YET && library_blame_unfinished(version, out);
    skulk_status status = waiting ? SKULK_NOT_YET : version->status;
    library_free(s, version);
    return status;
}

void library_free(scripts *s, library *version) {
    if (!version) return;
    if (s->next == version) s->next = NULL;
    const int references[] = {version->globals, version->loaded, version->functions,
                              version->snapshot, version->constants};
    for (int i = 0; i < COUNT_OF(references); i++)
        luaL_unref(s->L, LUA_REGISTRYINDEX, references[i]);
    array_free(s->memory, &version->parts);
    array_free(s->memory, &version->suspects);
    arena_free(&version->pool);
    memory_free(s->memory, version);
}
