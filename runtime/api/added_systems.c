/* An extension's system, as one of the world's own. */
#include "api/added_records.h"
#include "api/api.h"

#include <string.h>

/* What outlasts a seek. */
typedef struct registration {
    const skulk_system *given; /* only to know it by */
    skulk_system def;
    skulk_world *handle;
    system_type type;
    const char *archetype_keys[2];
    struct instance *current;
} registration;

typedef struct instance {
    const skulk_system *def;
    skulk_world *handle;
    world *world;
    void *state;
    byte_array agents;    /* a struct for each slot */
    const char *settings; /* one for each archetype */
} instance;

static void *create(void *context, world *w) {
    registration *known = context;
    instance *self = known->current = NEW(w->memory, instance);
    *self = (instance){&known->def, known->handle, w,
                       .state = memory_alloc(w->memory, known->def.state.bytes)};
    added_record_reset(w->memory, &self->def->state, self->state);
    return self;
}

static void *state_of(const instance *self, int slot) {
    size_t size = self->def->agent_state.bytes;
    return size > 0 ? self->agents.items + (size_t)slot * size : NULL;
}

static void reset_agent(void *context, agent_id id) {
    instance *self = context;
    size_t size = self->def->agent_state.bytes * (size_t)self->world->agents.count;
    array_extend(self->world->memory, &self->agents, (int)size);
    added_record_reset(self->world->memory, &self->def->agent_state, state_of(self, slot_of(id)));
}

static void agent_added(void *context, agent_id id, const spawn *from) {
    (void)from;
    reset_agent(context, id);
}

static void step(void *context) {
    const instance *self = context;
    self->handle->stepping_system = true;
    if (self->def->step) self->def->step(self->handle);
    self->handle->stepping_system = false;
}

static void draw(void *context, canvas *out) {
    const instance *self = context;
    self->handle->drawing = true;
    if (self->def->draw && out->layers & SKULK_LAYER_TACTICS) self->def->draw(self->handle);
    self->handle->drawing = false;
}

static void describe(void *context, agent_id id, writer *out) {
    const instance *self = context;
    added_record_write(out, &self->def->agent_state, state_of(self, slot_of(id)));
}

static void save(void *context, writer *out) {
    const instance *self = context;
    write_table(out, "state");
    added_record_write(out, &self->def->state, self->state);
    write_end(out);
    write_table(out, "agents");
    EACH_SLOT (slot, self->world) {
        write_table(out, NULL);
        describe(context, self->world->agents.items[slot].id, out);
        write_end(out);
    }
    write_end(out);
}

/* A save from before the system was added has nothing, and so gives the initial values. */
static bool load(void *context, const reader *in, const value *saved) {
    instance *self = context;
    const value *next = value_first(value_get(saved, "agents"));
    EACH_SLOT (slot, self->world) {
        reset_agent(self, self->world->agents.items[slot].id);
        if (!added_state_read(in, next, &self->def->agent_state, state_of(self, slot)))
            return false;
        if (next) next = next->next;
    }
    return added_state_read(in, value_get(saved, "state"), &self->def->state, self->state);
}

static const void *compile(void *context, const definitions *defined) {
    const skulk_system *def = ((const instance *)context)->def;
    char *all = arena_alloc(defined->pool,
                            def->settings.bytes * (size_t)value_count(defined->archetypes) + 1);
    char *next = all;
    VALUE_EACH (archetype, defined->archetypes) {
        if (!added_settings_read(defined, archetype, def->name, &def->settings, next)) return NULL;
        next += def->settings.bytes;
    }
    return all;
}

static void adopt(void *context, const void *rules) {
    ((instance *)context)->settings = rules;
}

/* ---- The API ---- */

static const char *read_system(memory *owner, const skulk_system *given, skulk_system *def) {
    enum { LARGEST_AGENT_STATE = 16 << 10 };
    if (!sized_read(&SIZED_SYSTEM, given, def) || !def->name || !*def->name ||
        strlen(def->name) > NAME_LONGEST)
        return "it needs its size and a name";
    if (def->agent_state.bytes > LARGEST_AGENT_STATE)
        return "an agent's struct is larger than 16 KB";
    const char *flaw = added_record_adopt(owner, &def->state, false);
    if (!flaw) flaw = added_record_adopt(owner, &def->agent_state, false);
    return flaw ? flaw : added_record_adopt(owner, &def->settings, true);
}

void skulk_add_system(lua_State *L, const skulk_system *given) {
    skulk_world *handle = scripts_of(L)->handle;
    const sim *s = handle->sim;
    skulk_system def;
    const char *flaw = s->rules || s->scripts->next ? "only an extension's `open` can add one"
                                                    : read_system(&handle->memory, given, &def);
    if (flaw) {
        luaL_error(L, "bad system: %s", flaw);
        return;
    }
    registration *known = NEW(&handle->memory, registration);
    *known = (registration){given, def, handle, .archetype_keys = {def.name}};
    known->type = (system_type){.name = def.name,
                                .step = step,
                                .save = save,
                                .load = load,
                                .describe = describe,
                                .draw = draw,
                                .compile = compile,
                                .adopt = adopt,
                                .archetype_keys = known->archetype_keys,
                                .agent_added = agent_added,
                                .agent_removed = reset_agent};
    if (!sim_add_system(handle->sim, (added_system){&known->type, create, known}))
        luaL_error(L, "bad system: the name \"%s\" is taken", def.name);
}

static instance *instance_of(const skulk_world *handle, const skulk_system *def) {
    if (!api_usable(handle)) return NULL;
    ARRAY_EACH (const added_system, each, &handle->sim->added) {
        const registration *known = each->context;
        if (known->given == def) return known->current;
    }
    return NULL;
}

void *skulk_system_state(skulk_world *handle, const skulk_system *def) {
    const instance *self = instance_of(handle, def);
    return self && self->def->state.bytes > 0 ? self->state : NULL;
}

void *skulk_system_agent_state(skulk_world *handle, const skulk_system *def, skulk_agent who) {
    const instance *self = instance_of(handle, def);
    return self && api_has(handle, who) ? state_of(self, slot_of(who.id)) : NULL;
}

const void *skulk_system_settings(skulk_world *handle, const skulk_system *def, skulk_agent who) {
    const instance *self = instance_of(handle, def);
    if (!self || !api_has(handle, who) || self->def->settings.bytes == 0) return NULL;
    return self->settings +
           self->def->settings.bytes * (size_t)world_agent(self->world, who.id)->archetype_index;
}
