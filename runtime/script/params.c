#include "script/params.h"

#include "base/file.h"
#include "sandbox/view.h"
#include "script/handles.h"
#include "script/identity.h"
#include "script/library.h"
#include "world/agents.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The module whose params belong to the whole world, and the one of them that C applies. */
static const char SETTINGS[] = "settings", DAMAGE[] = "damage";

typedef struct declaration {
    const value *standard, *doc;
    double min, max;
} declaration;

static const field DECLARATION_FIELDS[] = {
    FIELD_AS("default", declaration, standard, FIELD_VALUE, .required = true),
    FIELD(declaration, min, FIELD_NUMBER, .fallback = -INFINITY),
    FIELD(declaration, max, FIELD_NUMBER, .fallback = INFINITY),
    FIELD(declaration, doc, FIELD_VALUE),
    END_OF_FIELDS,
};

/* A param is declared by its default alone, or by a table with a default, a range and help. */
static bool is_spelled_out(const value *entry) {
    if (value_get(entry, "default") || value_get(entry, "doc")) return true;
    /* A slip in that word must give an error, not a param that is a table. */
    VALUE_EACH (part, entry)
        if (part->name && within_a_slip(part->name, "default")) return true;
    return false;
}

static const value *default_of(const value *entry) {
    return is_spelled_out(entry) ? value_get(entry, "default") : entry;
}

static bool check_value(const reader *in, const value *entry, const value *given) {
    declaration rule = {entry, NULL, -INFINITY, INFINITY};
    if (is_spelled_out(entry) && !record_read(in, entry, DECLARATION_FIELDS, &rule)) return false;
    const char *wanted = value_type_name(rule.standard->type);
    if (given->type == VALUE_FUNCTION)
        return value_fail(given, in->problem, "param \"%s\" cannot be a function", entry->name);
    if (strcmp(wanted, value_type_name(given->type)) != 0)
        return value_fail(given, in->problem, "param \"%s\" must be %s, not %s", entry->name,
                          wanted, value_type_name(given->type));
    if (!value_is_numeric(given)) return true;
    double number = value_number(given);
    return (number >= rule.min && number <= rule.max) ||
           value_fail(given, in->problem, "param \"%s\" must be from %g to %g, not %g", entry->name,
                      rule.min, rule.max, isnan(number) ? NAN : number);
}

static bool declare(const definitions *defined, value *all, const char *id, const value *module) {
    const value *params = value_get(module, "params");
    if (value_get(all, id))
        return value_fail(value_get(all, id), defined->in.problem,
                          "a skill and a behavior are both called \"%s\", and would share "
                          "their params. Rename one.",
                          id);
    if (!expect_map(&defined->in, params)) return false;
    VALUE_EACH (entry, params)
        if (!check_value(&defined->in, entry, default_of(entry) ? default_of(entry) : entry))
            return false;
    value *own =
        params ? value_merge(defined->pool, NULL, params) : value_new_table(defined->pool, id);
    own->name = id;
    own->file = module->file;
    own->line = module->line;
    value_append(all, own);
    return true;
}

const value *params_declared(const definitions *defined) {
    static const struct {
        const char *folder, *prefix;
    } KINDS[] = {{"skills", ""},
                 {"behaviors", ""},
                 {"bots", "bots"},
                 {"levels", "levels"},
                 {"selectors", "selectors"}};
    value *all = value_new_table(defined->pool, NULL);
    if (!declare(defined, all, SETTINGS, value_get(defined->modules, SETTINGS))) return NULL;
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        VALUE_EACH (module, value_get(defined->modules, KINDS[i].folder))
            if (!declare(defined, all, path_join(defined->pool, KINDS[i].prefix, module->name),
                         module))
                return NULL;
    return all;
}

bool params_check(const reader *in, const definitions *defined, const value *declared,
                  const value *overrides) {
    if (!expect_map(in, overrides)) return false;
    VALUE_EACH (module, overrides) {
        bool section = definitions_has_section(defined, module->name);
        if ((section || defined->lenient) && !value_get(declared, module->name)) continue;
        const value *own =
            value_find(declared, "skill or behavior", module->name, module, in->problem);
        if (!own || !(section || expect_map(in, module))) return false;
        VALUE_EACH (given, module) {
            if (section && !(given->name && value_get(own, given->name))) continue;
            const value *entry = value_find(own, "param", given->name, given, in->problem);
            if (!entry || !check_value(in, entry, given)) return false;
        }
    }
    return true;
}

