#include "script/scripts.h"

#include "script/archetypes.h"
#include "script/audit.h"
#include "script/calls.h"
#include "script/handles.h"
#include "script/identity.h"
#include "script/library.h"
#include "script/params.h"
#include "world/spawn.h"

enum { LONGEST_STRING = 64 << 10 };

/* Far above what the instructions of one callback can honestly take. */
static const double LAST_RESORT_SECONDS = 2;

/* The names under which a handle's user values are saved. */
static const char *const HELD_KEYS[HELD_VALUES + 1] = {
    NULL,       "memory",    "spawn_params", "tweaks",    NULL,
    "skill",    "behavior1", "behavior2",    "behavior3", "monitor1",
    "monitor2", "monitor3",  "monitor4",     "bot",       "link"};

static void set_heap_limit(scripts *s) {
    sandbox_set_heap_limit(s->box, s->limits.heap +
                                       s->limits.heap_per_agent * (size_t)s->world->population);
}

static void renew_weak_fixture(const scripts *s, fixture which) {
    lua_newtable(s->L);
    lua_createtable(s->L, 0, 1);
    set_text_field(s->L, "__mode", "kv");
    lua_setmetatable(s->L, -2);
    lua_rawseti(s->L, LUA_REGISTRYINDEX, s->fixtures[which]);
}

scripts *scripts_create(memory *lasting, world *w, script_limits limits, void *owner) {
    scripts *s = NEW(lasting, scripts);
    s->memory = s->profile.memory = lasting;
    s->world = w;
    s->owner = owner;
    s->limits = limits;
    s->reports.memory = s->scratch_bytes.memory = s->scratch.memory = lasting;
    sandbox_limits bounds = {
        limits.instructions, limits.heap, LONGEST_STRING,
        limits.instructions > 0 ? LAST_RESORT_SECONDS * max_of((double)limits.instructions / 1e6, 1)
                                : 0};
    s->box = sandbox_create(lasting, bounds, s);
    s->L = sandbox_state(s->box);
    lua_checkstack(s->L, 4 * LUA_MINSTACK);
    s->callbacks = calls_interface(s);
    for (int i = 0; i < FIXTURES; i++) {
        lua_newtable(s->L);
        s->fixtures[i] = luaL_ref(s->L, LUA_REGISTRYINDEX);
    }
    spellings_open(&s->spellings, s->L);
    renew_weak_fixture(s, FIXTURE_PARAM_TABLES);
    renew_weak_fixture(s, FIXTURE_GONE);
    handles_open(s);
    return s;
}

void scripts_move_to(scripts *s, world *w) {
    s->world = w;
    s->next_audit = 0;
    lua_newtable(s->L);
    lua_rawseti(s->L, LUA_REGISTRYINDEX, s->fixtures[FIXTURE_HANDLES]);
    handles_add(s, NOBODY);
}

static void push_handle(lua_State *L, uint32_t id, void *context) {
    if (id == NOBODY)
        lua_pushnil(L);
    else
        handles_push(context, id);
}

void scripts_push_value(scripts *s, const value *v) {
    plain_push(s->L, v, push_handle, s);
}

static void step(void *self) {
    audit_step(self);
}

static bool accepts(void *self, const reader *in, const spawn *from) {
    const library *version = ((const scripts *)self)->library;
    return params_check(in, &version->definitions, version->params, from->params);
}

static void agent_revised(void *self, agent_id id, const spawn *from) {
    scripts *s = self;
    handles_push(s, id);
    scripts_push_value(s, from->params);
    handles_set_held(s->L, -2, HELD_SPAWN_PARAMS);
    lua_pop(s->L, 1);
    params_refresh_for(s, id);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    scripts *s = self;
    set_heap_limit(s);
    handles_add(s, id);
    agent_revised(s, id, from);
    if (!from->memory) return;
    handles_push(s, id);
    scripts_push_value(s, from->memory);
    handles_set_held(s->L, -2, HELD_MEMORY);
    lua_pop(s->L, 1);
}

static void agent_removed(void *self, agent_id id) {
    handles_remove(self, id);
}

/* ---- Saving ---- */

/* Pushes a table of all that a handle holds. */
static void push_held(scripts *s, agent_id id) {
    lua_State *L = s->L;
    lua_newtable(L);
    handles_push(s, id);
    for (int held = 1; held <= HELD_VALUES; held++) {
        if (!HELD_KEYS[held]) continue;
        handles_get_held(L, -1, held);
        lua_setfield(L, -3, HELD_KEYS[held]);
    }
    lua_pop(L, 1);
}

/* Pops such a table into a handle. */
static void pop_held(scripts *s, agent_id id) {
    lua_State *L = s->L;
    int saved = lua_gettop(L);
    handles_push(s, id);
    for (int held = 1; held <= HELD_VALUES && lua_istable(L, saved); held++) {
        if (HELD_KEYS[held] && lua_getfield(L, saved, HELD_KEYS[held]) == LUA_TTABLE)
            handles_set_held(L, saved + 1, held);
        lua_settop(L, saved + 1);
    }
    lua_settop(L, saved - 1);
}

