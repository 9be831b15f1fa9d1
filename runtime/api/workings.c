/* The scripts that an agent is running: their state machines, their params and their cost. */
#include "api/api.h"
#include "script/library.h"
#include "script/params.h"

#include <string.h>

/* Whether the text of a callback has a word in quotes. What it may return cannot be known in any
 * other way. */
static bool function_names(scripts *s, const value *function, const char *word) {
    lua_Debug info;
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->library->functions);
    lua_rawgeti(s->L, -1, function->integer);
    lua_getinfo(s->L, ">S", &info);
    lua_pop(s->L, 1);
    const value *file = value_get(s->library->files, info.source + 1);
    if (!value_is(file, VALUE_STRING)) return false;
    size_t size = strlen(word);
    int line = 1;
    for (const char *at = file->text; *at && line <= info.lastlinedefined; line += *at++ == '\n')
        if (line >= info.linedefined && (*at == '"' || *at == '\'') &&
            strncmp(at + 1, word, size) == 0 && at[size + 1] == *at)
            return true;
    return false;
}

/* Whether a state's table, or any table in it, leads to another state. */
static bool leads_to(scripts *s, const value *part, name state) {
    VALUE_EACH (entry, part) {
        if (entry->name &&
            (strcmp(entry->name, "behavior") == 0 || strcmp(entry->name, "args") == 0))
            continue;
        if (entry->type == VALUE_STRING     ? strcmp(entry->text, state) == 0
            : entry->type == VALUE_FUNCTION ? function_names(s, entry, state)
                                            : leads_to(s, entry, state))
            return true;
    }
    return false;
}

/* Its place among those listed, where it is added if need be; -1 if there is no room. */
static int place_of(const node **charted, int *count, const node *state) {
    for (int i = 0; i < *count; i++)
        if (charted[i] == state) return i;
    if (*count == SKULK_MOST_STATES) return -1;
    charted[*count] = state;
    return (*count)++;
}

static void chart(scripts *s, const node *module, const node *live, skulk_machine *out) {
    const node *charted[SKULK_MOST_STATES] = {module->start};
    const node *states = module->states, *end = states + module->state_count;
    const node *unlisted = states;
    out->count = 1;
    for (int i = 0; i < out->count; i++) {
        out->states[i].name = charted[i]->name;
        out->states[i].behavior = charted[i]->behavior;
        if (charted[i] == live) out->live = i;
        for (const node *other = states; other < end; other++) {
            int index = leads_to(s, charted[i]->source, other->name)
                            ? place_of(charted, &out->count, other)
                            : -1;
            if (index >= 0) out->states[i].leads_to |= (uint32_t)1 << index;
        }
        /* Some are reached only from the module's own callbacks, or by a helper's word. */
        while (i + 1 == out->count && unlisted < end)
            place_of(charted, &out->count, unlisted++);
    }
}

bool skulk_agent_machine(skulk_world *handle, skulk_agent who, int depth, skulk_machine *out) {
    if (!api_has(handle, who) || depth < 0 || depth > SEATS) return false;
    const node *module = brains_frame(handle->sim->brains, who.id, 2 * depth);
    if (!module) return false;
    *out = (skulk_machine){module->name, .live = -1};
    if (module->start)
        chart(handle->sim->scripts, module,
              brains_frame(handle->sim->brains, who.id, 2 * depth + 1), out);
    return true;
}

const char *skulk_agent_monitor(const skulk_world *handle, skulk_agent who, int index) {
    const node *monitor =
        api_has(handle, who) ? brains_monitor(handle->sim->brains, who.id, index) : NULL;
    return monitor ? monitor->name : NULL;
}

static skulk_status find_param(skulk_world *handle, agent_id id, const char *module, int index,
                               skulk_param *out) {
    API_ENTER(handle);
    const sim *s = handle->sim;
    int declared = value_count(value_get(s->scripts->library->params, module));
    bool found = index < declared ? params_describe(s->scripts, id, module, index, out)
                                  : id != NOBODY && variants_describe(s->variants, id, module,
                                                                      index - declared, out);
    return api_leave(handle, found ? SKULK_OK : SKULK_BAD_ARGUMENT);
}

static skulk_status find_group(skulk_world *handle, agent_id id, int index, const char **out) {
    API_ENTER(handle);
    *out = variants_group(handle->sim->variants, id, index);
    return api_leave(handle, SKULK_OK);
}

const char *skulk_agent_param_group(skulk_world *handle, skulk_agent who, int index) {
    const char *found = NULL;
    if (api_has(handle, who)) find_group(handle, who.id, index, &found);
    return found;
}

bool skulk_agent_param(skulk_world *handle, skulk_agent who, const char *module, int index,
                       skulk_param *out) {
    return (who.id ? api_has(handle, who) : api_usable(handle)) &&
           find_param(handle, who.id, module, index, out) == SKULK_OK;
}

const char *skulk_world_script(const skulk_world *handle) {
    return api_usable(handle) ? brains_level_script(handle->sim->brains) : NULL;
}

void skulk_world_profile(skulk_world *handle, bool running) {
    if (!api_usable(handle)) return;
    profile *all = &handle->sim->scripts->profile;
    all->running = running;
    ARRAY_EACH (skulk_cost, each, &all->costs)
        *each = (skulk_cost){.skill = each->skill};
}

bool skulk_world_cost(const skulk_world *handle, int index, skulk_cost *cost) {
    if (!api_usable(handle) || index < 0 || index >= handle->sim->scripts->profile.costs.count)
        return false;
    *cost = handle->sim->scripts->profile.costs.items[index];
    return true;
}