/* ---- Resolving ---- */

/* Lays a handle's overrides over the params on top of the stack. One that a reload has left with
 * no param, or with the wrong type, is passed over. */
static void apply_held(lua_State *L, int owner, int held, const char *module) {
    int params = lua_gettop(L);
    if (handles_get_held(L, owner, held) == LUA_TTABLE &&
        lua_getfield(L, -1, module) == LUA_TTABLE) {
        for (lua_pushnil(L); lua_next(L, params + 2); lua_settop(L, params + 3)) {
            lua_pushvalue(L, -2);
            if (lua_rawget(L, params) != lua_type(L, -2)) continue;
            lua_pushvalue(L, -3);
            lua_pushvalue(L, -3);
            lua_rawset(L, params);
        }
    }
    lua_settop(L, params);
}

enum { LONGEST_TWEAK_KEY = 2 * NAME_LONGEST + 4 };

/* The level holds the tweaks for an archetype, beside those for everyone. */
static const char *tweak_key(char *key, const char *module, const char *archetype) {
    snprintf(key, LONGEST_TWEAK_KEY, "%s%s%s", module, archetype ? "@" : "",
             archetype ? archetype : "");
    return key;
}

static void push_resolved(scripts *s, int owner, agent_id id, const char *module) {
    lua_State *L = s->L;
    const value *archetype = id == NOBODY ? NULL
                                          : value_get(s->library->definitions.archetypes,
                                                      world_agent(s->world, id)->archetype);
    const value *overrides = value_get(value_get(archetype, "params"), module);
    const value *tuning = value_get(s->library->definitions.modules, "tuning");
    const value *tuned = archetype ? value_get(value_get(tuning, archetype->name), module) : NULL;
    const value *shared = value_get(value_get(tuning, EVERYBODY), module);
    handles_push(s, NOBODY);
    int level = lua_gettop(L);
    lua_newtable(L);
    VALUE_EACH (entry, value_get(s->library->params, module)) {
        const value *given = value_get(tuned, entry->name);
        if (!given) given = value_get(shared, entry->name);
        if (!given) given = value_get(overrides, entry->name);
        scripts_push_value(s, given ? given : default_of(entry));
        lua_setfield(L, -2, entry->name);
    }
    apply_held(L, owner, HELD_SPAWN_PARAMS, module);
    apply_held(L, level, HELD_TWEAKS, module);
    char key[LONGEST_TWEAK_KEY];
    if (archetype) apply_held(L, level, HELD_TWEAKS, tweak_key(key, module, archetype->name));
    apply_held(L, owner, HELD_TWEAKS, module);
    lua_remove(L, level);
}

/* Agents of one archetype share a cache, unless they have overrides of their own. */
static void push_new_cache(scripts *s, int owner, agent_id id) {
    lua_State *L = s->L;
    bool own = handles_get_held(L, owner, HELD_SPAWN_PARAMS) != LUA_TNIL;
    own |= handles_get_held(L, owner, HELD_TWEAKS) != LUA_TNIL;
    lua_pop(L, 2);
    if (own || id == NOBODY) {
        lua_newtable(L);
    } else {
        scripts_push_fixture(s, FIXTURE_PARAM_CACHES);
        luaL_getsubtable(L, -1, world_agent(s->world, id)->archetype);
        lua_remove(L, -2);
    }
    lua_pushvalue(L, -1);
    handles_set_held(L, owner, HELD_PARAM_CACHE);
}

void params_push_metatable(scripts *s, int owner, agent_id id, name module) {
    lua_State *L = s->L;
    if (handles_get_held(L, owner, HELD_PARAM_CACHE) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_cache(s, owner, id);
    }
    if (lua_rawgetp(L, -1, module) == LUA_TNIL) {
        lua_pop(L, 1);
        push_resolved(s, owner, id, module ? module : SETTINGS);
        identity_intern_params(s, module ? module : SETTINGS);
        handles_make_self_metatable(L, module);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, module);
    }
    lua_replace(L, -2);
}