static void replace_all_held(scripts *s, const value *data) {
    lua_Integer count = 0;
    plain_identities keeper = identity_keeper(s);
    plain_restore(s->L, data, push_handle, &keeper);
    lua_rawgeti(s->L, -1, ++count);
    pop_held(s, NOBODY);
    EACH_SLOT (slot, s->world) {
        lua_rawgeti(s->L, -1, ++count);
        pop_held(s, s->world->agents.items[slot].id);
    }
    lua_pop(s->L, 1);
}

static const plain_options DATA_OPTIONS = {"data", .share = true, .extra_depth = 2,
                                           .most_bytes = LARGEST_SAVE};

/* Goes through the level and then the agents, and through what each holds in the order of its key.
 */
typedef struct holders {
    scripts *scripts;
    int slot; /* the next; -1 for the level */
    int count, held[HELD_VALUES];
    const char *keys[HELD_VALUES];
} holders;

static void sort_held_keys(holders *all) {
    for (int held = 1; held <= HELD_VALUES; held++) {
        if (!HELD_KEYS[held]) continue;
        int spot = all->count++;
        for (; spot > 0 && strcmp(all->keys[spot - 1], HELD_KEYS[held]) > 0; spot--) {
            all->keys[spot] = all->keys[spot - 1];
            all->held[spot] = all->held[spot - 1];
        }
        all->keys[spot] = HELD_KEYS[held];
        all->held[spot] = held;
    }
}

static void push_next_holder(void *self) {
    holders *all = self;
    const world *w = all->scripts->world;
    lua_State *L = all->scripts->L;
    handles_push(all->scripts, all->slot < 0 ? NOBODY : w->agents.items[all->slot].id);
    handles_replace_with_held(L, all->held, all->count);
    all->slot = world_next_slot(w, all->slot + 1);
}

/* One list for the level and all the agents, since they may share tables. */
static void write_all_held(scripts *s, writer *out, plain_flaws *flaws) {
    plain_identities keeper = identity_keeper(s);
    plain_options options = DATA_OPTIONS;
    options.identities = &keeper;
    holders all = {s, .slot = -1};
    sort_held_keys(&all);
    plain_rows rows = {s->world->population + 1, all.keys, all.count, push_next_holder, &all};
    plain_write_rows(s->L, &rows, out, "data", &options, flaws);
}

static void save(void *self, writer *out) {
    write_all_held(self, out, &((scripts *)self)->flaws);
}

static bool load(void *self, const reader *in, const value *saved) {
    scripts *s = self;
    const world *w = s->world;
    const value *data = value_get(saved, "data");
    if (value_count(data) != w->population + 1)
        return value_fail(saved, in->problem, "the scripts' data does not match the agents");
    set_heap_limit(s);
    EACH_SLOT (slot, w)
        handles_add(s, w->agents.items[slot].id);
    replace_all_held(s, data);
    params_refresh(s);
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    scripts *s = self;
    plain_flaws reported_by_the_audit;
    push_held(s, id);
    plain_write(s->L, -1, out, "data", &DATA_OPTIONS, &reported_by_the_audit);
    lua_pop(s->L, 1);
}

/* ---- Reloading ---- */

/* Whatever agents hold of the outgoing modules' tables is exchanged for the new ones, by the same
 * means as in a save. So a reload goes the same way as a restore under the new scripts. */
static void move_to_next_library(scripts *s) {
    writer *bytes = &s->scratch_bytes;
    plain_flaws flaws = {0};
    bytes->size = 0;
    if (s->library) write_all_held(s, bytes, &flaws);
    s->library = s->next;
    s->next = NULL;
    if (!flaws.borrowed || flaws.lost) return;
    replace_all_held(s, value_decode(&s->scratch, bytes->bytes, bytes->size));
    arena_clear(&s->scratch);
}

static const void *compile(void *self, const definitions *defined) {
    (void)defined;
    return ((const scripts *)self)->next;
}

/* The sim frees the old version, once no system has rules in it. */
static void adopt(void *self, const void *rules) {
    scripts *s = self;
    if (rules == s->library) return; /* only the world is new */
    move_to_next_library(s);
    params_refresh(s);
    reports_clear(&s->reports, ~(unsigned)(REPORT_LEVEL_WARNING | REPORT_STRAY));
    audit_sources(s);
}

const system_type SCRIPTS_SYSTEM = {
    .name = "scripts",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = MERGING_KEYS,
    .reloads_only = true,
    .accepts = accepts,
    .agent_added = agent_added,
    .agent_revised = agent_revised,
    .agent_removed = agent_removed,
};