void params_refresh_for(scripts *s, agent_id id) {
    lua_State *L = s->L;
    lua_checkstack(L, LUA_MINSTACK);
    handles_push(s, id);
    int owner = lua_gettop(L);
    lua_pushnil(L);
    handles_set_held(L, owner, HELD_PARAM_CACHE);
    for (int held = HELD_FIRST_SEAT; held <= HELD_VALUES; held++, lua_settop(L, owner)) {
        handles_get_held(L, owner, held);
        name module = handles_module_of_self(L, -1);
        if (!module) continue;
        params_push_metatable(s, owner, id, module);
        lua_setmetatable(L, -2);
    }
    lua_pop(L, 1);
    s->callbacks.params_changed = true;
}

void params_refresh(scripts *s) {
    lua_State *L = s->L;
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, s->fixtures[FIXTURE_PARAM_CACHES]);
    params_refresh_for(s, NOBODY);
    EACH_SLOT (slot, s->world)
        params_refresh_for(s, s->world->agents.items[slot].id);

    handles_push(s, NOBODY);
    push_resolved(s, lua_gettop(L), NOBODY, SETTINGS);
    bool scaled = lua_getfield(L, -1, DAMAGE) == LUA_TNUMBER;
    s->world->damage_scale = scaled ? clamp(lua_tonumber(L, -1), 0, 1e6) : 1;
    lua_getfield(L, -2, "vector_from_shooters");
    s->world->vector_from_shooters = lua_toboolean(L, -1);
    lua_pop(L, 4);
}

/* ---- Which were read ---- */

/* Replaces the metatable of a `self`, on top, with the view of its params. */
static void find_view(lua_State *L) {
    lua_getfield(L, -1, "__index");
    lua_getfield(L, -1, "params");
    lua_replace(L, -3);
    lua_pop(L, 1);
}

static param_value look_in(scripts *s, int view, name param) {
    int top = lua_gettop(s->L);
    view_push_table(s->L, view);
    if (param) lua_getfield(s->L, -1, param);
    param_value found = {(int)(identity_digest(s, -1) >> 33), lua_tonumber(s->L, -1)};
    lua_settop(s->L, top);
    return found;
}

param_value params_look_up(void *self, agent_id id, name module, name param) {
    scripts *s = self;
    handles_push(s, id);
    params_push_metatable(s, lua_gettop(s->L), id, module);
    find_view(s->L);
    param_value found = look_in(s, -1, param);
    lua_pop(s->L, 2);
    return found;
}

/* Stands in for the `__index` of a view. Gives the same, which it finds in the same place. */
static int note_read(lua_State *L) {
    scripts *s = scripts_of(L);
    lua_getmetatable(L, 1);
    lua_rawgeti(L, -1, 1);
    lua_pushvalue(L, 2);
    lua_gettable(L, -2);
    const callback *what = s->turn.call;
    if (!what || !what->reads || lua_type(L, 2) != LUA_TSTRING) return 1;
    param_read made = {world_name(s->world, lua_tostring(L, 2)), .purpose = what->purpose};
    ARRAY_EACH (const param_read, each, what->reads)
        if (each->param == made.param && each->purpose == made.purpose) return 1;
    made.digest = look_in(s, 1, made.param).digest;
    array_push(s->world->memory, what->reads, made);
    return 1;
}

void params_watch_reads(scripts *s, int index, bool on) {
    lua_State *L = s->L;
    int top = lua_gettop(L);
    if (!lua_getmetatable(L, index)) return; /* only a damaged save has such a seat */
    find_view(L);
    lua_getmetatable(L, -1);
    if (on && lua_getfield(L, top + 2, "__index") == LUA_TTABLE) {
        lua_rawseti(L, top + 2, 1);
        lua_pushcfunction(L, note_read);
        lua_setfield(L, top + 2, "__index");
    } else if (!on && lua_rawgeti(L, top + 2, 1) == LUA_TTABLE) {
        lua_setfield(L, top + 2, "__index");
    }
    lua_settop(L, top);
}

/* ---- Tweaks ---- */

static const field TWEAK_FIELDS[] = {
    FIELD(tweak, param, FIELD_NAME, .required = true),
    FIELD(tweak, agent, FIELD_NAME),
    FIELD(tweak, archetype, FIELD_NAME),
    FIELD(tweak, value, FIELD_VALUE),
    FIELD(tweak, text, FIELD_VALUE),
    FIELD(tweak, undo, FIELD_BOOL),
    END_OF_FIELDS,
};

/* A bare name is a setting, or else the param of the one module that has it. */
static const value *find_bare_param(const value *declared, const char *param, const value **module,
                                    problem *out) {
    suggestion hint = {.typed = param};
    const value *found = NULL;
    VALUE_EACH (each, declared) {
        VALUE_EACH (entry, each)
            suggestion_offer(&hint, entry->name);
        if (!value_get(each, param)) continue;
        if (found) {
            problem_set(out, NULL, 0, "several modules have a param \"%s\". Say which, as in %s.%s",
                        param, each->name, param);
            return NULL;
        }
        *module = each;
        found = value_get(each, param);
        if (each == declared->first) break;
    }
    if (found) return found;
    problem_set(out, NULL, 0, "there is no param \"%s\".", param);
    return suggestion_append(&hint, out), NULL;
}

static const value *find_param(scripts *s, const char *path, const value **module, problem *out) {
    const value *declared = s->library->params;
    const char *dot = strrchr(path, '.');
    if (!dot) return find_bare_param(declared, path, module, out);
    char id[NAME_LONGEST + 1];
    snprintf(id, sizeof id, "%.*s", (int)(dot - path), path);
    *module = value_find(declared, "skill or behavior", id, NULL, out);
    return *module ? value_find(*module, "param", dot + 1, NULL, out) : NULL;
}

param_match params_match(scripts *s, const char *path) {
    const value *module = NULL;
    problem passed_over;
    if (find_param(s, path, &module, &passed_over)) return MATCH_ONE;
    return module ? MATCH_VAGUE : MATCH_NONE;
}

value params_parse(const value *text) {
    if (text->type != VALUE_STRING) return *text;
    if (strcmp(text->text, "true") == 0 || strcmp(text->text, "false") == 0)
        return (value){.type = VALUE_BOOL, .truth = text->text[0] == 't'};
    char *end;
    double number = strtod(text->text, &end);
    if (end == text->text || *end) return *text;
    if (fabs(number) < 1e15 && !strpbrk(text->text, ".eExXpP"))
        return (value){.type = VALUE_INTEGER, .integer = (int64_t)number};
    return (value){.type = VALUE_NUMBER, .number = number};
}

bool params_read_tweak(const scripts *s, const reader *in, const value *arguments, tweak *out) {
    if (!record_read(in, arguments, TWEAK_FIELDS, out) ||
        !agents_read(s->world, in, arguments, "agent", false, &out->id))
        return false;
    if (!out->value && !out->text && !out->undo)
        return value_fail(arguments, in->problem, "give a value");
    return !out->archetype ||
           (!out->id && value_get(s->library->definitions.archetypes, out->archetype)) ||
           value_fail(arguments, in->problem, "name one agent, or one archetype that exists");
}

bool params_set(scripts *s, const reader *in, const tweak *wanted) {
    lua_State *L = s->L;
    const value *module = NULL, *entry = find_param(s, wanted->param, &module, in->problem);
    if (!entry) return false;
    value given = wanted->undo                              ? *default_of(entry)
                  : wanted->value                           ? *wanted->value
                  : default_of(entry)->type == VALUE_STRING ? *wanted->text
                                                            : params_parse(wanted->text);
    if (!check_value(in, entry, &given)) return false;

    int top = lua_gettop(L);
    handles_push(s, wanted->id);
    if (handles_get_held(L, -1, HELD_TWEAKS) != LUA_TTABLE) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        handles_set_held(L, top + 1, HELD_TWEAKS);
    }
    char key[LONGEST_TWEAK_KEY];
    luaL_getsubtable(L, -1, tweak_key(key, module->name, wanted->archetype));
    scripts_push_value(s, wanted->undo ? NULL : &given);
    lua_setfield(L, -2, entry->name);
    lua_settop(L, top);
    params_refresh(s);
    return true;
}

/* ---- For tools ---- */

bool params_check_tuning(const definitions *defined, const value *declared) {
    const value *tuning = value_get(defined->modules, "tuning");
    if (!expect_map(&defined->in, tuning)) return false;
    VALUE_EACH (own, tuning) {
        bool shared = strcmp(own->name, EVERYBODY) == 0;
        if (!shared &&
            !value_find(defined->archetypes, "archetype", own->name, own, defined->in.problem))
            return false;
        if (!expect_map(&defined->in, own)) return false;
        /* An archetype's own numbers are tuned under its name. */
        VALUE_EACH (module, shared ? own : NULL)
            if (!value_find(declared, "script", module->name, module, defined->in.problem))
                return false;
        if (!params_check(&defined->in, defined, declared, own)) return false;
    }
    return true;
}

bool params_describe(scripts *s, agent_id id, const value *declared, int index, arena *pool,
                     skulk_param *out) {
    const value *entry = value_first(declared);
    for (; entry && index > 0; index--)
        entry = entry->next;
    if (!entry || index < 0) return false;
    const value *range = is_spelled_out(entry) ? entry : NULL, *standard = default_of(entry);
    const value *min = value_get(range, "min"), *max = value_get(range, "max"),
                *doc = value_get(range, "doc");
    *out = (skulk_param){.name = entry->name,
                         .doc = value_is(doc, VALUE_STRING) ? doc->text : "",
                         .min = min ? value_number(min) : -INFINITY,
                         .max = max ? value_number(max) : INFINITY};
    out->kind = value_is_numeric(standard)         ? SKULK_PARAM_NUMBER
                : value_is(standard, VALUE_BOOL)   ? SKULK_PARAM_BOOL
                : value_is(standard, VALUE_STRING) ? SKULK_PARAM_TEXT
                                                   : SKULK_PARAM_OTHER;
    if (out->kind == SKULK_PARAM_OTHER) return true;

    int top = lua_gettop(s->L);
    handles_push(s, id);
    push_resolved(s, top + 1, id, declared->name);
    int type = lua_getfield(s->L, -1, entry->name);
    if (out->kind == SKULK_PARAM_TEXT) {
        const char *now = type == LUA_TSTRING ? lua_tostring(s->L, -1) : "";
        out->text = arena_copy(pool, now, strlen(now));
    } else {
        out->default_value = value_is_numeric(standard) ? value_number(standard) : standard->truth;
        out->value = type == LUA_TNUMBER ? lua_tonumber(s->L, -1) : lua_toboolean(s->L, -1);
    }
    lua_settop(s->L, top);
    return true;
}

void params_write(scripts *s, const char *module, writer *out) {
    plain_flaws flaws;
    handles_push(s, NOBODY);
    push_resolved(s, lua_gettop(s->L), NOBODY, module);
    plain_write(s->L, -1, out, "params", &(plain_options){.root = "params"}, &flaws);
    lua_pop(s->L, 2);
}

const value *params_with_tuned(arena *pool, const value *tuning, const char *archetype,
                               const char *module, const value *param) {
    const char *keys[] = {module, archetype, NULL};
    value *layer = value_merge(pool, param, NULL);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        value *outer = value_new_table(pool, keys[i]);
        value_append(outer, layer);
        layer = outer;
    }
    return value_merge(pool, tuning, layer);
}

const value *params_tuning(scripts *s, arena *pool, bool with_shared) {
    writer *encoded = &s->scratch_bytes;
    plain_flaws flaws;
    encoded->size = 0;
    handles_push(s, NOBODY);
    handles_get_held(s->L, -1, HELD_TWEAKS);
    if (lua_istable(s->L, -1))
        plain_write(s->L, -1, encoded, NULL, &(plain_options){.root = "tweaks"}, &flaws);
    lua_pop(s->L, 2);

    const value *all = NULL;
    VALUE_EACH (tweaks, encoded->size
                            ? value_decode(pool, arena_copy(pool, encoded->bytes, encoded->size),
                                           encoded->size)
                            : NULL) {
        const char *at = tweaks->name ? strrchr(tweaks->name, '@') : NULL;
        VALUE_EACH (param, with_shared && !at && tweaks->name ? tweaks : NULL)
            all = params_with_tuned(pool, all, EVERYBODY, tweaks->name, param);
        VALUE_EACH (param, at ? tweaks : NULL)
            all = params_with_tuned(pool, all, at + 1,
                                    arena_copy(pool, tweaks->name, (size_t)(at - tweaks->name)),
                                    param);
    }
    return all;
}
